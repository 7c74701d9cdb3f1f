"""The base of the views whose state is a link.

At the table, a calculator answers its form together with what the table implies: the Cant, the
rulings, a character's numbers. As a scratch, it answers the link alone. Both take one path,
and "Copy link" writes what that path reads, so that sender and reader see one answer.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from stormtable.formats import links
from stormtable.formats.fields import Choice, Draft, Field, Flag, MaybeChoice, Number, Text, by_name
from stormtable.game.character import Character
from stormtable.rules.cant import CANTS, DEFAULT_CANT
from stormtable.rules.reality import Contradiction
from stormtable.rules.rulings import DEFAULT_RULINGS, RULINGS, Rulings
from stormtable.rules.skills import System
from stormtable.ui.app import App
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

LOWEST, HIGHEST = -99, 199
"""The range of values, difficulties and result points."""

CANT = Number("cant", min(CANTS), max(CANTS), DEFAULT_CANT)
HIGH_LORD = Flag("high-lord")
CONTRADICTION = MaybeChoice[Contradiction]("contradiction", ("none", "one", "four"))
WHO = Text("who")


def _ruling_field(name: str) -> Field[Any]:
    ruling = RULINGS[name]
    if "0" in ruling.choices:  # A range of numbers, so a sum will do too.
        return Number(name, 0, len(ruling.choices) - 1, int(ruling.default))
    return Choice(name, tuple(sorted(ruling.choices, key=lambda each: each != ruling.default)))


RULING_FIELDS = by_name(map(_ruling_field, RULINGS))


def rulings_in(draft: Draft) -> Rulings:
    rulings = DEFAULT_RULINGS
    for name in RULING_FIELDS.keys() & draft.keys():
        rulings = rulings.having(name, str(RULING_FIELDS[name](draft)))
    return rulings


class Calculator(View):
    linked: ClassVar[tuple[Field[Any], ...]]
    outputs: ClassVar[tuple[str, ...]]
    system: ClassVar[System | None] = None
    """Whose characters can be chosen here; None for both."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.link_fields = {**by_name(self.linked), **RULING_FIELDS}
        self.fields |= by_name(self.linked)

    @property
    def is_scratch(self) -> bool:
        return self.app.scratch is not None and self.app.link.form == self.name

    @property
    def draft(self) -> dict[str, str]:
        return (self.app.scratch or {}) if self.is_scratch else super().draft

    def fill(self, values: Mapping[str, str]) -> None:
        if self.is_scratch:
            self.app.scratch = {**self.draft, **values}
        else:
            super().fill(values)

    @property
    def has_characters(self) -> bool:
        game = self.game
        fitting = self.system in (None, game.table.system)
        return fitting and bool(game.characters) and not self.is_scratch

    @property
    def character(self) -> Character | None:
        return self.game.characters.get(self.draft.get("who", "")) if self.has_characters else None

    def implied(self) -> dict[str, str]:
        """What the table says for fields that are left empty."""
        return {"cant": str(self.game.cant), **dict(self.game.table.rulings.changed)}

    def fixed(self) -> dict[str, str]:
        """What the table says whatever was typed: those inputs are hidden."""
        return {}

    @property
    def asked(self) -> dict[str, str]:
        typed = {name: text for name, text in self.draft.items() if text.strip()}
        return typed if self.is_scratch else {**self.implied(), **typed, **self.fixed()}

    def check(self) -> None:
        """Refuses any bad field, even one that this answer would not read."""
        asked = self.asked
        for name in asked:
            if name in self.link_fields:
                self.link_fields[name](asked)

    def controls(self, screen: Screen) -> None:
        screen.values = self.shown(self.draft if self.is_scratch else self.asked)
        if "cant" in self.fields:
            screen.values["cant"] = screen.values["cant"] or str(DEFAULT_CANT)
        if "who" in self.fields and not self.character:
            screen.values["who"] = ""
        screen.flag("characters", self.has_characters)
        screen.flag("chosen", self.character)

    def link_draft(self) -> Draft:
        return self.asked

    def fragment(self) -> str:
        return links.write(self.name, self.link_draft(), self.link_fields)

    def do_copy_link(self, _: str) -> None:
        self.app.copy(self.app.address_of(self.fragment()), "link")

    @property
    def is_busy(self) -> bool:
        """Whether the table's own form holds something in progress."""
        return False

    def carried_over(self) -> dict[str, str]:
        """The fields of a scratch that the table's own form can take."""
        return {k: text for k, text in self.draft.items() if k in self.fields and k != "cant"}

    def do_use_my_table(self, _: str) -> None:
        if not self.is_busy:
            self._store(self.name, self.carried_over())
        self.app.go(f"#{self.name}")

    def lead_to(self, view: "type[Calculator]", values: Mapping[str, str]) -> None:
        """Goes on to the next question: a scratch to a scratch, the table to its own form."""
        if self.is_scratch:
            setting = {k: text for k, text in self.asked.items() if k in RULINGS or k == "cant"}
            fields = view(self.app).link_fields
            self.app.go(links.write(view.name, {**setting, **values}, fields))
        else:
            self._store(view.name, values)
            self.app.go(f"#{view.name}")
