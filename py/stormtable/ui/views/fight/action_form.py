"""What the d20 and pool forms share: who acts on whom, who counters, and what else waits."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from stormtable.formats.fields import Draft, Field, FieldList, Text
from stormtable.game.core.commands import GameMove
from stormtable.game.systems import actors
from stormtable.game.systems.action import AnyPlan
from stormtable.game.systems.d20.recovery import FIRST_AID
from stormtable.game.systems.in_progress import OpenAction
from stormtable.menus.model import Menu
from stormtable.ui.app import App
from stormtable.ui.components import choosers, counter_form, tray
from stormtable.ui.components import widgets as w
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.form import GameForm

SKILL, TOOL = Text("skill"), Text("tool")
ACTION_INPUTS: FieldList = (tray.DIE, *map(Text, ("who", "target", "counter-by")))


class ActionForm(GameForm):
    plan_fields: ClassVar[Mapping[str, Field[Any]]]
    """The field for each part of a plan."""
    picked = ("skill", "tool")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._parts = {field.name: part for part, field in self.plan_fields.items()}

    def plan(self) -> AnyPlan:
        raise NotImplementedError

    def choose(self, actor: str) -> GameMove:
        raise NotImplementedError

    def toggle(self, target: str) -> GameMove:
        raise NotImplementedError

    def throw(self, faces: tuple[int, ...]) -> GameMove:
        raise NotImplementedError

    def sends(self, name: str) -> bool:
        return name in self._parts

    def held(self) -> dict[str, str]:
        plan = self.plan()
        texts = {"target": ",".join(plan.targets)}
        for part, field in self.plan_fields.items():
            texts |= field.holding(getattr(plan, part))
        return texts

    def parts_in(self, texts: Draft) -> dict[str, Any]:
        return {self._parts[name]: self.fields[name](texts) for name in texts}

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "who":
            self.app.send(self.choose(text), quiet=True)
        elif name == "target":
            old, new = self.plan().targets, tuple(filter(None, text.split(",")))
            for target in [each for each in (*old, *new) if (each in old) != (each in new)]:
                self.app.send(self.toggle(target), quiet=True)
        else:
            super().typed(name, text, finished)

    def paint_choosers(self, screen: Screen, performer: str, waiting: Sequence[OpenAction]) -> None:
        game, regions, name = self.game, screen.regions, self.name
        screen.values["who"] = performer
        others = (
            w.move_button(
                f"{each.name or 'No character'}: {each.for_what}", self.choose(each.actor)
            )
            for each in waiting
            if each.actor != self.subject()
        )
        screen.put(f"{name}-waiting", others)
        if not self.has_characters:
            return
        sheet, roster = (
            actors.sheet_of(game, performer),
            choosers.in_play(game, performer),
        )
        fallen = tuple(who for who in self.plan().targets if not game.character(who).standing)
        heroes_act = sheet is None or sheet.is_hero
        regions[f"{name}-who"] = choosers.who_options(roster, groups=True)
        left_out = "" if self.plan().skill == FIRST_AID else performer
        chips = choosers.target_chips(f"{name}-target", roster, left_out, heroes_act, fallen)
        regions[f"{name}-target"] = chips
        if sheet:
            screen.flag("chosen")
            regions[f"{name}-skill"] = choosers.skill_options(sheet)
            regions[f"{name}-tool"] = choosers.tool_options(game, sheet)

    def paint_counter(self, screen: Screen, menu: Menu) -> None:
        counter_form.paint(screen, menu, self.draft.get("counter-by"))

    def do_face(self, face: str) -> None:
        self.make(self.throw((int(face),)))

    def do_typed_faces(self, _: str) -> None:
        self.make(self.throw(tray.typed_faces(self.draft)))
        self.forget(["die"])
