"""`#result`: the d20 result tables."""

from functools import lru_cache
from typing import Literal, get_args

from stormtable.formats.fields import Draft, MaybeChoice, MaybeNumber, Number
from stormtable.game import combat
from stormtable.game.play import PendingBlow
from stormtable.rules.d20 import results
from stormtable.rules.d20.charts import SUCCESSES, success_for
from stormtable.rules.d20.damage import Blow
from stormtable.rules.d20.results import DAMAGE_TABLES, LAST_DAMAGE_ROW, Table
from stormtable.rules.errors import Refusal
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import added
from stormtable.ui import casting
from stormtable.ui import widgets as w
from stormtable.ui.calculator import CANT, HIGHEST, LOWEST, WHO, Calculator, rulings_in
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.buyoff import BuyOffView, blow_draft

_Chart = Table | Literal["success"]
POINTS = MaybeNumber("points", LOWEST, HIGHEST)
TABLE = MaybeChoice[_Chart]("table", ("success", *get_args(Table)))
DAMAGE, TOUGHNESS = MaybeNumber("damage", 0, HIGHEST), MaybeNumber("toughness", 0, HIGHEST)
BONUS = Number("bonus", LOWEST, HIGHEST)


def _points(asked: Draft) -> tuple[int | None, str]:
    """The result points, and their working if they were not typed."""
    damage, bonus, toughness = DAMAGE(asked), BONUS(asked), TOUGHNESS(asked)
    if POINTS(asked) is not None or damage is None or toughness is None:
        return POINTS(asked), ""
    points = damage + bonus - toughness
    return points, f"{damage} {added(bonus)} - {toughness} = {points} result points"


def chart_rows(table: _Chart, rulings: Rulings) -> list[tuple[int, str]]:
    if table == "success":
        return list(SUCCESSES)
    if table in DAMAGE_TABLES:
        return [(n, str(results.blow_for(table, n, rulings))) for n in range(LAST_DAMAGE_ROW + 1)]
    return results.interaction_rows(table, rulings)


@lru_cache(maxsize=16)
def _chart(table: _Chart, rulings: Rulings, points: int) -> Markup:
    rows = chart_rows(table, rulings)
    marked = max((at for at, (least, _) in enumerate(rows) if points >= least), default=None)
    return w.table(f"The {table} table", ("From points", "Result"), rows, marked)


class ResultView(Calculator):
    name, title, system = "result", "Results", "d20"
    linked = (POINTS, TABLE, DAMAGE, BONUS, TOUGHNESS, CANT)
    inputs = (WHO,)
    outputs = ("shock", "wounds", "knockout", "knockdown", "result")

    def implied(self) -> dict[str, str]:
        target = self.character
        implied = super().implied() | {
            "table": "ord" if target and target.kind == "ord" else "stormer"
        }
        if target:
            implied["toughness"] = str(target.armoured_toughness)
        return implied

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "who" and text != self.draft.get(name, ""):
            damage = self.draft.get("table") in DAMAGE_TABLES
            self.fill({"toughness": ""} | ({"table": ""} if damage else {}))
        if name in ("damage", "bonus", "toughness"):
            self.fill({"points": ""})
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["toughness"] = self.draft.get("toughness", "")
        if self.has_characters:
            screen.regions["result-who"] = casting.who_options(casting.cast_of(self.game))
            screen.placeholders["toughness"] = self.implied().get("toughness", "")

    def answer(self, screen: Screen) -> Node:
        asked = self.asked
        table, (points, working), rulings = TABLE(asked), _points(asked), rulings_in(asked)
        if table:
            screen.regions["result-chart"] = _chart(
                table, rulings, -1 if points is None else points
            )
        if table is None or points is None:
            need = "the result points, or a damage value and a Toughness" if table else "a table"
            return [w.headline("What does it do?", "quiet"), w.hint(f"Give {need}.")]
        screen.placeholders["points"] = str(points)
        target = self.character
        if table == "success":
            return self._effect(screen, success_for(points))
        if table not in DAMAGE_TABLES:
            effect = results.interaction_for(table, points, rulings)
            apply = (
                points >= 0
                and target
                and w.button(f"Apply to {target.name}", "apply", style="primary")
            )
            return [
                self._effect(screen, effect),
                w.buttons(apply or None),
                w.ruled_by(rulings, "edition"),
            ]
        blow = results.blow_for(table, points, rulings)
        screen.put("announcement", str(blow))
        if target and target.kind == "ord":
            step = w.button(f"Deal it to {target.name}", "apply", style="primary")
        elif table == "ord" and not target:
            step = w.hint("An ord has no Possibilities, and takes all of it.")
        else:
            step = w.button("Buy it off", "apply", style="primary")
        return [
            w.headline(str(blow)[:1].upper() + str(blow)[1:], "bad" if points >= 0 else ""),
            working and w.hint(working),
            w.facts(
                *((name.capitalize(), w.out(name, part)) for name, part in blow._asdict().items())
            ),
            points >= 0 and w.buttons(step),
            w.ruled_by(rulings, "edition"),
        ]

    def _effect(self, screen: Screen, effect: str) -> Node:
        screen.put("announcement", effect)
        return w.headline(
            w.out("result", effect, effect.capitalize()), "bad" * (effect == "failure")
        )

    def do_apply(self, _: str) -> None:
        asked, game = self.asked, self.game
        table, (points, _), rulings = TABLE(asked), _points(asked), rulings_in(asked)
        if table is None or table == "success" or points is None or points < 0:
            raise Refusal("There is no result to apply.")
        who = self.character.id if self.character else ""
        if table not in DAMAGE_TABLES:
            self.app.move(
                combat.afflict(game, who, results.interaction_for(table, points, rulings))
            )
            return
        blow: Blow = results.blow_for(table, points, rulings)
        if self.is_scratch:
            self.lead_to(BuyOffView, blow_draft(blow))
            return
        struck = combat.strike(game, PendingBlow(who, blow, game.cant, rulings))
        waits = struck.play.blows != game.play.blows
        self.app.move(struck, quiet=waits)
        if waits:
            self.app.go("#buyoff")


VIEW = ResultView
