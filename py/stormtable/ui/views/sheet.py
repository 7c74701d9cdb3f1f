"""`#sheet?who=...`: one character. A field is saved as soon as it is left, as a move of its own."""

from collections.abc import Mapping
from typing import Any, get_args

from stormtable.formats.fields import (
    Choice,
    FieldList,
    Flag,
    MaybeChoice,
    MaybeNumber,
    Number,
    Text,
    draft_of,
)
from stormtable.formats.sheets import statblock
from stormtable.game import deeds, roster
from stormtable.game.character import CONDITIONS, Character, Hand, Kind, Skill, Tool
from stormtable.game.limits import HIGHEST_SCORE, MOST_DAMAGE, MOST_POSSIBILITIES, check_name
from stormtable.rules.cosms import AXIOMS, HIGHEST_AXIOM
from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.reality import BUBBLE_SECONDS
from stormtable.rules.skills import ATTRIBUTES, SKILLS, usual_attribute
from stormtable.ui import markup as h
from stormtable.ui import party
from stormtable.ui import widgets as w
from stormtable.ui.casting import USE_WORDS
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

_SCORES = (*ATTRIBUTES["d20"], *ATTRIBUTES["pool"])
_PLACES: dict[str, tuple[str, ...]] = {
    **{
        name: (name,)
        for name in ("name", "kind", "cosm", "group", "possibilities", "armour", "bubble")
    },
    **{name: ("attributes", name) for name in _SCORES},
    **{f"{name}-max": ("maxima", name) for name in _SCORES},
    **{
        name.replace("_", "-"): ("health", name)
        for name in ("shock", "wounds", "k", "knocked_out", "knocked_down")
    },
    "pool-shock": ("damage", "shock"),
    "killing": ("damage", "killing"),
    **{f"{kind}-cards": ("hand", kind) for kind in Hand._fields},
}
"""Where each field's value is on a sheet. Conditions and notes are apart."""

SKILL, ATTRIBUTE, ADDS = Text("skill"), Text("attribute"), Number("adds", 0, HIGHEST_SCORE, 1)
TOOL, DAMAGE = Text("tool"), MaybeNumber("damage", 0, HIGHEST_SCORE)
AXIOM, LEVEL = MaybeChoice("axiom", AXIOMS), Number("level", 0, HIGHEST_AXIOM)
_SKILL_ROW: FieldList = (SKILL, ATTRIBUTE, ADDS)
_TOOL_ROW: FieldList = (TOOL, DAMAGE, AXIOM, LEVEL)
_ROW_NAMES = {field.name for field in (*_SKILL_ROW, *_TOOL_ROW)}
_EMPTIED = " "
"""In the draft, a field that was emptied and not yet left."""


def _get(character: Character, name: str) -> Any:
    if name in CONDITIONS:
        return name in character.conditions
    part, *inner = _PLACES.get(name, (name,))
    value = getattr(character, part)
    if not inner:
        return value
    return value.get(inner[0]) if isinstance(value, dict) else getattr(value, inner[0])


def _set(character: Character, name: str, value: Any) -> Character:
    if name in CONDITIONS:
        return character.with_condition(name, value)
    part, *inner = _PLACES.get(name, (name,))
    if inner and isinstance(old := getattr(character, part), dict):
        value = {key: n for key, n in {**old, inner[0]: value}.items() if n is not None}
    elif inner:
        value = old._replace(**{inner[0]: value})
    return character._replace(**{part: value})


