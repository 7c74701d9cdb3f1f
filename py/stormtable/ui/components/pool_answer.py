"""A pool in words and figures: d10s against d6s before the roll, then its sets and any contest."""

from fractions import Fraction

from stormtable.calculators import pool as calculator
from stormtable.game.characters import reality
from stormtable.game.systems import actors
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool.action import Roll
from stormtable.game.systems.pool.advice import forecast
from stormtable.game.systems.pool.setup import action_of, roll_of
from stormtable.menus.model import Menu
from stormtable.rules.chances import chance
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.pool.roll import BOUGHT_SIDES, MOST_DICE, TORG_SIDES
from stormtable.rules.words import counted, listed, sentence
from stormtable.ui.components import pool_steps
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choosers import UNJUDGED
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.wording import pool_roll
from stormtable.wording.pool_roll import verdict

_WINNERS = {"us": "this pool", "them": "the other side", "tie": "a tie", "nobody": "nobody"}


class PoolDisplay:
    def __init__(self, menu: Menu) -> None:
        game, actor = menu.game, menu.actor
        self.menu, self.game, self.actor = menu, game, actor
        self.members = [
            game.pools[key] for key in hits.parts_of(game, actor) if game.pools[key].mob
        ]
        self.roll = hits.as_judged(game, actor, roll_of(game, actor))
        self.setup, self.dice, self.reading = self.roll.setup, self.roll.dice, self.roll.reading
        self.outputs = calculator.outputs(self.roll)

    def paint(self, screen: Screen) -> Node:
        setup, dice, outputs = self.setup, self.dice, self.outputs
        pool_steps.paint_tray(screen, self.menu, self.roll)
        action = action_of(self.game, self.actor)
        if self.members and not (action.acted or action.roll):
            return [self._mob(screen), pool_steps.after_the_dice(self.menu)]
        if self.reading.successes is not None:
            body = self._result(screen)
        else:
            body = self._next_die(screen) if dice.thrown else self._before(screen)
        sheet = self.game.characters.get(self.roll.who)
        was_cut_off = sheet and "disconnected" in sheet.conditions and not self.reading.disconnected
        decides = {
            "torg-die": setup.torg_matches or dice.torg in dice.faces,
            "pool-threat": any(each.height for each in self.roll.threats),
            "pool-cap": setup.actions > 1 and (setup.size or 0) > MOST_DICE,
            "card-counter": dice.by_card,
        }
        return [
            body,
            w.facts(
                ("Dice", w.named(outputs, "sides", f"d{dice.sides}s")),
                ("Sets", w.named_list(outputs, "sets")),
                ("Succeed", w.named(outputs, "successes")),
                ("TORG die", dice.torg),
                ("Disconnected", "still" if was_cut_off else w.named(outputs, "disconnected")),
                unsaid=w.at_the_table(screen, "Dice", "" if was_cut_off else "Disconnected"),
            ),
            self._contest(),
            pool_steps.after_the_dice(self.menu),
            reality.is_unjudged(self.game, self.roll.who, self.roll.plan) and w.hint(UNJUDGED),
            w.ruled_by(setup.rulings, *(name for name, applies in decides.items() if applies)),
        ]

    def _mob(self, screen: Screen) -> Node:
        rolls = [member.roll for member in self.members if member.roll]
        won = sum(bool(roll.reading.successes) for roll in rolls)
        words = f"{won} of {len(rolls)} {'hit' if rolls[0].targets else 'succeed'}"
        screen.put("announcement", f"{self._told_of(rolls)}{words}")
        rows = (
            (self.game.name_of(r.who), listed(map(self.game.name_of, r.targets)), verdict(r))
            for r in rolls
        )
        table = w.table("Each of them", ("", "At", "Result"), rows)
        return [w.headline(words, "good" if won else "bad"), table]

    def _told_of(self, rolls: list[Roll]) -> str:
        return "".join(
            f"{self.game.name_of(r.who)}: {pool_roll.result(self.game, r)}. " for r in rolls
        )

    def _circumstances(self) -> str:
        """Every option that is set, since the panel that sets them may be closed."""
        setup, answer = self.setup, action_of(self.game, self.actor).answer
        theirs = answer and action_of(self.game, answer.to).roll
        whom = f" {self.game.name_of(theirs.who)}" if theirs and theirs.who else " the other side"
        words = (
            "reconnecting" if self.roll.reconnects else "",
            {"defend": f"defending against{whom}", "race": f"racing{whom}"}.get(setup.contest, ""),
            self._threats(),
            counted(setup.actions, "action") if setup.actions > 1 else "",
            "" if setup.contradiction == "none" else f"{setup.contradiction}-case",
            "the Possibility is countered, so the pool stays d10s" if self.dice.countered else "",
        )
        return sentence("; ".join(filter(None, words)))

    def _threats(self) -> str:
        threats = dict.fromkeys(each for each in self.setup.threats_in_force if each.height)
        return f"against {listed(threats)}" if threats and self.setup.contest != "defend" else ""

    def _before(self, screen: Screen) -> Node:
        count, odds = self.setup.dice_count, forecast(self.roll)
        title = f"{count}d{self.dice.sides} to roll" if count else "How many dice?"
        if actors.is_mob(self.actor):
            title = f"{self.game.name_of(self.roll.who)}: {title}"
        gone = self._told_of([member.roll for member in self.members[-1:] if member.roll])
        screen.put("announcement", gone + title if gone or self.dice.possibility else "")
        circumstances = self._circumstances()
        return [
            w.headline(title, "quiet"),
            not count and w.hint("Give stat + skill, or type the faces of real dice below."),
            circumstances and w.hint(f"{circumstances}."),
            pool_steps.before_the_dice(self.menu),
            odds and self._forecast(*odds),
        ]

    def _forecast(self, plain: PoolOdds, bought: PoolOdds) -> Node:
        success = (w.named_chance(self.outputs, n) for n in ("chance", "chance-with-possibility"))
        rows: list[tuple[object, ...]] = [("Success", *success)]
        # Against different Threats, a second set that counts need not be a second hit.
        most = self.setup.actions if len(set(self.setup.threats_in_force)) == 1 else 1
        for sets in range(2, most + 1):
            label = f"{counted(sets, 'action')} succeed"
            rows.append((label, chance(plain.of_sets(sets)), chance(bought.of_sets(sets))))
        # Once the point is spent, the counter needs the room more than the widths do.
        if self.dice.sides != BOUGHT_SIDES:
            widths = plain.of_widths(), bought.of_widths()
            for width in sorted(widths[0].keys() | widths[1].keys()):
                cells = (chance(each.get(width, Fraction(0))) for each in widths)
                rows.append((f"Widest is {width}", *cells))
        caption = "Chances, before any contest" if self.setup.contest != "none" else "Chances"
        return w.table(caption, ("", "On d10s", "On d6s"), rows)

    def _faces(self) -> Node:
        dice, sets = self.dice, self.reading.sets
        sides = dice.sides if sets is None else TORG_SIDES
        to_come = self.reading.waiting and w.die("?", sides, "next")
        return pool_steps.faces(dice, sets or (), self.setup, to_come)

    def _next_die(self, screen: Screen) -> Node:
        title = "Roll the TORG die, a d20"
        if self.reading.waiting == "dice":
            title = f"Die {len(self.dice.faces) + 1} of {self.setup.dice_count}"
            if self.dice.sets_only:
                title += ": a loose die, which the TORG die may match"
        screen.put("announcement", f"Rolled {listed(self.dice.faces) or 'no set'}. {title}")
        return [w.headline(title, "waiting"), self._faces()]

    def _result(self, screen: Screen) -> Node:
        words, reading = verdict(self.roll), self.reading
        screen.put("announcement", f"{words}. {pool_roll.result(self.game, self.roll)}")
        low = reading.sets and not reading.disconnected and not hits.counting_sets(self.roll)
        reaches = any(each.height >= self.setup.difficulty for each in reading.sets or ())
        needed = "the Threat" if reaches else f"difficulty {self.setup.difficulty}"
        circumstances = self._circumstances()
        return [
            w.headline(
                w.named(self.outputs, "success", words), "good" if reading.successes else "bad"
            ),
            self._faces(),
            circumstances and w.hint(f"{circumstances}."),
            bool(low) and w.hint(f"No set reaches {needed}."),
        ]

    def _contest(self) -> Node:
        outputs = self.outputs
        if self.setup.contest == "none":
            return None
        if not self.setup.against:
            is_answer = action_of(self.game, self.actor).answer
            ask = "The other side has no set." if is_answer else "Type their faces under Options."
            return w.hint(ask)
        winners = (
            (name.capitalize(), w.named(outputs, name, _WINNERS.get(outputs.get(name, ""))))
            for name in ("faster", "better")
        )
        through = ("Gets through", w.named_list(outputs, "through"))
        return w.facts(("Against", w.named_list(outputs, "their-sets")), *winners, through)
