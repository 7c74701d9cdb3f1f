"""`#buyoff`: buying off a d20 blow."""

from typing import get_args

from stormtable.formats.fields import Choice, Draft, FieldList, Flag, MaybeNumber, Number, draft_of
from stormtable.game import combat
from stormtable.game.combat import Payment
from stormtable.game.limits import MOST_DAMAGE
from stormtable.game.play import PendingBlow
from stormtable.game.state import Game
from stormtable.rules.d20 import buyoff
from stormtable.rules.d20.buyoff import BuyOff
from stormtable.rules.d20.damage import Blow, Health, Knockout
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.calculator import CANT, HIGH_LORD, HIGHEST, rulings_in
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.paying import CARDS, OWN, SHOCK, PayingView, payment_in

TOUGHNESS = MaybeNumber("toughness", 0, HIGHEST)
_BLOW: FieldList = (
    SHOCK,
    Number("wounds", 0, MOST_DAMAGE),
    Choice[Knockout]("knockout", get_args(Knockout)),
    Flag("knockdown"),
)
_HEALTH: FieldList = (
    Number("had-shock", 0, MOST_DAMAGE),
    Number("had-wounds", 0, MOST_DAMAGE),
    *map(Flag, ("had-k", "had-knockout", "had-knockdown")),
)
_BY_HAND: FieldList = (
    MaybeNumber("buy-shock", 0, HIGHEST),
    MaybeNumber("buy-wounds", 0, HIGHEST),
    Flag("buy-knockout"),
    Flag("buy-knockdown"),
)
_NOT_BY_HAND = {field.name: "" for field in _BY_HAND}
_MOST_CHOICES_LISTED = 12


def blow_draft(blow: Blow) -> dict[str, str]:
    return draft_of(_BLOW, blow)


def _question(asked: Draft) -> BuyOff:
    return BuyOff(
        Blow._make([field(asked) for field in _BLOW]),
        buyoff.packets_for(CANT(asked), HIGH_LORD(asked), payment_in(asked).spent),
        Health._make([field(asked) for field in _HEALTH]),
        TOUGHNESS(asked),
        rulings_in(asked),
    )


def _by_hand(asked: Draft) -> buyoff.Choice | None:
    choice = buyoff.Choice._make([int(field(asked) or 0) for field in _BY_HAND])
    return choice if any(choice) else None


def _removed(question: BuyOff, choice: buyoff.Choice) -> str:
    blow, left = question.blow, question.left(choice)
    knockout = blow.knockout if choice.knockout else "none"
    return str(Blow(blow.shock - left.shock, choice.wounds, knockout, bool(choice.knockdown)))


def _after(prefix: str, question: BuyOff, choice: buyoff.Choice) -> list[tuple[str, object]]:
    after = question.after(choice)
    parts = {
        "Shock": ("shock", after.shock),
        "Wounds": ("wounds", after.wounds),
        "K held": ("k", after.k),
        "Awake": ("conscious", after.conscious(question.toughness)),
        "Down": ("knockdown", after.knocked_down),
    }
    return [(label, w.out(f"{prefix}-{name}", value)) for label, (name, value) in parts.items()]


