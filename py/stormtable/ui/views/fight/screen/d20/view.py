"""`#fight` at an Action Cant table."""

from stormtable.game.core.commands import Move
from stormtable.game.fight import lifecycle, rounds, turns
from stormtable.game.systems.d20 import buyoff, planning, rolling, turn_taking
from stormtable.game.systems.d20.setup import action_of
from stormtable.menus.model import Menu
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import round_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import BACK
from stormtable.ui.views.fight.screen import panels
from stormtable.ui.views.fight.screen.d20 import round_card
from stormtable.ui.views.fight.screen.view import FightView


class D20FightView(FightView):
    lessons = {
        "target": "1. Tap a foe to attack.",
        "dice": "2. Roll a d20 and tap its face, or tap Roll.",
        "result": "3. If it hits, deal the blow. A Possibility can improve the roll.",
        "blow": "A villain can buy a blow off, and so can a hero.",
    }

    def make(self, move: Move) -> None:
        had_fight = self.game.fight is not None
        super().make(move)
        if isinstance(move, rounds.TurnCard | rounds.DrawCard | lifecycle.EndFight):
            self.forget([*round_card.CARD_FIELDS, "put-off"])
        if isinstance(move, rolling.Deal):
            self.forget(["put-off"])
        if not had_fight and isinstance(move, turn_taking.GiveFirstAid | turn_taking.TryRecovery):
            self.app.go("#roll", {BACK: "#fight"})

    def round_card(self) -> Node:
        return round_line.card(turns.fight_of(self.game), has_initiative=True)

    def next_round(self, style: str = "") -> Node:
        return round_card.next_round(self.game, style)

    def end_of_round(self) -> Node:
        game = self.game
        if panels.beaten(game) or game.table.deals_cards:
            return [round_card.flight(game), super().end_of_round()]
        question = h.h2["The round is over. What does the next card say?"]
        return [question, round_card.card(game, self.draft)]

    def paint_surroundings(self, screen: Screen, menu: Menu) -> Node:
        screen.put("fight-latest", self.latest(shows_a_roll=bool(menu.prompt.dice)))
        return None

    def waiting_blows(self) -> list[tuple[str, int]]:
        owed = (blow for blow in self.game.blows if blow.is_owed)
        return [(blow.owner, blow.number) for blow in owed if blow.owner in self.game.combatants]

    def may_put_blows_off(self) -> bool:
        return True

    def is_under_way(self, actor: str) -> bool:
        return action_of(self.game, actor).is_under_way

    def links(self, menu: Menu) -> Node:
        if menu.prompt.stage == "blow":
            return c.does("By hand", "blow-by-hand", note="on the Buy-off form")
        return c.does("Any skill or number", "by-hand", note="on the Roll form")

    def own_panel(self, name: str) -> Node:
        card = round_card.card(self.game, self.draft) if name == "card" else None
        return card and c.panel("What does the card say?", card)

    def do_card(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill(round_card.toggled(self.draft, field, value))

    def do_by_hand(self, _: str) -> None:
        self.make(planning.ChooseActor(self.prompt.actor))
        self.app.go("#roll")

    def do_blow_by_hand(self, _: str) -> None:
        for _owner, number in self.waiting_blows()[:1]:
            self.make(buyoff.FaceBlow(number))
        self.app.go("#buyoff")
