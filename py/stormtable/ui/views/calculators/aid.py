"""`#aid`: how hard a patient is to help."""

from stormtable.calculators import aid as calculator
from stormtable.formats.fields import Draft
from stormtable.rules.d20 import aid
from stormtable.rules.words import counted
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import ForOneSystem
from stormtable.ui.views.calculators.scratch import Scratch

_ROWS = (
    ("Shock only", aid.SHOCK_DN),
    ("Has a K, or is knocked out", aid.KNOCKOUT_DN),
    *((counted(wounds, "wound"), dn) for wounds, dn in aid.WOUND_DNS.items()),
)


def _answer(screen: Screen, asked: Draft) -> Node:
    health = calculator.read(asked)
    dn = aid.first_aid_dn(health)
    words = f"DN {dn}" if dn else "Past help" if health.wounds else "Unhurt: no aid is needed"
    screen.put("announcement", words)
    marked = next((at for at, row in enumerate(_ROWS) if row[1] == dn), None)
    screen.put("aid-chart", w.table("First aid", ("Worst state", "DN"), _ROWS, marked))
    return w.headline(w.named(calculator.outputs(health), "dn", words), "" if dn else "quiet")


class AidScratch(Scratch):
    name, title, link_form = "aid", "First aid", calculator.CALCULATOR

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.draft)


class AidView(ForOneSystem):
    name, title, link_form = "aid", "First aid", calculator.CALCULATOR
    system = "d20"

    def fixed(self) -> dict[str, str]:
        return calculator.write(self.character.health) if self.character else {}

    def draw(self, screen: Screen) -> Node:
        return _answer(screen, self.asked)
