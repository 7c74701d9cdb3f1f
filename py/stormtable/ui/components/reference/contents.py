"""The charts that both systems have, and the whole reference in its order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.rules import advancement, awards, reality
from stormtable.rules.cant import CANTS, HIGH_LORD_CANT, hand_limit
from stormtable.rules.cosms import AXIOMS, COSMS, Cosm
from stormtable.rules.d20 import options
from stormtable.rules.deck import CARDS, counts_for, effect_of
from stormtable.rules.rulings import PLAY_RULINGS, Rulings
from stormtable.rules.skills import System
from stormtable.rules.zone import Zone, chart_cant
from stormtable.ui.components.reference import d20, pool
from stormtable.ui.components.reference.topic import Topic


def _cants(system: System, level: int, rulings: Rulings) -> Topic:
    head = ("Cant", "Hand", "Packets", "Roll again", "Free action", "Glory at")
    rows = [
        (
            *(f"{each} {cant.name}", hand_limit(each, rulings), cant.packets),
            ", ".join(map(str, cant.roll_again)),
            *("yes" if cant.free_action else "no", cant.glory_at),
        )
        for each, cant in CANTS.items()
    ]
    shown = len(head) if TRAITS[system].cant_changes_the_dice else 2
    note = f"High Lords play at Cant {HIGH_LORD_CANT}. Subplots are outside the hand limit."
    return Topic("The Cants", head[:shown], [row[:shown] for row in rows], [note], level - 1)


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
        (c.name, f"{c.cant}{'?' if c.assumed else ''}", *(c.axioms or ("",) * len(AXIOMS)))
        for c in cosms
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
        f"The {TRAITS[system].disconnecting_die} die decides. In a pure zone, a tool above "
        "the land’s axiom does not work, and any other is no contradiction.",
        f"A reality bubble costs 1, and gives the axioms of home for {seconds // 60} minutes.",
        "The disconnected may try a reality roll once a round, to reconnect. "
        f"{rulings.describe('disconnected-spend')}.",
    )
    head = ("A tool above the axiom of", "Is a", "Disconnects on")
    yield Topic("Contradictions", head, cases, notes, also_called="reconnection disconnection")
    if TRAITS[system].has_reconnection_dns:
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


def _cards(system: System) -> Iterator[Topic]:
    names = counts_for(system, {})
    rows = [(name, f"{effect_of(name, system)}. {CARDS[name].more}".strip()) for name in names]
    subplots = (
        "A subplot is laid down and replaced. If the gamemaster accepts it, it pays 1 Possibility "
        "in each act’s award. If not, it pays 1 at once and is discarded."
    )
    yield Topic("The cards", ("Card", "What it does"), rows, [subplots], also_called="Drama Deck")
    notes = (
        "Outside rounds, cards are played from the hand. In rounds only those in the pool can be, "
        "and after each action you may move one card there.",
        "A success at an approved action draws a card, once a round.",
        "Once an act, you may declare a critical moment, and play from the hand for one action.",
        "Two players can trade a card for a card: from their pools in rounds, and otherwise from "
        "their hands.",
        "After a fight, pools go back to hands, hands are refilled, and each player may swap one "
        "card for a new one. After an act they may swap any number.",
    )
    yield Topic("Hands and pools", notes=notes, also_called="cards")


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
    own_topics = {"d20": d20.topics(level, rulings, house), "pool": pool.topics(rulings)}
    chosen = [(each.title, each.choices[rulings.of(name)]) for name, each in PLAY_RULINGS.items()]
    return (
        _cants(system, level, rulings),
        *own_topics[system],
        *_reality(system, rulings, cosms),
        *_cards(system),
        _improvement(rulings),
        _awards(rulings),
        Topic("House rulings", ("Ruling", "At this table"), chosen),
    )


def topics(game: Game) -> tuple[Topic, ...]:
    table = game.table
    return _topics(table.system, game.cant, table.rulings, table.options, game.cosms)
