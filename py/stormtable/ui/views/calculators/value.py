"""`#value`: the value chart."""

from stormtable.calculators import value as calculator
from stormtable.calculators.value import MEASURE, UNIT, VALUE
from stormtable.formats.fields import Draft
from stormtable.rules.values import UNITS
from stormtable.rules.words import added
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.calculators.at_table import AtTable
from stormtable.ui.views.calculators.scratch import Scratch

_OTHER = {MEASURE.name: VALUE.name, VALUE.name: MEASURE.name}


def _answer(screen: Screen, asked: Draft) -> Node:
    outputs, unit = calculator.outputs(asked), UNIT(asked)
    if not outputs:
        return [w.headline("How much is it?", "quiet"), w.hint("Give a measure, or a value.")]
    ((name, figure),), adds = outputs.items(), UNITS.get(unit, 0)
    if name == "value":
        words = f"Value {figure}"
        working = adds and f"{int(figure) - adds} on the chart {added(adds)} for {unit}"
    else:
        amount = f"{int(figure):,}" if figure.isdigit() else figure
        words, working = f"Up to {amount}{f' {unit}' if unit in UNITS else ''}", ""
    screen.put("announcement", words)
    return [
        w.headline(w.named(outputs, name, w.breakable(words, after=","))),
        h.p(class_="working")[working] if working else None,
    ]


class _OneWayAtATime(View):
    def typed(self, name: str, text: str, finished: bool) -> None:
        self.forget([_OTHER[name]] if name in _OTHER and text.strip() else [])
        super().typed(name, text, finished)


class ValueScratch(_OneWayAtATime, Scratch):
    name, title, link_form = "value", "Values", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft)


class ValueView(_OneWayAtATime, AtTable):
    name, title, link_form = "value", "Values", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.asked)
