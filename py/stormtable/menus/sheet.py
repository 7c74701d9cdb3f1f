"""What can be done from a character's sheet, or from their card in the party."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from stormtable.game.campaign.open_call import call_of, is_answering
from stormtable.game.cards import hands
from stormtable.game.characters import healing, reality
from stormtable.game.characters.character import Character
from stormtable.game.characters.weapon_skills import Use
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import Viewer
from stormtable.game.fight import turns
from stormtable.game.systems import readying
from stormtable.game.systems.d20.turn_taking import TryRecovery
from stormtable.game.systems.readying import ReadyRoll
from stormtable.game.systems.system import system_of
from stormtable.menus.model import Menu, Option, checked, legal, option
from stormtable.rules.reality import is_home
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import sentence
from stormtable.wording.counted_cards import KIND_NAMES

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove


def sheet_menu(game: Game, who: str, viewer: Viewer, no_rolls_because: str | None = None) -> Menu:
    """The menu of a sheet.

    A seat does not have the whole game, so it passes in `no_rolls_because`, which the table has
    sent it.
    """
    menu, sheet = Menu(game, who, viewer), game.characters[who]
    reason = why_no_new_roll(game, who, viewer) if no_rolls_because is None else no_rolls_because
    menu.include("sheet", _actions(game, sheet, viewer, reason))
    menu.include("hand", _hand(game, sheet))
    menu.include("tools", _rolls(game, reason, readying.with_tools(game, sheet), by_tool=True))
    trained = [skill.name for skill in sheet.skills]
    untrained = sorted(SKILLS[sheet.system].keys() - set(trained))
    menu.include("skills", _rolls(game, reason, _with_skills(game, sheet, trained)))
    menu.include("other-skills", _rolls(game, reason, _with_skills(game, sheet, untrained)))
    menu.include("attributes", _rolls(game, reason, [ReadyRoll(who, a) for a in sheet.attributes]))
    return menu


def why_no_new_roll(game: Game, who: str, viewer: Viewer) -> str:
    """Why the viewer cannot start a roll with any skill, or `""`. The gamemaster always can."""
    sheet = game.characters[who]
    if viewer.is_gamemaster:
        return ""
    if is_answering(game, who) and (game.fight or who in call_of(game).waiting):
        return "Finish the roll that the gamemaster has called for first."
    if readying.has_open_roll(game, sheet):
        return f"{sheet.name} has a roll under way. Finish it first."
    if not turns.is_present(game, who):
        return ""
    return system_of(game).why_cannot_start_a_roll(game, who)


def _with_skills(game: Game, sheet: Character, names: list[str]) -> Iterator[ReadyRoll]:
    return (readying.with_skill(game, sheet, name) for name in names)


def _roll(game: Game, reason: str, id: str, label: str, move: ReadyRoll) -> Option:
    each = option(id, label, move, reason=reason)
    return each if reason else checked(game, each)


def _rolls(
    game: Game, reason: str, moves: Iterable[ReadyRoll], by_tool: bool = False
) -> Iterator[Option]:
    for move in moves:
        use = Use(move.skill, move.tool if by_tool else "")
        yield _roll(game, reason, f"ready:{use.id}", sentence(use.tool or use.skill), move)


def _actions(
    game: Game, sheet: Character, viewer: Viewer, no_rolls_because: str
) -> Iterator[Option]:
    """At a seat, counters and blows come to the player, and are not entered by hand."""
    who, system, is_disconnected = sheet.id, system_of(game), "disconnected" in sheet.conditions
    if is_disconnected:
        move = ReadyRoll(who, reality.RECONNECTING_SKILL)
        yield _roll(game, no_rolls_because, "reconnect", "Reconnect", move)
    found: list[tuple[str, str, GameMove]] = []
    if sheet.kind != "ord":
        found.append(("spend-one", "Spend one Possibility", ledger.SpendByHand(who)))
        if sheet.standing and not is_home(game.zone, sheet.cosm):
            found.append(("bubble", "Reality bubble", reality.RaiseBubble(who)))
    if viewer.is_gamemaster:
        if sheet.standing:
            skill = reality.RECONNECTING_SKILL if is_disconnected else ""
            acting = system.choose_actor(who, skill)
            found.append(("act", "Reconnect" if is_disconnected else "Roll", acting))
        if sheet.kind != "ord":
            found.append(("award-one", "Award one", ledger.Award(1, who)))
        if sheet.kind != "ord" and sheet.standing:
            found.append(
                ("counter-elsewhere", "Counter a Possibility", ledger.CounterElsewhere(who))
            )
        blow = system.enter_blow(who)
        found.append(("take-a-blow", "Take a blow", blow))
        if any(sheet.health) or any(sheet.damage):
            found.append(("heal", "Heal", healing.Heal(who)))
    yield from (checked(game, option(*each)) for each in found)
    if sheet.health.wounds and not no_rolls_because:
        yield from legal(game, option("recover", "Roll to recover", TryRecovery(who)))


def _hand(game: Game, sheet: Character) -> Iterator[Option]:
    if not game.table.counts_hands or sheet.kind == "ord":
        return
    for kind in KIND_NAMES:
        for change, is_drawn in (("fewer", False), ("more", True)):
            move = hands.CountCard(sheet.id, kind, is_drawn)
            yield checked(
                game, option(f"{change}:{kind}", f"One {KIND_NAMES[kind]} card {change}", move)
            )
    room = hands.limit_for(game, sheet) - sheet.hand.counting
    yield from legal(game, option("refill", f"Refill: draw {room}", hands.Refill(sheet.id)))
