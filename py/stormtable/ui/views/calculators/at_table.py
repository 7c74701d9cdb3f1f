"""The base of the calculators that take the table's Cant, rulings and characters as given."""

from typing import ClassVar

from stormtable.calculators.calculator import Calculator
from stormtable.formats.fields import Draft, Text, by_name
from stormtable.game.characters.character import Character
from stormtable.rules.skills import System
from stormtable.ui.app import App
from stormtable.ui.components import choosers
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

WHO = Text("who")


class AtTable(View):
    link_form: ClassVar[Calculator]

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.fields |= by_name(self.link_form.own_fields)
        self.outputs = self.link_form.outputs

    @property
    def character(self) -> Character | None:
        return self.game.characters.get(self.draft.get("who", ""))

    def enter(self, carried: Draft) -> None:
        if carried:
            self.keep(dict(carried))

    def implied(self) -> dict[str, str]:
        """What the table says for fields that are left empty."""
        return {"cant": str(self.game.cant), **dict(self.game.table.rulings.changed)}

    def fixed(self) -> dict[str, str]:
        """What the table says whatever was typed: those inputs are hidden."""
        return {}

    @property
    def asked(self) -> dict[str, str]:
        """The question as a link would put it, so that sender and reader see one answer."""
        typed = {name: text for name, text in self.draft.items() if text.strip()}
        return {**self.implied(), **typed, **self.fixed()}

    def controls(self, screen: Screen) -> None:
        screen.values = self.shown(self.asked) | {
            "who": self.character.id if self.character else ""
        }
        screen.flag("chosen", self.character)

    def answer(self, screen: Screen) -> Node:
        self.link_form.check(self.asked)
        return self.draw(screen)

    def draw(self, screen: Screen) -> Node:
        raise NotImplementedError

    def do_copy_link(self, _: str) -> None:
        self.app.copy_link(self.link_form.link(self.asked))


class ForOneSystem(AtTable):
    """It offers the table's characters only if the table plays its system."""

    system: ClassVar[System]
    inputs = (WHO,)

    @property
    def character(self) -> Character | None:
        return super().character if self.game.table.system == self.system else None

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        if self.game.characters and self.game.table.system == self.system:
            screen.flag("characters")
            roster = choosers.in_play(self.game, screen.values["who"])
            screen.regions[f"{self.name}-who"] = choosers.who_options(roster)
