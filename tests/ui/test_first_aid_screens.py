"""First aid and the dying, on the screens between fights."""

import pytest

from tests.support import numbers_in
from tests.ui.support import end_fight


def test_first_aid_after_a_fight_names_its_real_dn_and_leads_back(trying):
    end_fight(trying.edit("Juno", wounds=1, k="yes"))
    assert numbers_in(trying.button("First aid for Juno").name)[-1] == 12 + 2  # Unskilled.
    assert trying.tap("First aid for Juno").throw(19).choose("deal").screen.view == "fight"


@pytest.fixture
def aided(party):
    """Juno bleeds, and a good roll of first aid has not been applied."""
    party.edit("Juno", wounds=3).open("#fight").tap("First aid for Juno").throw(20, 19)
    assert "deal" in party.choices
    return party.open("#fight")


def test_first_aid_that_was_left_unapplied_is_offered_between_fights(aided):
    assert ["Juno Harrow" in each for each in aided.elements("warning")] == [True]
    assert not aided.tap("Apply the result").elements("warning")


def test_first_aid_that_was_left_unapplied_lands_before_time_passes(aided):
    assert aided.tap("30 minutes pass").sheet("Juno").health.shock == 0


@pytest.mark.parametrize("view", ["#table", "#sheet", "#fight"])
def test_the_word_on_one_who_has_bled_out_is_asked_wherever_they_are_shown(party, view):
    assert party.edit("Juno", wounds=3, shock=9).open(view).offers("Dies")
    assert party.tap("Dies").sheet("Juno").state == "dead"
