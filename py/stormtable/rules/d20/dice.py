"""The dice of one d20 action: which roll again, which may be bought, and what comes next.

Nothing here rolls. `read` takes the faces so far, from whatever source, and says where the
action stands.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.reality import DISCONNECTS_UP_TO, Contradiction

SIDES = 20
BOUGHT_AGAIN = (10, 20)
BOUGHT_FLOOR = 10

Faces = tuple[int, ...]
Source = Literal["dice", "up", "possibility", "card"]


class Dice(NamedTuple):
    """Each die's faces with its roll-agains. `None` is not bought; `()` is not rolled yet."""

    first: Faces = ()
    up: Faces | None = None
    possibility: Faces | None = None
    countered: bool = False
    cards: tuple[Faces, ...] = ()

    def in_order(self) -> list[tuple[Source, Faces]]:
        """The dice that are to be rolled."""
        dice: list[tuple[Source, Faces]] = [("dice", self.first)]
        if self.up is not None:
            dice.append(("up", self.up))
        if self.possibility is not None and not self.countered:
            dice.append(("possibility", self.possibility))
        dice.extend(("card", faces) for faces in self.cards)
        return dice


class DiceRules(NamedTuple):
    """All that an action's set-up says about its dice."""

    cant: int
    again: Faces
    """The faces on which the first die rolls again."""
    stymied: bool
    swallows: bool
    """Whether a stymie that is still unused cancels a bought die."""
    contradiction: Contradiction


class Thrown(NamedTuple):
    source: Source
    face: int
    counts: int
    """What the face adds to the total. A bought die counts as at least 10."""
    fate: Literal["stops", "again", "stymied"]


class Reading(NamedTuple):
    """Where a roll stands, given its faces so far."""

    thrown: tuple[Thrown, ...]
    waiting: int | None
    """The place, in `Dice.in_order`, of the die whose next face is needed."""
    stymied: bool
    """Whether the stymie is still unused, and so will cancel the next roll-again."""
    swallowed: Source | None = None
    """The bought die that the stymie cancelled, if any."""
    disconnected: bool = False

    @property
    def die_total(self) -> int:
        return sum(die.counts for die in self.thrown)


@lru_cache(maxsize=32)  # One tap asks about the same dice a dozen times.
def read(rules: DiceRules, dice: Dice) -> Reading:
    _check_faces(dice)
    if dice.first and dice.first[0] <= DISCONNECTS_UP_TO[rules.contradiction]:
        return _disconnection(rules, dice)
    thrown: list[Thrown] = []
    stymied, swallowed = rules.stymied, None
    for place, (source, faces) in enumerate(dice.in_order()):
        if source != "dice" and stymied and rules.swallows:
            if faces:
                raise Illegal("the stymie swallows this die, so it has no face.", source)
            stymied, swallowed = False, source
            continue
        chain = _chain(rules, source, faces, stymied)
        thrown += chain
        stymied = stymied and not (chain and chain[0].fate == "stymied")
        if not chain or chain[-1].fate == "again":
            return Reading(tuple(thrown), place, stymied, swallowed)
    return Reading(tuple(thrown), None, stymied, swallowed)


def _check_faces(dice: Dice) -> None:
    if dice.countered and dice.possibility:
        raise Illegal("a countered Possibility rolls no die.", "countered")
    for source, faces in dice.in_order():
        for face in faces:
            if not 1 <= face <= SIDES:
                raise Malformed(f"a d20 has no {face}: its faces are 1 to 20.", source)
        for face in faces[:-1]:
            if face not in BOUGHT_AGAIN:
                raise Illegal(f"a face too many: {face} does not roll again.", source)


def _disconnection(rules: DiceRules, dice: Dice) -> Reading:
    bought = {"up": dice.up, "possibility": dice.possibility is not None, "card": dice.cards}
    for source, is_bought in bought.items():
        if is_bought:
            raise Illegal("no die can be bought after a disconnection.", source)
    face = dice.first[0]
    return Reading((Thrown("dice", face, face, "stops"),), None, rules.stymied, disconnected=True)


def _why_it_stops(rules: DiceRules, die: Thrown) -> str:
    if die.face not in BOUGHT_AGAIN:
        return f"the {die.face} does not roll again"
    why = "when stymied" if die.fate == "stymied" else f"at Cant {rules.cant}"
    return f"a {die.face} does not roll again {why}"


def _chain(rules: DiceRules, source: Source, faces: Faces, stymied: bool) -> list[Thrown]:
    """One die and its roll-agains."""
    bought = source != "dice"
    chain: list[Thrown] = []
    for face in faces:
        if chain and chain[-1].fate != "again":
            raise Illegal(f"a face too many: {_why_it_stops(rules, chain[-1])}.", source)
        counts = max(face, BOUGHT_FLOOR) if bought and not chain else face
        if face not in (BOUGHT_AGAIN if bought else rules.again):
            chain.append(Thrown(source, face, counts, "stops"))
        else:
            chain.append(Thrown(source, face, counts, "stymied" if stymied else "again"))
    return chain


def with_face(rules: DiceRules, dice: Dice, face: int) -> Dice:
    """The dice with the face that they were waiting for."""
    reading = read(rules, dice)
    if reading.waiting is None:
        last = reading.thrown[-1]
        why = f"a {last.face} disconnects" if reading.disconnected else _why_it_stops(rules, last)
        raise Illegal(f"a face too many: {why}.", "dice")
    order = dice.in_order()
    source, faces = order[reading.waiting]
    faces += (face,)
    if source == "dice":
        dice = dice._replace(first=faces)
    elif source == "up":
        dice = dice._replace(up=faces)
    elif source == "possibility":
        dice = dice._replace(possibility=faces)
    else:
        cards = list(dice.cards)
        cards[reading.waiting - len(order)] = faces
        dice = dice._replace(cards=tuple(cards))
    read(rules, dice)
    return dice


def _check_may_buy(rules: DiceRules, dice: Dice) -> None:
    reading = read(rules, dice)
    if reading.disconnected:
        raise Illegal("No die can be bought after a disconnection.")
    if reading.waiting is not None:
        raise Illegal("Finish the die that is being rolled first.")


def with_possibility(rules: DiceRules, dice: Dice) -> Dice:
    if dice.possibility is not None:
        raise Illegal("Only one Possibility may be spent on an action.")
    if dice.cards:
        raise Illegal("A Possibility comes before any card.")
    _check_may_buy(rules, dice)
    return dice._replace(possibility=())


def with_card(rules: DiceRules, dice: Dice) -> Dice:
    _check_may_buy(rules, dice)
    return dice._replace(cards=(*dice.cards, ()))


def with_counter(rules: DiceRules, dice: Dice) -> Dice:
    """The dice once the Possibility is countered. If it was not spent yet, it is now."""
    if dice.possibility is None:
        dice = with_possibility(rules, dice)
    if dice.countered:
        raise Illegal("This Possibility is already countered.")
    if dice.possibility or dice.cards:
        raise Illegal("Too late: a counter comes before the Possibility's die.")
    return dice._replace(countered=True)


def card_is_unrolled(rules: DiceRules, dice: Dice) -> bool:
    """Whether a card was just played, and its die is the one that is needed."""
    return dice.cards[-1:] == ((),) and read(rules, dice).waiting == len(dice.in_order()) - 1
