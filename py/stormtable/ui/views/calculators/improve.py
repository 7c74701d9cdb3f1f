"""`#improve`: what an improvement costs, and what a character can afford."""

from stormtable.calculators import improve as calculator
from stormtable.calculators.calculator import rulings_in
from stormtable.calculators.improve import FROM, KIND, MAX, TO
from stormtable.formats.fields import Draft, Text
from stormtable.game.characters import improvement, weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.characters.specialisations import Specialise
from stormtable.game.core.commands import Move
from stormtable.rules.advancement import Improvement
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import choosers
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.components.specialisations import buying_buttons, held_specialisations
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import WHO, AtTable
from stormtable.ui.views.calculators.scratch import Scratch

WHAT, ATTRIBUTE = Text("what"), Text("attribute")
SPECIAL_SKILL, SPECIAL_ITEM, SPECIAL_TYPE = map(Text, ("special-skill", "special-item", "type"))
_PICK = "Pick one below, or name a new skill."
_OF_ONE_SKILL = ("to", "attribute", "self-taught", "trained-only", "foreign")


def _answer(screen: Screen, asked: Draft, ask: str, buy: Node = None) -> Node:
    plan, outputs = calculator.read(asked), calculator.outputs(asked)
    if plan is None:
        return [w.headline("What is to improve?", "quiet"), w.hint(ask)]
    price = counted(int(outputs["cost"]), "Possibility")
    screen.put("announcement", price)
    doubled = plan.kind == "skill" and plan.foreign and plan.goal > 1
    return [
        w.headline(w.named(outputs, "cost", price)),
        h.p(class_="working")[
            f"From {plan.start} to {plan.goal} costs ",
            w.named(outputs, "steps", outputs["steps"].replace(",", " + ") or "nothing"),
        ],
        plan.maximum is not None
        and plan.kind == "stat"
        and w.hint(f"The maximum is {plan.maximum}."),
        buy,
        w.ruled_by(rulings_in(asked), *(["foreign-double"] if doubled else [])),
    ]


def _back_to(character: Character) -> Node:
    link = h.a(class_="button back-to", href=f"#sheet?who={character.id}")
    return link(data_accent=accent(character.cosm))[
        portrait(character), f"Back to {character.name}"
    ]


class ImproveScratch(Scratch):
    name, title, link_form = "improve", "Improve", calculator.CALCULATOR

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.flag("stat", screen.values["kind"] == "stat")

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft, "A new skill is from 0.")


class ImproveView(AtTable):
    name, title, link_form = "improve", "Improve", calculator.CALCULATOR
    inputs = (WHO, WHAT, ATTRIBUTE, SPECIAL_SKILL, SPECIAL_ITEM, SPECIAL_TYPE)

    def _what(self, character: Character) -> str:
        return improvement.as_on_the_sheet(character, self.draft.get("what", ""))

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
        old = self.draft.get(name, "")
        is_typing_on = name == "what" and text.startswith(old)
        if name in ("who", "what") and text != old and not is_typing_on:
            self.forget(_OF_ONE_SKILL)
        if name == SPECIAL_ITEM.name:
            self.forget([SPECIAL_SKILL.name])  # The item's own skill is proposed.
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["to"] = self.draft.get("to", "")
        screen.flag("stat", screen.values["kind"] == "stat")
        screen.flag("characters", self.game.characters)
        roster = choosers.roster_of(self.game.characters.values())
        screen.regions["improve-who"] = choosers.stormer_options(roster, "No character")
        if character := self.character:
            what, step = self._what(character), self._next_step()
            screen.placeholders["to"] = str(step.goal) if step else ""
            screen.flag("unnamed", not what)
            screen.flag("has-adds", step and step.start)  # A teacher matters only to the first.
            screen.flag("new-skill", what and character.skill(what) is None)
            names = (*character.attributes, *SKILLS[character.system])
            screen.regions["improve-names"] = w.options(tuple((name, name) for name in names))
            attributes = ((name, name) for name in character.attributes)
            screen.regions["improve-attribute"] = w.options((("", "Choose one"), *attributes))
            screen.put("improve-back", _back_to(character))
            screen.put("improve-offers", self._next_levels(character))
            self._paint_specialisations(screen, character)

    def _paint_specialisations(self, screen: Screen, character: Character) -> None:
        skills = [skill.name for skill in character.skills if skill.adds]
        item = character.tool(SPECIAL_ITEM(self.draft))
        usual = weapon_skills.skill_for(character, item, {}) if item else ""
        skill = next((s for s in (SPECIAL_SKILL(self.draft), usual, *skills) if s in skills), "")
        move = Specialise(character.id, skill, item.name if item else "", SPECIAL_TYPE(self.draft))
        items = (("", "None of them"), *((tool.name, tool.name) for tool in character.tools))
        screen.regions["improve-special-item"] = w.options(items)
        screen.regions["improve-special-skill"] = w.options(tuple((name, name) for name in skills))
        screen.values |= {SPECIAL_SKILL.name: skill, SPECIAL_ITEM.name: move.tool}
        screen.put("improve-specialise", buying_buttons(self.game, move))
        screen.put("improve-specialisations", held_specialisations(character, not self.app.seat))

    def _next_levels(self, character: Character) -> Node:
        now: list[Node] = []
        later: list[Node] = []
        for name, plan, cost in improvement.next_levels(self.game, character):
            label, note, lack = f"{name} {plan.start}", f"at its maximum of {plan.maximum}", 1
            if cost is not None:
                lack = cost - character.possibilities
                label += f" → {plan.goal}"
                note = f"costs {cost}" + (f", lacks {lack}" if lack > 0 else "")
            (later if lack > 0 else now).append(w.button(label, self.do_pick, name, note=note))
        return [
            h.h2[f"With {counted(character.possibilities, 'Possibility')}"],
            w.buttons(now) if now else w.hint("No skill or stat on the sheet can be raised yet."),
            w.hint("A new skill costs 2 with a teacher and 5 without: type its name above."),
            bool(later) and [h.h2["Out of reach"], w.buttons(later)],
        ]

    def draw(self, screen: Screen) -> Node:
        asked, character = self.asked, self.character
        plan = calculator.read(asked)
        if character is None:
            return _answer(screen, asked, "A new skill is from 0.")
        if not self._what(character):
            return w.hint(_PICK)
        buy = None
        if plan:
            what, cost = self._what(character), int(calculator.outputs(asked)["cost"])
            move = improvement.Improve(character.id, what, plan, ATTRIBUTE(self.draft))
            label, note = (
                f"Buy {what} {plan.goal}",
                f"{character.possibilities - cost} will be left",
            )
            buy = w.buttons(w.checked_button(self.game, label, move, "primary", note))
        return _answer(screen, asked, _PICK, buy)

    def make(self, move: Move) -> None:
        self.app.send(move)
        if isinstance(move, improvement.Improve):
            self.forget(("what", *_OF_ONE_SKILL))
        elif isinstance(move, Specialise):
            self.forget([SPECIAL_TYPE.name])

    def do_pick(self, name: str) -> None:
        self.forget(_OF_ONE_SKILL)
        self.fill({"what": name})
        self.app.reveals = "top"
