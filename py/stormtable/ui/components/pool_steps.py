"""What the game offers for a pool, as buttons with their prices and odds."""

from collections.abc import Sequence
from functools import cache

from stormtable.game import actors
from stormtable.game.offers import Offer
from stormtable.game.pool import hits, narration, rolling
from stormtable.game.pool.action import Roll
from stormtable.game.pool.advice import Forecast, spend_advice
from stormtable.game.pool.contests import DealPool, Oppose
from stormtable.game.pool.setup import action_of, performer
from stormtable.game.state import Entry, Game
from stormtable.rules.chances import change
from stormtable.rules.pool.roll import PLAIN_SIDES, TORG_SIDES, Dice, Setup
from stormtable.rules.pool.sets import Set, find_sets
from stormtable.rules.words import listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen


@cache
def pad(sides: int, live: bool = True, repeats: bool = False) -> Markup:
    """While a pool is being entered, a face is often tapped twice in a row."""
    face = h.button(
        type="button",
        data_do="face",
        aria_disabled=None if live else "true",
        data_repeats="freely" if repeats else "apart",
    )
    return html(face(data_arg=str(number))[number] for number in range(1, sides + 1))


def paint_idle_tray(screen: Screen) -> None:
    """For while there is no answer."""
    screen.regions |= {"pool-go": "Roll", "pool-clear": "Clear the dice"}
    screen.regions["pool-pad"] = pad(PLAIN_SIDES, live=False)


class Steps:
    def __init__(self, game: Game, actor: str, roll: Roll, offers: list[Offer]) -> None:
        self.game, self.actor, self.roll, self.offers = game, actor, roll, offers
        self.offered = {type(offer.move): offer for offer in offers}

    def paint_tray(self, screen: Screen) -> None:
        dice, waiting = self.roll.dice, self.roll.reading.waiting
        barred = self.offered[rolling.RollPool].barred
        sides = {"torg": TORG_SIDES, "dice": dice.sides, None: PLAIN_SIDES}[waiting]
        live = not barred
        screen.regions["pool-pad"] = pad(sides, live, waiting == "dice" and dice.begun)
        screen.flag("takes-dice", live)
        screen.flag("can-clear", rolling.ClearPool in self.offered)
        if barred:
            screen.put("pool-go", h.small[barred])
        elif waiting and dice.thrown:
            screen.put("pool-go", "Roll the rest")
        only_paid = dice.possibility and not dice.begun
        screen.put("pool-clear", "Take the Possibility back" if only_paid else "Clear the dice")

    def before_the_dice(self, screen: Screen, odds: Forecast | None) -> Node:
        roll, advice = self.roll, spend_advice(self.game, self.roll)
        spend, counter = (
            self.offered.get(rolling.SpendOnPool),
            self.offered.get(rolling.CounterPool),
        )
        drop = odds and change(odds.on_d6s.of_sets(), odds.on_d10s.of_sets())
        if counter:
            screen.flag("counter")
            label = "Spend, and be countered" if spend else "Counter it"
            screen.put("pool-counter", w.offer_button(label, counter, note=drop))
        sheet = self.game.characters.get(roll.who)
        label = "Spend a Possibility for d6s" + (f" ({sheet.possibilities} left)" if sheet else "")
        card = self.offered.get(rolling.PlayPoolCard)
        if not spend:
            is_regretted = counter and not advice.is_advised
            return is_regretted and w.warning(f"On d6s, {advice.note}.")
        note = sentence(advice.note)
        return w.buttons(
            w.offer_button(label, spend, "spend" if advice.is_advised else "", note),
            card
            and w.offer_button("Play a card for d6s", card, note=not advice.is_advised and note),
        )

    def after_the_dice(self) -> Node:
        waiting = {(hit.attack, hit.target): hit for hit in hits.hits_of(self.game, self.actor)}
        steps = []
        for offer in self.offers:
            match offer.move:
                case DealPool(attack, target) if not offer.barred:
                    steps.append(self._deal(offer, waiting[attack, target], len(waiting) > 1))
                case Oppose(attack, who, "defend"):
                    label = f"{self.game.name_of(who)} defends" if len(waiting) > 1 else ""
                    note = self._whose(attack)
                    steps.append(w.offer_button(label or "Defend against it", offer, note=note))
                case Oppose():
                    steps.append(w.offer_button("Race it", offer))
                case rolling.EndPool():
                    steps.append(self._end(offer))
        return w.buttons(steps)

    def _whose(self, attack: str) -> str:
        is_member = actors.is_mob(self.actor)
        return f"from {self.game.name_of(performer(self.game, attack))}" if is_member else ""

    def _deal(self, offer: Offer, hit: hits.Hit, one_of_several: bool) -> Node:
        name = self.game.name_of(hit.target)
        if not hit.landing:
            return w.offer_button(
                f"{name} has stopped it" if one_of_several else "Done", offer, "primary"
            )
        note = f"{listed(hit.landing)} {self._whose(hit.attack)}".strip()
        note += f": {'; '.join(str(plan.blow) for plan in hits.blows_of(self.game, hit))}"
        return w.offer_button(
            f"Blow to {name}" if name else "Enter the blow", offer, "primary", note
        )

    def _end(self, offer: Offer) -> Node:
        if action_of(self.game, self.actor).answer:
            label = "Done" if self.roll.is_finished else "Withdraw"
            return w.offer_button(label, offer, "quiet", "Back to the roll that it answers")
        gives_up = hits.has_hit_to_deal(self.game, self.actor)
        note = "The hit is not dealt" if gives_up else "To see odds or spend"
        return w.offer_button("End the action", offer, "quiet", note)


def faces(dice: Dice, sets: Sequence[Set], setup: Setup | None = None, *more: Node) -> Node:
    """Sets stand together, and the loose dice after them."""
    heights = [each.height for each in sets]
    groups = (
        h.span(class_="set low" if setup and not setup.counts(each) else "set")[
            [w.die(each.height, dice.sides)] * dice.faces.count(each.height)
        ]
        for each in sets
    )
    loose = (w.die(face, dice.sides, "loose") for face in dice.faces if face not in heights)
    torg = dice.torg and w.die(dice.torg, TORG_SIDES, "torg")
    return h.p(class_="dice")[groups, loose, torg, more]


def fallen(log: Sequence[Entry], who: str) -> Node:
    """The dice of their last pool, unless only its sets were entered."""
    throws = (each for each in reversed(log) if each.dice and each.who == who and not each.undone)
    dice = next((narration.dice_in(each.text) for each in throws), None)
    return dice and faces(dice, find_sets(dice.faces))
