"""`#export`: the party and the ledger, for other programs."""

from stormtable.formats.fields import Draft, Flag
from stormtable.formats.file_names import file_name
from stormtable.formats.sheets import spreadsheet, statblock
from stormtable.game.core import secrecy
from stormtable.game.core.viewer import PUBLIC_VIEW
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.wording.events import Line, for_gamemaster, render

SECRETS = Flag("secrets")


class ExportView(View):
    name, title = "export", "Export"
    inputs = (SECRETS,)

    def enter(self, carried: Draft) -> None:
        self.forget([SECRETS.name])  # They must be asked for each time.

    def _blocks(self) -> str:
        asked = SECRETS(self.draft)
        party = secrecy.sheets_to_export(self.game, asked)
        return "\n".join(statblock.write(character, gm_notes=asked) for character in party)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["blocks"] = self._blocks()

    def _download(self, ending: str, text: str) -> None:
        name = file_name(self.game.table.name, ending)
        self.app.host.download(name, text)
        self.app.say(f"Downloaded as {name}.")

    def do_party_csv(self, _: str) -> None:
        party = secrecy.sheets_to_export(self.game, SECRETS(self.draft))
        text = spreadsheet.write_party(party, self.game.table.system, gm_notes=SECRETS(self.draft))
        self._download("-party.csv", text)

    def _ledger(self) -> list[Line]:
        """Without the secrets it is the heroes' accounts, with every amount so that they add up."""
        ledger = self.app.journal.ledger()
        if SECRETS(self.draft):
            return [for_gamemaster(self.game, entry) for entry in ledger]
        heroes = {each.id for each in secrecy.sheets_to_export(self.game, with_secrets=False)}
        return [
            render(self.game, entry, PUBLIC_VIEW)
            or for_gamemaster(self.game, entry)._replace(text="")
            for entry in ledger
            if entry.who in heroes
        ]

    def do_ledger_csv(self, _: str) -> None:
        text = spreadsheet.write_ledger(self._ledger(), self.game.characters)
        self._download("-ledger.csv", text)

    def do_copy_blocks(self, _: str) -> None:
        self.app.copy(self._blocks(), "text")
