"""`#build`: a new hero, with the points that are left and whether the hero is legal."""

import re
from typing import NamedTuple, get_args

from stormtable.calculators.calculator import Calculator, Outputs, as_outputs, rulings_in
from stormtable.formats.fields import Draft, Field, Flag, Numbers, OneOf, Text, whole_number
from stormtable.rules.cosms import COSMS, Cosm, find_cosm
from stormtable.rules.creation import HeroPlan, assess
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import ATTRIBUTES, System
from stormtable.rules.words import listed

HIGHEST_LEVEL = 99
_PLUS_OUTSIDE_A_SUM = re.compile(r"(?<![0-9])\+|\+(?![0-9])")


class ChosenSkill(NamedTuple):
    name: str
    adds: int
    attribute: str = ""
    """Given only for a skill that is not one of the suggested ones."""


def skill_name(text: str) -> str:
    return " ".join(text.lower().split())


class SkillList(Field[tuple[ChosenSkill, ...]]):
    """`dodge:2,fire combat:3`. A skill of one's own can name its attribute: `hacking:2:PER`."""

    def __init__(self, name: str) -> None:
        super().__init__(name, ())

    def spaced(self, raw: str) -> str:
        return _PLUS_OUTSIDE_A_SUM.sub(" ", raw)

    def parse(self, text: str) -> tuple[ChosenSkill, ...]:
        skills: dict[str, ChosenSkill] = {}
        for item in filter(None, map(str.strip, text.split(","))):
            name, *rest = item.split(":")
            name = skill_name(name)
            if not name or len(rest) not in (1, 2):
                raise Malformed(f"write {quoted(item)} like dodge:2.", self.name)
            if name in skills:
                raise Malformed(f"{quoted(name)} is there twice.", self.name)
            adds = whole_number(rest[0], 0, HIGHEST_LEVEL, self.name)
            skills[name] = ChosenSkill(name, adds, "".join(rest[1:]).strip())
        return tuple(skills.values())

    def show(self, value: tuple[ChosenSkill, ...]) -> str:
        return ",".join(f"{name}:{adds}:{attribute}".rstrip(":") for name, adds, attribute in value)


SYSTEM = OneOf[System]("system", get_args(System))
NAME, COSM, TAG, GEAR, EMBLEM = map(Text, ("name", "cosm", "tag", "gear", "emblem"))
SKILLS = SkillList("skills")
SCORES, MAXIMA = (Numbers(name, 0, HIGHEST_LEVEL, 7) for name in ("scores", "maxima"))
ONE_HIGHER = Flag("one-higher")


def _one_for_each(field: Numbers, draft: Draft, names: tuple[str, ...]) -> tuple[int, ...]:
    """The field's numbers. There must be one for each name, or none at all."""
    numbers = field(draft)
    if numbers and len(numbers) != len(names):
        raise Malformed(f"give {len(names)} numbers: {listed(names)}.", field.name)
    return numbers


def _cosm_in(draft: Draft) -> Cosm:
    """An edited or home-made cosm is given by its maxima, and then can have any name."""
    name = COSM(draft) or COSMS[0].name
    if maxima := _one_for_each(MAXIMA, draft, ATTRIBUTES["d20"]):
        return Cosm(name, 0, maxima=maxima, one_higher=ONE_HIGHER(draft))
    cosm = find_cosm(name)
    if cosm is None:
        known = listed((each.name for each in COSMS), "or")
        raise Malformed(f"{quoted(name)} is not {known}.", COSM.name)
    return cosm


def cosm_fields(cosm: Cosm) -> dict[str, str]:
    """The link's fields for this cosm, written so that they can be read without this table."""
    usual = next((each for each in COSMS if each.name == cosm.name), None)
    if usual and (usual.maxima, usual.one_higher) == (cosm.maxima, cosm.one_higher):
        return {COSM.name: cosm.name, MAXIMA.name: "", ONE_HIGHER.name: ""}
    return (
        {COSM.name: cosm.name} | MAXIMA.holding(cosm.maxima) | ONE_HIGHER.holding(cosm.one_higher)
    )


def chosen_skills(draft: Draft) -> tuple[ChosenSkill, ...]:
    """The link's skills, with each attribute spelled as it is on a sheet."""
    names = ATTRIBUTES[SYSTEM(draft)]
    spellings = {"": ""} | {name.lower(): name for name in names}
    for skill in SKILLS(draft):
        if skill.attribute.lower() not in spellings:
            raise Malformed(f"{quoted(skill.attribute)} is not {listed(names, 'or')}.", SKILLS.name)
    return tuple(s._replace(attribute=spellings[s.attribute.lower()]) for s in SKILLS(draft))


def read(draft: Draft) -> HeroPlan:
    names = ATTRIBUTES[SYSTEM(draft)]
    scores = dict(zip(names, _one_for_each(SCORES, draft, names), strict=False))
    skills = {skill.name: skill.adds for skill in chosen_skills(draft)}
    return HeroPlan(SYSTEM(draft), _cosm_in(draft), scores, skills, skill_name(TAG(draft)))


def outputs(draft: Draft) -> Outputs:
    result = assess(read(draft), rulings_in(draft))
    return as_outputs(
        {"points-left": result.points_left, "adds-left": result.adds_left, "legal": result.is_legal}
    )


CALCULATOR = Calculator(
    "build",
    # The scores come last, since a bracket at the end of a link is taken for a chat program's.
    (SYSTEM, NAME, COSM, MAXIMA, ONE_HIGHER, EMBLEM, GEAR, SKILLS, TAG, SCORES),
    ("points-left", "adds-left", "legal"),
    outputs,
)
