"""`#pool`: a Torglike action, from the form to its moves."""

from collections.abc import Callable
from contextlib import suppress
from typing import get_args

from stormtable.formats.fields import (
    Choice,
    Draft,
    FieldList,
    Flag,
    MaybeNumber,
    Number,
    Numbers,
    draft_of,
)
from stormtable.game import pool_moves
from stormtable.game.play import Deed, Pool
from stormtable.game.state import Game, Table
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.roll import MOST_DICE, TORG_SIDES, Contest, Dice, Setup, matching_faces
from stormtable.ui.calculator import CONTRADICTION, rulings_in
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views import pool_answer
from stormtable.ui.views.acting import (
    ACTING_INPUTS,
    ACTIONS,
    COUNTERED,
    ActingView,
    check_alone,
    deed_draft,
)
from stormtable.ui.views.pool_buyoff import PoolBuyOffView
from stormtable.ui.widgets import button, hint, warning

SIZE = MaybeNumber("size", 1, 99)
DIFFICULTY = Number("difficulty", 1, TORG_SIDES, 1)
CONTEST = Choice[Contest]("contest", get_args(Contest))
AGAINST = Numbers("against", 1, TORG_SIDES, MOST_DICE + 1)
_SETUP: FieldList = (SIZE, ACTIONS, DIFFICULTY, CONTEST, AGAINST)
_DICE: FieldList = (
    Numbers("dice", 1, TORG_SIDES, MOST_DICE),
    MaybeNumber("torg", 1, TORG_SIDES),
    Flag("possibility"),
    COUNTERED,
)
"""In the order of `Dice`."""
_NO_DICE = draft_of(_DICE, Dice())


def _setup_draft(setup: Setup, size: int | None) -> dict[str, str]:
    return draft_of(_SETUP, (size, setup.actions, setup.difficulty, setup.contest, setup.against))


