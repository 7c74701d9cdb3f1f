"""What a screen reader is told: whose turn it is, and what each die did."""

import pytest

from tests.support import Player, text_of


def told(player):
    return text_of(player.screen.regions.get("announcement", ""))


def test_a_d20_fight_tells_the_turn_each_die_and_the_blow(trying):
    assert told(trying).startswith("The Brass Ibis.")
    assert told(trying.tap("Juno").tap("Trooper 1")).startswith("Juno Harrow at Trooper 1. Roll")
    assert told(trying.throw(10)).count("A 10: roll again") == 1
    assert "10 + 10 = 20, and a die to come" in told(trying.throw(10))
    assert "10 + 10 + 3 = 23, bonus +8" in told(trying.throw(3))
    assert told(trying.tap("Deal")).startswith("Trooper 1: takes")
    assert told(trying).endswith("The Brass Ibis. Tap a target.")


def test_each_die_of_a_mob_is_told_though_the_turn_moves_on_at_once(trying):
    trying.tap("Next round").tap("Next round: foes first").tap("End turn")
    for number in (1, 2):
        words = told(trying.throw(2))
        assert words.startswith(f"Trooper {number}: fire combat")
        assert ": rolled 2, bonus -10" in words
        assert f"Trooper {number + 1} at " in words


def test_the_end_of_a_round_and_of_a_fight_are_told(trying):
    while trying.offers("End turn"):
        trying.tap("End turn")
    assert told(trying).endswith("The round is over.")
    assert "ends after 1 round" in told(trying.tap("Menu").tap("End fight"))


def test_what_was_undone_is_not_told_as_news(trying):
    assert "bonus" not in told(trying.tap("Trooper 1").throw(15).tap("Undo"))


def test_a_torglike_fight_tells_the_turn_and_every_face(pool_fight):
    assert told(pool_fight) == "The Brass Ibis. Tap a target, 7 dice."
    assert (
        told(pool_fight.tap("Doctor Scarab").tap("Roll now"))
        == "The Brass Ibis at Doctor Scarab. Roll 7d10 against Threat 3."
    )
    pool_fight.type(die="8,8").press("typed-faces")
    assert told(pool_fight).endswith("2x8. 5 dice to go.")
    pool_fight.host.faces.extend([1, 2, 3, 4, 5, 19])
    assert "d10s 8, 8, 1, 2, 3, 4, 5, TORG die 19; 2x8" in told(pool_fight.choose("roll"))
    assert told(pool_fight).endswith("The Brass Ibis at Doctor Scarab. Hits with 2x8 (two 8s).")


def test_the_d20_form_tells_a_face_that_another_die_follows():
    player = Player("#roll").type(value=10, dn=10, is_up="yes")
    assert told(player.throw(7)) == "Rolled 7. Roll the Up die"
    assert "7 + 12 = 19, bonus +6" in told(player.throw(12))


def test_the_pool_form_tells_each_face_and_then_all():
    player = Player("#pool").type(size=3)
    assert told(player.throw(4)) == "Rolled 4. Die 2 of 3"
    assert told(player.throw(4)) == "Rolled 4 and 4. Die 3 of 3"
    assert told(player.throw(9)).startswith("Success: 2x4 (two 4s). d10s 4, 4, 9")


@pytest.mark.parametrize(("link", "faces"), [("#roll", (7,)), ("#pool", (4, 4, 9, 12))])
def test_the_same_roll_twice_is_a_change_both_times(link, faces):
    player, heard = Player(link).type(size=3) if link == "#pool" else Player(link), []
    for _ in range(2):
        player.host.faces.extend(faces)
        heard.append(player.press("roll").screen.regions["announcement"])
    assert (heard[0] != heard[1], heard[0].strip() == heard[1].strip()) == (True, True)
