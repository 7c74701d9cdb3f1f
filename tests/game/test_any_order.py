"""What must hold under any order of commands and undos. The play is random, and seeded."""

from collections import defaultdict
from itertools import product
from typing import get_args

import pytest

from stormtable.formats.saves import records
from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.core.commands import Move, Redo, Undo
from stormtable.game.systems.pool import hits
from tests.game.random_play import played
from tests.game.support import Fight

SEEDS = range(16)
_BY_HAND = (
    "by hand",
    "is reset",
    "leaves the table",
    "from a link",
    "counters an enemy's Possibility",
)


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
            assert "takes" in entries[-1].text
        elif payments:
            words = {"": _BY_HAND, "bubble": ("bubble",), "improvement": ("improves",)}[purpose]
            assert [e for e in payments if not any(word in e.text for word in words)] == []


def check_an_actions_payments(entries, roll):
    """They are on a roll that is still at the table, or bought dice that the log shows."""
    texts = [entry.text for entry in entries]
    paid = sum("spends a Possibility" in text or "counters" in text for text in texts)
    refunds = sum("takes a Possibility back" in text for text in texts)
    assert paid - sum("counters" in text and text.endswith("card") for text in texts) <= 2
    assert refunds in (0, paid)
    if roll:
        assert (len(roll.costs.payers), refunds) == (paid, 0)
    elif not refunds and any("spends a Possibility" in text for text in texts):
        spent = next(at for at, text in enumerate(texts) if "spends a Possibility" in text)
        is_countered_die = paid == 2 and "on a die" in texts[spent]
        rolled = [
            t
            for t in texts[0 if is_countered_die else spent :]
            if "bonus" in t or "s " in t.partition(": d")[2]
        ]
        assert rolled
        assert "a die to come" not in rolled[-1]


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


@pytest.mark.parametrize("seed", SEEDS[:3])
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
    missing = set(get_args(Move)) - {SetUpFightToTry}  # It needs an empty table.
    for seed, system in product(SEEDS, ("d20", "pool")):
        for _, _, move, _ in played(system, seed, missing) if missing else ():
            missing.discard(type(move))
    assert not missing
