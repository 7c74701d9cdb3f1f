"""The lists from which characters, their skills, their tools and their targets are chosen."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from stormtable.game.characters import reality
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.systems.action import MOB
from stormtable.rules.skills import SKILLS, System
from stormtable.ui import markup as h
from stormtable.ui.components.widgets import options
from stormtable.ui.markup import Markup, Node, html

USE_WORDS = {
    "none": "",
    "one": "disconnects on 1",
    "four": "disconnects on 1–4",
    "impossible": "does not work here",
    None: "axioms not known",
}
UNJUDGED = "The axioms of this place or of home are not known: set any contradiction by hand."


class Listed(NamedTuple):
    """What the lists show of a character. It changes far less often than the sheet."""

    id: str
    name: str
    is_hero: bool
    is_ord: bool
    standing: bool
    group: str


Roster = tuple[Listed, ...]


@lru_cache(maxsize=1024)
def _listed(c: Character) -> Listed:
    return Listed(c.id, c.name, c.is_hero, c.kind == "ord", c.standing, c.group)


def roster_of(characters: Iterable[Character]) -> Roster:
    return tuple(map(_listed, characters))


def in_play(game: Game, chosen: str) -> Roster:
    """All but the benched, unless one of those has been chosen from their sheet."""
    return roster_of(c for c in game.characters.values() if not c.is_benched or c.id == chosen)


def _grouped(label: str, pairs: list[tuple[str, str]]) -> Node:
    return h.optgroup(label=label)[options(tuple(pairs))] if pairs else None


def _sides(roster: Roster, wanted: Callable[[Listed], bool]) -> Node:
    def side(heroes: bool) -> list[tuple[str, str]]:
        chosen = (m for m in roster if m.is_hero == heroes and wanted(m))
        return [(m.id, m.name if m.standing else f"{m.name} (out)") for m in chosen]

    return _grouped("Heroes", side(True)), _grouped("Foes", side(False))


@lru_cache(maxsize=8)
def who_options(roster: Roster, nobody: str = "No character", groups: bool = False) -> Markup:
    names = dict.fromkeys(m.group for m in roster if m.group and m.standing and groups)
    together = _grouped("Groups", [(MOB + name, f"Every {name}") for name in names])
    return html([h.option(value="")[nobody], _sides(roster, lambda _: True), together])


@lru_cache(maxsize=8)
def stormer_options(roster: Roster, nobody: str) -> Markup:
    sides = _sides(roster, lambda member: not member.is_ord)
    return html([h.option(value="")[nobody], sides])


@lru_cache(maxsize=8)
def target_chips(
    region: str, roster: Roster, actor: str, heroes_act: bool, fallen: tuple[str, ...]
) -> Markup:
    """The other side first. The style sheet shows allies only when they are asked for.

    Of those who have fallen, it has only `fallen`, at whom a roll is still aimed.
    """
    standing = (m for m in roster if (m.standing or m.id in fallen) and m.id != actor)
    return html(
        h.label(
            id=f"{region}-{member.id}",
            class_="chip ally" if member.is_hero == heroes_act else "chip",
        )[h.input(type="checkbox", name="target", value=member.id), h.span[member.name]]
        for member in sorted(standing, key=lambda member: member.is_hero == heroes_act)
    )


def skill_options(character: Character, none: str = "No skill") -> Markup:
    own = tuple((s.name, f"{s.name} {character.value(s.name)}") for s in character.skills)
    return _skill_options(own, tuple(character.attributes.items()), character.system, none)


@lru_cache(maxsize=32)
def _skill_options(
    own: tuple[tuple[str, str], ...],
    attributes: tuple[tuple[str, int], ...],
    system: System,
    none: str,
) -> Markup:
    others = sorted(SKILLS[system].keys() - dict(own).keys())
    return html(
        [
            h.option(value="")[none],
            _grouped("Skills", list(own)),
            _grouped("Attributes", [(name, f"{name} {score}") for name, score in attributes]),
            _grouped("Unskilled", [(name, name) for name in others]),
        ]
    )


def tool_options(game: Game, character: Character) -> Markup:
    uses = ((t.name, USE_WORDS[reality.use_of(game, character, t)]) for t in character.tools)
    tools = ((name, f"{name} ({use})" if use else name) for name, use in uses)
    return options((("", "No weapon or gear"), *tools))
