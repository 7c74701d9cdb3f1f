"""The answer to `#roll`: the odds before the dice, the next die, the result and the next steps."""

from fractions import Fraction
from functools import lru_cache

from stormtable.game import d20_moves
from stormtable.game.narration import d20_working
from stormtable.game.play import Action, Hit, Play
from stormtable.game.state import Game
from stormtable.rules.d20 import roll
from stormtable.rules.d20.charts import SUCCESSES
from stormtable.rules.d20.damage import Health
from stormtable.rules.d20.dice import Dice, Thrown
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.results import DAMAGE_TABLES
from stormtable.rules.d20.roll import Outcome, Setup
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.chance import chance, change
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen

_DIE_NAMES = {
    "dice": "the d20",
    "up": "the Up die",
    "possibility": "the Possibility die",
    "card": "the card's die",
}
_RISKS = {"none": "", "one": "one-case: a 1 disconnects", "four": "four-case: 1 to 4 disconnects"}


def _circumstances(action: Action) -> str:
    setup = action.base
    words = (
        "unskilled, and so stymied" if setup.unskilled else "stymied" if setup.stymied else "",
        "up" if action.dice.up is not None else "",
        "active defence" if setup.defence else "",
        "a High Lord, at Cant 5" if setup.high_lord else "",
        _RISKS[setup.contradiction],
    )
    return "; ".join(filter(None, words))


def _dns(setup: Setup) -> Markup | None:
    dns = roll.final_dns(setup)
    return None if None in dns else w.out("dns", w.commas(dns), ", ".join(map(str, dns)))


@lru_cache(maxsize=32)
def _forecast(setup: Setup, dice: Dice) -> Markup:
    """The chances before any die, unaided and with a Possibility."""
    unaided = Dice(up=None if dice.up is None else ())
    both = (Odds(setup, unaided), Odds(setup, unaided._replace(possibility=())))
    rows: list[tuple[object, ...]] = []
    needed = roll.bonus_needed(setup)
    if needed is not None:
        plain, aided = (odds.of_bonus(needed) for odds in both)
        outputs = (w.chance_out("chance", plain), w.chance_out("chance-with-possibility", aided))
        rows.append(("Success", roll.die_total_needed(setup, needed), *outputs))
        for points, level in SUCCESSES[1:]:
            total = roll.die_total_needed(setup, needed + points)
            rows.append((level.capitalize(), total, *(chance(o.of_die_total(total)) for o in both)))
    rows.append(("Glory", setup.glory_at, *(chance(odds.of_glory()) for odds in both)))
    if setup.contradiction != "none":
        rows.append(("Disconnect", "", *(chance(odds.of_disconnection()) for odds in both)))
    return w.table("The chance of this or better", ("", "Needs", "Unaided", "Possibility"), rows)


def _die(thrown: Thrown) -> Markup:
    raised = "raised" if thrown.counts != thrown.face else ""
    return w.die(thrown.face, 20, f"{thrown.source} {thrown.fate} {raised}")


