"""The base of every view.

A view's inputs are in the file of `forms/` that has its name. A button either carries a
move, which goes to `make`, or has `data-do="take-it"`, which calls `do_take_it` with its
`data-arg`.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

from stormtable.formats.fields import Draft, Field, Flag, MaybeChoice, OneOf, by_name
from stormtable.game.core.commands import Move, Redo, Undo
from stormtable.game.core.state import Game
from stormtable.rules.errors import Refusal
from stormtable.ui.app import App
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

CHOICES = (Flag, OneOf, MaybeChoice)
BACK = "back"
"""Carried to a form that is opened for one job: the address to return to once that is done."""


class View:
    name: ClassVar[str]
    title: ClassVar[str]
    inputs: ClassVar[tuple[Field[Any], ...]] = ()
    parameters: ClassVar[tuple[str, ...]] = ()
    """What its address may say."""
    outputs: tuple[str, ...] = ()
    """Named answers, which are in the page even while they wait."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.fields = by_name(self.inputs)

    @property
    def game(self) -> Game:
        return self.app.game

    @property
    def draft_name(self) -> str:
        return self.name

    @property
    def draft(self) -> dict[str, str]:
        """What has been typed into the form, and has not gone to the game."""
        return self.app.drafts.get(self.draft_name, {})

    def keep(self, draft: dict[str, str]) -> None:
        drafts = self.app.drafts
        if draft != drafts.get(self.draft_name, {}):
            drafts[self.draft_name] = draft
            self.app.save_drafts()

    def fill(self, values: Draft) -> None:
        self.keep({**self.draft, **values})

    def forget(self, names: Iterable[str]) -> None:
        gone = set(names)
        self.keep({name: text for name, text in self.draft.items() if name not in gone})

    def enter(self, carried: Draft) -> None:
        """The view has been opened, perhaps with fields from the one before."""

    def typed(self, name: str, text: str, finished: bool) -> None:
        """A field has changed. It is finished once the user leaves it, or picks a choice."""
        self.fill({name: text})

    def finish_typing(self) -> None:
        """A button is pressed. On an iPhone that does not leave the field that is being typed."""

    def finish_typing_for(self, move: Move) -> None:
        """The router has seen to it for Undo. Before Redo it would leave nothing to redo."""
        if not isinstance(move, Undo | Redo):
            self.finish_typing()

    def make(self, move: Move) -> None:
        self.app.send(move)

    def controls(self, screen: Screen) -> None:
        """Paints what must be there even when the input is bad."""
        screen.values = self.shown(self.draft)

    def answer(self, screen: Screen) -> Node:
        """The region `<name>-answer`. A refusal is shown in its place."""
        return None

    def shown(self, draft: Draft) -> dict[str, str]:
        """Each field's text. A choice is spelled as the page spells it."""
        values = {}
        for name, field in self.fields.items():
            values[name] = draft.get(name, "")
            if isinstance(field, CHOICES):
                try:
                    value: Any = field(draft)
                except Refusal:
                    continue
                values[name] = "" if value is None else field.show(value)
        return values

    def do_select_card(self, key: str) -> None:
        self.app.selected_card = "" if key == self.app.selected_card else key

    def do_card_choice(self, argument: str) -> None:
        from stormtable.ui import card_taps  # Imported late, since a calculator shows no cards.

        who, _, choice = argument.partition("|")
        card_taps.choose(self.app, who, choice)

    def do_negate(self, name: str) -> None:
        """For the phones whose number pad has no minus."""
        screen = Screen(self.name, self.title)
        self.controls(screen)
        self.typed(name, str(-(self.fields[name](screen.values) or 1)), True)