class BuyOffView(PayingView):
    name, title, system = "buyoff", "Buy-off", "d20"
    linked = (CANT, HIGH_LORD, *_BLOW, OWN, CARDS, TOUGHNESS, *_HEALTH, *_BY_HAND)
    outputs = (
        "packets",
        *(f"after-{part}" for part in ("shock", "wounds", "k", "conscious", "knockdown")),
    )

    @property
    def pending(self) -> PendingBlow | None:
        blows = self.game.play.blows
        return blows[0] if blows and not self.is_scratch else None

    @property
    def is_busy(self) -> bool:
        return bool(self.game.play.blows)

    def implied(self) -> dict[str, str]:
        pending = self.pending
        if pending is None:
            return super().implied()
        return {"cant": str(pending.cant), **dict(pending.rulings.changed)}

    def fixed(self) -> dict[str, str]:
        character = self.character
        if character is None:
            return {}
        sheet = (character.kind == "high-lord", character.attributes["TOU"], *character.health)
        return super().fixed() | draft_of((HIGH_LORD, TOUGHNESS, *_HEALTH), sheet)

    def follow(self, before: Game) -> None:
        if self.game.play.blows[:1] != before.play.blows[:1] or (
            len(self.game.play.blows) < len(before.play.blows)
        ):
            self._start_on(self.pending)

    def _start_on(self, pending: PendingBlow | None) -> None:
        who = {"who": pending.who} if pending and pending.who else {}
        blow = blow_draft(pending.blow if pending else Blow())
        self.fill(blow | who | _NOT_BY_HAND | {"own": "", "cards": ""})

    def answer(self, screen: Screen) -> Node:
        asked, pending = self.asked, self.pending
        question, payment = _question(asked), payment_in(asked)
        advised, *others = question.choices()
        by_hand = _by_hand(asked)
        state = question.after(advised).describe(question.toughness)
        packets = ("Packets", w.out("packets", question.packets))
        figures = w.facts(packets, *_after("after", question, advised))
        if question.blow == Blow():
            ask = "A packet is 3 shock, or 1 wound, or the whole knockout."
            return [w.headline("What is the blow?", "quiet"), w.hint(ask), figures, self._queue()]
        who = f"{self.character.name}: {state}" if self.character else state[:1].upper() + state[1:]
        screen.put("announcement", f"Advised. {who}")
        tone = "good" if question.after(advised).conscious(question.toughness) else "bad"
        banned = self.ban()
        earlier = pending and pending.cant != self.game.cant
        return [
            w.headline(who, tone),
            any(advised) and w.hint(f"Advised: buy off {_removed(question, advised)}."),
            banned and w.warning(banned),
            figures,
            w.buttons(
                any(advised) and not self.is_scratch and self._take(question, payment, advised),
                not self.is_scratch and self._take_all(question, only=not any(advised)),
            ),
            by_hand and self._chosen(question, payment, question.checked(by_hand)),
            self._others(question, others),
            pending and earlier and w.hint(f"This blow fell at Cant {pending.cant}, and keeps it."),
            self._queue(),
            w.ruled_by(question.rulings, *["knockdown-packet"] * question.blow.knockdown),
        ]

    def _take(self, question: BuyOff, payment: Payment, choice: buyoff.Choice) -> Node:
        note = f"{self.price(payment)}; take {question.left(choice)}"
        return w.button("Buy it off", "take", w.commas(choice), "primary whole", note)

    def _take_all(self, question: BuyOff, only: bool) -> Node:
        state = question.after(buyoff.Choice()).describe(question.toughness)
        style = "primary whole" if only else ""
        return w.button("Take all of it", "take-all", style=style, note=f"Spend nothing: {state}")

    def _chosen(self, question: BuyOff, payment: Payment, choice: buyoff.Choice) -> Node:
        state = question.after(choice).describe(question.toughness)
        return [
            h.h2[f"Your choice: {state}"],
            w.facts(*_after("chosen", question, choice)),
            not self.is_scratch and w.buttons(self._take(question, payment, choice)),
        ]

    def _others(self, question: BuyOff, choices: list[buyoff.Choice]) -> Node:
        rows = [
            w.button(
                f"Buy off {_removed(question, choice)}",
                "take",
                w.commas(choice),
                "whole",
                f"Leaves: {question.after(choice).describe(question.toughness)}",
            )
            for choice in choices[:_MOST_CHOICES_LISTED]
        ]
        return [h.h2["Other choices"], w.buttons(rows)] if rows else None

    def _queue(self) -> Node:
        if self.pending is None:
            return None
        more = len(self.game.play.blows) - 1
        after = f"{counted(more, 'more blow')} to come" if more else None
        return w.buttons(w.button("Drop this blow", "drop", note=after))

    def _settle(self, choice: buyoff.Choice, pays: bool) -> None:
        pending, asked = self.pending, self.asked
        payment = payment_in(asked) if pays else Payment()
        self.app.move(combat.take_blow(self.game, self.who, _question(asked), payment, choice))
        self._start_on(self.pending)
        if pending and pending.who and not self.pending:
            self.app.go("#roll")

    def do_take(self, packets: str) -> None:
        choice = buyoff.Choice._make(map(int, packets.split(",")))
        if self.is_scratch:
            self.fill(draft_of(_BY_HAND, (*choice[:2], *map(bool, choice[2:]))))
        else:
            self._settle(choice, pays=True)

    def do_take_all(self, _: str) -> None:
        self._settle(buyoff.Choice(), pays=False)

    def do_drop(self, _: str) -> None:
        self.app.move(combat.drop_blow(self.game))


VIEW = BuyOffView
