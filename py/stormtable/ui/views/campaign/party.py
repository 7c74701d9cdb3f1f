"""`#table`: the party and its foes, the clock, and awards."""

from typing import get_args

from stormtable.formats.fields import Choice, Number, Text
from stormtable.game import clock, hands, ledger, roster
from stormtable.game.clock import SideEffect
from stormtable.game.commands import Move
from stormtable.game.d20.buyoff import PlanBuyOff
from stormtable.game.d20.planning import ChooseActor
from stormtable.game.limits import MOST_FOES_AT_ONCE, MOST_POSSIBILITIES
from stormtable.game.pool.buyoff import PlanPoolBuyOff
from stormtable.game.pool.planning import ChoosePoolActor
from stormtable.ui.components import cards, choosers, quick_foe
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

AMOUNT = Number("amount", 1, MOST_POSSIBILITIES, 1)
RECIPIENT, WHY = Text("recipient"), Text("why")
HEROES, FOES = (Choice[SideEffect](side, get_args(SideEffect)) for side in ("heroes", "foes"))
MINUTES = Number("minutes", 1, clock.MOST_MINUTES, 5)
HOW_MANY = Number("how-many", 1, MOST_FOES_AT_ONCE, 1)
_LEADS_TO: dict[type, str] = {
    ChooseActor: "#roll",
    ChoosePoolActor: "#pool",
    PlanBuyOff: "#buyoff",
    PlanPoolBuyOff: "#pool-buyoff",
}


class PartyView(View):
    name, title = "table", "Table"
    inputs = (AMOUNT, RECIPIENT, WHY, HEROES, FOES, MINUTES, HOW_MANY, *quick_foe.FIELDS)

    def _recipient(self) -> str:
        who = self.draft.get("recipient", "")
        return who if who in self.game.characters else ""

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game = self.game
        listed = choosers.roster_of(game.characters.values())
        screen.put("table-name", game.table.name)
        screen.put("table-clock", "Scene {}, round {}".format(*game.table.clock))
        screen.regions["table-recipient"] = choosers.stormer_options(listed, "Every hero")
        screen.values["recipient"] = self._recipient()
        screen.flag("fallen", any(not (each.standing or each.is_hero) for each in listed))
        cards.paint_list(screen, "table-cards", game, cards.cards_at(game))

    def make(self, move: Move) -> None:
        self.app.send(move, quiet=isinstance(move, hands.CountCard | roster.AddHero))
        if isinstance(move, roster.AddHero):
            self.app.go(cards.sheet_address(next(reversed(self.game.characters))))
        elif type(move) in _LEADS_TO:
            self.app.go(_LEADS_TO[type(move)])

    def do_award(self, _: str) -> None:
        self.app.send(ledger.Award(AMOUNT(self.draft), self._recipient(), WHY(self.draft)))

    def do_next_round(self, _: str) -> None:
        self.app.send(clock.NextRound(HEROES(self.draft), FOES(self.draft)))
        self.forget(["heroes", "foes"])

    def do_minutes(self, _: str) -> None:
        self.app.send(clock.PassMinutes(MINUTES(self.draft)))

    def do_add_foes(self, _: str) -> None:
        name, kind, numbers = quick_foe.read(self.draft, self.game.table.system)
        self.app.send(roster.AddFoes(name, kind, HOW_MANY(self.draft), numbers))
