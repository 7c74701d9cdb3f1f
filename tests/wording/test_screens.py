"""Sentences on the screens where the wording itself is what the reader needs."""

from fractions import Fraction

import pytest

from stormtable.game.fight.lifecycle import SetPresence
from stormtable.game.systems.pool.round.declaring import PassTheRest
from stormtable.game.systems.pool.round.positions import SetCover
from stormtable.rules.chances import chance
from tests.live.support import shared_fight
from tests.live.test_threat_at_a_seat import attack, choice
from tests.support import Player
from tests.ui.test_restoring import backup_of


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("47/200", "23.5%"),
        ("11/20", "55%"),
        ("1/200", "0.5%"),
        ("1/201", "1 in 201"),
        ("199/200", "99.5%"),
        ("31/3200000", "1 in 103,000"),
        ("23311/64000000", "1 in 2,750"),
        ("9999/10000", "all but 1 in 10,000"),
        ("1e-40", "under 1 in a trillion"),
    ],
)
def test_chances_in_words(odds, words):
    assert chance(Fraction(odds)) == words


@pytest.mark.parametrize(("ruling", "word"), [("either", "or"), ("both", "and")])
@pytest.mark.parametrize("view", ["#pool-buyoff", "#print"])
def test_what_a_possibility_buys_is_worded_by_the_ruling(pool_party, view, ruling, word):
    pool_party.open("#settings").type(pool_buyoff=ruling)
    assert f"4 shock {word} 1 killing" in pool_party.open(view).text


@pytest.mark.parametrize(("difficulty", "warning"), [(5, "Not advised"), (7, "no d6 reaches")])
def test_a_bad_bet_on_d6s_says_why(pool_party, difficulty, warning):
    assert warning not in pool_party.attack("Juno").text
    assert warning in pool_party.type(difficulty=difficulty).text


def test_a_seat_is_warned_of_a_bad_bet_against_a_secret_threat():
    gm = shared_fight("pool")
    juno = gm.seat("Juno")
    gm.make(SetCover(gm.id("Scarab"), 7), attack(gm, "Juno", "Scarab", "service pistol"))
    gm.make(PassTheRest())
    assert "Not advised" in choice(juno, "spend").note


def test_the_odds_say_from_which_pool_d6s_are_worse(player):
    assert "worse from 7 dice up" in player.open("#odds?value=14&difficulty=4").text


def test_the_reference_states_the_rules_of_the_tables_cant(party):
    text = party.go_to("Nippon Tech").open("#reference").text
    assert "removes 2 packets" in text and "rolls again on 10." in text


def test_a_backups_preview_says_that_it_is_older(party):
    old = backup_of(party)
    assert "older than My table" in party.edit("Juno", possibilities=4).receive(old).text


def test_erasing_a_table_says_that_it_is_final(party):
    party.open("#tables").press("delete", "first")
    assert "cannot be undone" in party.press("ask-erase", "first").text


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_nobody_is_asked_for_a_target_once_the_foes_are_gone(system):
    player = Player().press("try-a-fight", system)
    assert "Tap a target" in player.text
    foes = tuple(who for who, each in player.game.combatants.items() if each.side == "foes")
    player.app.send(SetPresence(foes, "fled"))
    player.open("#fight")
    assert ("Tap a target" in player.text, "No target is left" in player.text) == (False, True)
