"""`#buyoff?...` and `#pool-buyoff?...`: a link's blow. Another choice becomes the one by hand."""

from stormtable.calculators import buyoff as d20
from stormtable.calculators import pool_buyoff as pool
from stormtable.game.core.commands import GameMove
from stormtable.game.systems.d20.buyoff import TakeBlow
from stormtable.game.systems.pool.buyoff import TakePoolBlow
from stormtable.ui.components import buyoff_answer
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.scratch import Scratch


class BuyOffScratch(Scratch):
    name, title, link_form = "buyoff", "Buy-off", d20.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        case = d20.read(self.draft)
        return buyoff_answer.d20_answer(screen, case, None)

    def play(self, move: GameMove) -> None:
        if isinstance(move, TakeBlow):
            self.fill(d20.write_choice(move.choice))


class PoolBuyOffScratch(Scratch):
    name, title, link_form = "pool-buyoff", "Buy-off", pool.CALCULATOR

    def typed(self, name: str, text: str, finished: bool) -> None:
        """The blow is given in one way or the other, and what was typed last decides."""
        for typed, other in ((pool.BLOW, pool.STRIKE), (pool.STRIKE, pool.BLOW)):
            if text.strip() and self.fields.get(name) in typed:
                self.forget(field.name for field in other)
        super().typed(name, text, finished)

    def draw(self, screen: Screen) -> Node:
        case = pool.read(self.draft)
        screen.placeholders |= {kind: str(n) for kind, n in case.plan.blow._asdict().items()}
        return buyoff_answer.pool_answer(screen, case, None)

    def play(self, move: GameMove) -> None:
        if isinstance(move, TakePoolBlow):
            self.fill(pool.BY_HAND.holding(move.on_killing))
