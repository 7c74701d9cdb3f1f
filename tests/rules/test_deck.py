"""The make-up of the deck, and the spread of the gamemaster's halves."""

from collections import Counter

import pytest

from stormtable.rules import deck
from stormtable.rules.d20.conflict import GOOD_EFFECTS

CARDS = deck.all_cards(deck.counts_for("d20", {}))


def test_there_are_156_cards_and_torglike_leaves_the_four_glories_out():
    assert (len(set(CARDS)), sum(deck.counts_for("pool", {}).values())) == (156, 152)
    kinds = Counter(deck.CARDS[deck.name_of(card)].kind for card in CARDS)
    assert (kinds["subplot"], kinds["possibility"]) == (13, 27)


@pytest.mark.parametrize(("dramatic", "favoured"), [(False, "heroes"), (True, "foes")])
def test_the_favoured_side_goes_first_on_two_cards_in_three(dramatic, favoured):
    lines = [deck.conflict_line(card, dramatic) for card in CARDS]
    assert sum(line.first == favoured for line in lines) == 104
    for side in ("heroes", "foes"):
        effects = [line.on(side) for line in lines if line.on(side) != "none"]
        good = sum(effect in GOOD_EFFECTS for effect in effects)
        assert (len(effects), good > 26) == (52, side == favoured)
    assert {len(set(line.approved)) for line in lines} == {2}
    assert sum(line.problem != "none" for line in lines) == 26
    assert {bool(line.steps) == (line.problem == "none") for line in lines} == {True}
    assert "break" not in {line.heroes for line in lines}
