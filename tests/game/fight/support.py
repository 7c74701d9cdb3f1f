"""A d20 fight of the example party, with no page.

DEX: Ibis 12, Juno 11, Rain 10, Wrenna 9; Scarab 10, the thugs 8.
"""

from stormtable.game.characters import sheet
from stormtable.game.fight import turns
from stormtable.game.fight.lifecycle import StartFight
from stormtable.game.fight.rounds import TurnCard
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.d20.setup import roll_of
from stormtable.game.systems.d20.turn_taking import Pass, TakeTurn, Target
from stormtable.rules.d20.conflict import ConflictLine
from tests.game.support import Fight


class Melee(Fight):
    def __init__(self, *before, starts=True, **line):
        super().__init__()
        self.play(*before)
        if starts:
            self.play(StartFight(tuple(self.game.characters)))
        if line:
            self.card(**line)

    def card(self, **line):
        return self.play(TurnCard(ConflictLine(**line)))

    @property
    def turn(self):
        return turns.whose_turn(self.game)

    def order(self):
        """Marks each actor done as their turn comes, to the end of the round."""
        actors = []
        while actor := self.turn:
            actors.append(actor)
            self.play(Pass(actor))
        return actors

    def attack(self, actor, target, *faces):
        self.play(TakeTurn(actor), Target(actor, target))
        return self.play(ThrowD20(actor, faces)) if faces else self

    def roll(self, actor):
        return roll_of(self.game, actor)

    def hurt(self, who, **counts):
        return self.play(*(sheet.SetCount(who, part, n) for part, n in counts.items()))
