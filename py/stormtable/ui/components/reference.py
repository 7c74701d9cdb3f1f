"""Every chart of a table, by topic, drawn from the rules' data."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from stormtable.game.fight.cards import CARD_BONUS, VALUE_CARDS
from stormtable.game.fight.tasks import LAST_DITCH_DN
from stormtable.game.state import Game
from stormtable.rules import advancement, awards, reality, values
from stormtable.rules.cant import CANTS, HIGH_LORD_CANT, hand_limit
from stormtable.rules.chances import chance
from stormtable.rules.cosms import AXIOMS, COSMS, Cosm
from stormtable.rules.d20 import aid, charts, conflict, damage, many, options, recovery, results
from stormtable.rules.d20.buyoff import SHOCK_PER_PACKET
from stormtable.rules.pool import roll as pool
from stormtable.rules.pool import weapons
from stormtable.rules.pool.damage import KILLING_THAT_PUTS_OUT, what_a_point_buys
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.rulings import RULINGS, Rulings
from stormtable.rules.skills import System
from stormtable.rules.words import counted, listed
from stormtable.rules.zone import Zone, chart_cant

_LAST_DIE_TOTAL = 50


class Topic(NamedTuple):
    """A chart, with what must be known to read it."""

    title: str
    head: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[str] = ()
    marked: int | None = None
    """The row that holds at this table."""
    also_called: str = ""
    """Other words that it is looked for by."""

    @property
    def text(self) -> str:
        cells = (str(cell) for row in (self.head, *self.rows) for cell in row)
        return " ".join((self.title, self.also_called, *self.notes, *cells))


def spans(chart: charts.Chart[object], last: int | None = None) -> list[str]:
    """`3-4` for each row of a chart."""
    starts = [least for least, _ in chart]
    ends = [start - 1 for start in starts[1:]] + [last]
    return [
        f"{a}+" if b is None else str(a) if a == b else f"{a}-{b}"
        for a, b in zip(starts, ends, strict=True)
    ]


def _rows(*columns: charts.Chart[object], last: int | None = None) -> list[tuple[object, ...]]:
    """Charts whose rows start at the same numbers, side by side."""
    entries = ([entry for _, entry in column] for column in columns)
    return list(zip(spans(columns[0], last), *entries, strict=True))


def _signed(chart: Iterable[tuple[int, int]]) -> list[tuple[int, str]]:
    return [(least, f"{number:+}" if number else "0") for least, number in chart]


def _cants(system: System, level: int, rulings: Rulings) -> Topic:
    head = ("Cant", "Hand", "Packets", "Again", "Free", "Glory")
    rows = [
        (
            *(f"{each} {cant.name}", hand_limit(each, rulings), cant.packets),
            ", ".join(map(str, cant.roll_again)),
            *("yes" if cant.free_action else "no", cant.glory_at),
        )
        for each, cant in CANTS.items()
    ]
    shown = len(head) if system == "d20" else 2
    note = f"High Lords play at Cant {HIGH_LORD_CANT}. Subplots are outside the hand limit."
    return Topic("The Cants", head[:shown], [row[:shown] for row in rows], [note], level - 1)


def _bonus_chart(level: int) -> Topic:
    bonuses = range(charts.BONUSES[-1][1] + 1, charts.bonus_for(_LAST_DIE_TOTAL) + 1)
    chart = [*charts.BONUSES, *((charts.die_total_for(bonus), bonus) for bonus in bonuses)]
    rows = _rows(_signed(chart), last=_LAST_DIE_TOTAL)
    half = len(rows) // 2
    return Topic(
        "Bonus chart",
        ("Dice", "Bonus") * 2,
        [(*left, *right) for left, right in zip(rows[:half], rows[half:], strict=True)],
        (
            f"Beyond that, +1 for each 5 more. Glory at {CANTS[level].glory_at}.",
            f"Here the first die rolls again on {listed(CANTS[level].roll_again)}.",
            "A Possibility, a card or Up adds a die that counts at least 10, and rolls again on "
            "10 and 20. Stymied loses the first roll-again.",
        ),
    )


def _several_actions(level: int, rulings: Rulings) -> Topic:
    notes = ["Each action takes the DN of its place in the order. A lone action takes none."]
    if CANTS[level].free_action:
        notes.append(
            f"At Cant {level} the first action is free, and the count starts with the second. "
            f"{rulings.describe('free-action')}."
        )
    notes.append("Toughness rises with the number of targets.")
    rises = _rows(
        _signed(charts.DN_RISES), _signed(charts.TOUGHNESS_RISES), last=charts.MOST_ACTIONS
    )
    head = ("Number", "DN", "Toughness")
    return Topic("Multi-action", head, rises, notes, also_called="One-on-Many several actions")


def _harm(level: int, rulings: Rulings) -> Iterator[Topic]:
    edition, last = rulings.of("edition"), results.LAST_DAMAGE_ROW
    blows = [
        (points, *(results.blow_for(table, points, rulings) for table in results.DAMAGE_TABLES))
        for points in range(last + 1)
    ]
    shocks = {results.blow_for("ord", points, rulings).shock for points in (last, last + 2)}
    yield Topic(
        f"Damage, edition {edition}",
        ("Points", "Ord", "Stormer"),
        blows,
        (
            "Points are damage value + bonus - Toughness with armour. "
            f"Each 2 above {last} add a wound{' and a shock' * (len(shocks) > 1)}.",
            f"Shock equal to Toughness knocks out. A second K is {damage.SECOND_K_SHOCK} shock, "
            "and an O on a K knocks out. K/O is whichever applies.",
            f"{damage.MORTAL_WOUNDS} wounds are mortal, and {damage.DEADLY_WOUNDS} kill. "
            f"{rulings.describe('wound-penalty')}.",
        ),
        also_called="combat results table",
    )
    packets = [f"{SHOCK_PER_PACKET} shock", "1 wound", "the knockout"]
    packets += ["the knockdown"] * (rulings.of("knockdown-packet") == "yes")
    yield Topic(
        "Buying off damage",
        notes=(
            f"Here a Possibility removes {counted(CANTS[level].packets, 'packet')}.",
            f"A packet is {listed(packets, 'or')}.",
            "One Possibility of your own for a blow, and any number of cards.",
        ),
        also_called="buy-off buyoff",
    )
    kinds: tuple[results.Table, ...] = ("intimidate", "taunt", "maneuver")
    yield Topic(
        f"Interactions, edition {edition}",
        ("Points", *map(str.capitalize, kinds)),
        _rows(*(results.interaction_rows(kind, rulings) for kind in kinds)),
        (f"Fatigued is {damage.FATIGUE_SHOCK} shock. Stymied, unskilled and Up last one action.",),
        also_called="results table trick test of will intimidation",
    )


def _many_on_one() -> Topic:
    starts = (1, *(band.most + 1 for band in many.BANDS))
    sizes = [(start, band.modifier) for start, band in zip(starts, many.BANDS, strict=False)]
    points = [(start, band.points) for start, band in zip(starts, many.BANDS, strict=False)]
    return Topic(
        "Many-on-One",
        ("Number", "Modifier", "Points for so many to hit"),
        _rows(_signed(sizes), points, last=many.MOST_TOGETHER),
        ("One roll adds the modifier for all, and one blow adds that for those who hit.",),
        also_called="mob group",
    )


def _combat_options(house: tuple[options.HouseOption, ...]) -> Topic:
    rows = [
        (
            each.title + " (this table’s)" * (name in dict(house)),
            *(f"{number:+}" if number else "0" for number in options.edge_of((name,), house)),
        )
        for name, each in options.OPTIONS.items()
    ]
    note = f"Aiming takes a round. Attacks on one who has gone all out get {options.EXPOSED}."
    return Topic("Combat options", ("Option", "Attack", "Damage"), rows, [note])


def _mending() -> Topic:
    wounds = ((counted(number, "wound"), dn) for number, dn in aid.WOUND_DNS.items())
    return Topic(
        "First aid and recovery",
        ("The worst of", "DN"),
        [("Shock", aid.SHOCK_DN), ("K or knockout", aid.KNOCKOUT_DN), *wounds],
        (
            "First aid stops bleeding. After the fight it also ends shock, K and knockout.",
            "A mortal wound bleeds 1 shock a round. Otherwise 1 shock goes each minute.",
            f"A knockout lasts a minute, and a K {recovery.K_SECONDS // recovery.MINUTE} minutes.",
            "Once a day, a Toughness roll against the DN heals one wound.",
        ),
        also_called="healing",
    )


def _cards() -> Iterator[Topic]:
    effects = [(name.capitalize(), words) for name, words in conflict.EFFECTS.items()]
    approved = "A hero who succeeds at an approved action draws a card, once in a round."
    yield Topic(
        "Conflict line", ("Effect", "On that side"), effects, [approved], None, "initiative"
    )
    bonus = f"+{CARD_BONUS}"
    cards = [
        *((card, f"{bonus} with {listed(under, 'or')}") for card, under in VALUE_CARDS.items()),
        ("Action", f"{bonus} to the bonus"),
        ("Supporter", f"{bonus} to another’s bonus"),
        ("Coup de Grace", f"{bonus} damage"),
        ("Hero, Drama", "as a Possibility"),
        ("Haste", "one more action"),
        ("Second Chance", "a new roll after a failure"),
        ("Opponent Fails", "undoes a success against you"),
    ]
    yield Topic("Cards", ("Card", "Gives"), cards)
    yield Topic(
        "A task against the clock",
        notes=(
            f"The steps {listed(conflict.STEP_LETTERS)} go in order, when the card shows them.",
            "On a failure, a possible setback costs a step, a complication adds 1 to later DNs, "
            "and a critical problem needs a new skill or a fresh start.",
            f"A last-ditch effort tries all that are left, at +{LAST_DITCH_DN} DN.",
        ),
        also_called="Dramatic Skill Resolution",
    )


def _value_chart() -> Topic:
    height = 10
    rows = [
        [
            cell
            for value in range(first, 3 * height, height)
            for cell in (value, values.written(values.measure_of(value)))
        ]
        for first in range(height)
    ]
    units = ", ".join(f"{unit} {adds:+}" for unit, adds in values.UNITS.items() if adds)
    notes = (
        "Each 5 more is ten times as much. A measure between two steps takes the higher.",
        f"It is in seconds, metres, kilograms and metres a round. Other units add: {units}.",
    )
    return Topic("Value chart", ("Value", "Is") * 3, rows, notes, None, "measure weight distance")


def _d20(level: int, rulings: Rulings, house: tuple[options.HouseOption, ...]) -> Iterator[Topic]:
    yield _bonus_chart(level)
    points = "Result points are value + bonus - DN. Below 0, the action fails."
    yield Topic("Success levels", ("Points", "Success"), _rows(charts.SUCCESSES), [points])
    unskilled = f"Unskilled use is stymied, at DN +{rulings.of('unskilled-dn')}."
    yield Topic("Difficulty numbers", ("DN", "Task"), charts.DIFFICULTIES, [unskilled])
    yield from _harm(level, rulings)
    yield from (_several_actions(level, rulings), _many_on_one(), _combat_options(house))
    yield from (_mending(), *_cards(), _value_chart())


def _torglike(rulings: Rulings) -> Iterator[Topic]:
    sides = (pool.PLAIN_SIDES, pool.BOUGHT_SIDES)
    odds = [
        (dice, *(chance(PoolOdds(pool.Setup(rulings=rulings), dice, n).of_sets()) for n in sides))
        for dice in range(2, pool.MOST_DICE + 1)
    ]
    yield Topic(
        "Pools, and the chance of a set",
        ("Dice", *(f"d{each}s" for each in sides)),
        odds,
        (
            f"Roll stat + skill d10s, at most {pool.MOST_DICE}. Matching dice are a set: width x "
            "height. A set as high as the difficulty succeeds.",
            "A Possibility before the roll makes them d6s, unless it is countered.",
            f"{rulings.describe('torg-die')}.",
        ),
        also_called="odds success",
    )
    yield Topic(
        "A round, and several actions",
        notes=(
            "Declare from the lowest Sense up, roll, and resolve by width and then height.",
            "Each extra action costs a die and needs a set of its own. "
            f"{rulings.describe('pool-cap')}.",
            "A defending set stops one attack that is no wider and no higher.",
            f"{rulings.describe('pool-stagger')}.",
            "The knocked-down roll a die fewer, and their attackers a die more.",
        ),
        also_called="multi-action combat initiative defence",
    )
    formulas = (weapons.BARE_HANDS, weapons.PLAIN_WEAPON)
    yield Topic(
        "Damage and armour",
        ("Width", "Bare hands", "Plain weapon"),
        [(width, *(each.damage(width) for each in formulas)) for width in range(2, 7)],
        (
            f"Bare hands do {formulas[0]}, and a plain weapon {formulas[1]}.",
            f"Each point of armour stops 1 killing, up to {weapons.MOST_STOPPED}.",
            f"Shock equal to Body + armour knocks out, and {KILLING_THAT_PUTS_OUT} killing "
            "puts out of action.",
        ),
    )
    yield Topic(
        "Buying off damage, and recovery",
        notes=(
            f"A Possibility removes {what_a_point_buys(rulings)} from a blow.",
            "One Possibility of your own for a blow, and any number of cards.",
            "Half of a fight’s shock goes as it ends. The gamemaster heals killing damage.",
        ),
        also_called="buy-off buyoff healing",
    )


def _initials(name: str) -> str:
    words = name.split()
    return "".join(word[0] for word in words) if words[1:] else name[:3]


def _reality(system: System, rulings: Rulings, cosms: tuple[Cosm, ...]) -> Iterator[Topic]:
    mixed = [(down, *(chart_cant(down, across, rulings) for across in CANTS)) for down in CANTS]
    notes: Sequence[str] = (
        "The gamemaster may pick any Cant from one to the other. The higher axiom holds.",
    )
    yield Topic("Mixed zones", ("Cants", *CANTS), mixed, notes, also_called="storm")
    known = [
        (c.name, f"{c.cant}{'?' * c.assumed}", *(c.axioms or ("",) * len(AXIOMS))) for c in cosms
    ]
    head = ("Cosm", "Cant", *map(str.capitalize, AXIOMS))
    yield Topic("Cosms and axioms", head, known, ["A ? marks an assumed Cant."])
    if laws := [f"{cosm.name}: {cosm.laws}" for cosm in cosms if cosm.laws]:
        yield Topic("World Laws", notes=laws)
    up_to, seconds = reality.DISCONNECTS_UP_TO, reality.BUBBLE_SECONDS
    cases = [
        ("the land’s or its user’s", "one-case", up_to["one"]),
        ("both", "four-case", f"1-{up_to['four']}"),
    ]
    notes = (
        f"The {'first' if system == 'd20' else 'TORG'} die decides. In a pure zone, a tool above "
        "the land’s axiom does not work.",
        f"A reality bubble costs 1, and gives the axioms of home for {seconds // 60} minutes.",
        "The disconnected may try a reality roll once a round, to reconnect. "
        f"{rulings.describe('disconnected-spend')}.",
    )
    head = ("A tool above the axiom of", "Is a", "Disconnects on")
    yield Topic("Contradictions", head, cases, notes, also_called="reconnection disconnection")
    if system == "d20":
        dns = [
            (home.name, *(reality.reconnection_dn(home.name, Zone(c)) or "-" for c in COSMS))
            for home in COSMS
        ]
        head = ("From, in", *(_initials(cosm.name) for cosm in COSMS))
        notes = ("The columns go in the order of the rows. A mixed zone has the lower DN.",)
        yield Topic("Reconnection DNs", head, dns, notes)


def _improvement(rulings: Rulings) -> Topic:
    def first_add(self_taught: bool, trained_only: bool) -> int:
        plan = advancement.Improvement("skill", 0, 1, self_taught, trained_only)
        return sum(advancement.step_costs(plan, rulings))

    (stat,) = advancement.step_costs(advancement.Improvement("stat", 0, 1), rulings)
    return Topic(
        "Improvement",
        ("A first add", "Taught", "Self-taught"),
        [
            (label, first_add(False, trained_only), first_add(True, trained_only))
            for label, trained_only in (("Usable unskilled", False), ("No unskilled use", True))
        ],
        (
            f"Each later add costs its own number. {rulings.describe('foreign-double')}.",
            f"An attribute’s next point costs {stat} times its number, up to the racial maximum.",
        ),
        also_called="advancement skill cost stat",
    )


def _awards(rulings: Rulings) -> Topic:
    rows = [
        ("An act", awards.usual_award(False, rulings)),
        ("A subplot, in each act", awards.SUBPLOT_AWARD),
        ("An adventure", awards.usual_award(True, rulings)),
        ("A Glory, to every hero", awards.GLORY_AWARD),
        ("A Drama card held at its end", awards.DRAMA_AWARD),
    ]
    return Topic("Awards", ("For", "Possibilities"), rows)


@lru_cache(maxsize=1)
def _topics(
    system: System,
    level: int,
    rulings: Rulings,
    house: tuple[options.HouseOption, ...],
    cosms: tuple[Cosm, ...],
) -> tuple[Topic, ...]:
    chosen = [(each.title, each.choices[rulings.of(name)]) for name, each in RULINGS.items()]
    return (
        _cants(system, level, rulings),
        *(_d20(level, rulings, house) if system == "d20" else _torglike(rulings)),
        *_reality(system, rulings, cosms),
        _improvement(rulings),
        _awards(rulings),
        Topic("House rulings", ("Ruling", "At this table"), chosen),
    )


def topics(game: Game) -> tuple[Topic, ...]:
    table = game.table
    return _topics(table.system, game.cant, table.rulings, table.options, game.cosms)
