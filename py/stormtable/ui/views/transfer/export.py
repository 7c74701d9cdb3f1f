"""`#export`: the party and the ledger, for other programs."""

from stormtable.formats.file_names import file_name
from stormtable.formats.sheets import spreadsheet, statblock
from stormtable.ui.screen import Screen
from stormtable.ui.view import View


class ExportView(View):
    name, title = "export", "Export"

    def _blocks(self) -> str:
        return "\n".join(map(statblock.write, self.game.characters.values()))

    def controls(self, screen: Screen) -> None:
        screen.values["blocks"] = self._blocks()

    def _download(self, ending: str, text: str) -> None:
        name = file_name(self.game.table.name, ending)
        self.app.host.download(name, text)
        self.app.say(f"Downloaded as {name}.")

    def do_party_csv(self, _: str) -> None:
        party = list(self.game.characters.values())
        self._download("-party.csv", spreadsheet.write_party(party, self.game.table.system))

    def do_ledger_csv(self, _: str) -> None:
        text = spreadsheet.write_ledger(self.app.journal.ledger(), self.game.characters)
        self._download("-ledger.csv", text)

    def do_copy_blocks(self, _: str) -> None:
        self.app.copy(self._blocks(), "text")
