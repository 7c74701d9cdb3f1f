"""The page without a browser: a host in memory, and a player who types and presses."""

import html
import random
import re
from collections import deque

from stormtable.game.events.rolls import D20Rolled
from stormtable.ui.router import Router
from stormtable.wording.events import for_gamemaster
from tests.page import REGIONS, buttons_on, texts_by_class
from tests.storage.support import MemoryStorageHost, MemoryStore, ready


class MemoryHost(MemoryStorageHost):
    address, can_share = "https://example.org/storm/", False
    clears_idle_sites = False
    address_for_others, relay_address, version, seat_link = address, "", "1", ""
    public_relays, can_vibrate = "", True

    def __init__(self, store):
        super().__init__(store)
        self.nudges = []
        self.faces, self.downloads, self.clipboard = deque(), {}, None
        self._random, self.history, self.kept = random.Random(2), [], {}

    def local_time(self, moment):
        return "2027-01-15 08:00"

    def roll(self, sides):
        return self.faces.popleft() if self.faces else self._random.randint(1, sides)

    def clock(self):
        return self.time

    def new_key(self):
        return f"{self._ids.getrandbits(256):064x}"

    def recall(self, name):
        return self.kept.get(name, "")

    def remember(self, name, text):
        self.kept[name] = text

    def nudge(self, vibrates, chimes):
        self.nudges.append((vibrates, chimes))

    def go(self, fragment):
        self.history.append(fragment)

    def copy(self, text):
        self.clipboard = text
        return ready(True)

    def download(self, name, text):
        self.downloads[name] = text


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def numbers_in(text):
    """In order, with their signs. The dash in a range such as 15-16 is not a sign."""
    return [float(each) for each in re.findall(r"(?:(?<!\w)-)?\d+(?:\.\d+)?", text)]


class Player:
    def __init__(self, link="", store=None, host=None):
        self.host = host or MemoryHost(store or MemoryStore())
        self.store = self.host.store
        self.router = Router(self.host, lambda: None)
        self.app = self.router.app
        self.host.spawn(self.app.storage.start())
        self.host.run()
        self.open(link)

    def settled(self):
        self.host.run()
        self.screen = self.router.screen()
        strays = {name for name in self.screen.regions if not name[-1].isdigit()} - REGIONS.keys()
        assert not strays, "These regions are not in index.html"
        assert not re.search(r"&lt;/(?!script)", self.markup), "Our own HTML is shown as text"
        return self

    def reloaded(self, link=""):
        return Player(link, self.store)

    def open(self, link):
        self.router.follow_link(link)
        return self.settled()

    def type(self, **fields):
        for name, text in fields.items():
            self.router.type(name.rstrip("_").replace("_", "-"), str(text))
            self.settled()
        return self

    def press(self, command, argument=""):
        self.router.press(command, str(argument))
        return self.settled()

    def key(self, name, text):
        """Types into a field, and does not leave it."""
        self.router.type(name, text, finished=False)
        return self.settled()

    @property
    def buttons(self):
        return buttons_on(self.screen)

    def button(self, label, exact=False):
        found = [
            b for b in self.buttons if (b.name == label if exact else b.name.startswith(label))
        ]
        assert found, f"No {label!r} among {[each.name for each in self.buttons]}"
        return found[0]

    def offers(self, label):
        return any(each.name.startswith(label) and each.is_live for each in self.buttons)

    def push(self, button):
        if button.move:
            self.router.press_move(button.move)
        else:
            self.router.press(button.do, button.argument)
        return self.settled()

    def tap(self, label, exact=False):
        """The first button on show whose name starts so. It must be live."""
        button = self.button(label, exact)
        assert button.is_live, f"{button.name!r} is barred"
        return self.push(button)

    @property
    def choices(self):
        """The buttons on show that are drawn from a menu, by their ids."""
        return {each.choice: each for each in self.buttons if each.choice}

    def can_choose(self, id):
        return id in self.choices and self.choices[id].is_live

    def choose(self, *ids):
        for id in ids:
            assert id in self.choices, f"No {id!r} among {[*self.choices]}"
            assert self.choices[id].is_live, f"{self.choices[id].name!r} is disabled"
            self.push(self.choices[id])
        return self

    def insist(self, label):
        """The same for one that is barred."""
        button = self.button(label)
        assert not button.is_live, f"{button.name!r} is live"
        return self.push(button)

    def throw(self, *faces):
        for face in faces:
            self.press("face", face)
        return self

    def receive(self, data):
        self.router.receive("file", len(data), data)
        return self.settled()

    def catch_up(self):
        self.host.spawn(self.app.storage.catch_up())
        return self.settled()

    @property
    def game(self):
        return self.app.game

    def sheet(self, name):
        (found,) = (c for c in self.game.characters.values() if name in c.name)
        return found

    def id(self, name):
        return self.sheet(name).id

    def edit(self, name, /, **fields):
        back = self.app.link.form
        return self.open(f"#edit?who={self.id(name)}").type(**fields).open(f"#{back}")

    def go_to(self, first, **more):
        back = self.app.link.form
        return (
            self.open("#zone").type(first=first, **more).tap("Move the table here").open(f"#{back}")
        )

    def attack(self, who, *targets, **more):
        self.open("#").type(who=who if ":" in who else self.id(who))
        return self.type(target=",".join(map(self.id, targets)), **more)

    def tick(self, name):
        """Taps one target's chip."""
        ticked = {*self.screen.values["target"].split(",")} ^ {self.id(name)}
        return self.type(target=",".join(ticked))

    @property
    def markup(self):
        return "".join(self.screen.regions.values())

    @property
    def text(self):
        return text_of(self.markup)

    def region(self, name):
        """The text of the regions whose ids start with this."""
        regions = self.screen.regions
        return text_of("".join(regions[each] for each in regions if each.startswith(name)))

    def elements(self, classes):
        """The text of each element that has these classes, such as "headline waiting"."""
        return texts_by_class(self.markup, classes)

    def numbers(self, classes):
        return numbers_in(" ".join(self.elements(classes)))

    @property
    def next_die(self):
        """The sides of the die that a roll in progress is shown to be waiting for, if any."""
        return next((sides for sides in (6, 10, 20) if self.elements(f"die d{sides} next")), None)

    @property
    def prompt(self):
        """Of the fight screen or a seat."""
        return self.router.view.prompt

    @property
    def commands(self):
        """The `data-do` of each button on show."""
        return {each.do for each in self.buttons}

    @property
    def outputs(self):
        found = re.findall(r'<output name="([^"]+)" data-value="([^"]*)"', self.markup)
        return {name: html.unescape(value) for name, value in found}

    @property
    def alerts(self):
        return [text_of(each) for each in re.findall(r'role="alert">(.*?)</p>', self.markup, re.S)]

    @property
    def alert(self):
        return " ".join(self.alerts)

    @property
    def log(self):
        return [str(for_gamemaster(self.game, e)) for e in self.app.journal.log if not e.undone]

    def entries(self, kind=object):
        """Those that are in force, and whose events are of a kind."""
        return [e for e in self.app.journal.log if not e.undone and isinstance(e.event, kind)]

    def events(self, kind=object):
        return [entry.event for entry in self.entries(kind)]


def last_result(player):
    """Of the latest d20 roll, against its first target."""
    return player.events(D20Rolled)[-1].outcome.results[0]
