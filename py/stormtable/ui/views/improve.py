"""`#improve`: what an improvement costs, and what a character can afford."""

from typing import Literal

from stormtable.formats.fields import Choice, Draft, Flag, MaybeNumber, Text
from stormtable.game import improvement
from stormtable.game.character import Character
from stormtable.game.limits import HIGHEST_SCORE
from stormtable.game.state import Game
from stormtable.rules.advancement import Improvement, step_costs
from stormtable.rules.errors import Refusal
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import counted
from stormtable.ui import casting
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.calculator import WHO, Calculator, rulings_in
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

KIND = Choice[Literal["skill", "stat"]]("kind", ("skill", "stat"))
FROM, TO, MAX = (MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("from", "to", "max"))
SELF_TAUGHT, TRAINED_ONLY, FOREIGN = map(Flag, ("self-taught", "trained-only", "foreign"))
WHAT, ATTRIBUTE = Text("what"), Text("attribute")


def _plan(asked: Draft) -> Improvement | None:
    start, goal = FROM(asked), TO(asked)
    if start is None or goal is None:
        return None
    flags = SELF_TAUGHT(asked), TRAINED_ONLY(asked), FOREIGN(asked)
    return Improvement(KIND(asked), start, goal, *flags, MAX(asked))


class ImproveView(Calculator):
    name, title = "improve", "Improve"
    linked = (FROM, TO, KIND, SELF_TAUGHT, TRAINED_ONLY, FOREIGN, MAX)
    inputs = (WHO, WHAT, ATTRIBUTE)
    outputs = ("cost", "steps")

    def _what(self, character: Character) -> str:
        typed = " ".join(self.draft.get("what", "").split())
        names = (*character.attributes, *(skill.name for skill in character.skills))
        if typed in names:
            return typed
        return next((name for name in names if name.lower() == typed.lower()), typed.lower())

    def _next_step(self) -> Improvement | None:
        character = self.character
        what = self._what(character) if character else ""
        return improvement.next_step(self.game, character, what) if character and what else None

    def implied(self) -> dict[str, str]:
        step = self._next_step()
        return super().implied() | (TO.holding(step.goal) if step else {})

    def fixed(self) -> dict[str, str]:
        step = self._next_step()
        if step is None:
            return {"from": ""} if self.character else {}
        return KIND.holding(step.kind) | FROM.holding(step.start) | MAX.holding(step.maximum)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name in ("who", "what") and text != self.draft.get(name, ""):
            self.fill({"to": "", "attribute": ""})
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["to"] = self.draft.get("to", "")
        screen.flag("stat", screen.values["kind"] == "stat")
        if self.has_characters:
            cast = casting.cast_of(self.game)
            screen.regions["improve-who"] = casting.stormer_options(cast, "No character")
        if character := self.character:
            what, step = self._what(character), self._next_step()
            screen.placeholders["to"] = str(step.goal) if step else ""
            screen.flag("new-skill", what and character.skill(what) is None)
            names = (*character.attributes, *SKILLS[character.system])
            screen.regions["improve-names"] = w.options(tuple((name, name) for name in names))
            attributes = ((name, name) for name in character.attributes)
            screen.regions["improve-attribute"] = w.options((("", "Choose one"), *attributes))
            screen.put("improve-offers", self._offers(character))

    def _offers(self, character: Character) -> Node:
        def note(cost: int | None) -> str:
            if cost is None:
                return "at its maximum"
            lack = cost - character.possibilities
            return f"costs {cost}" + (f", lacks {lack}" if lack > 0 else "")

        now: list[Node] = []
        later: list[Node] = []
        for name, plan, cost in improvement.offers(self.game, character):
            affordable = cost is not None and cost <= character.possibilities
            label = f"{name} {plan.start}" + ("" if cost is None else f" → {plan.goal}")
            (now if affordable else later).append(w.button(label, "pick", name, note=note(cost)))
        held = counted(character.possibilities, "Possibility")
        return [
            h.h2[f"With {held}"],
            w.buttons(now) if now else w.hint("No skill or stat on the sheet can be raised yet."),
            w.hint("A new skill costs 2 with a teacher and 5 without: type its name above."),
            bool(later) and [h.h2["Out of reach"], w.buttons(later)],
        ]

    def answer(self, screen: Screen) -> Node:
        asked = self.asked
        plan, rulings = _plan(asked), rulings_in(asked)
        if plan is None:
            ask = (
                "Pick one below, or name a new skill."
                if self.character
                else "A new skill is from 0."
            )
            return [w.headline("What is to improve?", "quiet"), w.hint(ask)]
        steps = step_costs(plan, rulings)
        price = counted(sum(steps), "Possibility")
        screen.put("announcement", price)
        buy = None
        if character := self.character:
            reason = w.why_not(lambda: self._bought(character, plan))
            note = f"{character.possibilities - sum(steps)} will be left"
            buy = w.buttons(
                w.step(f"Buy {self._what(character)} {plan.goal}", "buy", reason, note, "primary")
            )
        doubled = plan.kind == "skill" and plan.foreign and plan.goal > 1
        return [
            w.headline(w.out("cost", sum(steps), price)),
            h.p(class_="working")[
                f"From {plan.start} to {plan.goal}, step by step: ",
                w.out("steps", w.commas(steps), " + ".join(map(str, steps)) or "nothing"),
            ],
            buy,
            w.ruled_by(rulings, *["foreign-double"] * doubled),
        ]

    def _bought(self, character: Character, plan: Improvement) -> Game:
        what = self._what(character)
        return improvement.buy(self.game, character.id, what, plan, ATTRIBUTE(self.draft))

    def do_pick(self, name: str) -> None:
        self.typed("what", name, True)

    def do_buy(self, _: str) -> None:
        character, plan = self.character, _plan(self.asked)
        if character is None or plan is None:
            raise Refusal("Choose a character, and what to improve.")
        self.app.move(self._bought(character, plan))
        self.fill(
            {field.name: "" for field in (WHAT, TO, ATTRIBUTE, SELF_TAUGHT, TRAINED_ONLY, FOREIGN)}
        )


VIEW = ImproveView
