"""What both buy-off forms share: who takes the blow, and what they spend on it."""

from stormtable.formats.fields import Draft, Flag, Number
from stormtable.game import ledger
from stormtable.game.combat import Payment
from stormtable.game.limits import MOST_DAMAGE
from stormtable.rules.words import counted
from stormtable.ui import casting
from stormtable.ui.calculator import WHO, Calculator, rulings_in
from stormtable.ui.screen import Screen
from stormtable.ui.widgets import why_not

SHOCK = Number("shock", 0, MOST_DAMAGE)
OWN, CARDS = Flag("own", default=True), Number("cards", 0, 20)


def payment_in(asked: Draft) -> Payment:
    return Payment(OWN(asked), CARDS(asked))


class PayingView(Calculator):
    inputs = (WHO,)

    @property
    def who(self) -> str:
        return self.character.id if self.character else ""

    def ban(self) -> str:
        """Why the character cannot spend a Possibility of their own."""
        rulings = rulings_in(self.implied())
        return self.who and why_not(lambda: ledger.spend(self.game, self.who, 1, "", rulings))

    def fixed(self) -> dict[str, str]:
        return {"own": "no"} if self.ban() else {}

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        if self.has_characters:
            screen.regions[f"{self.name}-who"] = casting.who_options(casting.cast_of(self.game))

    def price(self, payment: Payment) -> str:
        left = f" ({self.character.possibilities} left)" if self.character else ""
        parts = [f"a Possibility{left}"] * payment.own
        parts += [counted(payment.cards, "card")] * bool(payment.cards)
        return f"Spend {' and '.join(parts)}"
