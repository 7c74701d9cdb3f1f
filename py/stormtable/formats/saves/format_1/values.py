"""Format 1's values as today's."""

from typing import Any, TypeVar

from stormtable.formats.saves.codec import typed
from stormtable.formats.saves.format_1 import shapes as old
from stormtable.formats.saves.format_2.log_lines import OldEntry
from stormtable.game.characters.character import Condition
from stormtable.game.core.state import Acting, Game
from stormtable.game.systems import actors
from stormtable.game.systems.action import Costs
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.pool import action as pool
from stormtable.rules.d20.damage import Blow
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.roll import Setup
from stormtable.rules.pool import roll as pool_rules
from stormtable.rules.rulings import Rulings

T = TypeVar("T")
_ROLL_ID = "migrated"


def _spelled_out(value: Any) -> Any:
    if isinstance(value, old.Rulings):
        return old.RULINGS | dict(value.changed)
    if hasattr(value, "_fields"):
        return {name: _spelled_out(part) for name, part in value._asdict().items()}
    return [_spelled_out(part) for part in value] if isinstance(value, tuple) else value


def as_today(kind: type[T], value: Any) -> T:
    """For a value whose fields all still have their names and meanings."""
    return typed(kind, _spelled_out(value))


def with_play(game: Game, play: old.Play, log: list[OldEntry]) -> Game:
    """Format 1 had one action and one pool for the whole table. `log` is what led up to them."""
    blows = (
        d20.WaitingBlow(
            number,
            each.who,
            d20.BuyOffPlan(as_today(Blow, each.blow)),
            d20.RulesInForce(each.cant, as_today(Rulings, each.rulings)),
        )
        for number, each in enumerate(play.blows, 1)
    )
    actions = {play.action.intent.deed.who: _action(game, play.action, log)} if play.action else {}
    pools = {play.pool.deed.who: _pool(game, play.pool, log)} if play.pool else {}
    acting = Acting(next(iter(actions), ""), next(iter(pools), ""))
    return game._replace(acting=acting, actions=actions, blows=tuple(blows), pools=pools)


def _payers(actor: str, spent: bool, countered: bool, log: list[OldEntry]) -> tuple[str, ...]:
    """Only the log says who countered."""
    lines = (e for e in reversed(log) if e.text.startswith(("counters ", "Someone counters ")))
    return ((actor,) if spent else ()) + ((next(lines, OldEntry("")).who,) if countered else ())


def _acted(game: Game, deed: old.Deed, to_come: tuple[str, ...]) -> tuple[str, ...]:
    members = actors.members(game, deed.who) if actors.is_mob(deed.who) else ()
    return tuple(member.id for member in members if member.id not in to_come)


def _action(game: Game, held: old.Action, log: list[OldEntry]) -> d20.Action:
    deed, typed_in, dice = held.intent.deed, held.numbers, Dice(*held.dice)
    if typed_in.dn is not None and held.aims[1:]:  # It spoke for the first target alone.
        others = (*typed_in.other_dns, *[None] * len(held.aims))
        dns = (aim.dn if dn is None else dn for aim, dn in zip(held.aims[1:], others, strict=False))
        typed_in = typed_in._replace(other_dns=(*dns, *typed_in.other_dns[len(held.aims) - 1 :]))
    parts: dict[str, Any] = (
        held.intent._asdict() | typed_in._asdict() | deed._asdict() | {"crowd": typed_in.targets}
    )
    plan = d20.Plan(**{name: parts[name] for name in d20.Plan._fields if name in parts})
    acted = _acted(game, deed, (held.actor, *held.queue))
    if not dice.first and not (held.base.stymied or dice.up is not None):
        return d20.Action(plan, acted=acted)
    used: dict[Condition, bool] = {
        "stymied": held.base.stymied and not plan.stymied,
        "up": dice.up is not None and not plan.up,
    }
    costs = Costs(
        _payers(held.actor, dice.possibility is not None, dice.countered, log),
        conditions=tuple(condition for condition, was in used.items() if was),
    )
    aims = tuple(d20.Aim(*aim) for aim in held.aims)
    sheets = (held.actor, held.value, held.damage, aims, deed.reconnect)
    boosts = (held.boost, held.damage_boost)
    roll = d20.Roll(plan, as_today(Setup, held.base), *sheets, dice, *boosts, costs, _ROLL_ID)
    roll = roll._replace(costs=_with_connection(game, roll, roll.reading.disconnected))
    return d20.Action(plan, roll, acted=acted, retargets=True)


def _pool(game: Game, held: old.Pool, log: list[OldEntry]) -> pool.Action:
    deed, setup, dice = held.deed, held.setup, pool_rules.Dice(*held.dice)
    numbers = (held.typed_size, setup.actions, setup.difficulty, setup.contest, setup.against)
    plan = pool.Plan(deed.skill, deed.tool, deed.targets, deed.contradiction, *numbers)
    costs = Costs(_payers(held.actor, dice.possibility, dice.countered, log))
    sheet = (held.actor, setup.size, setup.contradiction, deed.reconnect)
    roll = pool.Roll(plan, as_today(Rulings, setup.rulings), *sheet, dice, costs, _ROLL_ID)
    roll = roll._replace(costs=_with_connection(game, roll, bool(roll.reading.disconnected)))
    is_over = actors.is_mob(deed.who) and roll.is_finished
    acted = () if is_over else _acted(game, deed, (held.actor, *held.queue))
    keeps_dice = (dice.begun or dice.possibility) and not is_over
    return pool.Action(plan, roll if keeps_dice else None, acted=acted, retargets=dice.begun)


def _with_connection(game: Game, roll: d20.Roll | pool.Roll, lost: bool) -> Costs:
    sheet = game.characters.get(roll.who)
    regained = roll.reconnects and sheet is not None and "disconnected" not in sheet.conditions
    return roll.costs._replace(connection="lost" if lost else "regained" if regained else "kept")
