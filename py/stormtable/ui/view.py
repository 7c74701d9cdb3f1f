"""The base of every view.

A view's inputs are in `index.html`, in the section with its name. A button there with
`data-do="take-it"` calls the method `do_take_it` with the button's `data-arg`.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from stormtable.formats.fields import Choice, Draft, Field, Flag, MaybeChoice, by_name
from stormtable.game.state import Game
from stormtable.rules.errors import Refusal
from stormtable.ui.app import App
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

_CHOICES = (Flag, Choice, MaybeChoice)


class View:
    name: ClassVar[str]
    title: ClassVar[str]
    inputs: ClassVar[tuple[Field[Any], ...]] = ()
    """The form's fields that no link carries."""
    parameters: ClassVar[tuple[str, ...]] = ()
    """What its address may say, if the view is no calculator."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.fields = by_name(self.inputs)

    @property
    def game(self) -> Game:
        return self.app.game

    @property
    def draft(self) -> dict[str, str]:
        """What has been typed into the form."""
        return self.app.storage.drafts.get(self.name, {})

    def fill(self, values: Mapping[str, str]) -> None:
        self._store(self.name, {**self.draft, **values})

    def _store(self, key: str, draft: Draft) -> None:
        drafts = self.app.storage.drafts
        kept = {name: text for name, text in draft.items() if text}
        if kept != drafts.get(key, {}):
            drafts[key] = kept
            self.app.storage.save_local()

    def enter(self) -> None:
        """The view has been opened."""

    def typed(self, name: str, text: str, finished: bool) -> None:
        """A field has changed. It is finished once the user leaves it, or picks a choice."""
        self.fill({name: text})

    def follow(self, before: Game) -> None:
        """The game has changed, by a move here or in another tab."""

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
            if isinstance(field, _CHOICES):
                try:
                    value: Any = field(draft)
                except Refusal:
                    continue
                values[name] = "" if value is None else field.show(value)
        return values

    def do_negate(self, name: str) -> None:
        """For the phones whose number pad has no minus."""
        field = self.fields[name]
        self.typed(name, str(-(field(self.draft) or 1)), True)
