"""The page without a browser: a host in memory, and a player who types and presses."""

import html
import random
import re
from collections import deque
from pathlib import Path

from stormtable.ui.shell import Shell
from tests.storage.support import MemoryStore, StorageHost, ready

PAGE = (Path(__file__).parent.parent / "index.html").read_text("utf-8")
_IDS = set(re.findall(r' id="([^"]+)"', PAGE))


class MemoryHost(StorageHost):
    address, can_share = "https://example.org/storm/", False

    def __init__(self, store):
        super().__init__(store)
        self.faces, self.downloads, self.clipboard = deque(), {}, None
        self._random, self.history = random.Random(2), []

    def local_time(self, moment):
        return "2027-01-15 08:00"

    def roll(self, sides):
        return self.faces.popleft() if self.faces else self._random.randint(1, sides)

    def go(self, fragment):
        self.history.append(fragment)

    def copy(self, text):
        self.clipboard = text
        return ready(True)

    def download(self, name, text):
        self.downloads[name] = text


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Player:
    def __init__(self, link="", store=None):
        self.host = MemoryHost(store or MemoryStore())
        self.store = self.host.store
        self.shell = Shell(self.host, lambda: None)
        self.app = self.shell.app
        self.host.spawn(self.app.storage.start())
        self.host.run()
        self.open(link)

    def _settle(self):
        self.host.run()
        self.screen = self.shell.screen()
        strays = {name for name in self.screen.regions if not name[-1].isdigit()} - _IDS
        assert not strays, "These regions are not in index.html"
        assert not re.search(r"&lt;/(?!script)", self.markup), "Our own HTML is shown as text"
        return self

    def reloaded(self, link=""):
        return Player(link, self.store)

    def open(self, link):
        self.shell.follow_link(link)
        return self._settle()

    def type(self, **fields):
        for name, text in fields.items():
            self.shell.type(name.rstrip("_").replace("_", "-"), str(text))
            self._settle()
        return self

    def press(self, command, argument=""):
        self.shell.press(command, str(argument))
        return self._settle()

    def throw(self, *faces):
        for face in faces:
            self.press("face", face)
        return self

    def receive(self, data):
        self.shell.receive("file", len(data), data)
        return self._settle()

    def catch_up(self):
        self.host.spawn(self.app.storage.catch_up())
        return self._settle()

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
        return self.open(f"#sheet?who={self.id(name)}").type(**fields).open(f"#{back}")

    def go_to(self, first, **more):
        back = self.app.link.form
        return self.open("#zone").type(first=first, **more).press("go").open(f"#{back}")

    def attack(self, who, *targets, **more):
        self.open("#").type(who=who if ":" in who else self.id(who), target="")
        return self.type(target=",".join(map(self.id, targets)), **more)

    @property
    def markup(self):
        return "".join(self.screen.regions.values())

    @property
    def text(self):
        return text_of(self.markup)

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
        return [str(entry) for entry in self.app.journal.log if not entry.undone]
