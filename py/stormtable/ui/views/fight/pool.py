"""`#pool`: the Torglike action that is in front at the table."""

from stormtable import menus
from stormtable.calculators import pool as calculator
from stormtable.calculators.pool import PLAN
from stormtable.formats.fields import Draft, MaybeChoice
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.state import Game
from stormtable.game.systems import in_progress
from stormtable.game.systems.pool import contests, hits, planning, rolling
from stormtable.game.systems.pool.action import Plan
from stormtable.game.systems.pool.setup import action_of, performer, plan_of, roll_of
from stormtable.rules.pool.sets import read_sets
from stormtable.rules.pool.threat import RANGE_THREATS
from stormtable.ui.components import pool_steps, tray
from stormtable.ui.components.pool_answer import PoolDisplay
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.action_form import ACTION_INPUTS, SKILL, TOOL, ActionForm

_RANGE = MaybeChoice("range", tuple(RANGE_THREATS))
_THROWS = (rolling.ThrowPool, rolling.ThrowSets, rolling.RollPool)
_REVEALS: dict[type, str] = {
    rolling.SpendOnPool: "counter",
    **dict.fromkeys((*_THROWS, rolling.CounterPool), "answer"),
    **dict.fromkeys((contests.Oppose, rolling.ClearPool, rolling.EndPool), "top"),
}


class PoolView(ActionForm):
    name, title, system, link_form = "pool", "Pool", "pool", calculator.CALCULATOR
    plan_fields = {**PLAN, "skill": SKILL, "tool": TOOL, "range": _RANGE}
    inputs = (*plan_fields.values(), *ACTION_INPUTS, tray.SETS)

    def subject(self) -> str:
        return in_progress.actor_if_standing(self.game, self.game.acting.pool)

    def plan(self) -> Plan:
        return plan_of(self.game, self.subject())

    def move_for(self, texts: Draft) -> GameMove:
        parts = self.parts_in(texts)
        return planning.PlanPool(self.subject(), Plan(**parts), tuple(parts))

    def choose(self, actor: str) -> GameMove:
        return planning.ChoosePoolActor(actor)

    def toggle(self, target: str) -> GameMove:
        return planning.TogglePoolTarget(self.subject(), target)

    def throw(self, faces: tuple[int, ...]) -> GameMove:
        return rolling.ThrowPool(self.subject(), faces)

    def link_draft(self, game: Game) -> Draft:
        return calculator.write(hits.as_judged(game, self.subject(), roll_of(game, self.subject())))

    def start_from(self, carried: Draft) -> None:
        if carried and not hits.is_at_stake(self.game, self.subject()):
            if action_of(self.game, self.subject()).roll:
                self.app.send(rolling.EndPool(self.subject()), quiet=True)
            self.take_over(carried)

    def typed(self, name: str, text: str, finished: bool) -> None:
        named = contests.choose_opponent(self.game, self.subject(), text) if name == "who" else None
        if named:
            self.app.send(named)
        else:
            super().typed(name, text, finished)

    def shows(self, move: Move) -> bool:
        return isinstance(move, (*_THROWS, rolling.SpendOnPool, rolling.PlayPoolCard))

    def after(self, move: Move, before: Game) -> None:
        self.app.reveals = _REVEALS.get(type(move), "")
        if isinstance(move, rolling.CounterPool):
            self.forget(["counter-by"])
        if isinstance(move, contests.DealPool) and self.game.pool_blows != before.pool_blows:
            self.app.say("")
            self.app.go("#pool-buyoff")

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game, actor = self.game, self.subject()
        self.paint_choosers(screen, performer(game, actor), in_progress.pools(game))
        screen.flag("answering", action_of(game, actor).answer)
        pool_steps.paint_idle_tray(screen)

    def answer(self, screen: Screen) -> Node:
        menu = menus.roll_menu(self.previewed(), self.subject(), self.system)
        answer = PoolDisplay(menu)
        screen.placeholders["size"] = str(answer.roll.size or "")
        heights = (str(each.height) for each in answer.roll.sheet_threats)
        screen.placeholders["threat"] = ",".join(heights) or "0"
        self.paint_counter(screen, menu)
        return answer.paint(screen)

    def do_roll(self, _: str) -> None:
        self.make(rolling.RollPool(self.subject()))

    def do_typed_sets(self, _: str) -> None:
        self.make(rolling.ThrowSets(self.subject(), read_sets(tray.SETS(self.draft))))
        self.forget([tray.SETS.name])

    def do_clear(self, _: str) -> None:
        self.make(rolling.ClearPool(self.subject()))
