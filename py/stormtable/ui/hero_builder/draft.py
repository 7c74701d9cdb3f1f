"""A hero in the making: the fields of a `#build` link, read as a whole."""

from stormtable.calculators import build
from stormtable.calculators.build import COSM, EMBLEM, GEAR, NAME, SCORES, SKILLS, TAG, ChosenSkill
from stormtable.calculators.calculator import rulings_in
from stormtable.content.gear import Gear, equipped, find_gear
from stormtable.content.skills import suggested_skills
from stormtable.content.templates import Template
from stormtable.formats.fields import Draft
from stormtable.game.characters.character import EMBLEMS, Character, Emblem, Skill, Tool
from stormtable.game.core.limits import check_character
from stormtable.rules.creation import LOWEST_SCORE, assess, starting_possibilities
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import ATTRIBUTES, AVERAGE, System, without_speciality

_BLANK_SCORE: dict[System, int] = {"d20": AVERAGE["d20"], "pool": LOWEST_SCORE}


def blank_fields(system: System) -> dict[str, str]:
    scores = (_BLANK_SCORE[system],) * len(ATTRIBUTES[system])
    return SCORES.holding(scores) | SKILLS.holding((ChosenSkill("reality", 1),))


def template_fields(template: Template) -> dict[str, str]:
    skills = tuple(ChosenSkill(*each) for each in template.skills.items())
    texts = {COSM.name: template.cosm, TAG.name: template.tag, EMBLEM.name: template.emblem}
    texts[GEAR.name] = ",".join(template.gear)
    return SCORES.holding(template.scores) | SKILLS.holding(skills) | texts


class HeroDraft:
    def __init__(self, fields: Draft) -> None:
        build.CALCULATOR.check(fields)
        self.plan, self.rulings = build.read(fields), rulings_in(fields)
        self.system = self.plan.system
        self.assessment = assess(self.plan, self.rulings)
        self.name = NAME(fields)
        self.skills = {skill.name: skill for skill in build.chosen_skills(fields)}
        self.emblem: Emblem | None = next((e for e in EMBLEMS if e == EMBLEM(fields).lower()), None)
        names = filter(None, map(str.strip, GEAR(fields).split(",")))
        found = (find_gear(name, self.system) or Gear("other", Tool(name)) for name in names)
        self.gear = {each.tool.name: each for each in found}

    def attribute_of(self, skill: str) -> str:
        """Empty for a skill that is not known and has not been given one."""
        given = self.skills[skill].attribute if skill in self.skills else ""
        return given or suggested_skills(self.system).get(without_speciality(skill), "")

    def with_skill(self, name: str, adds: int, attribute: str = "") -> dict[str, str]:
        """The changed field. A skill with no adds keeps its row, so that nothing moves."""
        old = self.skills.get(name, ChosenSkill(name, 0))
        new = ChosenSkill(name, adds, attribute or old.attribute)
        return SKILLS.holding(tuple((self.skills | {name: new}).values()))

    def character(self) -> Character:
        """The finished sheet, which has no id yet. It need not be legal."""
        if not self.name:
            raise Illegal("give your hero one.", NAME.name)
        skills = tuple(
            Skill(name, self.attribute_of(name), adds)
            for name, adds in self.plan.skills.items()
            if adds
        )
        for skill in skills:
            if not skill.attribute:
                raise Illegal(f"Choose the attribute that {skill.name} goes with.")
        hero = Character(
            "",
            self.name,
            self.plan.scores,
            cosm=self.plan.cosm.name,
            possibilities=starting_possibilities(self.rulings),
            skills=skills,
            notes=f"Tag skill: {self.plan.tag}" if self.plan.tag else "",
            emblem=self.emblem,
        )
        hero = equipped(hero, self.gear.values())
        for tool in hero.tools:
            # A weapon or power must name a skill that the sheet can roll, if only unskilled.
            needed = tool.power.skill if tool.power else tool.skill
            if needed and hero.skill(needed) is None:
                hero = hero.with_skill(Skill(needed, self.attribute_of(needed), 0))
        return check_character(hero)
