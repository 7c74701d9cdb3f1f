"""`#fight` at an Action Cant table."""

from stormtable.formats.fields import Flag, Number, Text
from stormtable.game.core.commands import Move
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.fight import lifecycle, rounds, tasks, turns
from stormtable.game.fight.state import TaskStep
from stormtable.game.systems.d20 import buyoff, planning, rolling, turn_taking
from stormtable.game.systems.d20.setup import action_of
from stormtable.menus.model import Menu
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.errors import Illegal
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import round_line
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import BACK
from stormtable.ui.views.fight.screen import panels
from stormtable.ui.views.fight.screen.d20 import round_card
from stormtable.ui.views.fight.screen.view import FightView

TASK, FOES_TASK = Text("task"), Flag("foes-task")
_STEPS = [
    (Text(f"skill-{at}"), Number(f"dn-{at}", 0, HIGHEST_SCORE, 8)) for at in STEP_LETTERS.lower()
]


class D20FightView(FightView):
    inputs = (*FightView.inputs, TASK, FOES_TASK, *(field for step in _STEPS for field in step))
    lessons = {
        "target": "1. Tap a foe to attack.",
        "dice": "2. Roll a d20 and tap its face, or tap Roll.",
        "result": "3. Deal a hit. After a miss, spend a Possibility or go on.",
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

    def bar(self, is_over: bool) -> Node:
        return round_card.bar(self.game, is_over)

    def end_of_round(self) -> Node:
        game = self.game
        if beaten := panels.beaten(game):
            ending = w.buttons(panels.ending(game, "primary"), c.opens("Go on", "card"))
            return [w.headline(beaten, "quiet"), ending]
        question = h.h2["The round is over. What does the next card say?"]
        return [question, round_card.card(game, self.draft)]

    def paint_surroundings(self, screen: Screen, menu: Menu) -> Node:
        screen.put("fight-task", round_line.task_strip(turns.fight_of(self.game)))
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
        if name == "card":
            return c.panel("What does the card say?", round_card.card(self.game, self.draft))
        return name == "task" and panels.task(self.game)

    def do_panel(self, name: str) -> None:
        super().do_panel(name)
        task = self.game.fight and self.game.fight.task
        if name == "task" and task:
            self.fill({"task": task.name, **FOES_TASK.holding(task.side == "foes")})
            for (skill, dn), step in zip(_STEPS, task.steps, strict=False):
                self.fill({skill.name: step.skill, dn.name: str(step.dn)})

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

    def do_set_task(self, _: str) -> None:
        draft = self.draft
        named = ((skill(draft).strip(), dn) for skill, dn in _STEPS)
        steps = tuple(TaskStep(skill, dn(draft)) for skill, dn in named if skill)
        if not steps:
            raise Illegal("give at least the first step a skill.", "skill-a")
        self.make(
            tasks.SetTask(
                TASK(draft) or "The task", steps, "foes" if FOES_TASK(draft) else "heroes"
            )
        )
