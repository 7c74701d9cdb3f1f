"""The lists from which characters, their skills, their tools and their targets are chosen."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from stormtable.game import deeds
from stormtable.game.character import Character
from stormtable.game.play import GROUP
from stormtable.game.state import Game
from stormtable.rules.skills import SKILLS
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.memo import SheetMemo
from stormtable.ui.widgets import options

USE_WORDS = {
    "none": "",
    "one": "one-case",
    "four": "four-case",
    "impossible": "does not work here",
    None: "axioms not known",
}


class Member(NamedTuple):
    """What the lists show of a character. It changes far less often than the sheet."""

    id: str
    name: str
    is_hero: bool
    is_ord: bool
    standing: bool
    group: str


Cast = tuple[Member, ...]
_members = SheetMemo[Member](
    lambda c: Member(c.id, c.name, c.is_hero, c.kind == "ord", c.standing, c.group)
)


def cast_of(game: Game) -> Cast:
    return _members.of_all(game.characters)


def _grouped(label: str, pairs: list[tuple[str, str]]) -> Node:
    return h.optgroup(label=label)[options(tuple(pairs))] if pairs else None


def _sides(cast: Cast, wanted: Callable[[Member], bool]) -> Node:
    def side(heroes: bool) -> list[tuple[str, str]]:
        chosen = (m for m in cast if m.is_hero == heroes and wanted(m))
        return [(m.id, m.name if m.standing else f"{m.name} (out)") for m in chosen]

    return _grouped("Heroes", side(True)), _grouped("Foes", side(False))


@lru_cache(maxsize=8)
def who_options(cast: Cast, nobody: str = "No character", groups: bool = False) -> Markup:
    names = dict.fromkeys(m.group for m in cast if m.group and m.standing and groups)
    together = _grouped("Groups", [(GROUP + name, f"Every {name}") for name in names])
    return html([h.option(value="")[nobody], _sides(cast, lambda _: True), together])


@lru_cache(maxsize=8)
def stormer_options(cast: Cast, nobody: str, but: str = "") -> Markup:
    sides = _sides(cast, lambda member: not member.is_ord and member.id != but)
    return html([h.option(value="")[nobody], sides])


@lru_cache(maxsize=8)
def target_chips(region: str, cast: Cast, actor: str, heroes_act: bool) -> Markup:
    """The other side first. The style sheet shows allies only when they are asked for."""
    standing = (member for member in cast if member.standing and member.id != actor)
    return html(
        h.label(
            id=f"{region}-{member.id}",
            class_="chip ally" if member.is_hero == heroes_act else "chip",
        )[h.input(type="checkbox", name="target", value=member.id), h.span[member.name]]
        for member in sorted(standing, key=lambda member: member.is_hero == heroes_act)
    )


def skill_options(character: Character) -> Markup:
    own = tuple((s.name, f"{s.name} {character.value(s.name)}") for s in character.skills)
    return _skill_options(own, tuple(character.attributes.items()), character.system == "d20")


@lru_cache(maxsize=32)
def _skill_options(
    own: tuple[tuple[str, str], ...], attributes: tuple[tuple[str, int], ...], d20: bool
) -> Markup:
    others = sorted(SKILLS["d20" if d20 else "pool"].keys() - dict(own).keys())
    return html(
        [
            h.option(value="")["No skill"],
            _grouped("Skills", list(own)),
            _grouped("Attributes", [(name, f"{name} {score}") for name, score in attributes]),
            _grouped("Unskilled", [(name, name) for name in others]),
        ]
    )


def tool_options(game: Game, character: Character) -> Markup:
    uses = ((t.name, USE_WORDS[deeds.use_of(game, character, t)]) for t in character.tools)
    tools = ((name, f"{name} ({use})" if use else name) for name, use in uses)
    return options((("", "No tool"), *tools))
