"""`#roll`: a d20 action, from the form to its moves."""

from collections.abc import Callable
from contextlib import suppress

from stormtable.formats.fields import UNROLLED, Draft
from stormtable.game import d20_moves
from stormtable.game.d20_setup import prepare
from stormtable.game.play import Action, Deed, Intent, Numbers, Play
from stormtable.game.state import Game, Place, Table
from stormtable.rules.errors import Refusal
from stormtable.ui.app import App
from stormtable.ui.calculator import CANT, rulings_in
from stormtable.ui.markup import Node
from stormtable.ui.memo import LastMemo
from stormtable.ui.screen import Screen
from stormtable.ui.views import roll_answer, roll_form
from stormtable.ui.views.acting import ACTING_INPUTS, ActingView, check_alone
from stormtable.ui.views.result import ResultView
from stormtable.ui.widgets import button, hint, warning

Move = Callable[[Game], Game]


class RollView(ActingView):
    name, title, system = "roll", "Roll", "d20"
    linked = roll_form.LINKED
    inputs = (*ACTING_INPUTS, roll_form.IS_UP, roll_form.UNSKILLED_DN, roll_form.EXTRA)
    outputs = (
        *("die-total", "bonus", "total", "dns", "points", "success", "glory", "disconnected"),
        *("chance", "chance-with-possibility"),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._read = LastMemo(self._read_form)

    def deed_in_play(self) -> Deed | None:
        action = self.game.play.action
        return action.intent.deed if action else None

    @property
    def is_busy(self) -> bool:
        return self.game.play.action is not None

    def carried_over(self) -> dict[str, str]:
        is_up = roll_form.IS_UP.holding(bool(self.draft.get("up")))
        return super().carried_over() | roll_form.NO_DICE | is_up

    def _form(self) -> tuple[Intent, Numbers]:
        return self._read.given(self._form_inputs())

    def _read_form(self) -> tuple[Intent, Numbers]:
        draft = self.draft
        intent = roll_form.read_intent(self.deed(), draft)
        if self.is_scratch:
            intent = intent._replace(up=bool(draft.get("up", "").strip()))
        return intent, roll_form.read_numbers(draft)

    def _setting(self) -> Game:
        """The game to play in. A scratch gets an empty one, with the link's Cant and rulings."""
        if not self.is_scratch:
            return self.game
        place = Place(str(CANT(self.draft)))
        return Game(Table("scratch", place=place, rulings=rulings_in(self.draft)))

    def _situation(self) -> tuple[Game, Action, bool]:
        """The game, the action that the form is about, and whether that action is in play.

        Numbers that were typed after the dice are only tried out here. The next move keeps them.
        """
        game, (intent, numbers) = self._setting(), self._form()
        held = game.play.action
        if self.is_scratch:
            held = prepare(game, intent, numbers)._replace(dice=roll_form.read_dice(self.draft))
            return game.with_play(Play(held)), held, True
        if held and held.intent == intent:
            return game, held._replace(numbers=numbers), True
        return game, prepare(game, intent, numbers), False

    def link_draft(self) -> Draft:
        return roll_form.link_draft(self._situation()[1])

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "is-up" and self.is_scratch:
            name, text = "up", UNROLLED if text == "yes" else ""
        super().typed(name, text, finished)

    def follow(self, before: Game) -> None:
        action, last = self.game.play.action, before.play.action
        if action and not (last and last[:2] == action[:2]):
            with suppress(Refusal):
                if self._form() == action[:2]:
                    return
            self.fill(roll_form.form_draft(action))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        if self.is_scratch:
            screen.values["is-up"] = "yes" if self.draft.get("up", "").strip() else "no"
        screen.values["unskilled-dn"] = self.draft.get("unskilled-dn", "")
        screen.placeholders["unskilled-dn"] = self.game.table.rulings.of("unskilled-dn")
        screen.regions["roll-go"] = "Roll"

    def answer(self, screen: Screen) -> Node:
        game, action, in_play = self._situation()
        aim = action.aims[0]
        sheets = {"value": action.value, "dn": aim.dn, "damage": action.damage}
        for name, number in (sheets | {"toughness": aim.toughness}).items():
            screen.placeholders[name] = "" if number is None else str(number)
        in_play = in_play and (bool(action.dice.first) or not self.is_scratch)
        fresh = None
        with suppress(Refusal):
            fresh = prepare(game, action.intent, action.numbers) if in_play else action
        answer = roll_answer.Answer(game, action, self.counterer(), self.points_left(action.actor))
        tool_note, held = self.note_on_tool(game, action.intent.deed), game.play.action
        left_open = (
            held and not in_play and not self.is_scratch and held.reading.waiting is not None
        )
        return [
            left_open
            and warning(["Another roll is waiting for a die. ", button("Back to it", "back")]),
            answer.paint(screen, fresh),
            tool_note and hint(tool_note),
        ]

    def _finish(self, game: Game, quiet: bool) -> None:
        if self.is_scratch and game.play.action:
            self.fill(roll_form.dice_draft(game.play.action.dice))
        elif not self.is_scratch:
            waiting = len(self.game.play.blows)
            faces_one = len(game.play.blows) > waiting and not game.play.action
            self.app.move(game, quiet or (faces_one and len(game.news) == 1))
            if faces_one:
                self.app.go("#buyoff")

    def _with_dice(self, move: Move) -> None:
        """Gives dice to the action that waits for them, or else to a new one."""
        game, action, in_play = self._situation()
        if in_play and action.reading.waiting is not None:
            game = d20_moves.amend(game, action.numbers)
        else:
            game = d20_moves.begin(game, action.intent, action.numbers)
        self._finish(move(game), quiet=not action.intent.deed.by_group)
        self.has_rolled = True

    def _go_on(self, move: Move, quiet: bool = True) -> None:
        game, action, in_play = self._situation()
        if not in_play:
            raise Refusal("Roll first.")
        self._finish(move(d20_moves.amend(game, action.numbers)), quiet)

    def do_roll(self, _: str) -> None:
        self._with_dice(lambda game: d20_moves.roll(game, self.app.host.roll))

    def do_face(self, face: str) -> None:
        self._with_dice(lambda game: d20_moves.throw(game, [int(face)]))

    def do_typed_faces(self, _: str) -> None:
        faces = self.typed_faces()
        self._with_dice(lambda game: d20_moves.throw(game, faces))
        self.fill({"die": ""})

    def do_spend(self, _: str) -> None:
        check_alone(self.deed())
        self._go_on(d20_moves.spend)

    def do_card(self, _: str) -> None:
        self._go_on(d20_moves.play_card)

    def do_counter(self, _: str) -> None:
        self._go_on(lambda game: d20_moves.counter(game, self.counterer()), quiet=False)

    def do_boost(self, what: str) -> None:
        amount, to_damage = roll_form.EXTRA(self.draft), what == "damage"
        if self.is_scratch:
            numbers = self._form()[1]
            name = "damage-modifier" if to_damage else "modifier"
            self.fill(
                {name: str(amount + (numbers.damage_modifier if to_damage else numbers.modifier))}
            )
        else:
            self._go_on(lambda game: d20_moves.boost(game, amount, to_damage), quiet=not to_damage)

    def do_deal(self, _: str) -> None:
        self._go_on(d20_moves.deal, quiet=False)

    def do_damage(self, place: str) -> None:
        """From a hit to the result tables, with all that is known."""
        _, action, _ = self._situation()
        rolled = action.outcome
        hits = action.hits(rolled) if rolled else []
        if rolled is None or int(place) >= len(hits):
            raise Refusal("This roll has no such hit.")
        hit = hits[int(place)]
        aim = hit.aim
        known = {
            "points": hit.points if hit.effect else None,
            "damage": action.damage_value,
            "bonus": rolled.bonus + action.damage_modifier - action.toughness_rise,
            "toughness": aim.toughness,
        }
        values = {name: str(number) for name, number in known.items() if number is not None}
        self.lead_to(ResultView, values | {"table": aim.table or "stormer", "who": aim.target})

    def do_clear(self, _: str) -> None:
        if self.is_scratch:
            self.fill(roll_form.NO_DICE | {"up": UNROLLED if self.draft.get("up") else ""})
        elif self.game.play.action:
            self.app.move(d20_moves.clear(self.game), quiet=True)

    def do_back(self, _: str) -> None:
        if action := self.game.play.action:
            self.fill(roll_form.form_draft(action))


VIEW = RollView
