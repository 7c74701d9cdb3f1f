"""`#fight` while a Torglike fight is on."""

from stormtable.game.fight import rounds, turns
from stormtable.game.systems.pool.buyoff import FacePoolBlow
from stormtable.game.systems.pool.round import order
from stormtable.menus.model import Menu
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import pool_steps, round_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen.view import FightView


class PoolFightView(FightView):
    lessons = {
        "declare": "1. All declare. Tap an opponent to attack.",
        "dice": "2. Tap the set that was rolled (2x8 is two 8s), or tap Roll.",
        "resolve": "3. The set with the most dice goes first.",
    }

    def round_card(self) -> Node:
        now = order.turn(self.game)
        stage = now.stage if now else ""
        return round_line.card(turns.fight_of(self.game), has_initiative=False, stage=stage)

    def next_round(self, style: str = "") -> Node:
        return c.step("Next round", rounds.DrawCard(), style, key="n")

    def paint_surroundings(self, screen: Screen, menu: Menu) -> Node:
        resolving = menu.actor if menu.prompt.stage == "resolve" else ""
        thrown, own = self._last_throw(but=resolving), resolving and self._dice_of(resolving)
        screen.put("fight-latest", [thrown, self.latest(shows_a_roll=bool(thrown or own))])
        return own

    def _dice_of(self, who: str) -> Node:
        return pool_steps.fallen((line for _, line in self.app.latest_lines()), who)

    def _last_throw(self, but: str) -> Node:
        """The pool that has just fallen, since the turn has already moved on from it."""
        entry = next((line for _, line in self.app.latest_lines() if not line.undone), None)
        if not (entry and entry.dice and entry.who in self.game.combatants) or entry.who == but:
            return None
        faces = self._dice_of(entry.who)
        return faces and h.li(class_="thrown")[h.b[f"{entry.name} rolled"], faces]

    def waiting_blows(self) -> list[tuple[str, int]]:
        return [(blow.owner, blow.number) for blow in order.waiting_blows(self.game)]

    def links(self, menu: Menu) -> Node:
        is_a_blow = menu.prompt.stage == "blow"
        return is_a_blow and c.does("By hand", "blow-by-hand", note="on the Buy-off form")

    def do_blow_by_hand(self, _: str) -> None:
        for _owner, number in self.waiting_blows()[:1]:
            self.make(FacePoolBlow(number))
        self.app.go("#pool-buyoff")
