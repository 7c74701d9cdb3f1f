"""`#import` for a newcomer: the pasted hero goes to the table that has invited them."""

from stormtable.game.core.state import Game, Table
from stormtable.rules.errors import Illegal
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.views.transfer.importing import ImportView


class JoiningImport(ImportView):
    takes_adventures = False

    @property
    def draft_name(self) -> str:
        return "import to join"

    @property
    def game(self) -> Game:
        """An empty one, so that nothing of this browser's own table is asked about."""
        greeting = self.app.newcomer and self.app.newcomer.greeting
        return Game(Table("invitation", system=greeting.system if greeting else "d20"))

    def _buttons(self) -> Node:
        previews = self._previews.each
        return [
            w.button(
                "Send to the gamemaster" if len(previews) == 1 else f"Send {preview.name}",
                self.do_send,
                at,
                "primary",
            )
            for at, preview in enumerate(previews)
        ]

    def do_send(self, at: str) -> None:
        arrival = self._previews.each[int(at)].arrival(self.game, "hero")
        if arrival is None or self.app.newcomer is None:
            raise Illegal("Choose a hero who is not left out.")
        self.app.newcomer.ask(arrival.character)
        self.app.go("#join")
