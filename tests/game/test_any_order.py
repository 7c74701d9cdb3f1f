"""What must hold under any order of commands and undos. The play is random, and seeded."""

from collections import defaultdict
from itertools import product
from typing import get_args

import pytest

from stormtable.formats.saves import records
from stormtable.game.campaign.calls import JudgeUnaskedRoll
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.core.moves import Move
from stormtable.game.events.characters import (
    BalanceReset,
    BalanceSet,
    BubbleRaised,
    Countered,
    Improved,
    LeftTable,
    PossibilitySpent,
    Refunded,
    Specialised,
)
from stormtable.game.events.damage import BlowTaken
from stormtable.game.events.rolls import D20Rolled, PoolRolled
from stormtable.game.systems.pool import hits
from tests.game.random_play import played
from tests.game.support import Fight

pytestmark = pytest.mark.slow

SEEDS = range(22)
_PAID_FOR = {
    "": (PossibilitySpent, Countered, BalanceSet, BalanceReset, LeftTable),
    "bubble": BubbleRaised,
    "improvement": (Improved, Specialised),
}


def rolls_in(game):
    held = (action.roll for action in (*game.actions.values(), *game.pools.values()))
    return {f"action {roll.id}": roll for roll in held if roll}


def check_each_payment_has_its_purpose(journal):
    by_purpose = defaultdict(list)
    for entry in journal.log:
        if not entry.undone:
            by_purpose[entry.about].append(entry)
    for purpose, entries in by_purpose.items():
        payments = [entry for entry in entries if entry.amount < 0]
        if purpose.startswith("action"):
            check_an_actions_payments(entries, rolls_in(journal.game).get(purpose))
        elif purpose.startswith("blow"):
            assert sum(entry.amount for entry in payments) >= -1
            assert isinstance(entries[-1].event, BlowTaken)
        elif payments:
            assert [e for e in payments if not isinstance(e.event, _PAID_FOR[purpose])] == []


def check_an_actions_payments(entries, roll):
    """They are on a roll that is still at the table, or bought dice that the log shows."""
    events = [entry.event for entry in entries]
    spends = [each for each in events if isinstance(each, PossibilitySpent)]
    counters = [each for each in events if isinstance(each, Countered)]
    paid, refunds = len(spends) + len(counters), events.count(Refunded())
    assert paid - sum(each.what == "card" for each in counters) <= 2
    assert refunds in (0, paid)
    if roll:
        assert (len(roll.costs.payers), refunds) == (paid, 0)
    elif spends and not refunds:
        is_countered_die = paid == 2 and spends[0].on == "die"
        since = events if is_countered_die else events[events.index(spends[0]) :]
        *_, last = (each for each in since if isinstance(each, D20Rolled | PoolRolled))
        assert (last.outcome if isinstance(last, D20Rolled) else last.sets) is not None


def at_stake(game):
    d20 = {f"action {a.roll.id}" for a in game.actions.values() if a.roll and a.roll.is_at_stake}
    pools = {
        f"action {a.roll.id}"
        for actor, a in game.pools.items()
        if a.roll and (a.roll.dice.possibility or hits.is_open(game, actor))
    }
    return d20 | pools


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", ["d20", "pool"])
def test_no_possibility_and_no_roll_at_stake_is_dropped(system, seed):
    for fight, before, move, change in played(system, seed):
        check_each_payment_has_its_purpose(fight.journal)
        assert fight.journal.is_balanced()
        if at_stake(before) - rolls_in(fight.game).keys():
            assert change.entries or isinstance(move, Undo | Redo), "It went without a word"


@pytest.mark.parametrize("seed", [0, 1, 2, 17, 19, 20])
@pytest.mark.parametrize("system", ["d20", "pool"])
def test_every_change_is_saved_undone_and_redone_exactly(system, seed):
    stored = records.all_records(Fight(system).journal)

    def save(change):
        stored.update(records.changed_records(fight.journal, change))

    for fight, before, move, change in played(system, seed):
        if change:
            save(change)
        if change and not isinstance(move, Undo | Redo):
            after = fight.game
            save(fight.journal.apply(fight.command(Undo()), 0))
            assert (fight.game, list(fight.game.characters)) == (before, list(before.characters))
            save(fight.journal.apply(fight.command(Redo()), 0))
            assert fight.game == after
    kept = {key: text for key, text in stored.items() if text is not None}
    assert kept == records.all_records(fight.journal)
    assert vars(records.load(kept)) == vars(fight.journal)


def test_this_play_makes_every_kind_of_move():
    """One seed of each style of play comes first, and the others only if a move is missing."""
    missing = set(get_args(Move)) - {JudgeUnaskedRoll}  # It needs a roll that was made at a seat.
    seeds = dict.fromkeys((17, 18, 19, 20, 6, 21, 23, 1, 7, *SEEDS))
    for seed, system in product(seeds, ("pool", "d20")):
        for _, _, move, _ in played(system, seed, missing):
            missing.discard(type(move))
            if not missing:
                return
    pytest.fail(f"The random play never makes {sorted(kind.__name__ for kind in missing)}")
