"""`#pool-buyoff`: buying off a Torglike blow."""

from stormtable.formats.fields import Draft, MaybeNumber, Number
from stormtable.game import combat
from stormtable.game.combat import Payment
from stormtable.game.limits import MOST_DAMAGE
from stormtable.rules.pool.damage import BuyOff, Damage
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.calculator import rulings_in
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.paying import CARDS, OWN, SHOCK, PayingView, payment_in

KILLING = Number("killing", 0, MOST_DAMAGE)
BY_HAND = MaybeNumber("buy-killing", 0, 99)


def _question(asked: Draft) -> BuyOff:
    return BuyOff(Damage(SHOCK(asked), KILLING(asked)), payment_in(asked).spent, rulings_in(asked))


def _figures(prefix: str, left: Damage) -> Node:
    parts = left._asdict().items()
    return w.facts(
        *((f"{name.capitalize()} left", w.out(f"{prefix}-{name}", n)) for name, n in parts)
    )


class PoolBuyOffView(PayingView):
    name, title, system = "pool-buyoff", "Buy-off", "pool"
    linked = (SHOCK, KILLING, OWN, CARDS, BY_HAND)
    outputs = ("after-shock", "after-killing")

    def _outcome(self, left: Damage) -> str:
        character = self.character
        if character is None:
            return f"Leaves {left}"
        return f"{character.name}: {character._replace(damage=character.damage.plus(left)).state}"

    def answer(self, screen: Screen) -> Node:
        asked = self.asked
        question, by_hand = _question(asked), BY_HAND(asked)
        advised, *others = question.choices()
        left = question.left(advised)
        if not any(question.blow):
            ask = "A Possibility removes 4 shock or 1 killing from this blow."
            return [w.headline("What is the blow?", "quiet"), w.hint(ask), _figures("after", left)]
        screen.put("announcement", f"Advised. {self._outcome(left)}")
        banned, helps = self.ban(), left != question.blow
        price = self.price(payment_in(asked))
        take = w.button("Buy it off", "take", advised, "primary whole", f"{price}; take {left}")
        whole = w.button(
            "Take all of it",
            "take-all",
            style="" if helps else "primary whole",
            note=f"Spend nothing. {self._outcome(question.blow)}",
        )
        choices = [
            w.button(
                f"Take {question.left(n)}",
                "take",
                n,
                "whole",
                self.character and self._outcome(question.left(n)),
            )
            for n in others
        ]
        return [
            w.headline(self._outcome(left)),
            helps and w.hint("Advised: killing damage goes first."),
            banned and w.warning(banned),
            _figures("after", left),
            not self.is_scratch and w.buttons(helps and take, whole),
            by_hand is not None
            and [h.h2["Your choice"], _figures("chosen", question.left(by_hand))],
            bool(choices) and [h.h2["Other choices"], w.buttons(choices)],
            w.ruled_by(question.rulings, *["pool-buyoff"] * all(question.blow)),
        ]

    def carried_over(self) -> dict[str, str]:
        return super().carried_over() | {BY_HAND.name: ""}

    def _settle(self, payment: Payment, on_killing: int) -> None:
        blow = _question(self.asked).blow
        self.app.move(combat.take_pool_blow(self.game, self.who, blow, payment, on_killing))
        self.fill({field.name: "" for field in self.linked})

    def do_take(self, on_killing: str) -> None:
        if self.is_scratch:
            self.fill({BY_HAND.name: on_killing})
        else:
            self._settle(payment_in(self.asked), int(on_killing))

    def do_take_all(self, _: str) -> None:
        self._settle(Payment(), 0)


VIEW = PoolBuyOffView
