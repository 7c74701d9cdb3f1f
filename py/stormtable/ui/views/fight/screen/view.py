"""`#fight`. The draft holds which panel is open, and what is being chosen in it."""

from collections.abc import Sequence
from itertools import islice

from stormtable.formats.fields import Flag, Number, Text
from stormtable.game import actors, recovery
from stormtable.game.commands import Move, Redo, Undo
from stormtable.game.d20 import buyoff, planning, rolling
from stormtable.game.d20.action import Plan, SideAction
from stormtable.game.d20.setup import plan_of
from stormtable.game.fight import encounters, lifecycle, offers, rounds, tasks, turn_taking, turns
from stormtable.game.fight.state import TaskStep
from stormtable.game.limits import HIGHEST_SCORE
from stormtable.game.state import Game
from stormtable.rules.d20.conflict import SIDES, STEP_LETTERS
from stormtable.rules.errors import Illegal
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import tray
from stormtable.ui.components import widgets as w
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.fight.screen import (
    between,
    d20_blow,
    d20_more,
    d20_turn,
    panels,
    round_card,
    rows,
)
from stormtable.ui.views.fight.screen import controls as c

TITLE, DRAMATIC, TASK = Text("title"), Flag("dramatic"), Text("task")
_STEPS = [
    (Text(f"skill-{at}"), Number(f"dn-{at}", 0, HIGHEST_SCORE, 8)) for at in STEP_LETTERS.lower()
]
_LATEST_LINES = 6


def _cycled(items: Sequence[str], now: str, step: int) -> str:
    if not items:
        raise Illegal("There is nobody else.")
    at = items.index(now) + step if now in items else min(0, step)
    return items[at % len(items)]


