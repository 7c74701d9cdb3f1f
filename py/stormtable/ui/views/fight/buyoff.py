"""`#buyoff`: the d20 blow that is first in the table's queue."""

from stormtable.calculators import buyoff as calculator
from stormtable.calculators.calculator import CANT
from stormtable.formats.fields import Draft
from stormtable.game.core.commands import GameMove, Move, Redo, Undo
from stormtable.game.core.state import Game
from stormtable.game.systems.d20 import buyoff
from stormtable.game.systems.d20.action import WaitingBlow
from stormtable.ui.components import widgets as w
from stormtable.ui.components.buyoff_answer import d20_answer
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.blow_form import WHO, BlowForm


class BuyOffView(BlowForm):
    name, title, system, link_form = "buyoff", "Buy-off", "d20", calculator.CALCULATOR
    inputs = (WHO, *(field for field in link_form.own_fields if field is not CANT))

    @property
    def front(self) -> WaitingBlow:
        return buyoff.front(self.game)

    def held(self) -> dict[str, str]:
        front = self.front
        return calculator.write_plan(front.plan) | {"who": front.owner}

    def move_for(self, texts: Draft) -> GameMove:
        draft = self.held() | dict(texts)
        number, plan = self.front.number, calculator.read_plan(draft)
        return buyoff.PlanBuyOff(number, WHO(draft), plan)

    def link_draft(self, game: Game) -> Draft:
        return calculator.write(buyoff.blow_to_take(game, buyoff.front(game)))

    def after(self, move: Move, before: Game) -> None:
        """Once the fight's last blow is gone, the next thing is a roll."""
        was_dealt = buyoff.front(before).was_dealt and buyoff.front(before).owner
        is_gone = was_dealt and not any(each.is_owed for each in self.game.blows)
        if is_gone and isinstance(move, buyoff.TakeBlow | Undo | Redo):
            self.app.go("#fight" if self.game.fight else "#roll")
        elif isinstance(move, buyoff.TakeBlow) and not self.front.is_owed:
            self.go_back()

    def answer(self, screen: Screen) -> Node:
        game = self.previewed()
        front = buyoff.front(game)
        to_take, owner = buyoff.blow_to_take(game, front), game.characters.get(front.owner)
        others = ((b.owner, b.plan.blow, buyoff.FaceBlow(b.number)) for b in game.blows[1:])
        earlier = to_take.in_force.cant != game.cant
        return [
            d20_answer(screen, to_take, owner, front.number),
            earlier and w.hint(f"This blow fell at Cant {to_take.in_force.cant}, and keeps it."),
            self.queue(None if front.is_blank else buyoff.DropBlow(front.number), others),
        ]
