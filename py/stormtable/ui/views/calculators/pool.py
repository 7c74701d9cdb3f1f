"""`#pool?...`: a link's Torglike action, which can be played on."""

from stormtable import menus
from stormtable.calculators import pool as calculator
from stormtable.calculators import pool_buyoff
from stormtable.formats.fields import Draft
from stormtable.game.core.commands import GameMove
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.pool import rolling
from stormtable.game.systems.pool.setup import roll_of
from stormtable.rules.pool.sets import read_sets
from stormtable.ui.components import counter_form, pool_steps, tray
from stormtable.ui.components.pool_answer import PoolDisplay
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.scratch import Scratch


class PoolScratch(Scratch):
    name, title, link_form = "pool", "Pool", calculator.CALCULATOR
    inputs = (tray.DIE, tray.SETS)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        pool_steps.paint_idle_tray(screen)
        screen.flag("can-clear")

    def draw(self, screen: Screen) -> Node:
        menu = menus.roll_menu(calculator.game_of(self.draft), NOBODY, "pool")
        counter_form.paint(screen, menu)
        return PoolDisplay(menu).paint(screen)

    def link_draft(self) -> Draft:
        return calculator.write(calculator.read(self.draft))

    def play(self, move: GameMove) -> None:
        before, game = self.link_draft(), self.played(calculator.game_of(self.draft), move)
        if game.pool_blows:
            self.lead_to(pool_buyoff.CALCULATOR, pool_buyoff.write_plan(game.pool_blows[0].plan))
            return
        after = calculator.write(roll_of(game, game.acting.pool))
        self.fill({name: text for name, text in after.items() if text != before[name]})
        self.app.reveals = "counter" if isinstance(move, rolling.SpendOnPool) else "answer"

    def do_roll(self, _: str) -> None:
        self.play(rolling.RollPool(NOBODY))

    def do_face(self, face: str) -> None:
        self.play(rolling.ThrowPool(NOBODY, (int(face),)))

    def do_typed_faces(self, _: str) -> None:
        self.play(rolling.ThrowPool(NOBODY, tray.typed_faces(self.draft)))
        self.forget(["die"])

    def do_typed_sets(self, _: str) -> None:
        self.play(rolling.ThrowSets(NOBODY, read_sets(tray.SETS(self.draft))))
        self.forget([tray.SETS.name])

    def do_clear(self, _: str) -> None:
        """As at the table, the faces go first, and the Possibility on a second press."""
        faces, paid = ("dice", "torg", "sets-only"), ("possibility", "countered", "by-card")
        self.forget(faces if any(map(self.draft.get, faces)) else paid)
