"""Buying improvements for a character, and what they could buy."""

from typing import NamedTuple

from stormtable.game import ledger
from stormtable.game.character import Character, Skill
from stormtable.game.state import Game
from stormtable.rules.advancement import Improvement, step_costs
from stormtable.rules.errors import Illegal


class Offer(NamedTuple):
    """The next level of a skill or stat. One at its maximum has no cost."""

    name: str
    plan: Improvement
    cost: int | None


def next_step(game: Game, character: Character, name: str) -> Improvement:
    if name in character.attributes:
        level = character.attributes[name]
        most = character.maximum(name, game.cosm(character.cosm))
        return Improvement("stat", level, level + 1, maximum=most)
    skill = character.skill(name)
    adds = skill.adds if skill else 0
    return Improvement("skill", adds, adds + 1)


def offers(game: Game, character: Character) -> list[Offer]:
    found = []
    for name in (*(skill.name for skill in character.skills), *character.attributes):
        plan = next_step(game, character, name)
        capped = plan.maximum is not None and plan.goal > plan.maximum
        found.append(Offer(name, plan, None if capped else step_costs(plan, game.table.rulings)[0]))
    return found


def buy(game: Game, who: str, name: str, plan: Improvement, attribute: str = "") -> Game:
    """Charges all steps or none, and changes the sheet. `attribute` is for a new skill."""
    if not name:
        raise Illegal("name the skill or stat to improve.", "what")
    character = game.character(who)
    now = next_step(game, character, name)
    if (plan.kind, plan.start) != (now.kind, now.start):
        raise Illegal(f"{character.name} has the {now.kind} {name} at {now.start}.", "from")
    steps = step_costs(plan._replace(maximum=now.maximum), game.table.rulings)
    if not steps:
        raise Illegal(f"{name} is at {plan.goal} already.", "to")
    game = ledger.spend(game, who, sum(steps), f"improves {name} from {plan.start} to {plan.goal}")
    character = game.character(who)
    if plan.kind == "stat":
        attributes = {**character.attributes, name: plan.goal}
        return game.with_character(character._replace(attributes=attributes))
    known = character.skill(name)
    attribute = attribute or (known.attribute if known else "")
    if attribute not in character.attributes:
        raise Illegal(f"choose the one that {name} goes with.", "attribute")
    return game.with_character(character.with_skill(Skill(name, attribute, plan.goal)))