class SheetView(View):
    name, title = "sheet", "Sheet"
    parameters = ("who",)
    inputs = (
        *map(Text, ("name", "cosm", "group", "notes")),
        Choice[Kind]("kind", get_args(Kind)),
        Number("possibilities", 0, MOST_POSSIBILITIES),
        Number("bubble", 0, BUBBLE_SECONDS),
        *(Number(name, 0, HIGHEST_SCORE) for name in (*_SCORES, "armour")),
        *(Number(f"{kind}-cards", 0, HIGHEST_SCORE) for kind in Hand._fields),
        *(MaybeNumber(f"{name}-max", 0, HIGHEST_SCORE) for name in _SCORES),
        *(Number(name, 0, MOST_DAMAGE) for name in ("shock", "wounds", "pool-shock", "killing")),
        *map(Flag, ("k", "knocked-out", "knocked-down", *CONDITIONS)),
        *_SKILL_ROW,
        *_TOOL_ROW,
    )
    _who = ""

    @property
    def character(self) -> Character:
        return self.game.character(self._who)

    @property
    def draft(self) -> dict[str, str]:
        """Only what is typed and not yet saved. All else is shown from the sheet."""
        return self.app.storage.drafts.get(f"sheet {self._who}", {})

    def fill(self, values: Mapping[str, str]) -> None:
        self._store(f"sheet {self._who}", {**self.draft, **values})

    def enter(self) -> None:
        self._who = dict(self.app.link.pairs).get("who", "")
        if self._who in self.game.characters:
            for name in self.draft.keys() & self.fields.keys() - _ROW_NAMES:
                self._save(name)

    def typed(self, name: str, text: str, finished: bool) -> None:
        self.fill({name: text if name in _ROW_NAMES else text or _EMPTIED})
        if finished and name not in _ROW_NAMES:
            self._save(name)

    def _save(self, name: str) -> None:
        text = self.draft[name].strip()
        if not text and (name in _SCORES or name == "possibilities"):
            raise Malformed("it needs a number.", name)
        value = text if name == "notes" else self.fields[name](self.draft)
        self.app.move(roster.edit(self.game, _set(self.character, name, value)), quiet=True)
        self.fill({name: ""})

    def controls(self, screen: Screen) -> None:
        if self._who not in self.game.characters:
            return
        character, game = self.character, self.game
        screen.flag("sheet")
        screen.title = character.name
        screen.values = self.shown(self.draft)
        for name, field in self.fields.items():
            if self.draft.get(name) == _EMPTIED:
                screen.values[name] = ""
            elif name not in _ROW_NAMES and name not in self.draft:
                value = _get(character, name)
                screen.values[name] = "" if value is None else field.show(value)
        home = game.cosm(character.cosm)
        for name in character.attributes:
            screen.placeholders[f"{name}-max"] = str(
                character._replace(maxima={}).maximum(name, home)
            )
        homes = dict.fromkeys(filter(None, (*(cosm.name for cosm in game.cosms), character.cosm)))
        screen.regions |= {
            "sheet-cosm": w.options((("", "Not known"), *((name, name) for name in homes))),
            "sheet-attribute": w.options((("", "Usual"), *((a, a) for a in character.attributes))),
            "sheet-skill-names": w.options(tuple((s, s) for s in SKILLS[character.system])),
        }
        screen.put("sheet-title", character.name)
        screen.put("sheet-state", f"Now {character.state}.")
        screen.put("sheet-skills", self._skills(character))
        screen.put("sheet-tools", self._tools(character))
        screen.flag("hands", game.table.track_hands)
        screen.flag("guarding", character.guards)

    def answer(self, screen: Screen) -> Node:
        _ = self.character
        return None

    def _skills(self, character: Character) -> Node:
        return [
            _row(s.name, f"{s.attribute} +{s.adds} = {character.value(s.name)}", "skill")
            for s in character.skills
        ]

    def _tools(self, character: Character) -> Node:
        uses = (USE_WORDS[deeds.use_of(self.game, character, tool)] for tool in character.tools)
        return [
            _row(tool.name, f"{str(tool).removeprefix(tool.name).strip(' ()')} {use}", "tool")
            for tool, use in zip(character.tools, uses, strict=True)
        ]

    def _edit(self, character: Character, done: FieldList = ()) -> None:
        self.app.move(roster.edit(self.game, character))
        self.fill({field.name: "" for field in done})

    def do_save_skill(self, _: str) -> None:
        character, draft = self.character, self.draft
        name = check_name(SKILL(draft), "skill")
        name = name if any(skill.name == name for skill in character.skills) else name.lower()
        known = character.skill(name)
        attribute = (
            ATTRIBUTE(draft)
            or (known and known.attribute)
            or usual_attribute(character.system, name)
        )
        if not attribute:
            raise Illegal(f"choose the one that {name} goes with.", "attribute")
        self._edit(character.with_skill(Skill(name, attribute, ADDS(draft))), _SKILL_ROW)

    def do_save_tool(self, _: str) -> None:
        draft = self.draft
        if LEVEL(draft) and not AXIOM(draft):
            raise Illegal("choose the one that this level is in.", "axiom")
        tool = Tool(check_name(TOOL(draft), "tool"), DAMAGE(draft), AXIOM(draft), LEVEL(draft))
        self._edit(self.character.with_tool(tool), _TOOL_ROW)

    def do_edit_skill(self, name: str) -> None:
        if skill := self.character.skill(name):
            self.fill({f.name: str(part) for f, part in zip(_SKILL_ROW, skill, strict=True)})

    def do_edit_tool(self, name: str) -> None:
        if tool := self.character.tool(name):
            self.fill(draft_of(_TOOL_ROW, tool[:4]))

    def do_remove_skill(self, name: str) -> None:
        character = self.character
        self._edit(character._replace(skills=tuple(s for s in character.skills if s.name != name)))

    def do_remove_tool(self, name: str) -> None:
        character = self.character
        self._edit(character._replace(tools=tuple(t for t in character.tools if t.name != name)))

    def do_drop_guard(self, _: str) -> None:
        self._edit(self.character._replace(guards={}))

    def do_improve(self, _: str) -> None:
        self._store("improve", {"who": self._who})
        self.app.go("#improve")

    def do_send(self, _: str) -> None:
        self.app.go(f"#send?who={self._who}")

    def do_copy_block(self, _: str) -> None:
        self.app.copy(statblock.write(self.character), "stat block")

    def do_duplicate(self, _: str) -> None:
        new_id = self.app.host.new_id()
        self.app.move(roster.copy(self.game, self._who, new_id))
        self.app.go(party.sheet_address(self.game.character(new_id)))

    def do_remove(self, _: str) -> None:
        self.app.move(roster.remove(self.game, self._who))
        self.app.go("#table")


def _row(name: str, about: str, kind: str) -> Node:
    return h.li[
        w.button(name, f"edit-{kind}", name, note=about.strip()),
        h.button(
            type="button", data_do=f"remove-{kind}", data_arg=name, aria_label=f"Remove {name}"
        )["×"],
    ]


VIEW = SheetView
