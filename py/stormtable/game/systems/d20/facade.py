"""Action Cant as a `GameSystem`."""

from typing import TYPE_CHECKING

from stormtable.game.characters.character import Character, Tool
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.fight.spotlight import Spotlight
from stormtable.game.systems import actors
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20 import called_rolls, recovery
from stormtable.game.systems.d20.aiming import defence_value
from stormtable.game.systems.d20.buyoff import FaceBlow, PlanBuyOff
from stormtable.game.systems.d20.planning import ChooseActor
from stormtable.game.systems.d20.setup import action_of, plan_of, roll_of
from stormtable.rules import attitudes
from stormtable.rules.cant import CANTS
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.d20.damage import DEADLY_WOUNDS, WOUND_LEVELS
from stormtable.rules.errors import Refusal
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import listed


def cant_facts(level: int) -> dict[str, object]:
    cant = CANTS[level]
    return {
        "packets": cant.packets,
        "roll again on": listed(cant.roll_again),
        "first action": "free" if cant.free_action else "not free",
        "Glory at": cant.glory_at,
    }


def defences(sheet: Character, rulings: Rulings) -> tuple[tuple[str, str], ...]:
    return ("dodge", str(defence_value(sheet, "dodge"))), ("Tou", str(sheet.armoured_toughness))


def numbers_at_a_glance(sheet: Character) -> dict[str, int]:
    return {
        "Dodge": defence_value(sheet, "dodge"),
        "Melee": defence_value(sheet, "melee weapons"),
        "TOU + armour" if sheet.armour_adds else "Toughness": sheet.armoured_toughness,
    }


def lasting_damage(sheet: Character) -> tuple[int, str]:
    return sheet.health.wounds, WOUND_LEVELS[min(sheet.health.wounds, DEADLY_WOUNDS)]


def after_resting(sheet: Character, before_the_fight: Character) -> Character:
    """Shock and knockouts wear off, except that one who bleeds keeps the shock."""
    if sheet.health.dead:
        return sheet
    shock = sheet.health.shock if recovery.bleeds(sheet) else 0
    health = sheet.health._replace(shock=shock, knocked_out=False, knocked_down=False)
    return sheet._replace(health=health)


def spotlight(game: Game) -> Spotlight:
    actor = turns.whose_turn(game)
    if not actor:
        return Spotlight()
    action, plan = action_of(game, actor), plan_of(game, actor)
    try:
        roll = roll_of(game, actor)
    except Refusal:
        roll = None
    acting = roll.rollers if roll else (turns.members_of(game, actor)[0].id,)
    if plan.defence or plan.purpose or (roll and roll.reconnects):
        return Spotlight(acting)
    is_spread = action.acted or plan.targets != action.next.targets
    if actors.is_mob(actor) and roll and is_spread:
        return Spotlight(acting, roll.targets)  # Of the member whose die is next.
    return Spotlight(acting, (*plan.targets, *(each.target for each in plan.also)))


def is_acting(game: Game, who: str) -> bool:
    return who in game.actions and game.actions[who].roll is not None


def why_cannot_start_a_roll(game: Game, who: str) -> str:
    sheet = game.characters[who]
    if sheet.health.knocked_down:
        return f"{sheet.name} is knocked down. Defend or stand up, on the fight screen."
    if turns.may_act(game, who):
        return ""
    return "It is not your turn. The gamemaster can give it to you."


def close_round(game: Game) -> Game:
    """One who was knocked down and has not acted uses the round to stand up."""
    for who in game.combatants:
        sheet = game.characters[who]
        if turns.actions_left(game, who) and sheet.standing and sheet.health.knocked_down:
            game = recovery.stand_up(game, who)
    return game


def line_in_force(line: ConflictLine) -> ConflictLine:
    return line


def keep_the_gamemasters_place(before: Game, after: Game) -> Game:
    """Changes nothing, because in Action Cant a player who rolls does take the turn."""
    return after


def choose_actor(who: str, skill: str = "") -> ChooseActor:
    return ChooseActor(who, skill)


def enter_blow(who: str) -> PlanBuyOff:
    return PlanBuyOff(NEW, who)


def face_blow(number: int) -> FaceBlow:
    return FaceBlow(number)


def with_quick_gear(foe: Character, number: int) -> Character:
    return foe.with_tool(Tool("weapon", damage=number))


clear_targets, set_dn = called_rolls.clear_targets, called_rolls.set_dn
roll_for, enter_dice = called_rolls.roll_for, called_rolls.enter_dice
held_roll, judge = called_rolls.held_roll, called_rolls.judge
close_roll, forget_call = called_rolls.close_roll, called_rolls.forget_call
resistance, attitude_modifier = called_rolls.resistance, attitudes.dn_modifier


if TYPE_CHECKING:  # Lets mypy hold this module to the interface.
    from stormtable.game.systems.d20 import facade as _this_module
    from stormtable.game.systems.system import GameSystem

    _: GameSystem = _this_module
