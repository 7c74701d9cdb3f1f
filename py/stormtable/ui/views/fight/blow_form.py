"""What both buy-off forms share: whose blow is in front, and the others that wait."""

from collections.abc import Iterable

from stormtable.formats.fields import Draft, Text
from stormtable.game.core.commands import GameMove
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.pool import action as pool
from stormtable.ui import markup as h
from stormtable.ui.components import choosers
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.form import GameForm

WHO = Text("who")


class BlowForm(GameForm):
    picked = ("who",)

    @property
    def front(self) -> d20.WaitingBlow | pool.WaitingBlow:
        """The first blow in this form's queue, or a blank one."""
        raise NotImplementedError

    def subject(self) -> str:
        return "" if self.front.number == NEW else f"{self.front.number} {self.front.owner}"

    def start_from(self, carried: Draft) -> None:
        if not self.front.is_owed:
            self.take_over(carried)

    def sends(self, name: str) -> bool:
        return name in self.fields

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.flag("chosen", screen.values["who"])
        if self.has_characters:
            roster = choosers.in_play(self.game, screen.values["who"])
            screen.regions[f"{self.name}-who"] = choosers.who_options(roster)

    def queue(self, drop: GameMove | None, others: Iterable[tuple[str, object, GameMove]]) -> Node:
        """`others` are each blow's owner, what it is, and the move that brings it to the front."""
        rows = [
            w.move_button(self.game.name_of(owner) or "No character", face, note=str(what))
            for owner, what, face in others
        ]
        return [
            drop and w.buttons(w.move_button("Drop this blow", drop), style="aside"),
            bool(rows) and [h.h2["Also waiting"], w.buttons(rows)],
        ]
