"""One character about to be imported: shown as a form, so that it can be corrected."""

from collections.abc import Mapping
from typing import Any, cast

from stormtable.formats.fields import whole_number
from stormtable.formats.sheets.assembly import Assembly, Found
from stormtable.formats.sheets.skill_text import write_list
from stormtable.game import roster
from stormtable.game.character import KIND_NAMES, Character, Kind
from stormtable.game.limits import HIGHEST_SCORE, MOST_POSSIBILITIES, check_character
from stormtable.game.state import Game
from stormtable.rules.cosms import find_cosm
from stormtable.rules.errors import Illegal, Malformed, Refusal
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node

_CLASHES = {
    "": "Choose…",
    "replace": "Replace the sheet",
    "both": "Keep both",
    "skip": "Leave this one out",
}


class Preview:
    def __init__(self, number: int, found: Found) -> None:
        self._number, self._found = number, found
        character = found.character
        self.corrections = {
            "name": character.name,
            "kind": character.kind,
            "cosm": character.cosm,
            "possibilities": str(character.possibilities),
            "armour": str(character.armour),
            "skills": write_list(character),
            **{name: str(score) for name, score in character.attributes.items()},
        }

    def _input(self, label: str, field: str, number: bool = False) -> Node:
        name, value = f"{self._number}:{field}", self.corrections[field]
        mode = "numeric" if number else None
        return h.label[label, h.input(id=f"import-{name}", name=name, value=value, inputmode=mode)]

    def _select(self, label: str, field: str, choices: Mapping[Any, str]) -> Node:
        name, chosen = f"{self._number}:{field}", self.corrections.get(field, "")
        options = (
            h.option(value=value, selected=value == chosen)[text] for value, text in choices.items()
        )
        return h.label[label, h.select(id=f"import-{name}", name=name)[options]]

    def paint(self, game: Game) -> Node:
        found, name = self._found, f"{self._number}:skills"
        clash = roster.named(game, self.corrections["name"].strip())
        doubts = (
            self._select(
                f"Is {skill.name} {skill.adds} adds or a total?",
                f"doubt {at}",
                {"": "Choose…", "adds": f"{skill.adds} adds", "total": "A total: no adds"},
            )
            for at, skill in enumerate(found.doubts)
        )
        return h.fieldset(class_="panel")[
            h.legend[found.character.name],
            h.div(class_="fields")[
                self._input("Name", "name"),
                self._select("Kind", "kind", KIND_NAMES),
                self._input("Home cosm", "cosm"),
            ],
            h.div(class_="fields small")[
                (self._input(each, each, number=True) for each in found.character.attributes),
                self._input("Armour", "armour", number=True),
                self._input("Poss.", "possibilities", number=True),
            ],
            h.label[
                "Skills",
                h.textarea(id=f"import-{name}", name=name, rows=3)[self.corrections["skills"]],
            ],
            h.div(class_="fields asks")[
                doubts,
                clash and self._select(f"{clash.name} is at the table already", "clash", _CLASHES),
            ],
            w.bullets([*(f"Tool: {tool}" for tool in found.character.tools), *found.notices]),
        ]

    def _corrected(self, game: Game) -> Character:
        typed, read = self.corrections, self._found.character

        def number(field: str, most: int = HIGHEST_SCORE) -> int:
            return whole_number(typed[field], 0, most, field)

        sheet = Assembly()
        sheet.attributes = {name: number(name) for name in read.attributes}
        sheet.put("skills", typed["skills"])
        reread = sheet.finish()
        if sheet.notes:
            raise Malformed(f"“{sheet.notes[0]}” is not clear. Write it like “dodge +2”.", "skills")
        kind, cosm = cast(Kind, typed["kind"]), find_cosm(typed["cosm"], game.cosms)
        character = read._replace(
            name=" ".join(typed["name"].split()),
            kind=kind,
            cosm=cosm.name if cosm else typed["cosm"].strip(),
            possibilities=0 if kind == "ord" else number("possibilities", MOST_POSSIBILITIES),
            armour=number("armour"),
            attributes=sheet.attributes,
            skills=reread.character.skills,
        )
        for at, skill in enumerate(self._found.doubts):
            if not typed.get(f"doubt {at}"):
                raise Illegal(f"say whether {skill.name} {skill.adds} is adds or a total.")
            if typed[f"doubt {at}"] == "adds":
                character = character.with_skill(skill)
        return check_character(character)

    def arrival(self, game: Game) -> roster.Arrival | None:
        """None for one that is left out."""
        clash = roster.named(game, self.corrections["name"].strip())
        answer = self.corrections.get("clash", "") if clash else "both"
        if answer == "skip":
            return None
        try:
            character = self._corrected(game)
            if not answer:
                raise Illegal("this name is at the table already. Choose what to do about it.")
        except Refusal as refusal:
            raise Illegal(f"{self._found.character.name}: {refusal}") from refusal
        replaces = clash.id if clash and answer == "replace" else ""
        return roster.Arrival(character._replace(id=""), replaces)
