"""`#threat`: how high a set must be to hit a Torglike target."""

from stormtable.calculators import threat as calculator
from stormtable.formats.fields import Draft
from stormtable.game.systems.pool import threats
from stormtable.rules.pool.threat import ATTACK_KINDS
from stormtable.rules.words import sentence
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import ForOneSystem
from stormtable.ui.views.calculators.scratch import Scratch


def _answer(screen: Screen, asked: Draft) -> Node:
    query = calculator.read(asked)
    height, own = query.against(query.attack), query.target.own_threat(query.attack)
    words = f"Threat {height}"
    screen.put("announcement", words)
    rows = [(sentence(kind), query.against(kind)) for kind in ATTACK_KINDS]
    marked = ATTACK_KINDS.index(query.attack)
    screen.put(
        "threat-chart",
        w.table(
            "This target’s Threat against each kind of attack", ("Attack", "Threat"), rows, marked
        ),
    )
    raised_by = "Cover" if height == query.target.cover else f"{sentence(query.range)} range"
    meaning = (
        f"Two matching dice hit if they are {height}s or higher. Three or more matching dice "
        f"always hit, unless the target is defending: then they too must be {height}s or higher."
    )
    why = f"{raised_by} raises the Threat from {own} to {height}."
    return [
        w.headline(w.named(calculator.outputs(query), "threat", words)),
        w.hint(meaning if height > 1 else "Any matching dice hit."),
        height > own and w.hint(why),
        w.ruled_by(query.rulings, "pool-threat"),
    ]


class ThreatScratch(Scratch):
    name, title, link_form = "threat", "Threat", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft)


class ThreatView(ForOneSystem):
    name, title, link_form = "threat", "Threat", calculator.CALCULATOR
    system = "pool"

    def implied(self) -> dict[str, str]:
        cover = threats.cover_of(self.game, self.draft.get("who", ""))
        return super().implied() | calculator.COVER.holding(cover)

    def fixed(self) -> dict[str, str]:
        return calculator.write_sheet(threats.as_target(self.character)) if self.character else {}

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.asked)
