"""`#fight` at an Action Cant table."""

from stormtable.formats.fields import MaybeNumber, Number, Text
from stormtable.game import recovery
from stormtable.game.commands import GameMove, Move
from stormtable.game.d20 import buyoff, planning, rolling
from stormtable.game.d20.action import Plan, SideAction
from stormtable.game.d20.setup import action_of, plan_of
from stormtable.game.fight import lifecycle, offers, rounds, tasks, turn_taking, turns
from stormtable.game.fight.state import TaskStep
from stormtable.game.limits import HIGHEST_SCORE
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Illegal
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import fate, round_line, rows, tray
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import BACK
from stormtable.ui.views.fight.screen import panels
from stormtable.ui.views.fight.screen.d20 import blow, more, round_card
from stormtable.ui.views.fight.screen.d20.turn import Turn
from stormtable.ui.views.fight.screen.view import FightView, ring

TASK, DAMAGE = Text("task"), MaybeNumber("damage", 0, HIGHEST_SCORE)
_STEPS = [
    (Text(f"skill-{at}"), Number(f"dn-{at}", 0, HIGHEST_SCORE, 8)) for at in STEP_LETTERS.lower()
]
_LESSONS = {
    "target": "1. Tap a foe to attack.",
    "die": "2. Roll a d20 and tap its face, or tap Roll.",
    "deal": "3. Deal a hit. After a miss, spend a Possibility or go on.",
    "blow": "A villain can buy a blow off, and so can a hero.",
}


class D20FightView(FightView):
    inputs = (*FightView.inputs, TASK, DAMAGE, *(field for step in _STEPS for field in step))

    @property
    def actor(self) -> str:
        actor = turns.whose_turn(self.game)
        if not actor:
            raise Illegal("The round is over. Start the next.")
        return actor

    def make(self, move: Move) -> None:
        had_fight = self.game.fight is not None
        super().make(move)
        if isinstance(move, rounds.TurnCard | rounds.DrawCard | lifecycle.EndFight):
            self.forget([*round_card.CARD_FIELDS, "put-off"])
        if isinstance(move, rolling.Deal):
            self.forget(["put-off"])
        if not had_fight and isinstance(move, turn_taking.GiveFirstAid | turn_taking.TryRecovery):
            self.app.go("#roll", {BACK: "#fight"})

    def lit(self) -> rows.Lit:
        blows = blow.waiting(self.game)
        return rows.Lit((blows[0].owner,), ()) if blows and self._settles_first else super().lit()

    @property
    def _settles_first(self) -> bool:
        """Whether waiting blows and the dying come before the turn."""
        actor = turns.whose_turn(self.game)
        is_under_way = actor and action_of(self.game, actor).is_under_way
        return not (is_under_way or self.draft.get("put-off"))

    def turn(self, screen: Screen) -> Node:
        game = self.game
        actor = turns.whose_turn(game)
        turn = Turn(game, actor) if actor else None
        screen.put("fight-bar", round_card.bar(game, is_over=not actor))
        screen.put("fight-task", round_line.task_strip(turns.fight_of(game)))
        screen.put("fight-latest", self.latest(shows_a_roll=bool(turn and turn.action.roll)))
        return self.panel(screen) or self._own_panel(screen, actor) or self._play(screen, turn)

    def _own_panel(self, screen: Screen, actor: str) -> Node:
        game, name = self.game, self.draft.get("panel")
        if name == "card":
            return c.panel("What does the card say?", round_card.card(game, self.draft))
        if name == "more" and actor:
            screen.values |= {
                field: self.draft[field]
                for field in ("also-use", "also-target")
                if field in self.draft
            }
            return more.panel(game, actor)
        return name == "task" and panels.task(game)

    def _play(self, screen: Screen, turn: Turn | None) -> Node:
        """A roll under way comes first, then waiting blows, the dying, and the next turn."""
        game, blows = self.game, blow.waiting(self.game)
        sheets = map(game.characters.__getitem__, game.combatants)
        dying = [each for each in sheets if each.kind != "ord" and recovery.is_dying(each)]
        if self._settles_first:
            if blows:
                return [self._lesson("blow"), blow.paint(screen, game, blows)]
            if dying:
                screen.put("announcement", f"{dying[0].name} has bled out.")
                return fate.question(dying[0], c.does("Later", "put-off", "yes", "quiet", key="l"))
        owed = f"{counted(len(blows), 'blow')} waiting" if blows else "Someone is dying"
        put_off = self.draft.get("put-off") and (blows or dying)
        reminder: Node = bool(put_off) and w.buttons(
            c.does(owed, "put-off", key="l"), style="waiting"
        )
        if turn is None:
            screen.put("announcement", panels.beaten(game) or "The round is over.")
        if (beaten := panels.beaten(game)) and turn is None:
            ending = w.buttons(panels.ending(game, "primary"), c.opens("Go on", "card"))
            return [reminder, w.headline(beaten, "quiet"), ending]
        if beaten and not (turn and turn.action.is_under_way):
            reminder = [reminder, w.buttons(panels.ending(game, "primary"))]
        if turn is None:
            return [
                reminder,
                h.h2["The round is over. What does the next card say?"],
                round_card.card(game, self.draft),
            ]
        lesson = "deal" if turn.action.roll else "die" if turn.plan.targets else "target"
        is_mid_roll = turn.action.roll and not turn.action.roll.is_finished
        return [reminder, not is_mid_roll and self._lesson(lesson), turn.paint(screen)]

    def _lesson(self, step: str) -> Node:
        return self.teaches and h.p(class_="lesson")[_LESSONS[step]]

    def for_row(self, tapped: str) -> GameMove | None:
        return offers.for_row(self.game, tapped)

    def do_panel(self, name: str) -> None:
        super().do_panel(name)
        task = self.game.fight and self.game.fight.task
        if name == "task" and task:
            self.fill({"task": task.name})
            for (skill, dn), step in zip(_STEPS, task.steps, strict=False):
                self.fill({skill.name: step.skill, dn.name: str(step.dn)})

    def do_card(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill(round_card.toggled(self.draft, field, value))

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
        self.make(turn_taking.TakeTurn(ring(allies, actor, step)[0]))

    def do_next_target(self, step: str) -> None:
        game, actor = self.game, self.actor
        able = [each.id for each in offers.opponents(game, actor)]
        now = next(reversed(plan_of(game, actor).targets), "")
        self.make(offers.planning(actor, Plan(targets=tuple(ring(able, now, step)[:1])), "targets"))

    def uses(self) -> tuple[offers.Use, dict[offers.Use, GameMove]]:
        uses, plan = offers.uses_of(self.game, self.actor), plan_of(self.game, self.actor)
        return offers.Use(*plan[:2]), {use: offers.choosing(self.actor, use) for use in uses}

    def do_set_damage(self, _: str) -> None:
        self.make(offers.planning(self.actor, Plan(damage=DAMAGE.needed(self.draft)), "damage"))
        self.forget([DAMAGE.name])

    def do_set_task(self, _: str) -> None:
        draft = self.draft
        named = ((skill(draft).strip(), dn) for skill, dn in _STEPS)
        steps = tuple(TaskStep(skill, dn(draft)) for skill, dn in named if skill)
        if not steps:
            raise Illegal("give at least the first step a skill.", "skill-a")
        self.make(tasks.SetTask(TASK(draft) or "The task", steps))
