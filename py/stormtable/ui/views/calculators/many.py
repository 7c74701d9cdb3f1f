"""`#many`: Many-on-One."""

from stormtable.calculators import many as calculator
from stormtable.calculators import roll as single
from stormtable.formats.fields import Draft, draft_of
from stormtable.game.core.commands import outcome
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20.rolling import RollD20
from stormtable.game.systems.d20.setup import roll_of
from stormtable.rules.d20 import many
from stormtable.rules.d20.roll import deciding_rulings
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.calculators.at_table import AtTable
from stormtable.ui.views.calculators.scratch import Scratch
from stormtable.wording.d20_roll import working


def _chart(count: int | None) -> Node:
    firsts = (1, *(band.most + 1 for band in many.GROUP_SIZES))
    rows = [
        (f"{first}-{most}" if first < most else most, f"{modifier:+}", points)
        for first, (most, modifier, points) in zip(firsts, many.GROUP_SIZES, strict=False)
    ]
    marked = (
        next(at for at, band in enumerate(many.GROUP_SIZES) if count <= band.most)
        if count
        else None
    )
    return w.table("Many-on-One", ("Number", "Modifier", "DN beaten by"), rows, marked)


def _what_is_missing(question: calculator.ManyInputs) -> str:
    if question.size is None:
        return "How many are they?"
    if question.roll.is_finished:
        return "Give their value and the DN"
    return "Add the next die" if question.roll.dice.first else "Roll, or type the dice"


def _damage(question: calculator.ManyInputs) -> Node:
    roll, rolled = question.roll, question.roll.outcome
    if not (question.hits and rolled):
        return None
    text = (
        f"Damage gets a bonus of {rolled.bonus}, and {roll.damage_boost:+} for the number who hit"
    )
    hit = next(iter(roll.hits), None)
    return w.hint([text, hit and hit.blow and [": ", h.b[str(hit.blow)]], "."])


def _answer(screen: Screen, asked: Draft) -> Node:
    question = calculator.read(asked)
    (roll, count, hits), outputs = question, calculator.outputs(question)
    screen.put("many-chart", _chart(count))
    if hits is None:
        title = w.headline(_what_is_missing(question), "quiet")
    else:
        words = f"{hits or 'None'} of {count} hit"
        screen.put("announcement", words)
        title = w.headline(w.named(outputs, "hits", words), "good" if hits else "bad")
    events = {"Glory": "glory", "Disconnects": "disconnected"}
    did_not_happen = (label for label, name in events.items() if outputs.get(name) == "no")
    return [
        title,
        count and roll.outcome and h.p(class_="working")[working(roll)],
        w.facts(
            ("Chance of a hit", w.named_chance(outputs, "chance")),
            ("Dice", w.named(outputs, "die-total")),
            ("Bonus", w.named(outputs, "bonus")),
            ("Total", w.named(outputs, "total")),
            ("Points", w.named(outputs, "points")),
            ("To damage", w.named(outputs, "damage-bonus")),
            ("Glory", w.named(outputs, "glory")),
            ("Disconnects", w.named(outputs, "disconnected")),
            unsaid=w.at_the_table(screen, *did_not_happen),
        ),
        _damage(question),
        w.ruled_by(roll.rulings, *deciding_rulings(roll.setup)),
    ]


def _roll(view: View, asked: Draft) -> None:
    """The app rolls the dice that are needed, or all of them afresh."""
    draft = calculator.roll_in(asked)
    if (roll := single.read(draft)).is_finished:
        draft |= draft_of(single.DICE, single.unaided(roll.dice))
    game = single.game_of(draft)
    rolled = outcome(game, view.app.command(RollD20(NOBODY), game))
    view.fill(draft_of(single.DICE, roll_of(rolled, NOBODY).dice))


class ManyScratch(Scratch):
    name, title, link_form = "many", "Many-on-One", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft)

    def do_roll(self, _: str) -> None:
        _roll(self, self.draft)


class ManyView(AtTable):
    name, title, link_form = "many", "Many-on-One", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.asked)

    def do_roll(self, _: str) -> None:
        _roll(self, self.asked)
