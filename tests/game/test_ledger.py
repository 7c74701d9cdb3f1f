import pytest

from stormtable.game.characters import roster
from stormtable.game.characters.character import Character, Hand
from stormtable.game.core import ledger
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game, Table
from stormtable.game.core.trial import game_after
from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.rulings import DEFAULT_RULINGS
from stormtable.rules.skills import ATTRIBUTES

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


@pytest.mark.parametrize(
    ("move", "after", "entries"),
    [
        (lambda: ledger.spend(GAME, "a", 2, "why"), [0, 2, 0], [("why", "a", "Ada", -2)]),
        (lambda: ledger.spend(GAME, "c", 1, "why", LENIENT), [2, 1, 0], [("why", "c", "Cy", -1)]),
        (lambda: ledger.spend(GAME, "", 1, "pays"), [2, 2, 0], [("Someone pays",)]),
        (
            lambda: made(ledger.Award(1)),
            [3, 3, 0],
            [("award", "a", "Ada", 1), ("award", "c", "Cy", 1)],
        ),
        (lambda: made(ledger.Award(997, "a", "Glory")), [999, 2, 0], [("Glory", "a", "Ada", 997)]),
        (lambda: ledger.set_balance(GAME, "c", 0, "why"), [2, 0, 0], [("why", "c", "Cy", -2)]),
        (lambda: ledger.set_balance(GAME, "a", 2, "why"), [2, 2, 0], []),
        (
            lambda: ledger.refund(GAME, "c", ""),
            [2, 3, 0],
            [("takes a Possibility back", "c", "Cy", 1)],
        ),
        (lambda: ledger.refund(GAME, "o", ""), [2, 2, 0], [("Someone takes a Possibility back",)]),
        (
            lambda: made(ledger.SpendByHand("a")),
            [1, 2, 0],
            [("spends a Possibility, by hand", "a", "Ada", -1)],
        ),
        (
            lambda: made(ledger.CounterElsewhere("a")),
            [1, 2, 0],
            [("counters an enemy's Possibility", "a", "Ada", -1)],
        ),
        (
            lambda: ledger.play_cards(GAME, "a", 2, "now", LENIENT),
            [2, 2, 0],
            [("plays 2 cards now", "a", "Ada")],
        ),
        (
            lambda: ledger.play_cards(GAME, "", 1, "now", LENIENT),
            [2, 2, 0],
            [("Someone plays 1 card now",)],
        ),
    ],
)
def test_entries(move, after, entries):
    game = move()
    assert (balances(game), list(game.news)) == (after, [Entry(*entry) for entry in entries])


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
