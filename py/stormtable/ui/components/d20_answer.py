"""A d20 action in words and figures: its odds before the dice, the next die, and the result."""

from functools import lru_cache

from stormtable.calculators import roll as calculator
from stormtable.game.characters import reality
from stormtable.game.systems import actors
from stormtable.game.systems.d20.chances import chance_now
from stormtable.game.systems.d20.setup import action_of, roll_of
from stormtable.menus.model import Menu
from stormtable.rules.chances import chance
from stormtable.rules.d20 import roll as rules
from stormtable.rules.d20.charts import SUCCESSES
from stormtable.rules.d20.damage import Health, wound_penalty
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.odds import Odds
from stormtable.rules.d20.results import DAMAGE_TABLES
from stormtable.rules.d20.roll import Outcome, Setup
from stormtable.rules.words import listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import d20_steps
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choosers import UNJUDGED
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen
from stormtable.wording import d20_roll as words
from stormtable.wording.d20_roll import working


@lru_cache(maxsize=32)
def _forecast(setup: Setup, dice: Dice, caption: str, success: tuple[Markup | None, ...]) -> Markup:
    """The chances before any die, unaided and with a Possibility."""
    both = (Odds(setup, dice), Odds(setup, dice._replace(possibility=())))
    rows: list[tuple[object, ...]] = []
    needed = rules.bonus_needed(setup)
    if needed is not None:
        rows.append(("Success", rules.die_total_needed(setup, needed), *success))
        for points, level in SUCCESSES[1:]:
            total = rules.die_total_needed(setup, needed + points)
            rows.append((level.capitalize(), total, *(chance(o.of_die_total(total)) for o in both)))
    rows.append(("Glory", setup.glory_at, *(chance(odds.of_glory()) for odds in both)))
    if setup.contradiction != "none":
        rows.append(("Disconnect", "", *(chance(odds.of_disconnection()) for odds in both)))
    return w.table(caption, ("", "Needs", "Unaided", "Possibility"), rows)


