"""Making a new hero: what is left to spend, and which rules a draft breaks."""

from collections.abc import Iterator
from typing import NamedTuple

from stormtable.rules.cosms import Cosm
from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import ATTRIBUTES, D20_ATTRIBUTES, System
from stormtable.rules.words import counted, listed, sentence

LOWEST_SCORE = 1


class HeroPlan(NamedTuple):
    """The choices that the rules of creation are about."""

    system: System
    cosm: Cosm
    scores: dict[str, int]
    """Empty until they have been chosen."""
    skills: dict[str, int]
    tag: str = ""


class Assessment(NamedTuple):
    points_left: int | None
    """None while the scores are not known."""
    adds_left: int | None
    """None in Torglike, which has one budget for everything."""
    problems: tuple[str, ...]

    @property
    def is_legal(self) -> bool | None:
        return None if self.points_left is None else not self.problems


def starting_possibilities(rulings: Rulings) -> int:
    return int(rulings.of("starting-possibilities"))


def _balance(left: int | None, noun: str) -> Iterator[str]:
    if left and left > 0:
        yield f"Spend {counted(left, f'more {noun}')}."
    elif left:
        yield f"Take back {counted(-left, noun)}."


def _too_low(scores: dict[str, int]) -> Iterator[str]:
    for name, score in scores.items():
        if score < LOWEST_SCORE:
            yield f"{D20_ATTRIBUTES.get(name, name)} must be at least {LOWEST_SCORE}."


def _above_the_maxima(plan: HeroPlan) -> Iterator[str]:
    cosm = plan.cosm
    maxima = dict(zip(ATTRIBUTES["d20"], cosm.maxima, strict=True))
    above = [name for name, score in plan.scores.items() if score > maxima[name]]
    for name in above:
        most = maxima[name] + 1 if cosm.one_higher else maxima[name]
        if plan.scores[name] > most:
            yield f"{D20_ATTRIBUTES[name]} can be at most {most} for a hero of {cosm.name}."
    if cosm.one_higher and len(above) > 1:
        names = listed(D20_ATTRIBUTES[name] for name in above)
        yield f"Only one of {names} can pass the usual maximum of {cosm.name}."


def _d20_skill_problems(plan: HeroPlan, rulings: Rulings) -> Iterator[str]:
    most, tag_adds = int(rulings.of("most-adds")), int(rulings.of("tag-adds"))
    for name, adds in plan.skills.items():
        if adds > most and name != plan.tag:
            yield f"{sentence(name)} can start with at most {counted(most, 'add')}."
    least_reality = int(rulings.of("reality-adds"))
    if plan.skills.get("reality", 0) < least_reality:
        yield f"Put at least {counted(least_reality, 'add')} into reality."
    if not plan.tag:
        yield "Choose a tag skill."
    elif plan.skills.get(plan.tag, 0) != tag_adds:
        yield f"The tag skill, {plan.tag}, must have {counted(tag_adds, 'add')}."


def _assess_d20(plan: HeroPlan, rulings: Rulings) -> Assessment:
    budget = int(rulings.of("attribute-points"))
    points = budget - sum(plan.scores.values()) if plan.scores else None
    adds = int(rulings.of("skill-adds")) - sum(plan.skills.values())
    problems = (
        *_too_low(plan.scores),
        *_above_the_maxima(plan),
        *_balance(points, "attribute point"),
        *_balance(adds, "skill add"),
        *_d20_skill_problems(plan, rulings),
    )
    return Assessment(points, adds, problems)


def _assess_pool(plan: HeroPlan, rulings: Rulings) -> Assessment:
    bought_dice = sum(max(0, score - LOWEST_SCORE) for score in plan.scores.values())
    spent = bought_dice * int(rulings.of("stat-cost"))
    spent += sum(plan.skills.values()) * int(rulings.of("skill-cost"))
    points = int(rulings.of("pool-points")) - spent if plan.scores else None
    most = int(rulings.of("most-dice"))
    levels = (*plan.scores.items(), *plan.skills.items())
    too_high = (f"{sentence(name)} can start at {most} at most." for name, n in levels if n > most)
    return Assessment(points, None, (*_too_low(plan.scores), *too_high, *_balance(points, "point")))


def assess(plan: HeroPlan, rulings: Rulings) -> Assessment:
    return {"d20": _assess_d20, "pool": _assess_pool}[plan.system](plan, rulings)
