"""What a seat is told of a Threat, and what it is advised."""

import pytest

from stormtable.game.characters.roster import RemoveFallen
from stormtable.game.characters.sheet import SetScore
from stormtable.game.fight.showing import ShowDefences
from stormtable.game.systems.pool.round.declaring import Declare, GoTo, PassTheRest
from stormtable.game.systems.pool.round.positions import SetCover
from stormtable.game.systems.pool.round.resolving import Resolve
from stormtable.game.systems.pool.round.rolling import EnterSets
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.pool.sets import Set
from tests.live.support import shared_fight


def attack(gm, attacker, target, tool=""):
    return Declare(gm.id(attacker), Intent("weaponskill", tool, (gm.id(target),)))


def choice(seat, id):
    return next(each for each in seat.soon().player.view.choices if each.id == id)


def test_a_seat_is_sent_the_same_whatever_a_secret_threat_is():
    def views(body, cover):
        gm = shared_fight("pool")
        juno, scarab = gm.seat("Juno"), gm.id("Scarab")
        gm.make(SetScore(scarab, "Body", body), SetCover(scarab, cover))
        gm.make(attack(gm, "Juno", "Scarab", "service pistol"), PassTheRest())
        before = juno.soon().player.view
        gm.make(EnterSets(gm.id("Juno"), (Set(2, 1),)))
        rolled = juno.soon().player.view
        gm.make(Resolve(gm.id("Juno")))
        return before, rolled, juno.soon().player.view

    assert views(body=2, cover=4) == views(body=5, cover=9)


def test_a_seat_is_warned_off_d6s_and_gets_the_odds_once_the_defences_are_shown():
    gm = shared_fight("pool")
    juno, scarab = gm.seat("Juno"), gm.id("Scarab")
    gm.make(SetCover(scarab, 7), attack(gm, "Juno", "Scarab", "service pistol"), PassTheRest())
    secret = choice(juno, "spend")
    gm.make(ShowDefences(scarab))
    shown = choice(juno, "spend")
    assert (secret.prominence, shown.prominence) == ("", "")
    assert ("%" in secret.note, "%" in shown.note) == (False, True)


def test_a_player_sets_their_own_range():
    gm = shared_fight("pool")
    gm.seat("Juno").choose("range", "range")
    assert gm.game.combatants[gm.id("Juno")].range == "long"


@pytest.mark.parametrize(("width", "advised"), [(2, "take-all"), (3, "buy-off")])
def test_a_seat_is_not_advised_to_spend_on_harmless_shock(width, advised):
    gm = shared_fight("pool")
    rain, trooper = gm.seat("Rain"), gm.id("Trooper 1")
    gm.make(attack(gm, "Trooper 1", "Rain"), PassTheRest())
    gm.make(EnterSets(trooper, (Set(width, 9),)), Resolve(trooper))
    steps = [choice(rain, id) for id in ("take-all", "buy-off")]
    assert [each.id for each in steps if each.prominence == "primary"] == [advised]


def test_removing_a_fallen_target_leaves_the_next_attackers_seat_working():
    gm = shared_fight("pool")
    rain, juno = gm.seat("Rain"), gm.id("Juno")
    gm.make(attack(gm, "Juno", "Trooper 1"), attack(gm, "Rain", "Trooper 1"), GoTo("roll"))
    gm.make(EnterSets(juno, (Set(3, 5),)), EnterSets(gm.id("Rain"), (Set(2, 4),)))
    gm.make(Resolve(juno), RemoveFallen())
    (only,) = (each for each in rain.soon().player.view.choices if each.group != "target")
    rain.choose(only.id)
    assert not gm.game.combatants[gm.id("Rain")].declared.held.sets
