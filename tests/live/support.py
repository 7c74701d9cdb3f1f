"""A shared table with no browser: real pages on a clock of ours, over a relay with faults."""

import heapq
import html
import random
import re
import zlib
from itertools import count

from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.campaign.world import SetSystem
from stormtable.live.seats import topic
from tests.storage.support import MemoryStore
from tests.support import MemoryHost, Player

RELAY = "wss://relay.example.org/mqtt"


class Evening:
    """The clock and the relay. `faults` is the share of messages that is lost, repeated, late."""

    def __init__(self, seed=0, faults=0.0):
        self.luck, self.ids, self.faults = random.Random(seed), random.Random(~seed), faults
        self.now, self._events, self._order = 0.0, [], count()
        self.lines, self.is_up = [], True
        self.sent = []
        """Each message's topic and its bytes, as they are before sealing."""

    def after(self, seconds, happen):
        heapq.heappush(self._events, (self.now + seconds, next(self._order), happen))

    def wait(self, seconds=0.2):
        end = self.now + seconds
        while self._events and self._events[0][0] <= end:
            self.now, _, happen = heapq.heappop(self._events)
            happen()
        self.now = end

    def delay(self):
        is_slow = self.luck.random() < self.faults
        return self.luck.uniform(0, 4) if is_slow else self.luck.uniform(0.001, 0.01 + self.faults)

    def publish(self, name, key, data):
        self.sent.append((name, data))
        for line in self.lines:
            copies = sum((self.luck.random() >= self.faults, self.luck.random() < self.faults))
            for _ in range(copies if name in line.keys else 0):
                self.after(self.delay(), lambda line=line: line.receive(name, key, data))

    def set_relay(self, is_up):
        self.is_up = is_up
        for line in list(self.lines):
            line.on_change()

    def texts_to_seats(self):
        return [zlib.decompress(data).decode() for name, data in self.sent if name.endswith("seat")]


class _Line:
    def __init__(self, evening, hear, on_change):
        self.evening, self.hear, self.on_change = evening, hear, on_change
        self.keys, self.largest, self.is_cut = {}, 0, False
        evening.lines.append(self)
        evening.after(0.01, on_change)

    @property
    def trouble(self):
        return "" if self.evening.is_up and not self.is_cut else "The relay cannot be reached."

    def listen(self, keys, largest):
        self.keys, self.largest = dict(keys), largest

    def receive(self, name, key, data):
        if self.keys.get(name) == key and len(data) <= self.largest and not self.trouble:
            self.hear(name, data)

    def send(self, name, key, data):
        if not self.trouble:
            self.evening.publish(name, key, data)

    def close(self):
        self.is_cut = True
        self.evening.lines.remove(self)


class Browser:
    """What outlasts a tab."""

    def __init__(self):
        self.store, self.kept, self.tabs = MemoryStore(), {}, []


class _Host(MemoryHost):
    relay_address = RELAY

    def __init__(self, evening, browser):
        super().__init__(browser.store)
        self._ids, self.kept = evening.ids, browser.kept
        self.evening, self.browser, self.line, self.is_closed = evening, browser, None, False

    def clock(self):
        return self.evening.now

    def call_later(self, seconds, callback):
        self.evening.after(seconds, lambda: self.is_closed or callback())

    def spawn(self, work):
        super().spawn(work)
        self.call_later(self.evening.luck.uniform(0.001, 0.02), self.run)

    def run(self):
        """Each write is reported to the browser's other tabs, a little later."""
        written = len(self.store.batches)
        super().run()
        for tab in self.browser.tabs * (len(self.store.batches) > written):
            if tab.host is not self:
                tab.host.call_later(
                    0.03, lambda tab=tab: tab.host.spawn(tab.app.storage.catch_up())
                )

    def connect(self, relay, hear, on_change):
        self.line = _Line(self.evening, hear, on_change)
        return self.line


class Tab(Player):
    def __init__(self, evening, link="", browser=None, **facts):
        self.evening, self.browser = evening, browser or Browser()
        host = _Host(evening, self.browser)
        vars(host).update(facts)
        super().__init__(link, host=host)
        self.browser.tabs.append(self)

    def close(self):
        """At once: what was not saved or sent by now never is."""
        self.host.is_closed = True
        while self.host.work:
            self.host.work.pop().close()
        self.browser.tabs.remove(self)
        if self.host.line in self.evening.lines:
            self.host.line.close()

    def reloaded(self, link=""):
        self.close()
        return Tab(self.evening, link, self.browser, seat_link=self.host.seat_link)

    def soon(self, seconds=0.2):
        self.evening.wait(seconds)
        return self.settled()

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


def shared_fight(system="d20", seed=0, faults=0.0):
    """The gamemaster's tab, at the fight to try, and sharing it."""
    gamemaster = Tab(Evening(seed, faults)).make(SetSystem(system), SetUpFightToTry())
    return gamemaster.open("#live").tap("Start sharing").open("#fight").soon()
