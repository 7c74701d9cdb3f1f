"""`#odds`: pictures of what a Cant, a DN and a Possibility do."""

from fractions import Fraction
from math import log10

from stormtable.calculators.calculator import rulings_in
from stormtable.calculators.odds import CALCULATOR, DIFFICULTY, PLOT, POSSIBILITY, VALUE
from stormtable.formats.fields import Draft
from stormtable.rules.cant import CANTS
from stormtable.rules.chances import chance
from stormtable.rules.d20.buyoff import BuyOff
from stormtable.rules.d20.damage import Health
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.results import LAST_DAMAGE_ROW, blow_for
from stormtable.rules.d20.roll import Setup
from stormtable.rules.pool import roll as pool
from stormtable.rules.pool.odds import PoolOdds
from stormtable.ui import markup as h
from stormtable.ui.components import plots
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import AtTable
from stormtable.ui.views.calculators.scratch import Scratch

_CANT_NAMES = [f"Cant {level}" for level in CANTS]
_SIZES = range(2, pool.MOST_DICE + 1)
_Figure = tuple[str, str, Node, Node]
"""A title, what to see in it, the plot, and its numbers."""


def _floats(series: dict[str, list[Fraction]]) -> dict[str, list[float]]:
    return {
        name: [odds.numerator / odds.denominator for odds in row] for name, row in series.items()
    }


def _numbers(title: str, first: str, xs: range, series: dict[str, list[Fraction]]) -> Node:
    return w.table(
        title, (first, *series), zip(xs, *(map(chance, r) for r in series.values()), strict=True)
    )


def _success(asked: Draft) -> _Figure:
    value, aided = VALUE(asked), POSSIBILITY(asked)
    dice, bonuses = Dice(possibility=() if aided else None), range(-6, 15)
    dns = range(value + bonuses.start, value + bonuses.stop)
    by_cant = (Odds(Setup(level, rulings=rulings_in(asked)), dice) for level in CANTS)
    series = {
        name: [odds.of_bonus(bonus) for bonus in bonuses]
        for name, odds in zip(_CANT_NAMES, by_cant, strict=True)
    }
    title = f"Success with a value of {value}, {'with a Possibility' if aided else 'unaided'}"
    note = "Cants 1 and 2 share a line, as do 3 to 5: they differ only in whether a 20 rolls again."
    plot = plots.lines(title, "DN", dns, _floats(series), plots.PERCENT)
    return title, note, plot, _numbers(title, "DN", dns, series)


def _glory(asked: Draft) -> _Figure:
    series = {
        name: [Odds(Setup(level, rulings=rulings_in(asked)), dice).of_glory() for level in CANTS]
        for name, dice in (("Unaided", Dice()), ("With a Possibility", Dice(possibility=())))
    }
    title, levels = "Glory by Cant", range(min(CANTS), max(CANTS) + 1)
    note = "Each line up is ten times likelier. A low Cant needs 50, not 60, but a 20 stops there."
    ticks = {-6.0: "1:1M", -5.0: "1:100k", -4.0: "1:10k", -3.0: "1:1k", -2.0: "1:100", -1.0: "1:10"}
    logs = {name: [log10(odds) for odds in row] for name, row in _floats(series).items()}
    return (
        title,
        note,
        plots.bars(title, "Cant", levels, logs, ticks),
        _numbers(title, "Cant", levels, series),
    )


def _buyoff(asked: Draft) -> _Figure:
    rulings, points = rulings_in(asked), range(LAST_DAMAGE_ROW + 1)
    blows = [blow_for("stormer", n, rulings) for n in points]
    left: dict[str, list[str]] = {}
    packets: dict[str, list[float]] = {}
    for name, cant in zip(_CANT_NAMES, CANTS.values(), strict=True):
        questions = [BuyOff(blow, cant.packets, Health(), None, rulings) for blow in blows]
        left[name] = [str(each.left(each.choices()[0])) for each in questions]
        packets[name] = [max(0, sum(each.whole) - each.packets) for each in questions]
    title = "What one Possibility leaves of a blow"
    note = (
        "Packets left of each blow on the stormer chart, for someone unhurt who takes the advice."
    )
    plot = plots.lines(
        title, "Result points", points, packets, {float(n): str(n) for n in range(7)}
    )
    rows = zip(points, blows, *left.values(), strict=True)
    return title, note, plot, w.table(title, ("Points", "Blow", *left), rows)


def _pool(asked: Draft) -> _Figure:
    rulings, chosen = rulings_in(asked), DIFFICULTY(asked)

    def by_size(difficulty: int) -> dict[str, list[Fraction]]:
        setup = pool.Setup(difficulty=difficulty, rulings=rulings)
        sides = (pool.PLAIN_SIDES, pool.BOUGHT_SIDES)
        return {f"d{n}s": [PoolOdds(setup, size, n).of_sets() for size in _SIZES] for n in sides}

    grid = {difficulty: by_size(difficulty) for difficulty in range(1, pool.PLAIN_SIDES + 1)}
    rows = (
        (difficulty, *(f"{chance(a)} / {chance(b)}" for a, b in zip(*series.values(), strict=True)))
        for difficulty, series in grid.items()
    )
    title = f"d10s against d6s at difficulty {chosen}"
    plain, bought = grid[chosen].values()
    worse = [size for size, a, b in zip(_SIZES, plain, bought, strict=True) if b < a]
    note = f"d6s are worse from {worse[0]} dice up." if worse else "d6s are better at every size."
    plot = plots.lines(title, "Dice", _SIZES, _floats(grid[chosen]), plots.PERCENT)
    head = ("Difficulty", *(f"{size} dice" for size in _SIZES))
    return title, note, plot, w.table("d10s / d6s, by size and difficulty", head, rows, chosen - 1)


_FIGURES = {"success": _success, "glory": _glory, "buyoff": _buyoff, "pool": _pool}


def _figures(asked: Draft) -> Node:
    rulings, sections = rulings_in(asked), []
    decided = {"buyoff": ("edition", "knockdown-packet"), "pool": ("torg-die",)}
    for name, draw in _FIGURES.items():
        if PLOT(asked) in ("all", name):
            title, note, plot, numbers = draw(asked)
            link = CALCULATOR.link({**asked, "plot": name})
            sections.append(
                h.section(class_="panel figure")[
                    h.h2[title],
                    w.hint(note),
                    plot,
                    h.details[h.summary["The numbers"], numbers],
                    w.ruled_by(rulings, *decided.get(name, ())),
                    h.a(class_="button", href=link)["Link to this plot"],
                ]
            )
    return sections


class OddsScratch(Scratch):
    name, title, link_form = "odds", "Odds", CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _figures(self.draft)


class OddsView(AtTable):
    name, title, link_form = "odds", "Odds", CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _figures(self.asked)