class Answer:
    def __init__(self, game: Game, action: Action, counterer: str, points_left: str) -> None:
        self.game = game.with_play(Play(action))
        self.action, self.setup, self.reading = action, action.setup, action.reading
        self.counterer, self.points_left = counterer, points_left

    def paint(self, screen: Screen, fresh: Action | None) -> Node:
        """`fresh` is the action that Roll would begin, if it may."""
        action, setup, reading = self.action, self.setup, self.reading
        rolled = roll.outcome(setup, reading)
        screen.flag("dice", action.dice.first)
        screen.flag("rolled", rolled and not reading.disconnected)
        if rolled is None and action.dice.first:
            screen.regions["roll-go"] = "Roll it"
        elif fresh and (odds := Odds(fresh.setup, fresh.dice).of_success()) is not None:
            screen.regions["roll-go"] = f"Roll <small aria-hidden='true'>{chance(odds)}</small>"
        if rolled:
            body = self._result(screen, rolled)
        else:
            body = self._next_die(screen) if action.dice.first else self._before(screen)
        self._counter(screen)
        hits = action.hits(rolled) if rolled else []
        edition = ["edition"] * any(hit.points is not None for hit in hits)
        earlier = setup.cant != self.game.cant
        return [
            body,
            earlier and w.hint(f"This roll began at Cant {setup.cant}, and keeps it."),
            w.ruled_by(setup.rulings, *roll.deciding_rulings(setup), *edition),
        ]

    def _name(self, who: str) -> str:
        return self.game.characters[who].name if who else ""

    def _before(self, screen: Screen) -> Node:
        action, setup = self.action, self.setup
        needed = roll.bonus_needed(setup)
        title = "Roll, or tap your die"
        if needed is not None:
            title = f"Needs {roll.die_total_needed(setup, needed)} or more"
        if action.intent.deed.by_group:
            title = f"{self._name(action.actor)}: {title.lower()}"
            screen.put("announcement", title)
        dns = _dns(setup)
        notes = [_circumstances(action).capitalize(), dns and ["DN ", dns]]
        if action.queue:
            notes.append(f"{len(action.queue)} more to follow")
        if needed is None:
            notes.append("A value and a DN give the result and its odds")
        return [
            w.headline(title, "quiet"),
            w.hint([(note, ". ") for note in notes if note]),
            self._attack_odds(),
            _forecast(setup, action.dice),
        ]

    def _attack_odds(self) -> Node:
        action, odds = self.action, Odds(self.setup, self.action.dice)
        rows = []
        for place in range(0 if action.base.defence else action.crowd):
            aim = action.aim(place)
            margin, table = action.margin(aim), aim.table or "stormer"
            target = self.game.characters.get(aim.target)
            health = target.health if target else Health()
            toughness = target.attributes["TOU"] if target else aim.toughness
            hit = odds.of_success(place=place)
            if margin is not None and hit is not None and table in DAMAGE_TABLES:
                harm = odds.of_harm(place, margin, table, health, toughness) or ()
                rows.append((self._name(aim.target) or "Target", *map(chance, (hit, *harm))))
        head = ("", "Hit", "Wound", "Put out")
        return w.table("Unaided, before any buy-off", head, rows) if rows else None

    def _dice(self, *more: Node) -> Node:
        return h.p(class_="dice")[map(_die, self.reading.thrown), more]

    def _next_die(self, screen: Screen) -> Node:
        dice, reading = self.action.dice, self.reading
        source, faces = dice.in_order()[reading.waiting or 0]
        title = f"A {faces[-1]}: roll again" if faces else f"Roll {_DIE_NAMES[source]}"
        screen.put("announcement", title)
        floor = "" if faces else " This die counts as at least 10."
        # A link can give a later die's faces first. The odds take the dice in their order.
        in_order = not any(later for _, later in dice.in_order()[(reading.waiting or 0) + 1 :])
        odds = Odds(self.setup, dice).of_success() if in_order else None
        aided = None
        if in_order and dice.possibility is None and not dice.cards:
            aided = Odds(self.setup, dice._replace(possibility=())).of_success()
        return [
            h.div(class_="verdict")[
                w.headline(title, "waiting"), self._dice(w.die("?", 20, "next"))
            ],
            w.hint(f"{reading.die_total} so far.{floor}"),
            w.facts(
                ("DN", _dns(self.setup)),
                ("Chance now", None if odds is None else chance(odds)),
                (
                    "With a Possibility",
                    None if aided is None else w.chance_out("chance-with-possibility", aided),
                ),
            ),
        ]

    def _result(self, screen: Screen, rolled: Outcome) -> Node:
        action, reading, first = self.action, self.reading, rolled.results[0]
        tone = "good" if first.succeeded else "bad" if first.success else ""
        title: Node
        if first.success:
            words = f"{first.success.capitalize()} success" if first.succeeded else "Failure"
            words = "Disconnected: failure" if reading.disconnected else words
            title = w.out("success", first.success, words)
        else:
            title = words = (
                f"Bonus {rolled.bonus:+}" if first.total is None else f"Total {first.total}"
            )
        working = d20_working(action, rolled)
        screen.put("announcement", f"{words}. {working}{'. Glory' if rolled.glory else ''}")
        notes = (
            _circumstances(action),
            "the Possibility is countered" if action.dice.countered else "",
            f"the stymie swallows {_DIE_NAMES[reading.swallowed]}" if reading.swallowed else "",
        )
        return [
            h.div(class_="verdict")[w.headline(title, tone), self._dice()],
            rolled.glory and h.p(class_="glory")["Glory! A Glory card can be played."],
            h.p(class_="working")[working, [f"; {note}" for note in notes if note]],
            w.facts(
                ("Dice", w.out("die-total", reading.die_total)),
                ("Bonus", w.out("bonus", rolled.bonus, f"{rolled.bonus:+}")),
                ("Total", None if first.total is None else w.out("total", first.total)),
                ("DN", _dns(self.setup)),
                ("Points", None if first.points is None else w.out("points", first.points)),
                ("Glory", w.out("glory", rolled.glory)),
                ("Discon.", w.out("disconnected", reading.disconnected)),
            ),
            self._damage_total(rolled),
            self._each_action(rolled),
            not reading.disconnected and self._steps(rolled),
        ]

    def _damage_total(self, rolled: Outcome) -> Node:
        """What a player calls out when the target is on another device."""
        action = self.action
        unknown = action.aim(0).toughness is None and not action.base.defence
        if action.damage_value is None or not unknown or rolled.results[0].success == "failure":
            return None
        total = action.damage_value + action.damage_modifier + rolled.bonus
        return h.p[h.b[f"Damage total {total}"], ", before Toughness."]

    def _each_action(self, rolled: Outcome) -> Node:
        if len(rolled.results) == 1:
            return None
        names = [self._name(aim.target) for aim in self.action.aims]
        rows = (
            (names[at] if any(names[at : at + 1]) else f"Action {at + 1}", *cells)
            for at, result in enumerate(rolled.results)
            for cells in [["" if cell is None else cell for cell in result]]
        )
        return w.table("Each action", ("", "Total", "DN", "Points", "Result"), rows)

    def _steps(self, rolled: Outcome) -> Node:
        game, dice = self.game, self.action.dice
        spend = None
        if dice.possibility is None and not dice.cards:
            reason = w.why_not(lambda: d20_moves.spend(game))
            gain = None if reason else self._gain(rolled, dice._replace(possibility=()), named=True)
            spend = w.step(f"Spend a Possibility{self.points_left}", "spend", reason, gain, "spend")
        reason = w.why_not(lambda: d20_moves.play_card(game))
        gain = None if reason else self._gain(rolled, dice._replace(cards=(*dice.cards, ())))
        card = w.step("Play a card", "card", reason, gain)
        if game.characters.get(self.action.actor, None) and reason and spend:
            card = None  # The same ban holds for both, and is said once.
        used = spend is None and w.hint(
            "A Possibility comes before any card."
            if dice.possibility is None
            else "This action has had its one Possibility."
        )
        return [w.buttons(self._hits(rolled), spend, card, style="steps"), used]

    def _gain(self, rolled: Outcome, dice: Dice, named: bool = False) -> Node:
        """The chance that one more die brings a success, or else the next better thing."""
        odds, first = Odds(self.setup, dice), rolled.results[0]
        success = odds.of_success()
        if success is None or first.points is None:
            return None
        text = w.chance_out("chance-with-possibility", success) if named else chance(success)
        if not first.succeeded:
            return [text, " to succeed"]
        better = next(((p, level) for p, level in SUCCESSES if p > first.points), None)
        more = odds.of_success(better[0]) if better else odds.of_glory()
        goal = f"{chance(more or Fraction(0))} for {better[1] if better else 'Glory'}"
        return [goal, "; success ", text] if named else goal

    def _hits(self, rolled: Outcome) -> Node:
        hits = self.action.hits(rolled)
        ready = [hit for hit in hits if hit.aim.target and hit.points is not None]
        deal = None
        if ready:
            label = "Apply the result" if ready[0].effect else "Deal the blow"
            label = label if len(ready) == 1 else f"Deal {counted(len(ready), 'hit')}"
            lines = [h.span[f"{self._name(hit.aim.target)}: {_what(hit)}", " "] for hit in ready]
            deal = w.button(label, "deal", style="primary whole", note=lines)
        others = (
            w.button(
                f"Damage to {self._name(hit.aim.target)}" if hit.aim.target else "Damage or effect",
                "damage",
                at,
                "whole" if hit.points is not None else "last",
                _what(hit),
            )
            for at, hit in enumerate(hits)
            if hit not in ready and (hit.aim.target or at == 0)
        )
        return [deal, others]

    def _counter(self, screen: Screen) -> None:
        """Offered until the Possibility's die is rolled."""
        dice, reading = self.action.dice, self.reading
        unspent = dice.possibility is None and reading.waiting is None
        unrolled = dice.possibility == () and not dice.countered and not reading.swallowed
        if not dice.first or dice.cards or reading.disconnected or not (unspent or unrolled):
            return
        if unspent and w.why_not(lambda: d20_moves.spend(self.game)):
            return
        bought = dice._replace(possibility=())
        before, after = (
            Odds(self.setup, d).of_success() for d in (bought, bought._replace(countered=True))
        )
        drop = None if before is None or after is None else change(before, after)
        reason = w.why_not(lambda: d20_moves.counter(self.game, self.counterer))
        screen.flag("counter")
        label = "Spend, and be countered" if unspent else "Counter it"
        screen.put("roll-counter", w.step(label, "counter", reason, drop))


def _what(hit: Hit) -> str:
    return hit.effect or (str(hit.blow) if hit.blow else "")
