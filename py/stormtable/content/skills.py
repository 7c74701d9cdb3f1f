"""The skills that the builder suggests: those of the rules, and some of our own."""

from functools import cache

from stormtable.content.files import load
from stormtable.rules.skills import SKILLS, System


@cache
def suggested_skills(system: System) -> dict[str, str]:
    """The attribute of each skill."""
    ours = load("skills").get(system, {})
    return SKILLS[system] | {skill: stat for stat, skills in ours.items() for skill in skills}
