"""`#fight` while a Torglike fight is on."""

from stormtable.game.commands import GameMove, Move
from stormtable.game.fight import rounds, turns
from stormtable.game.fight.offers import Use, live, opponents
from stormtable.game.fight.pool import offers, order, rolling
from stormtable.game.fight.pool.declaring import Declare, GoTo
from stormtable.game.fight.pool.order import Turn
from stormtable.game.fight.pool.state import Stage
from stormtable.game.pool.buyoff import FacePoolBlow
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import pool_steps, set_pad, tray
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen import panels
from stormtable.ui.views.fight.screen.pool import blow, declare, dice, resolve
from stormtable.ui.views.fight.screen.view import FightView, ring

_STAGES: dict[Stage, str] = {"declare": "Declare", "roll": "Roll", "resolve": "Resolve"}
_LESSONS: dict[Stage, str] = {
    "declare": "1. All declare. Tap an opponent to attack.",
    "roll": "2. All roll. Tap a pool’s set, or tap Roll.",
    "resolve": "3. The widest set goes first.",
}


class PoolFightView(FightView):
    def make(self, move: Move) -> None:
        super().make(move)
        self.forget(set_pad.FIELDS)

    def turn(self, screen: Screen) -> Node:
        game, now = self.game, order.turn(self.game)
        screen.put("fight-bar", self._bar(now))
        is_resolving = now and now.stage == "resolve" and not order.waiting_blows(game)
        thrown = self._last_throw(but=now.actor if now and is_resolving else "")
        shows_dice = thrown or (now and is_resolving and self._dice_of(now.actor))
        screen.put("fight-latest", [thrown, self.latest(shows_a_roll=bool(shows_dice))])
        if self.draft.get("panel") == "more" and now and now.stage == "declare":
            return declare.more(game, now.actor)
        return self.panel(screen) or self._round(screen, now)

    def _dice_of(self, who: str) -> Node:
        return pool_steps.fallen(self.app.journal.log, who)

    def _last_throw(self, but: str) -> Node:
        """The pool that has just fallen, since the turn has already moved on from it."""
        entry = next((each for each in reversed(self.app.journal.log) if not each.undone), None)
        if not (entry and entry.dice and entry.who in self.game.combatants) or entry.who == but:
            return None
        faces = self._dice_of(entry.who)
        return faces and h.li(class_="thrown")[h.b[entry.name], faces]

    def _bar(self, now: Turn | None) -> Node:
        fight = turns.fight_of(self.game)
        name = h.span(class_="fight-name")[fight.name, " "]
        return [
            h.p[h.b[f"Round {fight.round}"], " ", name, now and _STAGES[now.stage]],
            now and c.step("Next round", rounds.TurnCard(), key="n"),
            c.opens("Menu", "menu", key="m"),
        ]

    def _round(self, screen: Screen, now: Turn | None) -> Node:
        """A waiting blow comes first, since it may cost its owner a set."""
        game = self.game
        if blows := order.waiting_blows(game):
            return blow.paint(screen, game, blows)
        beaten = panels.beaten(game)
        ending = bool(beaten) and [
            w.headline(beaten, "quiet"),
            w.buttons(
                panels.ending(game, "" if now else "primary"),
                not now and c.step("Next round", rounds.TurnCard(), key="n"),
            ),
        ]
        if now is None:
            screen.put("announcement", beaten or "The round is over.")
            return ending or [
                w.headline("The round is over", "quiet"),
                w.buttons(
                    c.step("Next round", rounds.TurnCard(), "primary", key="n"), style="steps"
                ),
            ]
        if now.stage == "declare":
            sheet = declare.paint(screen, game, now.actor)
        elif now.stage == "roll":
            sheet = dice.paint(screen, game, now.actor, self.draft)
        else:
            sheet = resolve.paint(screen, game, self._dice_of(now.actor))
        return [ending or (self.teaches and h.p(class_="lesson")[_LESSONS[now.stage]]), sheet]

    def _at(self, stage: Stage) -> str:
        """The actor, if the round is at that stage."""
        now = order.turn(self.game)
        return now.actor if now and now.stage == stage else ""

    def _first_of(self, moves: list[GameMove]) -> None:
        """For a key that means nothing just now, there is none."""
        for move in live(self.game, moves)[:1]:
            self.make(move)

    def for_row(self, tapped: str) -> GameMove | None:
        return offers.for_row(self.game, tapped)

    def do_pad(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill({field: value})

    def do_face(self, face: str) -> None:
        self.make(rolling.EnterFaces(self._at("roll"), (int(face),)))

    def do_typed_faces(self, _: str) -> None:
        who, sets = self._at("roll"), tray.typed_sets(self.draft)
        if sets is not None:
            self.make(rolling.EnterSets(who, sets))
        else:
            self.make(rolling.EnterFaces(who, tray.typed_faces(self.draft)))
        self.forget(["die"])

    def do_roll(self, _: str) -> None:
        self.make(rolling.RollDeclared((self._at("roll"),)))

    def do_blow_by_hand(self, number: str) -> None:
        self.make(FacePoolBlow(int(number)))
        self.app.go("#pool-buyoff")

    def do_next_actor(self, step: str) -> None:
        game, now = self.game, order.turn(self.game)
        if now is None or now.stage == "resolve":
            return
        due = order.to_roll(game)
        if now.stage == "declare":
            due = [turns.actor_for(game, game.characters[who]) for who in order.to_declare(game)]
        self._first_of([GoTo(now.stage, each) for each in ring(due, now.actor, step)])

    def do_next_target(self, step: str) -> None:
        """Only points at one: Enter then declares."""
        if actor := self._at("declare"):
            game, intent = self.game, offers.intent_of(self.game, actor)
            able = [each.id for each in opponents(game, actor)]
            for target in ring(able, next(reversed(intent.targets), ""), step)[:1]:
                aimed = intent._replace(targets=(*intent.targets[:-1], target))
                self.make(Declare(actor, aimed, False))

    def uses(self) -> tuple[Use, dict[Use, GameMove]]:
        game, actor = self.game, self._at("declare")
        if not actor:
            return Use(""), {}
        now = Use(*offers.intent_of(game, actor)[:2])
        return now, {use: offers.choosing(game, actor, use) for use in offers.uses_of(game, actor)}
