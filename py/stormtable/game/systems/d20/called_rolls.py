"""A d20 roll that the gamemaster has called for."""

from stormtable.game.campaign.call_state import Answer, CalledResult, HeldRoll, Verdict
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.systems.d20 import rolling
from stormtable.game.systems.d20.action import Plan
from stormtable.game.systems.d20.aiming import defence_value, defending_skill
from stormtable.game.systems.d20.planning import PlanAction
from stormtable.game.systems.d20.setup import action_of, usual_plan
from stormtable.rules.d20.charts import success_for
from stormtable.rules.d20.results import interaction_for
from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import AVERAGE, INTERACTIONS


def clear_targets(game: Game, who: str, supply: Supply) -> Game:
    return PlanAction(who, Plan(), ("targets",)).apply(game, supply)


def set_dn(game: Game, who: str, dn: int | None, supply: Supply) -> Game:
    return PlanAction(who, Plan(dn=dn), ("dn",)).apply(game, supply)


def held_roll(game: Game, who: str) -> HeldRoll | None:
    held = game.actions[who].roll if who in game.actions else None
    if held is None:
        return None
    total = held.outcome.results[0].total if held.outcome else None
    rise = int(held.rulings.of("unskilled-dn")) if held.base.unskilled else 0
    result = None if total is None else CalledResult(total, rise, (), held.reading.disconnected)
    return HeldRoll(held.id, held.plan.skill, result)


def roll_for(game: Game, who: str, supply: Supply) -> Game:
    return rolling.RollD20(who).apply(game, supply)


def enter_dice(game: Game, who: str, answer: Answer, supply: Supply) -> Game:
    return rolling.ThrowD20(who, answer.faces).apply(game, supply)


def close_roll(game: Game, who: str, supply: Supply) -> Game:
    """Ends the roll. A die that was paid for and never rolled is refunded."""
    held = action_of(game, who).roll
    if held is None:
        return game
    return (rolling.EndAction if held.is_finished else rolling.ClearDice)(who).apply(game, supply)


def forget_call(game: Game, who: str) -> Game:
    """Clears the call's skill and DN. A combatant's plan goes back to their usual attack."""
    action = action_of(game, who)
    plan = usual_plan(game, who) if who in game.combatants else Plan()
    return game._replace(actions=game.actions | {who: action._replace(next=plan, last=None)})


def judge(result: CalledResult, skill: str, dn: int | None, rulings: Rulings) -> Verdict:
    rank, score = (not result.disconnects, result.total - result.dn_rise), str(result.total)
    if result.disconnects:
        return Verdict(False, rank, score, "disconnected")
    if dn is None:
        return Verdict(None, rank, score)
    points = result.total - result.dn_rise - dn
    if points < 0:
        return Verdict(False, rank, score)
    effect = interaction_for(INTERACTIONS[skill], points, rulings) if skill in INTERACTIONS else ""
    return Verdict(True, rank, score, success_for(points), effect)


def resistance(sheet: Character | None, skill: str) -> int:
    """Someone without a stat block is taken to be average."""
    return defence_value(sheet, defending_skill(sheet, skill)) if sheet else AVERAGE["d20"]
