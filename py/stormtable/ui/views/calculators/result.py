"""`#result`: the d20 result tables."""

from functools import lru_cache

from stormtable.calculators import buyoff, result
from stormtable.formats.fields import Draft, draft_of
from stormtable.game.characters.character import Character
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.state import Game, Table
from stormtable.game.core.trial import is_legal
from stormtable.game.systems.d20.aiming import damage_table
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.rules.d20 import results
from stormtable.rules.d20.charts import SUCCESSES
from stormtable.rules.d20.damage import Blow
from stormtable.rules.d20.results import DAMAGE_TABLES, LAST_DAMAGE_ROW
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import added, sentence
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import ForOneSystem
from stormtable.ui.views.calculators.scratch import Scratch

_TERMS = ("damage", "bonus", "toughness")


@lru_cache(maxsize=16)
def _chart(table: result.ChartName, rulings: Rulings, points: int) -> Markup:
    if table == "success":
        rows = list(SUCCESSES)
    elif table in DAMAGE_TABLES:
        rows = [(n, str(results.blow_for(table, n, rulings))) for n in range(LAST_DAMAGE_ROW + 1)]
    else:
        rows = results.interaction_rows(table, rulings)
    marked = max((at for at, (least, _) in enumerate(rows) if points >= least), default=None)
    return w.table(f"The {table} chart", ("From points", "Result"), rows, marked)


def _step(game: Game, move: ApplyResult, found: Blow | str, target: Character | None) -> Node:
    if not is_legal(game, move):
        return None
    name = target.name if target else ""
    if not isinstance(found, Blow):
        return w.buttons(w.move_button(f"Apply to {name}", move, "primary"))
    label = f"Deal it to {name}" if target and target.kind == "ord" else "Buy it off"
    return w.buttons(w.move_button(label, move, "primary"))


def _answer(screen: Screen, asked: Draft, game: Game, target: Character | None) -> Node:
    question = result.read(asked)
    (table, points, rulings, terms), found = question, question.result
    if table:
        screen.regions["result-chart"] = _chart(table, rulings, -1 if points is None else points)
    if found is None or table is None or points is None:
        need = "the result points, or a damage value and a Toughness" if table else "a chart"
        return [w.headline("What does it do?", "quiet"), w.hint(f"Give {need}.")]
    screen.placeholders["points"] = str(points)
    screen.put("announcement", str(found))
    outputs = result.outputs(question)
    if isinstance(found, Blow):
        title = w.headline(sentence(found), "bad" if points >= 0 else "")
    else:
        title = w.headline(w.named(outputs, "result", sentence(found)), "bad" if points < 0 else "")
    if table == "success":
        return title
    working = terms and f"{terms[0]} {added(terms[1])} - {terms[2]} = {points} result points"
    return [
        title,
        working and w.hint(working),
        isinstance(found, Blow)
        and w.facts(*((name.capitalize(), w.named(outputs, name)) for name in Blow._fields)),
        _step(game, ApplyResult(target.id if target else "", table, points), found, target),
        w.ruled_by(rulings, "edition"),
    ]


class ResultScratch(Scratch):
    name, title, link_form = "result", "Results", result.CALCULATOR

    def typed(self, name: str, text: str, finished: bool) -> None:
        self.forget(["points"] if name in _TERMS else [])
        super().typed(name, text, finished)

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft, Game(Table("scratch")), None)

    def play(self, move: GameMove) -> None:
        blow = result.read(self.draft).result
        if isinstance(blow, Blow):
            self.lead_to(buyoff.CALCULATOR, draft_of(buyoff.BLOW, blow))


class ResultView(ForOneSystem):
    name, title, link_form = "result", "Results", result.CALCULATOR
    system = "d20"

    def implied(self) -> dict[str, str]:
        target = self.character
        toughness = result.TOUGHNESS.holding(target.armoured_toughness if target else None)
        return super().implied() | {"table": damage_table(target)} | toughness

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "who" and text != self.draft.get(name, ""):
            self.forget(["toughness", "table" if self.draft.get("table") in DAMAGE_TABLES else ""])
        self.forget(["points"] if name in _TERMS else [])
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["toughness"] = self.draft.get("toughness", "")
        screen.placeholders["toughness"] = self.implied()["toughness"]

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.asked, self.game, self.character)

    def make(self, move: Move) -> None:
        waiting = self.game.blows
        self.app.send(move)
        if isinstance(move, ApplyResult) and self.game.blows != waiting:
            self.app.say("")
            self.app.go("#buyoff")
