"""A ready-made hero for each cosm."""

from functools import cache
from typing import NamedTuple

from stormtable.content.files import load
from stormtable.game.characters.character import Emblem
from stormtable.rules.skills import System


class Template(NamedTuple):
    name: str
    cosm: str
    about: str
    emblem: Emblem
    gear: tuple[str, ...]
    scores: tuple[int, ...]
    skills: dict[str, int]
    tag: str


@cache
def templates(system: System) -> dict[str, Template]:
    return {
        name: Template(
            name,
            entry["cosm"],
            entry["about"],
            entry["emblem"],
            tuple(entry["gear"]),
            tuple(entry[system]["scores"]),
            entry[system]["skills"],
            entry[system].get("tag", ""),
        )
        for name, entry in load("templates").items()
    }
