"""What the game offers for a d20 action, as buttons with their prices and odds."""

from fractions import Fraction

from stormtable.calculators.calculator import Outputs
from stormtable.calculators.roll import chance_now
from stormtable.game import actors
from stormtable.game.d20 import rolling
from stormtable.game.d20.action import Hit, Roll
from stormtable.game.d20.planning import ResumeRoll
from stormtable.game.d20.setup import action_of, next_roll
from stormtable.game.d20.words import dealing, name_at
from stormtable.game.offers import Offer
from stormtable.game.state import Game
from stormtable.rules.chances import chance, change
from stormtable.rules.d20.charts import SUCCESSES
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.roll import Outcome
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen


def _betterment(odds: Odds, points: int, place: int) -> str:
    """One more die's chance of the first better level that it is not sure to reach."""
    better = [(needed, level) for needed, level in SUCCESSES if needed > points]
    for needed, level in better:
        if (more := odds.of_success(needed, place) or Fraction()) < 1:
            return f"{chance(more)} for {level}"
    return "Spectacular for sure" if better else f"{chance(odds.of_glory())} for Glory"


def _what(hit: Hit) -> str:
    return hit.effect or (str(hit.blow) if hit.blow else "")


class Steps:
    def __init__(
        self, game: Game, actor: str, roll: Roll, offers: list[Offer], outputs: Outputs
    ) -> None:
        self.game, self.actor, self.roll, self.outputs = game, actor, roll, outputs
        self.offered = {type(offer.move): offer for offer in offers}

    def paint_tray(self, screen: Screen) -> None:
        roll, barred = self.roll, self.offered[rolling.RollD20].barred
        screen.flag("takes-dice", not barred)
        screen.flag("can-clear", rolling.ClearDice in self.offered)
        if barred:
            screen.put("roll-go", h.small[barred])
        elif roll.dice.first and not roll.is_finished:
            screen.put("roll-go", "Roll it")
        elif len(roll.setup.tasks) == 1:
            fresh = next_roll(self.game, self.actor) if roll.dice.first else roll
            odds = chance_now(fresh, fresh.dice)
            note = None if odds is None else h.small(aria_hidden="true")[chance(odds)]
            screen.put("roll-go", ["Roll ", note])

    def before_the_dice(self) -> Node:
        last = action_of(self.game, self.actor).last
        resume, end = self.offered.get(ResumeRoll), self.offered.get(rolling.EndAction)
        label = f"Use the last roll ({last.reading.die_total}) for this" if last else ""
        return w.buttons(
            resume and not resume.barred and w.offer_button(label, resume),
            end and actors.is_mob(self.actor) and w.offer_button("The others hold back", end),
            style="aside",
        )

    def _spend(self, rolled: Outcome, is_scratch: bool = False) -> Node:
        spend = self.offered.get(rolling.SpendOnDie)
        if spend is None:
            return None
        sheet, bought = (
            self.game.characters.get(self.roll.who),
            self.roll.dice._replace(possibility=()),
        )
        left = f" ({sheet.possibilities} left)" if sheet else ""
        gain = not spend.barred and self._gain(rolled, bought, True, is_scratch)
        return w.offer_button(f"Spend a Possibility{left}", spend, "spend", gain, key="p")

    def _card(self, rolled: Outcome, label: str) -> Node:
        spend, card = self.offered.get(rolling.SpendOnDie), self.offered.get(rolling.PlayCard)
        if card is None or (spend and card.barred and card.barred == spend.barred):
            return None
        dice = self.roll.dice
        gain = not card.barred and self._gain(rolled, dice._replace(cards=(*dice.cards, ())))
        return w.offer_button(label, card, note=gain)

    def after_the_dice(self, rolled: Outcome, is_scratch: bool) -> Node:
        steps = [
            self._deal(),
            self._by_the_tables(),
            self._spend(rolled, is_scratch),
            self._card(rolled, "Play a card"),
        ]
        if end := self.offered.get(rolling.EndAction):
            gives_up = rolling.Deal in self.offered
            lost = "It is not applied" if self.roll.has_care_to_give else "The hit is not dealt"
            style, note = ("quiet", lost) if gives_up else ("primary", None)
            steps.append(w.offer_button("End the action", end, style, note))
        used = "This action has had its one Possibility."
        if self.roll.dice.possibility is None:
            used = "A Possibility comes before any card."
        has_spent = rolling.PlayCard in self.offered and rolling.SpendOnDie not in self.offered
        return [w.buttons(steps, style="steps"), has_spent and w.hint(used)]

    def in_a_fight(self, rolled: Outcome, lacks_damage: bool) -> Node:
        """The loud steps. With nothing to deal or to work out, the loudest passes the turn on."""
        label, style = ("Give up the hit", "") if lacks_damage else ("Next", "primary")
        onward = w.offer_button(label, Offer(rolling.EndAction(self.actor)), style, key="e")
        is_ord = self.game.characters[self.roll.who].kind == "ord"
        return [self._deal(whole=False) or onward, not is_ord and self._spend(rolled)]

    def quieter_in_a_fight(self, rolled: Outcome) -> Node:
        sheet = self.game.characters[self.roll.who]
        holds_one = sheet.hand.possibility if self.game.table.track_hands else sheet.is_hero
        end = rolling.Deal in self.offered and self.offered[rolling.EndAction]
        return [
            bool(holds_one) and self._card(rolled, "Hero or Drama card"),
            end and w.offer_button("Give up the hit", end),
        ]

    def counter_in_a_fight(self) -> Node:
        counter = self.offered.get(rolling.CounterDie)
        by = counter and self.game.characters.get(getattr(counter.move, "by", ""))
        if not (counter and by):
            return None
        note = [f"{by.name}, {by.possibilities} left ", self._drops()]
        return w.offer_button("Counter it", counter, "spend", note, key="c")

    def _gain(
        self, rolled: Outcome, dice: Dice, named: bool = False, is_scratch: bool = False
    ) -> Node:
        """The chance that one more die brings each missing success, or else a better one."""
        odds, results = Odds(self.roll.setup, dice), rolled.results
        first = w.named_chance(self.outputs, "chance-with-possibility") if named else None
        if any(each.points is None for each in results):
            return None

        def success(place: int) -> Node:
            return (first if place == 0 else None) or chance(
                odds.of_success(0, place) or Fraction()
            )

        failed = [place for place, each in enumerate(results) if not each.succeeded]
        if len(results) > 1 and (failed or (first and is_scratch)):
            places = sorted({*failed, *([0] if first and is_scratch else [])})
            names = (name_at(self.game, self.roll, place) for place in places)
            lines = zip(places, names, strict=True)
            unsaid = 0 not in places and first and h.span(hidden=True)[first]
            return [(h.span[success(at), f" for {name} "] for at, name in lines), unsaid]
        if failed:
            return [success(0), " to succeed"]
        points = min(each.points or 0 for each in results)
        worst = next(place for place, each in enumerate(results) if each.points == points)
        success_too = first and h.span(hidden=not is_scratch)[" success ", first]
        return [_betterment(odds, points, worst), success_too]

    def _deal(self, whole: bool = True) -> Node:
        deal = self.offered.get(rolling.Deal)
        if deal is None:
            return None
        ready = [hit for hit in self.roll.hits if hit.can_be_dealt]
        lines = [h.span[f"{self.game.name_of(t.aim.target)}: {_what(t)}", " "] for t in ready]
        return w.offer_button(
            dealing(self.roll), deal, "primary whole" if whole else "primary", lines
        )

    def _by_the_tables(self) -> list[Node]:
        hits = self.roll.hits
        steps: list[Node] = []
        for at, hit in enumerate(hits):
            target = hit.aim.target
            if not (hit.can_be_dealt or hit.aim.is_harmless) and (target or at == 0):
                label = f"Damage to {self.game.name_of(target)}" if target else "Damage or effect"
                style = "whole" if hit.points is not None else "last"
                element = h.button(type="button", class_=style, data_do="damage", data_arg=str(at))
                steps.append(element[label, _what(hit) and (" ", h.small[_what(hit)])])
        return steps

    def _drops(self) -> list[Node]:
        """What a counter does to each action's chance."""
        roll = self.roll
        bought, places = roll.dice._replace(possibility=()), range(len(roll.setup.tasks))
        both = (bought, bought._replace(countered=True))
        if roll.has_card_to_counter:
            both = (roll.dice, roll.dice._replace(cards=roll.dice.cards[:-1]))
        drops: list[Node] = []
        for place in places:
            before, after = (Odds(roll.setup, each).of_success(0, place) for each in both)
            if before is not None and after is not None and before != after:
                whose = f"{name_at(self.game, roll, place)}: " if len(places) > 1 else ""
                drops.append(h.span[whose, change(before, after), " "])
        return drops

    def paint_counter(self, screen: Screen) -> None:
        counter, roll = self.offered.get(rolling.CounterDie), self.roll
        if counter is None:
            return
        label = "Spend, and be countered" if roll.dice.possibility is None else "Counter it"
        label = "Counter the card" if roll.has_card_to_counter else label
        screen.flag("counter")
        screen.put("roll-counter", w.offer_button(label, counter, note=self._drops()))
