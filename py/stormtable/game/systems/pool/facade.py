"""Torglike as a `GameSystem`."""

from typing import TYPE_CHECKING

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.fight.spotlight import Spotlight
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.pool import called_rolls, threats
from stormtable.game.systems.pool.action import DEFENDING_SKILL
from stormtable.game.systems.pool.buyoff import FacePoolBlow, PlanPoolBuyOff
from stormtable.game.systems.pool.planning import ChoosePoolActor
from stormtable.game.systems.pool.round import declaring, losses, order
from stormtable.game.systems.pool.round.declaring import intent_of
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.rulings import Rulings


def cant_facts(level: int) -> dict[str, object]:
    return {}


def defences(sheet: Character, rulings: Rulings) -> tuple[tuple[str, str], ...]:
    armour = ("armour", str(sheet.armour))
    if rulings.of("pool-threat") == "no":
        return ("dodge", f"{sheet.value('dodge/escape')}d"), armour
    lowest, *_, highest = sorted(threats.own_threats(sheet).values())
    threat = ("Threat", f"{lowest}–{highest}" if lowest < highest else str(lowest))
    return (threat, armour) if sheet.armour else (threat,)


def numbers_at_a_glance(sheet: Character) -> dict[str, int]:
    return {
        "Dodge": sheet.value(DEFENDING_SKILL) or 0,
        "Body": sheet.attributes["Body"],
        "Armour": sheet.armour,
    }


def lasting_damage(sheet: Character) -> tuple[int, str]:
    return sheet.damage.killing, f"{sheet.damage.killing} killing"


def after_resting(sheet: Character, before_the_fight: Character) -> Character:
    """Half of the shock that the fight dealt goes, rounded up."""
    dealt = max(0, sheet.damage.shock - before_the_fight.damage.shock)
    damage = sheet.damage._replace(shock=sheet.damage.shock - (dealt + 1) // 2)
    return sheet._replace(damage=damage, health=sheet.health._replace(knocked_down=False))


def spotlight(game: Game) -> Spotlight:
    now = order.turn(game)
    if blows := order.waiting_blows(game):
        return Spotlight((blows[0].owner,), (), now.stage if now else "")
    if now is None:
        return Spotlight()
    if now.stage == "declare":
        acting = tuple(each.id for each in order.declarers(game, now.actor))
        return Spotlight(acting, intent_of(game, now.actor).targets, now.stage)
    if now.stage == "roll":
        targets = order.declaration_of(game, now.actor).intent.targets
        return Spotlight((now.actor,), targets, now.stage)
    return Spotlight((now.actor,), (order.attempts(game)[0].target,), now.stage)


def is_acting(game: Game, who: str) -> bool:
    return order.is_acting(game, who)


def why_cannot_start_a_roll(game: Game, who: str) -> str:
    return "" if order.may_declare(game, who) else "You have had your action this round."


def close_round(game: Game) -> Game:
    return losses.give_up_sets(declaring.give_up_rolls(game))


def line_in_force(line: ConflictLine) -> ConflictLine:
    """Width decides who goes first, and the effects are made for a d20."""
    return ConflictLine(approved=line.approved, steps=line.steps)


def keep_the_gamemasters_place(before: Game, after: Game) -> Game:
    if before.fight is None or after.fight is None:
        return after
    return turns.with_fight(after, turns=before.fight.turns, stage=before.fight.stage)


def choose_actor(who: str, skill: str = "") -> ChoosePoolActor:
    return ChoosePoolActor(who, skill)


def enter_blow(who: str) -> PlanPoolBuyOff:
    return PlanPoolBuyOff(NEW, who)


def face_blow(number: int) -> FacePoolBlow:
    return FacePoolBlow(number)


def with_quick_gear(foe: Character, number: int) -> Character:
    return foe._replace(armour=number)


clear_targets, set_dn = called_rolls.clear_targets, called_rolls.set_dn
roll_for, enter_dice = called_rolls.roll_for, called_rolls.enter_dice
held_roll, judge = called_rolls.held_roll, called_rolls.judge
close_roll, forget_call = called_rolls.close_roll, called_rolls.forget_call
resistance, attitude_modifier = called_rolls.resistance, called_rolls.attitude_modifier


if TYPE_CHECKING:  # Lets mypy hold this module to the interface.
    from stormtable.game.systems.pool import facade as _this_module
    from stormtable.game.systems.system import GameSystem

    _: GameSystem = _this_module
