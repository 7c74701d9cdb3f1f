"""Whom a d20 action is aimed at, and the numbers that their sheets set against it."""

from stormtable.game.characters import weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.systems import actors
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.action import Aim, Plan, SideAction
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.damage import wound_penalty
from stormtable.rules.d20.options import EXPOSED
from stormtable.rules.d20.results import ResultTable
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import CONTESTS, INTERACTIONS, defences_against, without_speciality


def damage_value(actor: Character | None, use: Plan | SideAction) -> int | None:
    if actor is None or weapon_skills.is_harmless(actor, use.skill, use.tool):
        return None
    tool = actor.tool(use.tool)
    if tool and (damage := actor.damage_with(tool)) is not None:
        return damage
    return actor.attributes["STR"] if use.skill == "unarmed combat" else None


def targets_of(plan: Plan, turn: int | None) -> tuple[str, ...]:
    """The targets of one roll. For a member of a mob, `turn` is how many have acted before."""
    targets = () if plan.defence or plan.purpose else plan.targets
    return targets if turn is None else actors.target_for_turn(targets, turn)


def aims_of(game: Game, who: str, plan: Plan, turn: int | None) -> tuple[Aim, ...]:
    """An aim for each target of the main action, followed by one for each side action."""
    if plan.purpose == "recovery":
        return (Aim(who, recovery.recovery_dn(game.character(who)), care="recovery"),)
    targets = targets_of(plan, turn)
    if max(1, len(targets)) + len(plan.also) > MOST_ACTIONS:
        raise Illegal(f"one roll can have at most {MOST_ACTIONS} targets.", "targets")
    aims = tuple(_aim_at(game, who, plan, target, plan.against) for target in targets)
    others = tuple(_side_aim(game, game.character(who), plan, each) for each in plan.also)
    is_harmless = weapon_skills.is_harmless(game.characters.get(who), plan.skill, plan.tool)
    aims = aims or (Aim(table=INTERACTIONS.get(plan.skill), is_harmless=is_harmless),)
    return (
        tuple(_with_power_difficulty(aim, game.characters.get(who), plan.tool) for aim in aims)
        + others
    )


def _with_power_difficulty(aim: Aim, actor: Character | None, tool: str) -> Aim:
    """A power must reach its own difficulty, as well as any target's defence."""
    power = actor.power(tool) if actor else None
    if power is None or power.difficulty is None:
        return aim
    return aim._replace(dn=max(aim.dn or 0, power.difficulty))


def _side_aim(game: Game, actor: Character, plan: Plan, action: SideAction) -> Aim:
    """The aim of a side action.

    Unskilled use raises its DN, but only the main action decides how the dice are rolled.
    """
    aim = _aim_at(game, actor.id, action, action.target) if action.target else Aim()
    aim = _with_power_difficulty(aim, actor, action.tool)
    dn = aim.dn if action.dn is None else action.dn
    if dn is not None:
        rise = int(game.table.rulings.of("unskilled-dn"))
        if actor.is_unskilled_in(action.skill):
            dn += rise
        if actor.is_unskilled_in(plan.skill):  # That adds the rise to every DN of the roll.
            dn -= rise
    value = actor.value(action.skill, action.tool) or 0
    value -= wound_penalty(actor.health, game.table.rulings)
    damage = damage_value(actor, action)
    return aim._replace(dn=dn, skill=action.skill, value=value, damage=damage)


def damage_table(target: Character | None) -> ResultTable:
    return "ord" if target and target.kind == "ord" else "stormer"


def defence_value(target: Character, skill: str) -> int:
    """The target's value in the skill, plus the bonus of any active defence."""
    return (target.value(skill) or 0) + target.guards.get(skill, target.guards.get("", 0))


def defending_skill(target: Character, attack: str) -> str:
    """The target's best skill for defending against this attack."""
    return max(defences_against(attack), key=lambda skill: defence_value(target, skill))


def _aim_at(game: Game, actor: str, use: Plan | SideAction, who: str, against: str = "") -> Aim:
    target, skill = game.character(who), use.skill
    if skill == recovery.FIRST_AID:
        recovery.check_may_try_aid(game, actor, target)
        return Aim(who, recovery.aid_dn(target), care="first aid")
    dn = defence_value(target, against or defending_skill(target, skill))
    dn -= wound_penalty(target.health, game.table.rulings)
    table, toughness = INTERACTIONS.get(skill) or damage_table(target), target.armoured_toughness
    if weapon_skills.is_harmless(game.characters.get(actor), skill, use.tool):
        # No rule says what opposes a skill such as find, so the gamemaster gives that DN.
        is_opposed = against or without_speciality(skill) in CONTESTS
        return Aim(who, dn if is_opposed else None, toughness, table, is_harmless=True)
    if skill not in INTERACTIONS and who in game.combatants and game.combatants[who].is_exposed:
        dn, toughness = dn - EXPOSED.attack, toughness - EXPOSED.damage
    return Aim(who, dn, toughness, table)
