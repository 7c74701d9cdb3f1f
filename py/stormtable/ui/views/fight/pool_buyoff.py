"""`#pool-buyoff`: the Torglike blow that is first in the table's queue."""

from stormtable.calculators import pool_buyoff as calculator
from stormtable.calculators.pool_buyoff import BY_HAND
from stormtable.formats.fields import Draft, draft_of
from stormtable.game.core.commands import GameMove, Move, Redo, Undo
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import buyoff
from stormtable.game.systems.pool.action import WaitingBlow
from stormtable.ui.components import widgets as w
from stormtable.ui.components.buyoff_answer import pool_answer
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.blow_form import WHO, BlowForm


class PoolBuyOffView(BlowForm):
    name, title, system, link_form = "pool-buyoff", "Buy-off", "pool", calculator.CALCULATOR
    inputs = (WHO, *(field for field in link_form.own_fields if field is not BY_HAND))

    @property
    def front(self) -> WaitingBlow:
        return buyoff.front(self.game)

    def held(self) -> dict[str, str]:
        front = self.front
        blow = draft_of(calculator.BLOW, buyoff.blow_to_take(self.game, front).plan.blow)
        return calculator.write_plan(front.plan) | blow | {"who": front.owner}

    def move_for(self, texts: Draft) -> GameMove:
        front = self.front
        draft = {"who": front.owner} | calculator.revised(front.plan, texts)
        return buyoff.PlanPoolBuyOff(front.number, WHO(draft), calculator.read_plan(draft))

    def link_draft(self, game: Game) -> Draft:
        return calculator.write(buyoff.blow_to_take(game, buyoff.front(game)))

    def after(self, move: Move, before: Game) -> None:
        """Once the fight's last blow is gone, the next thing is a roll."""
        is_gone = buyoff.front(before).cause and not any(b.is_owed for b in self.game.pool_blows)
        if is_gone and isinstance(move, buyoff.TakePoolBlow | Undo | Redo):
            self.app.go("#fight" if self.game.fight else "#pool")
        elif isinstance(move, buyoff.TakePoolBlow) and not self.front.is_owed:
            self.go_back()

    def answer(self, screen: Screen) -> Node:
        game = self.previewed()
        front, *rest = game.pool_blows or (buyoff.front(game),)
        to_take, owner = buyoff.blow_to_take(game, front), game.characters.get(front.owner)
        screen.placeholders["armour"] = str(owner.armour if owner else 0)
        others = ((b.owner, b.cause or b.plan.blow, buyoff.FacePoolBlow(b.number)) for b in rest)
        return [
            pool_answer(screen, to_take, owner, front.number),
            front.cause and w.hint(f"The hit is {front.cause}."),
            self.queue(None if front.is_blank else buyoff.DropPoolBlow(front.number), others),
        ]
