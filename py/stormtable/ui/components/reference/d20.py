"""The charts of Action Cant."""

from collections.abc import Iterable, Iterator

from stormtable.game.fight.tasks import LAST_DITCH_DN
from stormtable.rules import values
from stormtable.rules.cant import CANTS
from stormtable.rules.d20 import aid, charts, conflict, damage, many, options, recovery, results
from stormtable.rules.d20.buyoff import SHOCK_PER_PACKET
from stormtable.rules.deck import CARD_BONUS, VALUE_CARDS
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import counted, listed
from stormtable.ui.components.reference.topic import Topic

_LAST_DIE_TOTAL = 50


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
    notes = ["With several actions, each one’s DN rises by its place in the order."]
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
            f"Each 2 above {last} add a wound{' and a shock' if len(shocks) > 1 else ''}.",
            f"Shock equal to Toughness knocks out. A second K is {damage.SECOND_K_SHOCK} shock, "
            "and an O on a K knocks out. K/O is a K, or an O for one who has a K.",
            f"{damage.MORTAL_WOUNDS} wounds are mortal, and {damage.DEADLY_WOUNDS} kill. "
            f"{rulings.describe('wound-penalty')}.",
        ),
        also_called="combat results table",
    )
    packets = [f"{SHOCK_PER_PACKET} shock", "1 wound", "the knockout"]
    if rulings.of("knockdown-packet") == "yes":
        packets.append("the knockdown")
    yield Topic(
        "Buying off damage",
        notes=(
            f"Here a Possibility removes {counted(CANTS[level].packets, 'packet')}.",
            f"A packet is {listed(packets, 'or')}.",
            "One Possibility of your own for a blow, and any number of cards.",
        ),
        also_called="buy-off buyoff",
    )
    kinds: tuple[results.ResultTable, ...] = ("intimidate", "taunt", "maneuver")
    yield Topic(
        f"Interactions, edition {edition}",
        ("Points", *map(str.capitalize, kinds)),
        _rows(*(results.interaction_rows(kind, rulings) for kind in kinds)),
        (f"Fatigued is {damage.FATIGUE_SHOCK} shock. Stymied, unskilled and Up last one action.",),
        also_called="results table trick test of will intimidation",
    )


def _many_on_one() -> Topic:
    starts = (1, *(band.most + 1 for band in many.GROUP_SIZES))
    sizes = [(start, band.modifier) for start, band in zip(starts, many.GROUP_SIZES, strict=False)]
    points = [(start, band.points) for start, band in zip(starts, many.GROUP_SIZES, strict=False)]
    return Topic(
        "Many-on-One",
        ("Number", "Modifier", "Points for so many to hit"),
        _rows(_signed(sizes), points, last=many.MOST_TOGETHER),
        ("Roll once with the group’s modifier. To damage, add the modifier for those who hit.",),
        also_called="mob group",
    )


def _combat_options(house: tuple[options.HouseOption, ...]) -> Topic:
    rows = [
        (
            each.title + (" (this table’s)" if name in dict(house) else ""),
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


def topics(level: int, rulings: Rulings, house: tuple[options.HouseOption, ...]) -> Iterator[Topic]:
    yield _bonus_chart(level)
    points = "Result points are value + bonus - DN. Below 0, the action fails."
    yield Topic("Success levels", ("Points", "Success"), _rows(charts.SUCCESSES), [points])
    unskilled = f"Unskilled use is stymied, at DN +{rulings.of('unskilled-dn')}."
    yield Topic("Difficulty numbers", ("DN", "Task"), charts.DIFFICULTIES, [unskilled])
    yield from _harm(level, rulings)
    yield from (_several_actions(level, rulings), _many_on_one(), _combat_options(house))
    yield from (_mending(), *_cards(), _value_chart())
