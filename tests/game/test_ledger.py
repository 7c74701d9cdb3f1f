import pytest

from stormtable.game.campaign.clock import PassMinutes
from stormtable.game.campaign.world import MoveTo
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character, Hand
from stormtable.game.characters.reality import RaiseBubble
from stormtable.game.core import ledger
from stormtable.game.core.state import Game, Place, Table
from stormtable.game.core.trial import game_after
from stormtable.game.events.characters import (
    Awarded,
    BubbleEnded,
    Countered,
    PossibilitySpent,
    Refunded,
)
from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.rulings import DEFAULT_RULINGS
from stormtable.rules.skills import ATTRIBUTES
from tests.game.support import JUNO, Fight

LENIENT = DEFAULT_RULINGS.having("disconnected-spend", "yes")
ADA = Character(
    "a", "Ada", dict.fromkeys(ATTRIBUTES["d20"], 8), possibilities=2, hand=Hand(1, 2, 1)
)
CUT_OFF = ADA._replace(id="c", name="Cy", conditions=("disconnected",))
ORD = ADA._replace(id="o", name="Oz", kind="ord", possibilities=0)
GAME = roster.add_all(Game(Table("t")), [ADA, CUT_OFF, ORD])._replace(news=())
TRACKED = GAME._replace(table=Table("t", track_hands=True))


def made(move):
    return game_after(GAME, move)


def balances(game):
    return [character.possibilities for character in game.characters.values()]


WHY = PossibilitySpent("by hand")


@pytest.mark.parametrize(
    ("move", "after", "entries"),
    [
        (lambda: ledger.spend(GAME, "a", 2, WHY), [0, 2, 0], [(WHY, "a", -2)]),
        (lambda: ledger.spend(GAME, "c", 1, WHY, LENIENT), [2, 1, 0], [(WHY, "c", -1)]),
        (lambda: ledger.spend(GAME, "", 1, WHY), [2, 2, 0], [(WHY, "", 0)]),
        (lambda: made(ledger.Award(1)), [3, 3, 0], [(Awarded(), "a", 1), (Awarded(), "c", 1)]),
        (
            lambda: made(ledger.Award(997, "a", "Wit")),
            [999, 2, 0],
            [(Awarded(reason="Wit"), "a", 997)],
        ),
        (lambda: ledger.set_balance(GAME, "c", 0, WHY), [2, 0, 0], [(WHY, "c", -2)]),
        (lambda: ledger.set_balance(GAME, "a", 2, WHY), [2, 2, 0], []),
        (lambda: ledger.refund(GAME, "c", ""), [2, 3, 0], [(Refunded(), "c", 1)]),
        (lambda: ledger.refund(GAME, "o", ""), [2, 2, 0], [(Refunded(), "", 0)]),
        (lambda: made(ledger.SpendByHand("a")), [1, 2, 0], [(WHY, "a", -1)]),
        (lambda: made(ledger.CounterElsewhere("a")), [1, 2, 0], [(Countered(), "a", -1)]),
        (lambda: ledger.play_cards(GAME, "a", 2, WHY, LENIENT), [2, 2, 0], [(WHY, "a", 0)]),
        (lambda: ledger.play_cards(GAME, "", 1, WHY, LENIENT), [2, 2, 0], [(WHY, "", 0)]),
    ],
)
def test_entries(move, after, entries):
    game = move()
    assert balances(game) == after
    assert [(each.event, each.who, each.amount) for each in game.news] == entries


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda: ledger.spend(GAME, "a", 3, ""), "Ada has 2 Possibilities, and this takes 3"),
        (lambda: ledger.spend(GAME, "c", 1, ""), "Cy is disconnected"),
        (lambda: ledger.spend(GAME, "o", 1, ""), "Oz is an ord"),
        (lambda: ledger.play_cards(GAME, "c", 1, "", DEFAULT_RULINGS), "Cy is disconnected"),
        (lambda: ledger.play_cards(GAME, "o", 1, "", LENIENT), "Oz is an ord"),
        (lambda: made(ledger.Award(1, "o")), "Oz is an ord"),
        (lambda: made(ledger.Award(998, "a")), "Ada cannot hold more than 999"),
        (lambda: game_after(Game(Table("t")), ledger.Award(1)), "There is no hero"),
        (lambda: made(ledger.CounterElsewhere("")), "Choose a character"),
    ],
)
def test_bans(move, message):
    with pytest.raises(Illegal, match="^" + message):
        move()


def test_an_award_is_never_a_charge():
    with pytest.raises(Malformed, match=r"^Amount: 0"):
        made(ledger.Award(0, "a"))


def test_a_card_leaves_only_a_tracked_hand():
    def hand(game, cards):
        return ledger.play_cards(game, "a", cards, "", LENIENT).characters["a"].hand

    assert [hand(GAME, 1), hand(TRACKED, 1), hand(TRACKED, 2)] == [(1, 2, 1), (1, 1, 1), (1, 0, 1)]


def test_a_bubble_ends_once_after_its_fifteen_minutes():
    table = Fight().play(MoveTo(Place("Aysle")), RaiseBubble(JUNO), PassMinutes(14))
    assert table.events(BubbleEnded) == []
    assert table.play(PassMinutes(1), PassMinutes(1)).events(BubbleEnded) == [BubbleEnded()]