class PoolView(ActingView):
    name, title, system = "pool", "Pool", "pool"
    linked = (*_SETUP, CONTRADICTION, *_DICE)
    inputs = ACTING_INPUTS
    outputs = ("sides", "sets", "success", "disconnected", "chance", "chance-with-possibility")

    def deed_in_play(self) -> Deed | None:
        pool = self.game.play.pool
        return pool.deed if pool else None

    @property
    def is_busy(self) -> bool:
        return self.game.play.pool is not None

    def carried_over(self) -> dict[str, str]:
        return super().carried_over() | _NO_DICE

    def _setting(self) -> Game:
        return (
            Game(Table("scratch", rulings=rulings_in(self.draft))) if self.is_scratch else self.game
        )

    def _typed(self) -> Setup:
        draft = self.draft
        size, actions, difficulty = SIZE(draft), ACTIONS(draft), DIFFICULTY(draft)
        return Setup(size, actions, difficulty, contest=CONTEST(draft), against=AGAINST(draft))

    def _fresh(self) -> Pool:
        return pool_moves.prepare(self._setting(), self.deed(), self._typed())

    def _pool(self) -> Pool:
        """The pool that the form is about. The difficulty and a contest can follow the dice."""
        if self.is_scratch:
            dice = Dice._make([field(self.draft) for field in _DICE])
            return self._fresh()._replace(dice=dice._replace(possibility=any(dice[2:])))
        held, typed = self.game.play.pool, self._typed()
        if not (held and (held.dice.begun or held.queue or held.deed.by_group)):
            return self._fresh()
        if (held.deed, held.typed_size, held.setup.actions) != (self.deed(), *typed[:2]):
            return self._fresh()
        setup = held.setup._replace(
            difficulty=typed.difficulty, contest=typed.contest, against=typed.against
        )
        return held._replace(setup=setup)

    def _open_pool(self) -> Pool:
        """The pool that still takes dice, or else a new one."""
        pool = self._pool()
        return pool if pool.reading.waiting else self._fresh()

    def link_draft(self) -> Draft:
        pool = self._pool()
        setup = pool.setup
        risk = CONTRADICTION.holding(None if setup.contradiction == "none" else setup.contradiction)
        rulings = dict(setup.rulings.changed)
        return _setup_draft(setup, setup.size) | draft_of(_DICE, pool.dice) | risk | rulings

    def follow(self, before: Game) -> None:
        pool = self.game.play.pool
        if pool and pool != before.play.pool:
            with suppress(Refusal):
                if self._pool() == pool:
                    return
            self.do_back("")

    def do_back(self, _: str) -> None:
        if pool := self.game.play.pool:
            self.fill(deed_draft(pool.deed) | _setup_draft(pool.setup, pool.typed_size))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.regions["pool-go"] = "Roll"
        screen.regions["pool-pad"] = pool_answer.pad(10)

    def answer(self, screen: Screen) -> Node:
        game, pool = self._setting(), self._pool()
        if pool.setup.size and not pool.typed_size:
            screen.placeholders["size"] = str(pool.setup.size)
        held, tool_note = game.play.pool, self.note_on_tool(game, pool.deed)
        left_open = (
            held and held.reading.waiting and (held.dice, held.actor) != (pool.dice, pool.actor)
        )
        left_open = left_open and held and any(held.dice)
        answer = pool_answer.Answer(game, pool, self.counterer(), self.points_left(pool.actor))
        return [
            bool(left_open)
            and warning(["Another pool is not finished. ", button("Back to it", "back")]),
            answer.paint(screen),
            tool_note and hint(tool_note),
        ]

    def _play(self, pool: Pool, move: Callable[[Game], Game], quiet: bool = True) -> None:
        game = move(pool_moves.put(self._setting(), pool))
        if self.is_scratch and game.play.pool:
            pool = game.play.pool
            self.fill(draft_of(_DICE, pool.dice) | SIZE.holding(pool.setup.size))
        elif not self.is_scratch:
            self.app.move(game, quiet and not pool.deed.by_group)
            self.has_rolled = True

    def do_roll(self, _: str) -> None:
        self._play(self._open_pool(), lambda game: pool_moves.roll(game, self.app.host.roll))

    def do_face(self, face: str) -> None:
        pool = self._open_pool()
        if pool.setup.size is None and not pool.dice.faces:
            raise Refusal("say how many dice there are, or type all their faces at once.", "size")
        self._play(pool, lambda game: pool_moves.throw(game, [int(face)]))

    def do_typed_faces(self, _: str) -> None:
        faces = self.typed_faces()
        self._play(self._open_pool(), lambda game: pool_moves.throw(game, faces))
        self.fill({"die": ""})

    def do_spend(self, _: str) -> None:
        check_alone(self.deed())
        self._play(self._pool(), pool_moves.spend)

    def do_counter(self, _: str) -> None:
        check_alone(self.deed())
        self._play(self._pool(), lambda game: pool_moves.counter(game, self.counterer()), False)

    def do_clear(self, _: str) -> None:
        if self.is_scratch:
            self.fill(_NO_DICE)
        elif self.game.play.pool:
            self.app.move(pool_moves.clear(self.game), quiet=True)

    def do_oppose(self, contest: str) -> None:
        """Makes this roll the one to beat, and hands the form to its target."""
        pool = self._pool()
        self.do_clear("")
        if pool.deed.targets:
            self.choose(pool.deed.targets[0], {"target": pool.actor})
        faces = matching_faces(pool.setup, pool.dice)
        self.fill(AGAINST.holding(faces) | {"contest": contest, "actions": ""})

    def do_end_contest(self, _: str) -> None:
        self.fill({"against": "", "contest": ""})

    def do_blow(self, target: str) -> None:
        if not self.is_scratch and self._typed().contest != "none":
            self.do_clear("")
            self.do_end_contest("")
        self.lead_to(PoolBuyOffView, {"who": target})


VIEW = PoolView
