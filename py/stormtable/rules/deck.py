"""The Drama Deck: its cards, how many there are of each, and the gamemaster's half of each.

The descriptions and the gamemaster's halves are our own, and not those of the printed cards.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from stormtable.rules.d20.conflict import (
    APPROVED,
    BAD_EFFECTS,
    GOOD_EFFECTS,
    PROBLEMS,
    STEP_LETTERS,
    ConflictLine,
    Effect,
    Side,
    opposite,
)
from stormtable.rules.skills import System

CardKind = Literal["bonus", "possibility", "twist", "party", "story", "subplot"]
CARD_BONUS = 3
MOST_OF_ONE_CARD = 40


class Card(NamedTuple):
    kind: CardKind
    copies: int
    effect: str
    """In one line."""
    with_pools: str = ""
    """Its effect in Torglike, where that differs."""
    more: str = ""
    """What the reference adds."""


_FOR_THE_GAMEMASTER = "Playing it tells the table, and the gamemaster says what happens."
_MAY_BE_LAID_DOWN = f"{_FOR_THE_GAMEMASTER} It can be laid down for later, and is then replaced."


def _subplot(copies: int, effect: str) -> Card:
    return Card("subplot", copies, effect)


CARDS: dict[str, Card] = {
    "Adrenalin": Card(
        "bonus", 16, "+3 to a DEX, STR or TOU roll", "+1 die for Body or Coordination"
    ),
    "Willpower": Card("bonus", 16, "+3 to a PER or MIN roll", "+1 die for Sense or Knowledge"),
    "Presence": Card("bonus", 16, "+3 to a CHA or SPI roll", "+1 die for Charm or Spirit"),
    "Action": Card("bonus", 8, "+3 to any bonus, and so to damage", "+1 die for any roll"),
    "Coup de Grace": Card("bonus", 5, "+3 to damage", "+1 width for damage"),
    "Supporter": Card("bonus", 5, "+3 to a friend’s bonus", "+1 die for a friend"),
    "Hero": Card("possibility", 10, "An extra Possibility", more="It is beyond the limit of one."),
    "Drama": Card(
        "possibility",
        13,
        "An extra Possibility, or 3 at the end",
        more="It pays 3 Possibilities if it is still held when the adventure ends.",
    ),
    "Glory": Card(
        "possibility",
        4,
        "Turns a huge roll into an award",
        more="After dice that reach the Cant’s number, every hero’s award for the adventure "
        "rises by 3. Torglike leaves it out.",
    ),
    "Haste": Card("twist", 10, "One more action this round"),
    "Second Chance": Card(
        "twist", 5, "Roll a failure again", more="What was spent on the first roll stays spent."
    ),
    "Opponent Fails": Card("twist", 4, "A success against you fails"),
    "Seize Initiative": Card("twist", 3, "Keep the round’s card, or turn another"),
    "Master Plan": Card("party", 6, "Take the last discard"),
    "Leadership": Card(
        "party",
        5,
        "Give two cards, and refill",
        more="The two go from your hand to other heroes’ pools. You may also swap any others.",
    ),
    "Rally": Card("party", 2, "All may swap cards, and refill"),
    "Alertness": Card("story", 4, "Notice what was missed", more=_MAY_BE_LAID_DOWN),
    "Connection": Card("story", 4, "You know someone here", more=_MAY_BE_LAID_DOWN),
    "Idea": Card("story", 4, "The gamemaster gives a hint", more=_FOR_THE_GAMEMASTER),
    "Escape": Card(
        "story", 1, "The party gets away", more="In rounds it must be the first card in its pool."
    ),
    "Monologue": Card("story", 1, "Nobody attacks for a round", more=_FOR_THE_GAMEMASTER),
    "Campaign": Card(
        "story", 1, "A subplot lasts for good", more="The gamemaster has to agree to it."
    ),
    "Martyr": _subplot(1, "You may give your life for the cause"),
    "Mistaken Identity": _subplot(2, "Someone is taken for someone else"),
    "Nemesis": _subplot(2, "A foe has it in for you"),
    "Personal Stake": _subplot(2, "This one matters to you"),
    "Romance": _subplot(2, "Someone’s heart is involved"),
    "Suspicion": _subplot(2, "You are under a cloud"),
    "True Identity": _subplot(2, "Someone is not who they seem"),
}
POSSIBILITY_CARDS = ("Hero", "Drama")
"""In the order in which to play them, since a Drama card is worth keeping."""
KEPT_FOR_LATER = ("Alertness", "Connection")
VALUE_CARDS: dict[str, tuple[str, ...]] = {
    "Adrenalin": ("DEX", "STR", "TOU", "Body", "Coordination"),
    "Willpower": ("PER", "MIN", "Sense", "Knowledge"),
    "Presence": ("CHA", "SPI", "Charm", "Spirit"),
}
"""Each helps the skills under these attributes of Action Cant, and these stats of Torglike."""
_LEFT_OUT: dict[System, tuple[str, ...]] = {"d20": (), "pool": ("Glory",)}


def effect_of(name: str, system: System) -> str:
    card = CARDS[name]
    return card.with_pools if system == "pool" and card.with_pools else card.effect


def counts_for(system: System, changed: Mapping[str, int]) -> dict[str, int]:
    usual = {name: card.copies for name, card in CARDS.items()}
    return {name: n for name, n in (usual | dict(changed)).items() if name not in _LEFT_OUT[system]}


def card_id(name: str, copy: int) -> str:
    """`Hero 3` is the third Hero card."""
    return f"{name} {copy}"


def name_of(card: str) -> str:
    return card.rpartition(" ")[0]


def all_cards(counts: Mapping[str, int]) -> list[str]:
    return [card_id(name, copy) for name, count in counts.items() for copy in range(1, count + 1)]


@cache
def _number_of(card: str) -> int:
    """A number from 0 to 155 for the card, scattered so that names and conflict lines are
    unrelated.
    """
    name, _, copy = card.rpartition(" ")
    names = list(CARDS)
    place = sum(CARDS[each].copies for each in names[: names.index(name)]) + int(copy) - 1
    return place * 59 % sum(each.copies for each in CARDS.values())


def _effect(side: Side, is_favoured: bool, number: int) -> Effect:
    """One card in three has an effect. Two in three of those are good for the favoured side."""
    rest, has_none = divmod(number, 3)
    if has_none:
        return "none"
    which, is_usual = divmod(rest, 3)
    bad: tuple[Effect, ...] = (*BAD_EFFECTS, "break") if side == "foes" else BAD_EFFECTS
    choices = GOOD_EFFECTS if bool(is_usual) == is_favoured else bad
    return choices[which % len(choices)]


def conflict_line(card: str, dramatic: bool) -> ConflictLine:
    """The card's conflict line.

    A standard scene favours the heroes, and a dramatic one the foes.
    """
    number = _number_of(card)
    favoured: Side = "foes" if dramatic else "heroes"
    # Multiplying modulo 157, which is prime, gives four more orderings of the cards.
    for_heroes, for_foes, for_actions, for_steps = (
        (number + 1) * factor % 157 - 1 for factor in (37, 61, 89, 113)
    )
    actions = list(APPROVED[:-1])
    second, first = divmod(for_actions, len(actions))
    approved = (actions.pop(first), actions[second % len(actions)])
    line = ConflictLine(
        favoured if number % 3 else opposite(favoured),
        _effect("heroes", favoured == "heroes", for_heroes),
        _effect("foes", favoured == "foes", for_foes),
        approved,
    )
    which, shows_steps = divmod(for_steps, 6)
    if not shows_steps:
        return line._replace(problem=PROBLEMS[which % len(PROBLEMS)])
    pattern = 1 + for_steps % 15  # Any of the steps, but at least one.
    steps = (letter for bit, letter in enumerate(STEP_LETTERS) if pattern >> bit & 1)
    return line._replace(steps="".join(steps))
