"""Who acts, with what and on whom, in either system."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from stormtable.game.characters import reality, weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.events.fight import CouldNotAct
from stormtable.game.events.parts import Deed, Mention
from stormtable.game.fight import turns
from stormtable.game.systems.action import MOB, NOBODY, AnyPlan
from stormtable.game.systems.d20 import recovery
from stormtable.rules.errors import Illegal, Malformed, quoted
from stormtable.rules.skills import System

T = TypeVar("T")


def is_mob(actor: str) -> bool:
    return actor.startswith(MOB)


def members(game: Game, mob: str) -> list[Character]:
    """A mob's members who are standing. In a fight, only those who are present count."""
    name = mob.removeprefix(MOB)
    found = [c for c in game.in_play if c.group == name and name]
    is_fighting = any(each.id in game.combatants for each in found)
    return [c for c in found if c.standing and (turns.is_present(game, c.id) or not is_fighting)]


def members_still_to_act(game: Game, mob: str, acted: tuple[str, ...]) -> list[Character]:
    """The members who have not yet acted in this attack, nor taken an action on their own."""
    standing = members(game, mob)
    counts = [turns.actions_taken(game, who) for who in acted if who in game.combatants]
    actions_before = (
        min(counts) - 1
        if counts
        else min((turns.actions_taken(game, c.id) for c in standing), default=0)
    )
    return [
        c
        for c in standing
        if c.id not in acted and turns.actions_taken(game, c.id) <= max(0, actions_before)
    ]


def sheet_of(game: Game, actor: str) -> Character | None:
    """The actor's sheet. For a mob, it is that of the first member who is standing."""
    return next(iter(members(game, actor)), None) if is_mob(actor) else game.characters.get(actor)


def name_of(game: Game, actor: str) -> str:
    return f"Every {actor.removeprefix(MOB)}" if is_mob(actor) else game.name_of(actor)


def check_present(game: Game, actor: str, system: System) -> None:
    if actor == NOBODY:
        return
    if system != game.table.system:
        raise Illegal("This table's characters are made for the other system.")
    if not is_mob(actor):
        game.character(actor)
    elif not members(game, actor):
        raise Illegal(f"Nobody in the group {actor.removeprefix(MOB)} is still standing.")


def next_member(game: Game, mob: str, acted: tuple[str, ...], ready: Callable[[str], T]) -> T:
    """Calls `ready` for each member still to act, and returns the first result that is legal.

    If all have acted, a new attack begins with the first member.
    """
    refusal = Illegal(f"Nobody in the group {mob.removeprefix(MOB)} is still standing.")
    for member in members_still_to_act(game, mob, acted) or members_still_to_act(game, mob, ()):
        try:
            return ready(member.id)
        except Illegal as error:
            refusal = error
    raise refusal


def skip_members_who_cannot_act(
    game: Game, mob: str, acted: tuple[str, ...], ready: Callable[[str], object]
) -> tuple[Game, tuple[str, ...]]:
    """Skips members until one can act, and returns the game and those who have now acted.

    When the whole mob has acted, the latter is empty.
    """
    for member in members_still_to_act(game, mob, acted):
        try:
            ready(member.id)
        except Illegal as refusal:
            game, acted = turns.act_without_dice(game, [member.id]), (*acted, member.id)
            if member.health.knocked_down and member.id in game.combatants:
                game = recovery.stand_up(game, member.id)
            else:
                game = game.record(CouldNotAct(str(refusal)), member.id)
        else:
            return game, acted
    return game, ()


def usual_attack(game: Game, actor: str, habits: Mapping[str, str]) -> tuple[str, str]:
    """The skill and the tool that the actor attacks with by default."""
    sheet = sheet_of(game, actor)
    return (
        working_attack(game, actor, *weapon_skills.default_attack(sheet, habits))
        if sheet
        else ("", "")
    )


def working_attack(game: Game, actor: str, skill: str, tool: str) -> tuple[str, str]:
    """The given attack if its tool works here, or else another weapon, or else bare hands."""
    sheet = sheet_of(game, actor)
    if sheet is None or not why_tool_fails(game, actor, tool):
        return skill, tool
    for other in sheet.tools:
        if other.numbers["damage"] and not why_tool_fails(game, actor, other.name):
            return weapon_skills.skill_for(sheet, other, {}), other.name
    return max(weapon_skills.UNARMED[sheet.system], key=lambda name: sheet.value(name) or 0), ""


