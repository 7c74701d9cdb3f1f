"""A thousand orders from six seats, while messages are lost, repeated, late and out of order."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from stormtable.game.campaign.story import AddNote
from stormtable.game.characters.healing import Heal
from stormtable.game.characters.roster import CopyCharacter
from stormtable.game.characters.sheet import SetScore
from stormtable.game.core import ledger
from stormtable.game.events.characters import PossibilitySpent
from stormtable.game.fight import lifecycle, rounds, turns
from stormtable.game.systems.d20.buyoff import TakeBlow
from stormtable.game.systems.pool.buyoff import TakePoolBlow
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.declaring import GoTo
from stormtable.live.messages import Order
from stormtable.menus.model import FOLDED_GROUPS
from stormtable.rules.errors import Refusal
from tests.live.support import Tab, shared_fight

pytestmark = pytest.mark.slow

ORDERS = 1000
_PAID = {"Spend one Possibility": True, "spend": False}
"""The orders that cost a Possibility, each with whether it is spent by hand."""


class Night:
    def __init__(self, system, seed):
        gm = shared_fight(system, seed)
        self.evening, self.luck, self.browser = gm.evening, random.Random(seed), gm.browser
        gm.make(CopyCharacter(gm.id("Juno")), CopyCharacter(gm.id("Ibis")), ledger.Award(400))
        gm.make(SetScore(gm.id("Scarab"), "TOU" if system == "d20" else "Body", 60))
        self.heroes = [each.id for each in gm.game.party]
        gm.make(*(lifecycle.Join(who, "heroes") for who in self.heroes[4:]))
        self.answers, self.made = 0, Counter()
        self.seats = [self._counted(Tab(gm.evening, link)) for link in gm.links.values()]
        self.evening.wait(4)
        self.evening.faults = 0.15

    def _counted(self, seat):
        tell = seat.player._on_answer

        def count(waiting, refusal):
            self.answers += 1
            self.made[seat.app.seat.hero, waiting.label] += not refusal
            tell(waiting, refusal)

        seat.player._on_answer = count
        return seat

    def a_player_acts(self):
        seat = self.luck.choice(self.seats[:6])
        if seat.player.waiting:
            return
        live = [each for each in seat.player.view.choices if not each.reason]
        live = [each for each in live if each.group not in FOLDED_GROUPS]
        loud = [e for e in live if e.group in ("dice", "steps") or e.prominence == "spend"]
        loud = [each for each in loud if each.id not in ("pass", "do-not-ask")]
        if live and self.luck.random() < 0.7:
            about, choice = seat.player.view.seat.prompt.about, self.luck.choice(loud * 10 + live)
            seat.player.send(Order(about=about, choice=choice.id), choice.id)
        else:
            seat.app.send(ledger.SpendByHand(seat.app.seat.hero))

    def the_gamemaster_acts(self):
        gm = self.luck.choice(self.browser.tabs)
        game = gm.game
        is_pool = game.table.system == "pool"
        waits_for_foes = not is_pool and turns.side_of(game, turns.whose_turn(game)) != "heroes"
        if waits_for_foes or (is_pool and not order.turn(game)) or self.luck.random() < 0.05:
            moves = [rounds.TurnCard(), *map(Heal, game.characters)]
        else:
            moves = [ledger.Award(1, self.luck.choice(self.heroes)), GoTo("roll")]
        moves += [TakeBlow(each.number) for each in game.blows]
        moves += [TakePoolBlow(each.number) for each in game.pool_blows]
        for move in moves:
            with suppress(Refusal):
                gm.app.send(move)

    def mishap(self, kind):
        tabs, evening = self.browser.tabs, self.evening
        if kind == "the relay restarts":
            evening.set_relay(False)
            evening.after(3, lambda: evening.set_relay(True))
        elif kind == "a reload between saving and answering":
            gm = tabs[0]

            def reload():
                gm.app.storage.after_each_write(lambda: None)
                gm.host.network.close()
                evening.after(0, lambda: gm in tabs and gm.reloaded())

            gm.app.storage.after_each_write(reload)
        elif kind == "a reload at any moment":
            tabs[0].reloaded()
        elif kind == "a second tab is open for a while":
            Tab(evening, "", self.browser)
            evening.after(3, lambda: self.luck.choice(tabs).close())
        else:
            at = self.luck.randrange(7)
            self.seats[at] = self._counted(self.seats[at].reloaded("#fight"))


MISHAPS = (
    "the relay restarts",
    "a second tab is open for a while",
    "a reload between saving and answering",
    "a reload at any moment",
    "a phone reloads",
)


@pytest.mark.parametrize(("system", "seed"), [("d20", 1), ("pool", 2)])
def test_every_device_ends_at_one_table_and_each_order_counts_once(system, seed):
    night, mishaps = Night(system, seed), 0
    while night.answers < ORDERS:
        night.a_player_acts()
        if night.luck.random() < 0.1:
            night.the_gamemaster_acts()
        if night.answers > 40 * (mishaps + 1):
            night.mishap(MISHAPS[mishaps % len(MISHAPS)])
            mishaps += 1
        night.evening.wait(night.luck.uniform(0, 0.3))
    night.evening.wait(60)
    night.evening.faults = 0
    night.evening.wait(40)

    stored = Tab(night.evening, "", night.browser).app.journal
    assert stored.is_balanced()
    assert all(tab.game == stored.game for tab in night.browser.tabs)
    spends = [each for each in stored.log if isinstance(each.event, PossibilitySpent)]
    for label, by_hand in _PAID.items():
        paid = Counter(e.who for e in spends if (e.event == PossibilitySpent("by hand")) == by_hand)
        assert [night.made[who, label] for who in night.heroes] == [
            paid[who] for who in night.heroes
        ]
    assert sum(night.made[who, label] for who in night.heroes for label in [*_PAID][1:]) > 10
    balances = {who: stored.game.characters[who].possibilities for who in night.heroes}
    last = max(at for at, entry in enumerate(stored.log) if entry.is_public)
    for seat in night.seats:
        view, hero = seat.player.view, seat.app.seat.hero
        assert not (seat.player.waiting or seat.player.trouble)
        assert (view.board, view.lines) == night.seats[0].player.view[1:3]
        assert {f.id: f.possibilities for f in view.board.figures if f.side == "heroes"} == balances
        assert view.lines[0][0] == last
        assert view.game.characters == ({hero: stored.game.characters[hero]} if hero else {})


def test_a_message_does_not_grow_with_the_campaign(gm, juno):
    def sizes():
        gm.make(*[ledger.Award(1)] * 5).evening.sent.clear()
        gm.make(ledger.Award(1)).seat("Ibis").close()
        return sorted(map(len, gm.evening.texts_to_seats()))[-2:]

    young, scarab = sizes(), gm.id("Scarab")
    for _ in range(30):
        gm.make(CopyCharacter(scarab), *[AddNote("A long evening."), ledger.Award(1)] * 20)
    assert all(old < 1.05 * new for old, new in zip(sizes(), young, strict=True))
