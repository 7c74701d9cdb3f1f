"""The odds of a pool before it is rolled, and whether d6s are worth a Possibility."""

from typing import NamedTuple

from stormtable.game.campaign.open_call import call_of, is_judged_in_secret
from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.action import Roll
from stormtable.rules.chances import change
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.pool.roll import BOUGHT_SIDES, PLAIN_SIDES, Setup
from stormtable.rules.pool.threat import range_threat
from stormtable.rules.words import listed


class Forecast(NamedTuple):
    on_d10s: PoolOdds
    on_d6s: PoolOdds

    @property
    def d6s_are_worse(self) -> bool:
        return self.on_d6s.of_sets() < self.on_d10s.of_sets()


class SpendAdvice(NamedTuple):
    """For every button that buys d6s, with a Possibility or with a card."""

    note: str = ""
    is_advised: bool = True
    """If not, the button must not stand out."""


def _forecast(setup: Setup, dice: int) -> Forecast:
    return Forecast(PoolOdds(setup, dice, PLAIN_SIDES), PoolOdds(setup, dice, BOUGHT_SIDES))


def forecast(roll: Roll) -> Forecast | None:
    """The odds on d10s and on d6s. None once a die has fallen, or if the pool's size is unknown."""
    setup = roll.setup
    if roll.dice.thrown or roll.reading.successes is not None or not setup.dice_count:
        return None
    return _forecast(setup, setup.dice_count)


def spend_advice(game: Game, roll: Roll, for_players: bool = False) -> SpendAdvice:
    """Whether d6s are worth buying. Advice for players never depends on a secret number."""
    if is_judged_in_secret(game, roll.who):
        if for_players:
            return SpendAdvice(f"the difficulty is hidden, and no d6 reaches {BOUGHT_SIDES + 1}")
        roll = roll._replace(plan=roll.plan._replace(difficulty=call_of(game).dn or 1))
    if roll.plan.difficulty > BOUGHT_SIDES:
        return SpendAdvice(f"not advised: no d6 reaches difficulty {roll.plan.difficulty}", False)
    odds = forecast(roll)
    if odds is None:
        return SpendAdvice()
    if for_players and _has_a_secret_threat(game, roll):
        return _against_a_secret_threat(game, roll)
    plain, bought = odds.on_d10s.of_sets(), odds.on_d6s.of_sets()
    note = change(plain, bought)
    if roll.setup.actions > 1:
        note += " for the first action"
    return SpendAdvice(f"not advised: {note}" if odds.d6s_are_worse else note, bought > plain)


def _has_a_secret_threat(game: Game, roll: Roll) -> bool:
    has_threats = threats.is_in_use(game) and bool(roll.sheet_threats or roll.plan.threats)
    return has_threats and not all(secrecy.is_shown(game, who) for who in roll.targets)


def _against_a_secret_threat(game: Game, roll: Roll) -> SpendAdvice:
    """Advice from only what the player can see: their pool, the range, defences and cover."""
    setup, kind = roll.setup, threats.attack_kind(game, roll.who, roll.plan.tool)
    least = range_threat(kind, threats.range_of(game, roll.who, roll.plan))

    def is_worse_against(height: int) -> bool:
        supposed = tuple(each._replace(height=height) for each in setup.threats)
        return _forecast(setup._replace(threats=supposed), setup.dice_count or 0).d6s_are_worse

    worse = [height for height in range(least, PLAIN_SIDES + 1) if is_worse_against(height)]
    if not worse:
        return SpendAdvice("their Threat is not shown")
    is_a_run = len(worse) > 2 and worse == list(range(min(worse), max(worse) + 1))
    heights = f"{min(worse)} to {max(worse)}" if is_a_run else listed(worse, "or")
    is_likely = least in worse or any(threats.cover_of(game, who) for who in roll.targets)
    return SpendAdvice(f"not advised if their Threat is {heights}", not is_likely)
