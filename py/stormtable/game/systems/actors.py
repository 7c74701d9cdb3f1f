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
    """Those who still stand. Of a mob that is in a fight, only those who are present."""
    name = mob.removeprefix(MOB)
    found = [c for c in game.in_play if c.group == name and name]
    is_fighting = any(each.id in game.combatants for each in found)
    return [c for c in found if c.standing and (turns.is_present(game, c.id) or not is_fighting)]


def members_still_to_act(game: Game, mob: str, acted: tuple[str, ...]) -> list[Character]:
    """The members who are still to have their go. One who has acted alone has had it."""
    standing = members(game, mob)
    gone = [turns.actions_taken(game, who) for who in acted if who in game.combatants]
    goes = (
        min(gone) - 1
        if gone
        else min((turns.actions_taken(game, c.id) for c in standing), default=0)
    )
    return [
        c for c in standing if c.id not in acted and turns.actions_taken(game, c.id) <= max(0, goes)
    ]


def sheet_of(game: Game, actor: str) -> Character | None:
    """For a mob, that of its first member who stands."""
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
    """`ready` for the first who is still to act and able to. With none, a new attack begins."""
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
    """Skips the members who cannot act. Once all have had their go, nobody counts as acted."""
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
    """The skill and the tool that one is ready with."""
    sheet = sheet_of(game, actor)
    return (
        working_attack(game, actor, *weapon_skills.default_attack(sheet, habits))
        if sheet
        else ("", "")
    )


def working_attack(game: Game, actor: str, skill: str, tool: str) -> tuple[str, str]:
    """This one, unless its tool cannot work here: then a weapon that can, or bare hands."""
    sheet = sheet_of(game, actor)
    if sheet is None or not why_tool_fails(game, actor, tool):
        return skill, tool
    for other in sheet.tools:
        if other.numbers["damage"] and not why_tool_fails(game, actor, other.name):
            return weapon_skills.skill_for(sheet, other, {}), other.name
    return max(weapon_skills.UNARMED[sheet.system], key=lambda name: sheet.value(name) or 0), ""


def why_tool_fails(game: Game, actor: str, tool: str) -> str:
    """In a few words, or `""` if it works. One member who is cut off does not disarm a mob."""
    sheet = sheet_of(game, actor)
    held = sheet.tool(tool) if sheet else None
    if sheet is None or held is None:
        return ""
    use = reality.use_of(game, sheet, held)
    if use == "impossible":
        return "Does not work in this pure zone"
    is_cut_off = "disconnected" in sheet.conditions and not is_mob(actor)
    return "Does not work while disconnected" if is_cut_off and use in ("one", "four") else ""


def what_is_still_valid(game: Game, actor: str, intent: AnyPlan) -> dict[str, Any]:
    """A plan's skill, tool and targets, less those that have gone or fallen since."""
    sheet, targets = sheet_of(game, actor), map(game.characters.get, intent.targets)

    def can_be_reached(target: Character) -> bool:
        is_away = target.id in game.combatants and not turns.is_present(game, target.id)
        return not is_away and (target.standing or intent.skill == recovery.FIRST_AID)

    return {
        "skill": intent.skill if sheet and sheet.skill(intent.skill) else "",
        "tool": intent.tool if sheet and sheet.tool(intent.tool) else "",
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
    """The members of a mob take the targets in turn, one each. `turn` of them have gone."""
    return targets and (targets[turn % len(targets)],)


def toggled(targets: tuple[str, ...], target: str) -> tuple[str, ...]:
    """In the order of choosing, which is the order of the actions."""
    if target in targets:
        return tuple(each for each in targets if each != target)
    return (*targets, target)


def corrected(places: tuple[str, ...], target: str) -> tuple[str, ...]:
    """The targets of dice that have fallen, after a tap on one. Their number stays the same.

    A tap on one of several targets empties its place, which is then `""`. A tap on anyone else
    fills an empty place, or else takes the place of the last target.
    """
    if target in places:
        return places if len(places) == 1 else tuple("" if p == target else p for p in places)
    at = places.index("") if "" in places else len(places) - 1
    return (*places[:at], target, *places[at + 1 :])


def after_a_tap(
    targets: tuple[str, ...], places: tuple[str, ...], target: str, replaces: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The new targets and places. `places` are given only if the tap corrects a roll."""
    if places:
        if tuple(filter(None, places)) != targets:  # They have been changed in some other way.
            places = targets or ("",)
        places = corrected(places, target)
        return tuple(filter(None, places)), places
    return ((target,) if replaces else toggled(targets, target)), places


def deed(game: Game, intent: AnyPlan, targets: tuple[str, ...], reconnects: bool = False) -> Deed:
    mentions = tuple(game.mention(target) for target in targets if target)
    return Deed(intent.skill, intent.tool, mentions, "reconnecting" if reconnects else "")


def mention(game: Game, actor: str) -> Mention:
    """A mob is as well known as the best known of its members."""
    if not is_mob(actor):
        return game.mention(actor)
    group = (each for each in game.in_play if each.group == actor.removeprefix(MOB))
    is_seen = any(game.known_of(each.id) != "hidden" for each in group)
    return Mention(actor, name_of(game, actor), known="seen" if is_seen else "hidden")
