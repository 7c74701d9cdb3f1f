"""Weapons that cannot work here, and attacks with none."""

from stormtable.game.characters.sheet import SetMark
from stormtable.game.events.rolls import Declared
from stormtable.game.systems.d20.setup import plan_of, roll_of
from stormtable.game.systems.pool.round.order import declaration_of
from tests.ui.support import MARTA, lone


def test_a_weapon_that_cannot_work_here_is_put_away_at_the_next_round(trying):
    juno = trying.id("Juno")
    trying.tap("Juno").tap("Trooper 1").throw(2).choose("end")
    assert plan_of(trying.game, juno).tool
    trying.go_to("Living Land", pure="yes").tap("Next round").tap("Next round: heroes")
    assert plan_of(trying.game, juno)[:2] == ("unarmed combat", "")


def test_a_weapon_that_cannot_work_here_is_not_drawn_at_the_start(trying):
    trying.go_to("Living Land", pure="yes").tap("Juno")
    assert plan_of(trying.game, trying.id("Juno"))[:2] == ("unarmed combat", "")
    assert not trying.can_choose("use:fire combat:service pistol")


def test_one_who_is_disconnected_declares_no_contradiction_unasked(pool_fight):
    wrenna = pool_fight.id("Wrenna")
    assert declaration_of(pool_fight.game, wrenna).intent.tool
    pool_fight.app.send(SetMark(wrenna, "disconnected", True))
    pool_fight.settled().tap("Wrenna").tap("Doctor Scarab")
    assert pool_fight.events(Declared)[-1].deed[:2] == ("brawling", "")


def test_a_hit_with_no_weapon_on_the_sheet_asks_for_its_damage_value():
    player = (
        lone(MARTA)
        .open("#table")
        .tap("The gamemaster")
        .type(name="Thug", skill=10, toughness=9, damage=14)
    )
    player.tap("Add foes").open("#fight").tap("Start the fight").tap("Thug").throw(12)
    assert [*map(player.offers, ("Set it", "End without damage", "Deal"))] == [True, True, False]
    # 15, with a bonus of 0, against 9 is 6 points on the ord's table.
    assert player.type(damage=15).tap("Set it").offers("Deal the blow")
    (hit,) = roll_of(player.game, player.id("Marta")).hits
    assert str(hit.blow) == "knockdown, K, 3 shock"
    assert not player.offers("Set it")
    player.choose("clear").choose("use:unarmed combat")
    assert plan_of(player.game, player.id("Marta")).damage is None
