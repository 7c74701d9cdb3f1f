"""A shared table with no browser: real pages on a clock of ours, over a relay with faults."""

import html
import re

from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.campaign.world import SetSystem
from stormtable.live.seats import topic
from tests.live.relays import RELAY, Evening, Network
from tests.storage.support import MemoryStore
from tests.support import MemoryHost, Player


class Browser:
    """What outlasts a tab."""

    def __init__(self):
        self.store, self.kept, self.tabs = MemoryStore(), {}, []


class _Host(MemoryHost):
    relay_address = RELAY

    def __init__(self, evening, browser):
        super().__init__(browser.store)
        self._ids, self.kept = evening.ids, browser.kept
        self.evening, self.browser, self.is_closed = evening, browser, False
        self.network = Network(evening)
        self.timer_period = 0
        """If set, timers run only so often, as in a hidden page."""

    def clock(self):
        return self.evening.now

    def call_later(self, seconds, callback):
        if self.timer_period and seconds:
            seconds += -(self.evening.now + seconds) % self.timer_period
        self.evening.after(seconds, lambda: self.is_closed or callback())

    def spawn(self, work):
        super().spawn(work)
        delay = self.evening.luck.uniform(0.001, 0.02)
        self.evening.after(delay, lambda: self.is_closed or self.run())

    def run(self):
        """Each write is reported to the browser's other tabs, a little later."""
        written = len(self.store.batches)
        super().run()
        for tab in self.browser.tabs * (len(self.store.batches) > written):
            if tab.host is not self:
                tab.host.call_later(
                    0.03, lambda tab=tab: tab.host.spawn(tab.app.storage.catch_up())
                )

    def load_network(self, then):
        self.call_later(0, lambda: then(self.network))


class Tab(Player):
    def __init__(self, evening, link="", browser=None, **facts):
        self.evening, self.browser = evening, browser or Browser()
        host = _Host(evening, self.browser)
        vars(host).update(facts)
        super().__init__(link, host=host)
        self.browser.tabs.append(self)
        evening.tabs.append(self)

    def close(self):
        """At once: what was not saved or sent by now never is."""
        self.host.is_closed = True
        while self.host.work:
            self.host.work.pop().close()
        self.browser.tabs.remove(self)
        self.evening.tabs.remove(self)
        self.host.network.close()

    def reloaded(self, link=""):
        self.close()
        return Tab(self.evening, link, self.browser, seat_link=self.host.seat_link)

    def soon(self, seconds=0.2):
        """Also waits for the messages that a line is holding back to keep its pace."""
        self.evening.wait(seconds)
        for _ in range(20):
            if not any(tab.line and tab.line.is_waiting_to_send for tab in self.evening.tabs):
                break
            self.evening.wait(0.2)
        self.evening.wait(0.05)
        return self.settled()

    @property
    def line(self):
        return self.player.line if self.app.seat else self.app.shared and self.app.shared.line

    def play(self, *labels):
        for label in labels:
            self.soon().tap(label)
        return self.soon()

    def choose(self, *ids):
        for id in ids:
            Player.choose(self.soon(), id)
        return self.soon()

    def make(self, *moves):
        for move in moves:
            self.app.send(move)
        return self.soon()

    @property
    def links(self):
        """By the hero's name, and the last by `Watching`."""
        back = self.app.link.form
        found = re.findall(r'name="seat" data-value="([^"]*)"', self.open("#live").markup)
        self.open(f"#{back}")
        names = [*(each.name for each in self.game.party), "Watching"]
        return dict(zip(names, map(html.unescape, found), strict=True))

    def seat(self, name, **facts):
        (link,) = (link for hero, link in self.links.items() if name in hero)
        return Tab(self.evening, link, **facts).soon()

    @property
    def player(self):
        return self.app.seat.player

    def forge(self, data, key=None):
        """Sends these bytes where this seat's calls go."""
        own = self.player.link.key
        self.evening.publish(topic(own, "table"), key or own, data)


def shared_fight(system="d20", seed=0, faults=0.0, relays=RELAY):
    """The gamemaster's tab, at the fight to try, and sharing it."""
    gamemaster = Tab(Evening(seed, faults), relay_address=relays)
    gamemaster.make(SetSystem(system), SetUpFightToTry())
    return gamemaster.open("#live").tap("Start sharing").open("#fight").soon()