class FightView(View):
    name, title = "fight", "Fight"
    inputs = (tray.DIE, TITLE, DRAMATIC, TASK, *(field for step in _STEPS for field in step))

    @property
    def actor(self) -> str:
        actor = turns.whose_turn(self.game)
        if not actor:
            raise Illegal("The round is over. Start the next.")
        return actor

    def make(self, move: Move) -> None:
        """What a move did is told beside the action, so no message floats over the rows."""
        had_fight = self.game.fight is not None
        is_told = had_fight or isinstance(move, lifecycle.StartFight | encounters.StartEncounter)
        self.app.send(move, quiet=is_told and not isinstance(move, Undo | Redo))
        if not isinstance(move, planning.PlanAction):
            self.forget(["panel"])
        if isinstance(move, rounds.TurnCard | rounds.DrawCard | lifecycle.EndFight):
            self.forget([*round_card.CARD_FIELDS, "put-off"])
        if isinstance(move, rolling.Deal):
            self.forget(["put-off"])
        if not had_fight and isinstance(move, turn_taking.GiveFirstAid | turn_taking.TryRecovery):
            self.app.go("#roll")

    def answer(self, screen: Screen) -> Node:
        game = self.game
        if game.fight is None:
            between.paint(screen, game, self.draft)
            return None
        actor = turns.whose_turn(game)
        turn = d20_turn.Turn(game, actor) if actor and game.table.system == "d20" else None
        acting, targets = (turn.acting, turn.targets) if turn else ((), ())
        for side in SIDES:
            screen.regions[f"fight-{side}"] = rows.side(game, side, acting, targets)
        screen.put("fight-bar", round_card.bar(game, is_over=not actor))
        screen.put("fight-task", game.fight.task and round_card.task_strip(game, game.fight.task))
        screen.put("fight-absent", panels.absent(game))
        screen.flag("arena")
        screen.put("fight-latest", self._latest(shows_a_roll=bool(turn and turn.action.roll)))
        return self._panel(screen, actor) or self._play(screen, turn)

    def _latest(self, shows_a_roll: bool) -> Node:
        """A phone has room for one line, and only while the sheet has nothing more to tell."""
        log, lines = self.app.journal.log, _LATEST_LINES if self.app.wide else 1
        if not self.app.wide and (shows_a_roll or self._teaches):
            return None
        in_force = (at for at in reversed(range(len(log))) if not log[at].undone)
        return [log_line(at, log[at]) for at in islice(in_force, lines)]

    def _panel(self, screen: Screen, actor: str) -> Node:
        game, (name, _, who) = self.game, self.draft.get("panel", "").partition(":")
        screen.flag(f"panel-{name}")
        if name == "card":
            return c.panel("What does the card say?", round_card.card(game, self.draft))
        if name == "more" and actor:
            screen.values |= {
                field: self.draft[field]
                for field in ("also-use", "also-target")
                if field in self.draft
            }
            return d20_more.panel(game, actor)
        if name == "who" and who in game.combatants:
            return panels.combatant(game, who)
        if name == "keys":
            return c.panel("Keys")
        return (
            panels.menu(game) if name == "menu" else panels.task(game) if name == "task" else None
        )

    def _play(self, screen: Screen, turn: d20_turn.Turn | None) -> Node:
        """A roll under way comes first, then waiting blows, the dying, and the next turn."""
        game, blows = self.game, d20_blow.waiting(self.game)
        sheets = map(game.characters.__getitem__, game.combatants)
        dying = [each for each in sheets if each.kind != "ord" and recovery.is_dying(each)]
        if not (self.draft.get("put-off") or (turn and turn.is_under_way)):
            if blows:
                return [self._lesson("blow"), d20_blow.paint(screen, game, blows)]
            if dying:
                return panels.fate(dying[0])
        owed = f"{counted(len(blows), 'blow')} waiting" if blows else "Someone is dying"
        put_off = self.draft.get("put-off") and (blows or dying)
        reminder = bool(put_off) and w.buttons(c.does(owed, "put-off", key="l"), style="waiting")
        if beaten := _beaten(game):
            return [
                reminder,
                w.headline(beaten, "quiet"),
                w.buttons(panels.ending(game, "primary"), c.opens("Go on", "card")),
            ]
        if turn is None:
            return [
                reminder,
                h.h2["The round is over. What does the next card say?"],
                round_card.card(game, self.draft),
            ]
        lesson = "deal" if turn.action.roll else "die" if turn.targets else "target"
        is_mid_roll = turn.action.roll and not turn.action.roll.is_finished
        return [reminder, not is_mid_roll and self._lesson(lesson), turn.paint(screen)]

    @property
    def _teaches(self) -> bool:
        """Through the first turns of a fight to try."""
        fight, parts = turns.fight_of(self.game), self.game.combatants.values()
        return fight.teaches and fight.round == 1 and sum(p.acted for p in parts) <= _TAUGHT_TURNS

    def _lesson(self, step: str) -> Node:
        return self._teaches and h.p(class_="lesson")[_LESSONS[step]]

    def do_panel(self, name: str) -> None:
        self.fill({"panel": name})
        task = self.game.fight and self.game.fight.task
        if name == "task" and task:
            self.fill({"task": task.name})
            for (skill, dn), step in zip(_STEPS, task.steps, strict=False):
                self.fill({skill.name: step.skill, dn.name: str(step.dn)})

    def do_card(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill(round_card.toggled(self.draft, field, value))

    def do_put_off(self, answer: str) -> None:
        self.fill({"put-off": answer})

    def do_row(self, tapped: str) -> None:
        if move := offers.for_row(self.game, tapped):
            self.make(move)
        else:
            self.do_panel("menu" if actors.is_mob(tapped) else f"who:{tapped}")

    def do_face(self, face: str) -> None:
        self.make(rolling.ThrowD20(self.actor, (int(face),)))

    def do_typed_faces(self, _: str) -> None:
        self.make(rolling.ThrowD20(self.actor, tray.typed_faces(self.draft)))
        self.forget(["die"])

    def do_roll(self, _: str) -> None:
        self.make(rolling.RollD20(self.actor))

    def do_also(self, _: str) -> None:
        game, actor, draft = self.game, self.actor, self.draft
        uses = {str(at): use for at, use in enumerate(offers.uses_of(game, actor))}
        skill, tool = uses.get(draft.get("also-use", ""), uses["0"])
        able = [each.id for each in offers.opponents(game, actor)]
        target = draft["also-target"] if draft.get("also-target") in able else able[0]
        also = (*plan_of(game, actor).also, SideAction(skill, tool, target))
        self.make(offers.planning(actor, Plan(also=also), "also"))

    def do_by_hand(self, _: str) -> None:
        self.make(planning.ChooseActor(self.actor))
        self.app.go("#roll")

    def do_blow_by_hand(self, number: str) -> None:
        self.make(buyoff.FaceBlow(int(number)))
        self.app.go("#buyoff")

    def do_next_actor(self, step: str) -> None:
        game, actor = self.game, self.actor
        side = turns.side_of(game, actor) or "heroes"
        allies = (
            turns.actor_for(game, each) for each in turns.on_side(game, side) if each.standing
        )
        self.make(turn_taking.TakeTurn(_cycled([*dict.fromkeys(allies)], actor, int(step))))

    def do_next_target(self, step: str) -> None:
        game, actor = self.game, self.actor
        able = [each.id for each in offers.opponents(game, actor)]
        now = next(reversed(plan_of(game, actor).targets), "")
        self.make(offers.planning(actor, Plan(targets=(_cycled(able, now, int(step)),)), "targets"))

    def do_next_use(self, _: str) -> None:
        uses, plan = offers.uses_of(self.game, self.actor), plan_of(self.game, self.actor)
        now = offers.Use(plan.skill, plan.tool)
        at = uses.index(now) + 1 if now in uses else 0
        self.make(d20_turn.choosing(self.actor, uses[at % len(uses)]))

    def do_start(self, _: str) -> None:
        who, draft = between.chosen(self.game, self.draft), self.draft
        self.make(lifecycle.StartFight(who, TITLE(draft) or "The fight", DRAMATIC(draft)))
        self.keep({})

    def do_join(self, how: str) -> None:
        game = self.game
        outside = [who for who in game.characters if who not in game.combatants]
        who = self.draft["joiner"] if self.draft.get("joiner") in outside else outside[0]
        self.make(
            lifecycle.Join(who, lifecycle.usual_part(game.characters[who]).side, how == "hidden")
        )

    def do_set_task(self, _: str) -> None:
        draft = self.draft
        named = ((skill(draft).strip(), dn) for skill, dn in _STEPS)
        steps = tuple(TaskStep(skill, dn(draft)) for skill, dn in named if skill)
        if not steps:
            raise Illegal("give at least the first step a skill.", "skill-a")
        self.make(tasks.SetTask(TASK(draft) or "The task", steps))


def _beaten(game: Game) -> str:
    for side in SIDES:
        theirs = [who for who, part in game.combatants.items() if part.side == side]
        if (
            theirs
            and not any(turns.behind(game, who) for who in theirs)
            and not turns.whose_turn(game)
        ):
            return f"None of the {side} is left fighting."
    return ""


_TAUGHT_TURNS = 2
_LESSONS = {
    "target": "1. Tap a foe to attack.",
    "die": "2. Roll a d20 and tap its face, or tap Roll.",
    "deal": "3. Deal a hit. After a miss, spend a Possibility or go on.",
    "blow": "A villain can buy a blow off, and so can a hero.",
}
