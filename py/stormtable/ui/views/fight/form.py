"""The base of the forms that show something which the game holds: an action, or a blow.

Such a form keeps only text that is not sent yet. The answer already allows for that text, and
it goes to the game as its field is left, or as a button is pressed.
"""

from contextlib import suppress
from typing import ClassVar

from stormtable.calculators.calculator import Calculator
from stormtable.formats.fields import Draft
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.state import Game
from stormtable.game.core.trial import game_after
from stormtable.rules.errors import Refusal
from stormtable.rules.skills import System
from stormtable.ui.app import App
from stormtable.ui.screen import Screen
from stormtable.ui.view import BACK, CHOICES, View

_FOR = "for"
"""In the draft, whose action or which blow the text was typed for."""


class GameForm(View):
    link_form: ClassVar[Calculator]
    system: ClassVar[System]
    picked: ClassVar[tuple[str, ...]] = ()
    """Fields that are picked from a list, besides the choices and flags."""
    _back = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.outputs = self.link_form.outputs

    def subject(self) -> str:
        raise NotImplementedError

    def held(self) -> dict[str, str]:
        """The text of each field, as the game has it."""
        raise NotImplementedError

    def move_for(self, texts: Draft) -> GameMove:
        raise NotImplementedError

    def link_draft(self, game: Game) -> Draft:
        raise NotImplementedError

    def sends(self, name: str) -> bool:
        """Whether the field is a part of what the game holds."""
        raise NotImplementedError

    @property
    def has_characters(self) -> bool:
        return bool(self.game.characters) and self.game.table.system == self.system

    @property
    def draft(self) -> dict[str, str]:
        """Text never passes from one character's action, or one blow, to the next."""
        draft = super().draft
        return draft if not draft or draft.get(_FOR, "") == self.subject() else {}

    def keep(self, draft: dict[str, str]) -> None:
        texts = {name: text for name, text in draft.items() if name != _FOR}
        super().keep(texts and texts | {_FOR: self.subject()})

    @property
    def unsent(self) -> dict[str, str]:
        return {name: text for name, text in self.draft.items() if self.sends(name)}

    def previewed(self) -> Game:
        """The game as it will be once the text is sent."""
        unsent = self.unsent
        return (
            game_after(self.game, self.move_for(unsent))._replace(news=()) if unsent else self.game
        )

    def _send(self, texts: Draft) -> None:
        rest = {name: text for name, text in self.draft.items() if name not in texts}
        self.app.send(self.move_for(texts), quiet=True)
        self.keep(rest)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if self.sends(name) and (name in self.picked or isinstance(self.fields[name], CHOICES)):
            self._send({name: text})  # If that is refused, the control springs back.
            return
        self.fill({name: text})
        if finished and self.sends(name):
            with suppress(Refusal):  # The text stays, and the answer names the cause.
                self._send({name: text})

    def finish_typing(self) -> None:
        if unsent := self.unsent:
            self._send(unsent)

    def enter(self, carried: Draft) -> None:
        self._back = carried.get(BACK, "")
        if not self._back:
            self.start_from(carried)

    def start_from(self, carried: Draft) -> None:
        """Takes the fields over, unless something at stake would be lost by that."""

    def go_back(self) -> None:
        if self._back:
            self.app.go(self._back)

    def take_over(self, carried: Draft) -> None:
        """The fields of a scratch calculator become this form's."""
        self.fill({name: text for name, text in carried.items() if self.sends(name)})
        with suppress(Refusal):
            self.finish_typing()

    def make(self, move: Move) -> None:
        self.finish_typing_for(move)
        before = self.game
        self.keep(self.draft)  # Text that was left for another subject must not come back.
        self.app.send(move, quiet=self.shows(move))
        self.after(move, before)

    def shows(self, move: Move) -> bool:
        """Whether the answer says what the move did, so that no message is needed."""
        return False

    def after(self, move: Move, before: Game) -> None:
        """Leads on to what the user needs to see next."""

    def controls(self, screen: Screen) -> None:
        screen.values = self.shown(self.draft | self.held() | self.unsent)
        screen.flag("characters", self.has_characters)

    def do_copy_link(self, _: str) -> None:
        self.app.copy_link(self.link_form.link(self.link_draft(self.previewed())))
