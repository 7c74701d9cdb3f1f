"""Tables that each keep Juno, and send her to each other in real links."""

from itertools import count

from stormtable.formats import links, sharing
from stormtable.game.characters import sheet
from stormtable.game.characters.links import merging
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from tests.game.support import JUNO, Fight

_SECONDS = count(1)


class Device(Fight):
    def __init__(self, name="", link=None, system="d20"):
        """The gamemaster's, where Juno holds 12, or else one that has her from a link."""
        super().__init__(system)
        self._ids = (name + each for each in self._ids)
        if link is None:
            self.play(sheet.SetCount(JUNO, "possibilities", 12))
        else:
            self.journal = Journal(Game(Table(name, system=link.character.system)))
            self.play(merging.TakeCharacter(link.character, link.lineage))

    def play(self, *moves):
        for move in moves:
            self.journal.apply(self.command(move), next(_SECONDS))
        return self

    @property
    def juno(self):
        return self[JUNO]

    def link(self):
        shared = sharing.of_character(self.journal, JUNO, next(_SECONDS))
        return sharing.read(links.parse(sharing.write(shared)))

    def taking(self, link, answers=()):
        is_kin = merging.shares_a_past(self.game, JUNO, self.journal.log, link.lineage)
        return merging.TakeCharacter(link.character, link.lineage, JUNO, is_kin, dict(answers))

    def asked(self, link):
        return [question.part for question in self.taking(link).questions(self.game)]

    def take(self, link, answers=()):
        assert self.play(self.taking(link, answers)).journal.is_balanced()
        return self
