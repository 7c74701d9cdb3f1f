"""The base of the views that answer a link alone. They charge nobody and store nothing."""

from contextlib import suppress
from typing import ClassVar

from stormtable.calculators.calculator import CANT, RULING_FIELDS, Calculator, rulings_in
from stormtable.formats.fields import Draft
from stormtable.game.core.commands import GameMove, Move, Redo, Undo, outcome
from stormtable.game.core.state import Game
from stormtable.rules.errors import Illegal, Refusal
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.layout import top_bar
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View


class Scratch(View):
    link_form: ClassVar[Calculator]

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.fields |= self.link_form.fields
        self.outputs = self.link_form.outputs
        self._draft: dict[str, str] = {}

    @property
    def draft(self) -> dict[str, str]:
        return self._draft

    def keep(self, draft: dict[str, str]) -> None:
        self._draft = draft

    def enter(self, carried: Draft) -> None:
        self.keep(dict(carried))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.flag("scratch")
        screen.put(
            "place", [h.span(class_="cant")[h.b["#"]], " ", h.strong["Stormtable, from a link"]]
        )
        if "cant" in self.fields:
            screen.values["cant"] = screen.values["cant"] or str(CANT.default)
        with suppress(Refusal):
            rulings = rulings_in(self.draft)
            if described := "; ".join(rulings.describe(name) for name, _ in rulings.changed):
                screen.put("scratch-rulings", f"The link's rulings: {described}.")
            if "cant" in self.fields:
                level = CANT(self.draft)
                screen.regions["place"] = top_bar.place(
                    "Stormtable, from a link", level, False, "d20", rulings
                )

    def answer(self, screen: Screen) -> Node:
        self.link_form.check(self.draft)
        return self.draw(screen)

    def draw(self, screen: Screen) -> Node:
        raise NotImplementedError

    def make(self, move: Move) -> None:
        from stormtable.game.campaign.examples import AddExampleParty

        if isinstance(move, Undo | Redo):
            raise Illegal("A scratch calculator has no history. Undo and Redo are your table's.")
        if isinstance(move, AddExampleParty):  # Its button is beside the view.
            self.app.send(move)
        else:
            self.play(move)

    def play(self, move: GameMove) -> None:
        """A button of the answer changes the link's fields."""
        raise NotImplementedError

    def played(self, game: Game, move: GameMove) -> Game:
        """A game that was made from the link, after the move."""
        return outcome(game, self.app.command(move, game))

    def lead_to(self, calculator: Calculator, fields: Draft) -> None:
        """On to the next question, at the same Cant and under the same rulings."""
        setting = {n: text for n, text in self.draft.items() if n in RULING_FIELDS or n == "cant"}
        self.app.go(calculator.link({**setting, **fields}))

    def link_draft(self) -> Draft:
        return self.draft

    def do_copy_link(self, _: str) -> None:
        self.app.copy_link(self.link_form.link(self.link_draft()))

    def do_use_my_table(self, _: str) -> None:
        own = (field.name for field in self.link_form.own_fields if field is not CANT)
        self.app.go(f"#{self.name}", {name: self.draft.get(name, "") for name in own})
