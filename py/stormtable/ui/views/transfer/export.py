"""`#export`: the party and the ledger, for other programs."""

from stormtable.formats.fields import Draft, Flag
from stormtable.formats.file_names import file_name
from stormtable.formats.sheets import spreadsheet, statblock
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

GM_NOTES = Flag("gm-notes")


class ExportView(View):
    name, title = "export", "Export"
    inputs = (GM_NOTES,)

    def enter(self, carried: Draft) -> None:
        self.forget([GM_NOTES.name])  # They must be asked for each time.

    def _blocks(self) -> str:
        party, asked = self.game.characters.values(), GM_NOTES(self.draft)
        return "\n".join(statblock.write(character, gm_notes=asked) for character in party)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["blocks"] = self._blocks()

    def _download(self, ending: str, text: str) -> None:
        name = file_name(self.game.table.name, ending)
        self.app.host.download(name, text)
        self.app.say(f"Downloaded as {name}.")

    def do_party_csv(self, _: str) -> None:
        party = list(self.game.characters.values())
        text = spreadsheet.write_party(party, self.game.table.system, gm_notes=GM_NOTES(self.draft))
        self._download("-party.csv", text)

    def do_ledger_csv(self, _: str) -> None:
        text = spreadsheet.write_ledger(self.app.journal.ledger(), self.game.characters)
        self._download("-ledger.csv", text)

    def do_copy_blocks(self, _: str) -> None:
        self.app.copy(self._blocks(), "text")
