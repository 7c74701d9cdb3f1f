"""Buying improvements for a character, and what they could buy."""

from typing import NamedTuple

from stormtable.game.characters.character import Character, Skill
from stormtable.game.characters.links.stamping import with_purchases
from stormtable.game.core import ledger
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import Improved
from stormtable.rules.advancement import Improvement, step_costs
from stormtable.rules.errors import Illegal, check_range


class NextLevel(NamedTuple):
    """The next level of a skill or stat. One at its maximum has no cost."""

    name: str
    plan: Improvement
    cost: int | None


def as_on_the_sheet(character: Character, typed: str) -> str:
    """The name of a stat or skill, however its letters and spaces were typed."""
    typed = " ".join(typed.split())
    names = (*character.attributes, *(skill.name for skill in character.skills))
    alike = (name for name in names if name.lower() == typed.lower())
    return typed if typed in names else next(alike, typed.lower())


def next_step(game: Game, character: Character, name: str) -> Improvement:
    if name in character.attributes:
        level = character.attributes[name]
        most = character.maximum(name, game.cosm(character.cosm))
        return Improvement("stat", level, level + 1, maximum=most)
    skill = character.skill(name)
    adds = skill.adds if skill else 0
    return Improvement("skill", adds, adds + 1)


def next_levels(game: Game, character: Character) -> list[NextLevel]:
    found = []
    for name in (*(skill.name for skill in character.skills), *character.attributes):
        plan = next_step(game, character, name)
        capped = plan.maximum is not None and plan.goal > plan.maximum
        found.append(
            NextLevel(name, plan, None if capped else step_costs(plan, game.table.rulings)[0])
        )
    return found


class Improve(NamedTuple):
    """Raises a skill or stat by one or more levels.

    If they cannot all be paid for, nothing changes.
    """

    who: str
    name: str
    plan: Improvement
    attribute: str = ""
    """The attribute that the skill goes with, if the skill is new."""

    def apply(self, game: Game, _: Supply) -> Game:
        who, name, plan, attribute = self.who, self.name, self.plan, self.attribute
        if not name:
            raise Illegal("name the skill or stat to improve.", "what")
        character = game.character(who)
        if who in game.combatants:
            raise Illegal("Nobody improves in the middle of a fight.")
        now = next_step(game, character, name)
        if (plan.kind, plan.start) != (now.kind, now.start):
            raise Illegal(f"{character.name} has the {now.kind} {name} at {now.start}.", "from")
        check_range(plan.goal, 0, HIGHEST_SCORE, "to")
        steps = step_costs(plan._replace(maximum=now.maximum), game.table.rulings)
        if not steps:
            raise Illegal(f"{name} is at {plan.goal} already.", "to")
        why = Improved(name, plan.start, plan.goal)
        game = ledger.spend(game, who, sum(steps), why, about="improvement")
        prices = enumerate(steps, plan.start + 1)
        part = f"attributes/{name}" if plan.kind == "stat" else f"skills/{name}"
        game = with_purchases(game, who, part, prices)
        character = game.character(who)
        if plan.kind == "stat":
            attributes = {**character.attributes, name: plan.goal}
            return game.with_character(character._replace(attributes=attributes))
        known = character.skill(name)
        attribute = attribute or (known.attribute if known else "")
        if attribute not in character.attributes:
            raise Illegal(f"choose the one that {name} goes with.", "attribute")
        return game.with_character(character.with_skill(Skill(name, attribute, plan.goal)))
