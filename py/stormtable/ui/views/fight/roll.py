"""`#roll`: the d20 action that is in front at the table."""

from stormtable import menus
from stormtable.calculators import result
from stormtable.calculators import roll as calculator
from stormtable.calculators.roll import PLAN
from stormtable.formats.fields import Draft, Flag, MaybeNumber
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.state import Game
from stormtable.game.systems import actors, in_progress
from stormtable.game.systems.d20 import planning, rolling
from stormtable.game.systems.d20.action import Plan
from stormtable.game.systems.d20.setup import action_of, plan_of, roll_of
from stormtable.ui.components import tray
from stormtable.ui.components.d20_answer import RollDisplay
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.action_form import ACTION_INPUTS, SKILL, TOOL, ActionForm

_THROWS = (rolling.ThrowD20, rolling.RollD20)
_SHOWN = (rolling.SpendOnDie, rolling.PlayCard, planning.ChooseActor, planning.ResumeRoll)
_REVEALS: dict[type, str] = {
    rolling.SpendOnDie: "counter",
    **dict.fromkeys((*_THROWS, rolling.PlayCard, rolling.CounterDie, rolling.Boost), "answer"),
    **dict.fromkeys((rolling.Deal, rolling.ClearDice, rolling.EndAction), "top"),
}


class RollView(ActionForm):
    name, title, system, link_form = "roll", "Roll", "d20", calculator.CALCULATOR
    plan_fields = {
        **PLAN,
        "skill": SKILL,
        "tool": TOOL,
        "up": Flag("is-up"),
        "unskilled_dn": MaybeNumber("unskilled-dn", 0, 20),
    }
    inputs = (*plan_fields.values(), *ACTION_INPUTS, tray.EXTRA)

    def subject(self) -> str:
        return in_progress.actor_if_standing(self.game, self.game.acting.d20)

    def plan(self) -> Plan:
        return plan_of(self.game, self.subject())

    def move_for(self, texts: Draft) -> GameMove:
        parts = self.parts_in(texts)
        return planning.PlanAction(self.subject(), Plan(**parts), tuple(parts))

    def choose(self, actor: str) -> GameMove:
        return planning.ChooseActor(actor)

    def toggle(self, target: str) -> GameMove:
        return planning.ToggleTarget(self.subject(), target)

    def throw(self, faces: tuple[int, ...]) -> GameMove:
        return rolling.ThrowD20(self.subject(), faces)

    def link_draft(self, game: Game) -> Draft:
        return calculator.write(roll_of(game, self.subject()))

    def start_from(self, carried: Draft) -> None:
        roll = action_of(self.game, self.subject()).roll
        if carried and not (roll and roll.is_at_stake):
            if roll:
                self.app.send(rolling.EndAction(self.subject()), quiet=True)
            self.take_over({**carried, "is-up": "yes" if carried.get("up") else ""})

    def shows(self, move: Move) -> bool:
        if isinstance(move, _THROWS):
            return not actors.is_mob(move.actor)
        return isinstance(move, _SHOWN) or (isinstance(move, rolling.Boost) and not move.to_damage)

    def after(self, move: Move, before: Game) -> None:
        game = self.game
        self.app.reveals = _REVEALS.get(type(move), "")
        if isinstance(move, rolling.CounterDie | rolling.Deal | rolling.EndAction):
            self.forget(["counter-by"])
        if isinstance(move, rolling.Deal | rolling.EndAction):
            self.go_back()
        if isinstance(move, (rolling.Deal, *_THROWS)) and not action_of(game, move.actor).acted:
            ends_a_mob = actors.is_mob(move.actor) and not action_of(game, move.actor).roll
            if game.blows != before.blows or (ends_a_mob and any(b.is_owed for b in game.blows)):
                self.app.go("#buyoff")

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        self.paint_choosers(screen, self.subject(), in_progress.d20_actions(self.game))
        screen.placeholders["unskilled-dn"] = self.game.table.rulings.of("unskilled-dn")
        screen.regions["roll-go"] = "Roll"

    def answer(self, screen: Screen) -> Node:
        menu = menus.roll_menu(self.previewed(), self.subject(), self.system)
        answer = RollDisplay(menu)
        roll, aim = answer.roll, answer.roll.aims[0]
        sheets = {"value": roll.value, "dn": aim.dn, "damage": roll.damage}
        for name, number in (sheets | {"toughness": aim.toughness}).items():
            screen.placeholders[name] = "" if number is None else str(number)
        if any(each.dn != aim.dn for each in roll.aims):
            screen.placeholders["dn"] = ",".join(str(each.dn) for each in roll.aims)
        self.paint_counter(screen, menu)
        return answer.paint(screen)

    def do_roll(self, _: str) -> None:
        self.make(rolling.RollD20(self.subject()))

    def do_boost(self, what: str) -> None:
        self.make(rolling.Boost(self.subject(), tray.EXTRA(self.draft), what == "damage"))

    def do_clear(self, _: str) -> None:
        self.make(rolling.ClearDice(self.subject()))

    def do_damage(self, place: str) -> None:
        """From a hit to the result tables, with all that is known."""
        self.finish_typing()
        roll = roll_of(self.game, self.subject())
        known = result.write_hit(roll, int(place))
        self.app.go("#result", known | {"who": roll.hits[int(place)].aim.target})