def why_tool_fails(game: Game, actor: str, tool: str) -> str:
    """Why the tool does not work, or `""`. One disconnected member does not disarm a whole mob."""
    sheet = sheet_of(game, actor)
    held = sheet.tool(tool) if sheet else None
    if sheet is None or held is None:
        return ""
    use = reality.use_of(game, sheet, held)
    if use == "impossible":
        return "Does not work in this pure zone"
    is_disconnected = "disconnected" in sheet.conditions and not is_mob(actor)
    return "Does not work while disconnected" if is_disconnected and use in ("one", "four") else ""


def what_is_still_valid(game: Game, actor: str, plan: AnyPlan) -> dict[str, Any]:
    """A plan's skill, tool and targets, less those that have gone or fallen since."""
    sheet, targets = sheet_of(game, actor), map(game.characters.get, plan.targets)

    def can_be_reached(target: Character) -> bool:
        is_away = target.id in game.combatants and not turns.is_present(game, target.id)
        return not is_away and (target.standing or plan.skill == recovery.FIRST_AID)

    return {
        "skill": plan.skill if sheet and sheet.skill(plan.skill) else "",
        "tool": plan.tool if sheet and sheet.tool(plan.tool) else "",
        "targets": tuple(target.id for target in targets if target and can_be_reached(target)),
    }


def changes_in(held: Any, wanted: Any, parts: tuple[str, ...]) -> dict[str, Any]:
    """The named parts of the plan `wanted` that differ from the plan `held`."""
    for part in parts:
        if part not in wanted._fields:
            raise Malformed(f"An action has no part called {quoted(part)}.")
    return {p: getattr(wanted, p) for p in parts if getattr(wanted, p) != getattr(held, p)}


def check_targets(game: Game, actor: str, targets: tuple[str, ...], system: System) -> None:
    for target in targets:
        check_present(game, game.character(target).id, system)
    if actor in targets or len(set(targets)) < len(targets):
        raise Illegal("choose each target once, and not the one who acts.", "targets")


def target_for_turn(targets: tuple[str, ...], turn: int) -> tuple[str, ...]:
    """The target of a mob's member, after `turn` others have acted.

    They take the targets in turn.
    """
    return targets and (targets[turn % len(targets)],)


def toggled(targets: tuple[str, ...], target: str) -> tuple[str, ...]:
    """Adds or removes a target.

    They stay in the order of choosing, which is that of the actions.
    """
    if target in targets:
        return tuple(each for each in targets if each != target)
    return (*targets, target)


def corrected_targets(places: tuple[str, ...], target: str) -> tuple[str, ...]:
    """The targets of dice that have fallen, after a tap on one. Their number stays the same.

    A tap on one of several targets empties its place, which is then `""`. A tap on anyone else
    fills an empty place, or else takes the place of the last target.
    """
    if target in places:
        return places if len(places) == 1 else tuple("" if p == target else p for p in places)
    at = places.index("") if "" in places else len(places) - 1
    return (*places[:at], target, *places[at + 1 :])


def targets_after_tap(
    targets: tuple[str, ...], places: tuple[str, ...], target: str, replaces: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The new targets and places. `places` are given only if the tap corrects a roll."""
    if places:
        if tuple(filter(None, places)) != targets:  # They have been changed in some other way.
            places = targets or ("",)
        places = corrected_targets(places, target)
        return tuple(filter(None, places)), places
    return ((target,) if replaces else toggled(targets, target)), places


def deed(game: Game, plan: AnyPlan, targets: tuple[str, ...], reconnects: bool = False) -> Deed:
    mentions = tuple(game.mention(target) for target in targets if target)
    return Deed(plan.skill, plan.tool, mentions, "reconnecting" if reconnects else "")


def mention(game: Game, actor: str) -> Mention:
    """The actor for an event. A mob counts as seen if any of its members is."""
    if not is_mob(actor):
        return game.mention(actor)
    group = (each for each in game.in_play if each.group == actor.removeprefix(MOB))
    is_seen = any(game.known_of(each.id) != "hidden" for each in group)
    return Mention(actor, name_of(game, actor), known="seen" if is_seen else "hidden")
