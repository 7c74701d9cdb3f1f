"""Who acts, with what and on whom, in either system."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from stormtable.game.action import MOB, NOBODY, Intent
from stormtable.game.character import Character
from stormtable.game.state import Game
from stormtable.rules.errors import Illegal, Malformed, quoted
from stormtable.rules.skills import System
from stormtable.rules.words import listed

T = TypeVar("T")
_ATTACKS = ("combat", "weapons", "magic", "weaponskill", "brawling", "martial arts")


def is_mob(actor: str) -> bool:
    return actor.startswith(MOB)


def members(game: Game, mob: str) -> list[Character]:
    """Those who still stand."""
    name = mob.removeprefix(MOB)
    return [c for c in game.characters.values() if c.group == name and name and c.standing]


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
    standing = [member.id for member in members(game, mob)]
    refusal = Illegal(f"Nobody in the group {mob.removeprefix(MOB)} is still standing.")
    for who in [who for who in standing if who not in acted] or standing:
        try:
            return ready(who)
        except Illegal as error:
            refusal = error
    raise refusal


def pass_the_unable(
    game: Game, mob: str, acted: tuple[str, ...], ready: Callable[[str], object]
) -> tuple[Game, tuple[str, ...]]:
    """Skips the members who cannot act. Once all have had their go, nobody counts as acted."""
    for member in members(game, mob):
        if member.id not in acted:
            try:
                ready(member.id)
            except Illegal as refusal:
                game, acted = game.say(f"cannot act. {refusal}", member.id), (*acted, member.id)
            else:
                return game, acted
    return game, ()


def best_attack(sheet: Character | None) -> str:
    skills = sheet.skills if sheet else ()
    best = max(skills, key=lambda skill: (skill.name.endswith(_ATTACKS), skill.adds), default=None)
    return best.name if best else ""


def usual_tool(sheet: Character | None, skill: str, habits: Mapping[str, str]) -> str:
    """The one last used with the skill, or else the first weapon for the best attack."""
    if sheet is None or skill in habits:
        return habits.get(skill, "")
    if not skill.endswith(_ATTACKS) or skill != best_attack(sheet):
        return ""
    if sheet.system == "pool":  # Any tool can be a plain weapon.
        armed = sorted(sheet.tools, key=lambda tool: tool.formula is None)
    else:
        armed = [tool for tool in sheet.tools if sheet.damage_with(tool) is not None]
    return next((tool.name for tool in armed), "")


def still_there(game: Game, actor: str, intent: Intent) -> dict[str, Any]:
    """A plan's skill, tool and targets, less those that have gone or fallen since."""
    sheet, targets = sheet_of(game, actor), map(game.characters.get, intent.targets)
    return {
        "skill": intent.skill if sheet and sheet.skill(intent.skill) else "",
        "tool": intent.tool if sheet and sheet.tool(intent.tool) else "",
        "targets": tuple(target.id for target in targets if target and target.standing),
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
        raise Illegal("choose each once, and not the one who acts.", "targets")


def toggled(targets: tuple[str, ...], target: str, replaces: bool) -> tuple[str, ...]:
    """In the order of choosing, which is the order of the actions."""
    if target in targets:
        return tuple(each for each in targets if each != target)
    return (target,) if replaces else (*targets, target)


def title(game: Game, intent: Intent, targets: tuple[str, ...], reconnects: bool) -> str:
    """`fire combat with pistol at Thug 1`."""
    what = "reconnecting" if reconnects else intent.skill or "Roll"
    tool = f" with {intent.tool}" if intent.tool else ""
    names = listed(game.name_of(target) for target in targets if target)
    return what + tool + (f" at {names}" if names else "")