class RollDisplay:
    def __init__(self, menu: Menu) -> None:
        self.menu, self.game, self.actor = menu, menu.game, menu.actor
        self.roll = roll_of(self.game, self.actor)
        self.setup, self.reading = self.roll.setup, self.roll.reading
        self.outputs = calculator.outputs(self.roll)

    def paint(self, screen: Screen) -> Node:
        roll, setup, rolled = self.roll, self.setup, self.roll.outcome
        screen.flag("rolled", rolled and not self.reading.disconnected)
        d20_steps.paint_tray(screen, self.menu, roll)
        if rolled:
            body = self._result(screen, rolled)
        else:
            body = self._next_die(screen) if roll.dice.first else self._before(screen)
        edition = ["edition"] if any(hit.points is not None for hit in roll.hits) else []
        sheets = (self.game.character(who) for who in (roll.who, *roll.targets) if who)
        wounds = (
            ["wound-penalty"] if any(wound_penalty(s.health, setup.rulings) for s in sheets) else []
        )
        earlier = setup.cant != self.game.cant
        return [
            body,
            earlier and w.hint(f"This roll began at Cant {setup.cant}, and keeps it."),
            reality.is_unjudged(self.game, roll.who, roll.plan) and w.hint(UNJUDGED),
            w.ruled_by(setup.rulings, *rules.deciding_rulings(setup), *edition, *wounds),
        ]

    def _before(self, screen: Screen) -> Node:
        roll, title = self.roll, words.needs(self.game, self.roll)
        dns = w.named_list(self.outputs, "dns")
        notes: list[Node] = [sentence(words.circumstances(roll)), dns and ["DN ", dns]]
        if actors.is_mob(self.actor):
            title = f"{self.game.name_of(roll.who)}: {title[:1].lower()}{title[1:]}"
            screen.put("announcement", title)
            gone = {roll.who, *action_of(self.game, self.actor).acted}
            left = sum(each.id not in gone for each in actors.members(self.game, self.actor))
            notes.append(left and f"{left} more to follow")
        if "chance" not in self.outputs:
            notes.append("A value and a DN give the result and its odds")
        success = (w.named_chance(self.outputs, n) for n in ("chance", "chance-with-possibility"))
        caption = "The chance of this or better"
        if len(self.setup.tasks) > 1:
            caption += f", for {words.name_at(self.game, roll, 0)}"
        return [
            w.headline(title, "quiet"),
            w.hint([(note, ". ") for note in notes if note]),
            d20_steps.before_the_dice(self.menu),
            self._attack_odds(),
            (roll.who or "chance" in self.outputs or "scratch" in screen.flags)
            and _forecast(self.setup, calculator.unaided(roll.dice), caption, tuple(success)),
        ]

    def _attack_odds(self) -> Node:
        roll, odds = self.roll, Odds(self.setup, self.roll.dice)
        rows = []
        for place in range(roll.crowd if roll.is_attack else 0):
            aim = roll.aim(place)
            margin, table = roll.margin(aim), aim.table or "stormer"
            target = self.game.characters.get(aim.target)
            health = target.health if target else Health()
            toughness = target.attributes["TOU"] if target else aim.toughness
            hit = odds.of_success(place=place)
            if margin is not None and hit is not None and table in DAMAGE_TABLES:
                harm = odds.of_harm(place, margin, table, health, toughness) or ()
                rows.append((target.name if target else "Target", *map(chance, (hit, *harm))))
        head = ("", "Hit", "Wound", "KO or kill")
        return w.table("Unaided, before any buy-off", head, rows) if rows else None

    def _dice(self, *more: Node) -> Node:
        return h.p(class_="dice")[map(w.thrown, self.reading.thrown), more]

    def _next_die(self, screen: Screen) -> Node:
        roll, reading = self.roll, self.reading
        title, (_, faces) = words.next_die(roll), roll.dice.in_order()[reading.waiting or 0]
        screen.put("announcement", f"Rolled {listed(die.face for die in reading.thrown)}. {title}")
        floor = "" if faces else " This die counts as at least 10."
        odds = [chance_now(roll, roll.dice, at) for at in range(len(self.setup.tasks))]
        now = ", ".join(chance(each) for each in odds if each is not None)
        aided = "With a Possibility" if len(odds) == 1 else "The first, with a Possibility"
        return [
            h.div(class_="verdict")[
                w.headline(title, "waiting"), self._dice(w.die("?", 20, "next"))
            ],
            w.hint(f"{reading.die_total} so far.{floor}"),
            w.facts(
                ("DN", w.named_list(self.outputs, "dns")),
                ("Chance now", now or None),
                (aided, w.named_chance(self.outputs, "chance-with-possibility")),
            ),
        ]

    def _result(self, screen: Screen, rolled: Outcome) -> Node:
        roll, reading, outputs = self.roll, self.reading, self.outputs
        said, tone, told = self.menu.prompt.headline, self.menu.prompt.tone, working(roll)
        screen.put("announcement", f"{said}. {told}{'. Glory' if rolled.glory else ''}")
        sheet = self.game.characters.get(roll.who)
        was_cut_off = sheet and "disconnected" in sheet.conditions and not reading.disconnected
        notes = (
            words.circumstances(roll),
            "still disconnected" if was_cut_off else "",
            "the Possibility is countered" if roll.dice.countered else "",
            f"being stymied cancels {words.DIE_NAMES[reading.swallowed]}"
            if reading.swallowed
            else "",
        )
        title = w.named(outputs, "success", said) or said
        return [
            h.div(class_="verdict")[w.headline(title, tone), self._dice()],
            rolled.glory and h.p(class_="glory")["Glory! A Glory card can be played."],
            h.p(class_="working")[told, [f"; {note}" for note in notes if note]],
            w.facts(
                ("Dice", w.named(outputs, "die-total")),
                ("Bonus", w.named(outputs, "bonus", f"{rolled.bonus:+}")),
                ("Total", w.named(outputs, "total")),
                ("DN", w.named_list(outputs, "dns")),
                ("Points", w.named(outputs, "points")),
                ("Glory", w.named(outputs, "glory")),
                ("Disconnects", None if was_cut_off else w.named(outputs, "disconnected")),
                ("With a Poss.", w.named_chance(outputs, "chance-with-possibility")),
                unsaid=w.at_the_table(screen, "Glory", "Disconnects", "With a Poss."),
            ),
            self._damage_total(rolled),
            self._each_action(rolled),
            d20_steps.after_the_dice(self.menu, roll),
        ]

    def _damage_total(self, rolled: Outcome) -> Node:
        """What a player calls out when the target is on another device, or a power works."""
        roll = self.roll
        is_power = bool(roll.who and self.game.character(roll.who).power(roll.plan.tool))
        unknown = is_power or (roll.aim(0).toughness is None and roll.is_attack)
        if roll.damage_value is None or not unknown or rolled.results[0].success == "failure":
            return None
        total = roll.damage_value + roll.damage_modifier + rolled.bonus
        if is_power:
            return h.p[h.b[f"Effect total {total}"]]
        return h.p[h.b[f"Damage total {total}"], ", before Toughness."]

    def _each_action(self, rolled: Outcome) -> Node:
        if len(rolled.results) == 1:
            return None
        rows = (
            (
                sentence(words.name_at(self.game, self.roll, at)),
                *("" if c is None else c for c in cells),
            )
            for at, cells in enumerate(rolled.results)
        )
        return w.table("Each action", ("", "Total", "DN", "Points", "Result"), rows)
