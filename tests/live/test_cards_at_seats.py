"""Dealt cards at a shared table: who sees which, and two phones at once."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from stormtable.game.cards import holdings
from stormtable.game.cards.management import MoveCard, UseDealtCards, Whereabouts
from stormtable.game.fight.lifecycle import EndFight
from stormtable.live.messages import Order
from stormtable.live.player_view import Views
from stormtable.rules.deck import all_cards, name_of
from stormtable.rules.errors import Refusal
from tests.game.cards.support import census
from tests.game.random_card_moves import any_card_move
from tests.live.support import shared_fight

pytestmark = pytest.mark.dealt


def hand(gm, name):
    return [name_of(card) for card in holdings.of(gm.game, gm.id(name)).hand]


def holding_only(gm, name, *cards):
    own = Whereabouts("hand", gm.id(name))
    for who in gm.game.deck.holdings:
        for card in holdings.of(gm.game, who).hand:
            if who == own.who or name_of(card) in cards:
                gm.make(MoveCard(name_of(card), Whereabouts("hand", who), Whereabouts("deck")))
    return gm.make(*(MoveCard(card, Whereabouts("deck"), own) for card in cards))


def choose(seat, id):
    return seat.press("card-choice", f"{seat.app.seat.hero}|{id}")


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_seat_is_sent_the_same_whatever_the_other_hands_hold(system):
    def sent(*cards):
        gm = holding_only(shared_fight(system), "Juno", "Idea")
        for name in ("Wrenna", "Rain"):
            holding_only(gm, name)
        holding_only(gm, "Ibis", *cards).seat("Juno").soon()
        views = Views(gm.app.journal, gm.app.shared.sharing)
        return [views.for_seat(hero) for hero in (gm.id("Juno"), "")]

    assert sent("Haste", "Hero", "Rally") == sent("Nemesis", "Supporter", "Opponent Fails")


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_seats_at_random_see_only_their_own_hand_and_lose_no_card(system):
    gm, luck, taps = shared_fight(system), random.Random(1), 0
    seats = [gm.seat(name).open("#cards") for name in ("Juno", "Ibis", "Watching")]
    for turn in range(80):
        with suppress(Refusal):
            move = EndFight() if turn == 50 else any_card_move(gm.game, luck)
            if not isinstance(move, UseDealtCards):
                gm.app.send(move)
        for seat in seats[:2]:  # Both tap before either hears of the other's move.
            if choices := [each for each in seat.player.view.cards if each.choices]:
                choose(seat, luck.choice(choices[0].choices).id)
                taps += 1
        gm.soon()
        assert census(gm.game) == +Counter(holdings.counts(gm.game))
        for seat in seats:
            for hero in seat.soon().player.view.cards:
                in_hand = [card.name for card in hero.cards if card.spot == "hand"]
                assert in_hand == (hand(gm, hero.name) if hero.who == seat.app.seat.hero else [])
    texts = " ".join(gm.evening.texts_to_seats())
    every_id = all_cards(holdings.counts(gm.game))
    assert (taps > 100, [card for card in every_id if json.dumps(card)[:-1] in texts]) == (True, [])


def test_two_phones_trade_and_a_crossing_play_duplicates_nothing():
    gm = shared_fight().make(EndFight())
    holding_only(holding_only(gm, "Juno", "Idea", "Hero"), "Ibis", "Haste")
    juno, ibis = gm.seat("Juno").soon(), gm.seat("Ibis").soon()
    choose(juno, f"offer:Hero:{gm.id('Ibis')}").soon()
    ibis.play("Offer Haste")
    juno.play("Trade Hero for Haste")
    assert (hand(gm, "Juno"), hand(gm, "Ibis")) == (["Idea", "Haste"], ["Hero"])
    choose(ibis.soon(), f"offer:Hero:{gm.id('Juno')}").soon()
    juno.play("Offer Idea")
    ibis.soon()
    choose(juno, "play:Idea")
    ibis.tap("Trade Hero for Idea").soon()
    assert census(gm.soon().game).total() == 156
    assert sorted(hand(gm, "Juno") + hand(gm, "Ibis")) in (
        ["Haste", "Hero"],
        ["Haste", "Hero", "Idea"],
    )


def test_a_player_cannot_look_at_a_card_by_drawing_it_and_undoing():
    gm = holding_only(shared_fight().make(EndFight()), "Juno", "Nemesis", "Idea")
    juno = gm.seat("Juno").soon()
    assert choose(juno, "play:Idea").soon().player.view.seat.can_undo
    assert not choose(juno, "lay:Nemesis").soon().player.view.seat.can_undo
    juno.player.send(Order(move='{"Undo":{}}'), "Undo")
    assert (bool(juno.soon().alert), len(hand(gm, "Juno"))) == (True, 1)
