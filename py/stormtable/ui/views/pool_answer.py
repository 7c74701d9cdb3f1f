"""The answer to `#pool`: d10s against d6s before the roll, then the sets and any contest."""

from fractions import Fraction
from functools import cache

from stormtable.game import pool_moves
from stormtable.game.play import Pool
from stormtable.game.state import Game
from stormtable.rules.pool import roll
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.pool.roll import BOUGHT_SIDES, PLAIN_SIDES, TORG_SIDES
from stormtable.rules.pool.sets import Set, find_sets, race
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.chance import chance, change
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen

_WINNERS = {"us": "this pool", "them": "the other side", "tie": "a tie", "nobody": "nobody"}


@cache
def pad(sides: int) -> Markup:
    return html(w.button(face, "face", face) for face in range(1, sides + 1))


def _sets(name: str, sets: tuple[Set, ...]) -> Markup:
    return w.out(name, w.commas(sets) or "none", ", ".join(map(str, sets)) or "none")


class Answer:
    def __init__(self, game: Game, pool: Pool, counterer: str, points_left: str) -> None:
        self.game = pool_moves.put(game, pool)
        self.pool, self.setup, self.dice, self.reading = pool, pool.setup, pool.dice, pool.reading
        self.counterer, self.points_left = counterer, points_left

    def paint(self, screen: Screen) -> Node:
        setup, dice, reading = self.setup, self.dice, self.reading
        next_sides = {"torg": TORG_SIDES, "dice": dice.sides, None: PLAIN_SIDES}[reading.waiting]
        screen.regions["pool-pad"] = pad(next_sides)
        if reading.waiting and dice.faces:
            screen.regions["pool-go"] = "Roll the rest"
        if reading.successes is not None:
            body = self._result(screen)
        else:
            body = self._next_die(screen) if dice.faces else self._before(screen)
        lost, many = reading.disconnected, setup.actions > 1 and reading.successes is not None
        return [
            body,
            w.facts(
                ("Dice", w.out("sides", dice.sides, f"d{dice.sides}s")),
                ("Sets", None if reading.sets is None else _sets("sets", reading.sets)),
                ("Succeed", w.out("successes", reading.successes) if many else None),
                ("TORG die", dice.torg),
                ("Disconnected", None if lost is None else w.out("disconnected", lost)),
            ),
            self._contest(),
            reading.successes is not None and self._steps(),
            setup.contest != "none"
            and w.buttons(w.button("End the contest", "end-contest"), style="aside"),
            w.ruled_by(
                setup.rulings, *["torg-die"] * (setup.torg_matches or self._torg_would_join)
            ),
        ]

    @property
    def _torg_would_join(self) -> bool:
        return self.dice.torg in self.dice.faces

    def _before(self, screen: Screen) -> Node:
        setup, dice, count = self.setup, self.dice, self.setup.dice_count
        odds = None
        if count:
            odds = [PoolOdds(setup, count, sides) for sides in (PLAIN_SIDES, BOUGHT_SIDES)]
        plain, bought = (each.of_sets() for each in odds) if odds else (None, None)
        title = f"{count}d{dice.sides} to roll" if count else "How many dice?"
        if self.pool.deed.by_group:
            title = f"{self.game.characters[self.pool.actor].name}: {title}"
        screen.put("announcement", title if dice.possibility else "")
        return [
            w.headline(title, "quiet"),
            not count and w.hint("Give stat + skill, or type the faces of real dice below."),
            dice.countered and w.hint("The Possibility is countered, so the pool stays d10s."),
            not self.pool.deed.by_group and self._choices(screen, plain, bought),
            self._forecast(*odds) if odds else None,
        ]

    def _choices(self, screen: Screen, plain: Fraction | None, bought: Fraction | None) -> Node:
        game, dice = self.game, self.dice
        gain = drop = caution = None
        if plain is not None and bought is not None:
            gain, drop = change(plain, bought), change(bought, plain)
            if bought < plain:
                caution = "At this size and difficulty, d6s are the worse bet."
        if self.setup.difficulty > BOUGHT_SIDES:
            caution = f"A d6 cannot reach difficulty {self.setup.difficulty}: d6s are sure to fail."
        reason = w.why_not(lambda: pool_moves.spend(game))
        if not dice.countered and (dice.possibility or not reason):
            screen.flag("counter")
            label = "Counter it" if dice.possibility else "Spend, and be countered"
            cannot = w.why_not(lambda: pool_moves.counter(game, self.counterer))
            screen.put("pool-counter", w.step(label, "counter", cannot, drop))
        label = f"Spend a Possibility for d6s{self.points_left}"
        return [
            caution and not dice.countered and w.warning(caution),
            not dice.possibility and w.buttons(w.step(label, "spend", reason, gain, "spend")),
        ]

    def _forecast(self, plain: PoolOdds, bought: PoolOdds) -> Node:
        rows: list[tuple[object, ...]] = [
            (
                "Success",
                w.chance_out("chance", plain.of_sets()),
                w.chance_out("chance-with-possibility", bought.of_sets()),
            )
        ]
        for sets in range(2, self.setup.actions + 1):
            label = f"{counted(sets, 'action')} succeed"
            rows.append((label, chance(plain.of_sets(sets)), chance(bought.of_sets(sets))))
        # Once the point is spent, the counter needs the room more than the widths do.
        widths = (
            ({}, {}) if self.dice.sides == BOUGHT_SIDES else (plain.of_widths(), bought.of_widths())
        )
        for width in sorted(widths[0].keys() | widths[1].keys()):
            rows.append(
                (f"Widest is {width}", *(chance(s.get(width, Fraction(0))) for s in widths))
            )
        caption = "Chances, before any contest" if self.setup.contest != "none" else "Chances"
        return w.table(caption, ("", "On d10s", "On d6s"), rows)

    def _faces(self) -> Node:
        """Sets stand together, and the loose dice after them."""
        dice, sets = self.dice, self.reading.sets or ()
        heights = [each.height for each in sets]
        groups: list[Node] = [
            h.span(class_="set low" if height < self.setup.difficulty else "set")[
                [w.die(height, dice.sides)] * dice.faces.count(height)
            ]
            for height in heights
        ]
        groups += [w.die(face, dice.sides, "loose") for face in dice.faces if face not in heights]
        return h.p(class_="dice")[
            groups,
            dice.torg and w.die(dice.torg, TORG_SIDES, "torg"),
            self.reading.waiting
            and w.die("?", TORG_SIDES if self.reading.sets is not None else dice.sides, "next"),
        ]

    def _next_die(self, screen: Screen) -> Node:
        title = "Roll the TORG die, a d20"
        if self.reading.waiting == "dice":
            title = f"Die {len(self.dice.faces) + 1} of {self.setup.dice_count}"
        screen.put("announcement", title)
        return [w.headline(title, "waiting"), self._faces()]

    def _result(self, screen: Screen) -> Node:
        setup, reading = self.setup, self.reading
        counting = roll.counting_sets(setup, reading.sets or ())
        won = bool(reading.successes)
        if reading.disconnected:
            words = "Disconnected: failure"
        elif setup.actions > 1 and setup.contest != "defend":
            words = f"{reading.successes} of {setup.actions} actions succeed"
        elif setup.against and setup.contest == "defend":
            words = "The attack is stopped" if won else "The attack gets through"
        else:
            words = f"Success: {counting[0]}" if won else "Failure"
        screen.put("announcement", words)
        low = reading.sets and not counting
        return [
            w.headline(w.out("success", won, words), "good" if won else "bad"),
            self._faces(),
            bool(low) and w.hint(f"No set reaches difficulty {setup.difficulty}."),
        ]

    def _contest(self) -> Node:
        setup, reading = self.setup, self.reading
        if setup.contest == "none":
            return None
        if not setup.against:
            return w.hint("Type the other side's faces under Options.")
        pairs: list[tuple[str, object]] = [
            ("Against", _sets("their-sets", find_sets(setup.against)))
        ]
        if reading.successes is not None:
            sets = () if reading.disconnected else reading.sets or ()
            if setup.contest == "race":
                theirs = find_sets(setup.against, setup.difficulty)
                faster, better = race(roll.counting_sets(setup, sets), theirs)
                pairs.append(("Faster", w.out("faster", faster, _WINNERS[faster])))
                pairs.append(("Better", w.out("better", better, _WINNERS[better])))
            else:
                pairs.append(("Gets through", _sets("through", roll.attack_through(setup, sets))))
        return w.facts(*pairs)

    def _steps(self) -> Node:
        pool, contested = self.pool, self.setup.contest != "none"
        won, defending = bool(self.reading.successes), self.setup.contest == "defend"
        victims = (
            ((pool.actor,) if not won else ()) if defending else (pool.deed.targets or ("",)) * won
        )
        names = {who: self.game.characters[who].name for who in victims if who}
        blows = (
            w.button(f"Blow to {names[who]}" if who else "Enter the blow", "blow", who, "primary")
            for who in victims
        )
        return w.buttons(
            blows,
            won and not contested and w.button("Defend against it", "oppose", "defend"),
            won and not contested and w.button("Race it", "oppose", "race"),
            w.button("New pool", "clear", note="to see odds or spend"),
        )
