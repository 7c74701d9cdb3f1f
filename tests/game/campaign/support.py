"""The example party at a table with an adventure, and no page."""

from stormtable.formats.adventures import reading
from stormtable.game.campaign.manuscripts import ImportAdventure, adventure_called
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.characters.roster import RemoveCharacter
from stormtable.game.core.viewer import PUBLIC_VIEW
from stormtable.wording.events import render
from tests.game.support import Fight

ADVENTURE = """\
# The Glass Road

## Act 1

### The toll house
Place: Nile Empire
People: Warden Aske (hostile), Tam (friendly)
Roll: find 12

> A lamp burns in the window.

Aske has been bribed.

Warden Aske
DEX 9, STR 9, TOU 9, PER 10, MIN 10, CHA 8, SPI 9
Skills: willpower +2, trick +1

### The bridge
Place: Nile / Nippon
Dramatic: yes
Foes: 3 Glassmen, Warden Aske (hidden)
Task: Lower the bridge, 2 rounds
- Reach the winch: dodge 8
- Turn it: lifting or STR 9

Glassman
DEX 8, STR 8, TOU 8, PER 7, MIN 7, CHA 7, SPI 7

## Act 2

### The far bank
People: Warden Aske (hostile), Tam (enemy)

### Home
"""


class Evening(Fight):
    def __init__(self, text=ADVENTURE, system="d20"):
        super().__init__(system)
        self.play(*(RemoveCharacter(c.id) for c in self.game.in_play if not c.is_hero))
        if text:
            self.import_(text)

    def import_(self, text):
        read = reading.read(text, self.game)
        updates = adventure_called(self.game, read.manuscript.title)
        return self.play(ImportAdventure(read.manuscript, read.system, updates))

    def key(self, title):
        (key,) = (key for key, scene in self.game.scenes.items() if scene.title == title)
        return key

    def start(self, title):
        return self.play(StartScene(self.key(title)))

    def play_as(self, hero, *moves):
        for move in moves:
            self.journal.apply(self.command(move)._replace(author=hero), 0)
        return self

    @property
    def titles(self):
        (adventure,) = self.game.adventures.values()
        return [[self.game.scenes[key].title for key in act.scenes] for act in adventure.acts]

    @property
    def public_log(self):
        lines = (render(self.game, entry, PUBLIC_VIEW) for entry in self.journal.log)
        return "\n".join(str(line) for line in lines if line)
