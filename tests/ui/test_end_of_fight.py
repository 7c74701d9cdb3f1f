"""What the end of a fight pays back, heals and tells."""

import pytest

from stormtable.game.events.characters import LeftTable
from stormtable.game.events.damage import FirstAidGiven
from stormtable.game.events.fight import MobAttacked
from stormtable.game.fight import spotlight
from tests.support import Player
from tests.ui.support import end_fight


def test_the_end_of_a_fight_pays_back_a_die_that_never_fell(trying):
    trying.tap("Juno").tap("Doctor Scarab").throw(3).choose("spend")
    assert trying.sheet("Juno").possibilities == 9
    assert end_fight(trying).sheet("Juno").possibilities == 10
    assert spotlight.of(trying.tap("Start the fight").game).acting == (trying.id("Ibis"),)


def test_of_the_foes_who_leave_only_one_with_possibilities_gets_a_line_in_the_log(trying):
    left = end_fight(trying).entries(LeftTable)
    assert [(each.subject.name, each.amount) for each in left] == [("Doctor Scarab", -6)]


def test_the_end_of_a_fight_pays_back_a_pool_that_was_paid_for_on_its_form(pool_fight):
    pool_fight.open("#pool").type(who=pool_fight.id("Juno")).choose("spend")
    assert end_fight(pool_fight).sheet("Juno").possibilities == 10


def test_first_aid_that_has_succeeded_is_not_lost_with_the_end_of_the_fight(trying):
    trying.edit("Juno", wounds=3).tap("Wrenna").tap("First aid for Juno").throw(19)
    assert [each.bleeding for each in end_fight(trying).events(FirstAidGiven)] == ["stops"]


@pytest.mark.parametrize(
    "taps", [["The others hold back"], ["Next round", "Next round: heroes"], ["Menu", "End fight"]]
)
def test_a_mob_that_is_cut_short_is_summed_up_once(trying, taps):
    trying.tap("Next round").tap("Next round: foes first").choose("pass").throw(2, 3)
    for tap in taps:
        trying.tap(tap)
    assert [(each.hit, each.attackers) for each in trying.events(MobAttacked)] == [((), 2)]


def test_torglike_heroes_are_healed_where_the_fight_ended(pool_fight):
    end_fight(pool_fight.edit("Juno", killing=1)).tap("Heal Juno Harrow 1 killing goes")
    assert pool_fight.sheet("Juno").state == "unhurt"


def test_what_the_last_fight_left_is_told_until_the_next_scene():
    player = Player("#start").tap("Try a fight").tap("Menu").tap("End fight")
    assert player.region("fight-aftermath")
    assert not player.tap("New scene").region("fight-aftermath")
