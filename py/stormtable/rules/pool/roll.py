"""A Torglike action: its pool, its TORG die, and the Possibility that turns d10s into d6s."""

from typing import Literal, NamedTuple

from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.pool.sets import LEAST_WIDTH, Set, find_sets, getting_through
from stormtable.rules.pool.threat import Threat, assign_sets
from stormtable.rules.reality import DISCONNECTS_UP_TO, Contradiction
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings
from stormtable.rules.words import counted

MOST_DICE = 10
MOST_SETS = MOST_DICE // LEAST_WIDTH
PLAIN_SIDES = 10
BOUGHT_SIDES = 6
TORG_SIDES = 20

Contest = Literal["none", "race", "attack", "defend"]

TEN = 10
"""A d10 shows its ten as 0, and it may be entered so."""


class Setup(NamedTuple):
    size: int | None = None
    """Stat + skill."""
    actions: int = 1
    difficulty: int = 1
    contradiction: Contradiction = "none"
    contest: Contest = "none"
    against: tuple[int, ...] = ()
    """The other side's faces."""
    rulings: Rulings = DEFAULT_RULINGS
    their_actions: int = 1
    their_difficulty: int | None = None
    """With None, it is the same as ours in a race, and otherwise 1."""
    threats: tuple[Threat, ...] = (Threat(),)
    """One for each target of the attack. When this pool defends, it is the defender's own."""

    @property
    def dice_count(self) -> int | None:
        if self.size is None:
            return None
        size = min(self.size, MOST_DICE) if self.rulings.of("pool-cap") == "before" else self.size
        left = size - (self.actions - 1)
        if left < 1:
            raise Illegal(f"{self.actions} actions leave none of {size} dice.", "actions")
        return min(left, MOST_DICE)

    @property
    def torg_matches(self) -> bool:
        return self.rulings.of("torg-die") == "matches"

    @property
    def threats_in_force(self) -> tuple[Threat, ...]:
        """The Threats that the attack must get past, whichever side makes it."""
        if self.contest == "race" or self.rulings.of("pool-threat") == "no":
            return tuple(Threat() for _ in self.threats)
        if self.contest == "none":
            return self.threats
        return tuple(each._replace(defended=True) for each in self.threats)

    def least_width(self, height: int) -> int | None:
        """How wide a set of this height must be to count. None if no width is enough."""
        if height < self.difficulty:
            return None
        if self.contest == "defend":
            return LEAST_WIDTH
        widths = (threat.least_width(height) for threat in self.threats_in_force)
        return min(filter(None, widths), default=None)

    def counts(self, rolled: Set) -> bool:
        """Whether the set reaches the difficulty, and gets past some target's Threat."""
        needed = self.least_width(rolled.height)
        return needed is not None and rolled.width >= needed


class Dice(NamedTuple):
    faces: tuple[int, ...] = ()
    torg: int | None = None
    possibility: bool = False
    countered: bool = False
    by_card: bool = False
    """The Possibility is a card that acts as one."""
    sets_only: bool = False
    """The loose dice are left out of `faces`."""

    @property
    def sides(self) -> int:
        return BOUGHT_SIDES if self.possibility and not self.countered else PLAIN_SIDES

    @property
    def begun(self) -> bool:
        return self.thrown or self.torg is not None

    @property
    def thrown(self) -> bool:
        """Whether any of the pool's own dice have fallen."""
        return bool(self.faces) or self.sets_only


class Reading(NamedTuple):
    """Where an action stands. What cannot be told yet is None."""

    waiting: Literal["dice", "torg"] | None
    sets: tuple[Set, ...] | None
    disconnected: bool | None
    successes: int | None
    """How many of the actions succeed."""


def read(setup: Setup, dice: Dice) -> Reading:
    count = _checked_count(setup, dice)
    risk = DISCONNECTS_UP_TO[setup.contradiction]
    disconnected = (None if risk else False) if dice.torg is None else dice.torg <= risk
    lost = 0 if disconnected else None
    if len(dice.faces) < count and _needs_loose_dice(setup, dice):
        return Reading("dice", None, disconnected, lost)
    if setup.torg_matches and dice.torg is None:
        return Reading("torg", None, disconnected, None)
    sets = find_sets(matching_faces(setup, dice))
    if disconnected is None:
        return Reading("torg", sets, None, None)
    return Reading(None, sets, disconnected, 0 if disconnected else _successes(setup, sets))


def _needs_loose_dice(setup: Setup, dice: Dice) -> bool:
    """Whether the dice outside the sets must be known.

    If only the sets were entered, they must be only when the TORG die could pair with one of them.
    """
    if not dice.sets_only:
        return True
    if not setup.torg_matches or dice.torg is None:
        return False
    return dice.torg <= dice.sides and dice.faces.count(dice.torg) < LEAST_WIDTH


def matching_faces(setup: Setup, dice: Dice) -> tuple[int, ...]:
    """The faces that can form sets."""
    return (*dice.faces, dice.torg) if setup.torg_matches and dice.torg else dice.faces


def counting_sets(setup: Setup, sets: tuple[Set, ...]) -> tuple[Set, ...]:
    return tuple(filter(setup.counts, sets))


def their_counting_sets(setup: Setup) -> tuple[Set, ...]:
    usual = setup.difficulty if setup.contest == "race" else 1
    sets = find_sets(setup.against, setup.their_difficulty or usual)
    if setup.contest == "defend":
        return tuple(filter(setup.threats_in_force[0].is_hit_by, sets))
    return sets


def attack_through(setup: Setup, sets: tuple[Set, ...]) -> tuple[Set, ...]:
    """What is left of the attack, whichever side makes it."""
    ours, theirs = counting_sets(setup, sets), their_counting_sets(setup)
    if setup.contest == "attack":
        return getting_through(ours, theirs, setup.actions)
    return getting_through(theirs, ours, setup.their_actions)


def sets_by_target(setup: Setup, sets: tuple[Set, ...]) -> list[tuple[Set, ...]]:
    """For each target, the sets that are aimed at them and get past their Threat.

    One action aims its sets at every target. Several actions take the targets in turn.
    """
    threats = setup.threats_in_force
    if len(threats) == 1 or setup.actions == 1:
        return [tuple(filter(threat.is_hit_by, sets)) for threat in threats]
    count = len(threats)
    assigned = assign_sets(sets, [threats[action % count] for action in range(setup.actions)])
    return [tuple(filter(None, assigned[target::count])) for target in range(count)]


def _successes(setup: Setup, sets: tuple[Set, ...]) -> int:
    if setup.contest == "defend" and setup.against:
        return int(not attack_through(setup, sets))
    if setup.contest == "defend":
        return min(setup.actions, len(counting_sets(setup, sets)))
    sets = attack_through(setup, sets) if setup.contest == "attack" else counting_sets(setup, sets)
    return min(setup.actions, sum(map(len, sets_by_target(setup, sets))))


def _checked_count(setup: Setup, dice: Dice) -> int:
    if dice.countered and not can_be_countered(setup, dice):
        raise Illegal("by the house ruling, a card cannot be countered.", "countered")
    for face in dice.faces:
        if not 1 <= face <= dice.sides:
            raise Malformed(f"a d{dice.sides} has no {face}.", "dice")
    if dice.torg is not None and not 1 <= dice.torg <= TORG_SIDES:
        raise Malformed(f"the TORG die is a d20, which has no {dice.torg}.", "torg")
    count = setup.dice_count or min(max(len(dice.faces), 1), MOST_DICE)
    if len(dice.faces) > count:
        raise Illegal(f"a face too many: this pool rolls {counted(count, 'die')}.", "dice")
    return count


def possible_faces(dice: Dice) -> list[int]:
    """What the pool's next die can show. Once the sets are entered, the rest match nothing."""
    faces = range(1, dice.sides + 1)
    return [face for face in faces if not (dice.sets_only and face in dice.faces)]


def with_face(setup: Setup, dice: Dice, face: int) -> Dice:
    """The dice with one more face: the pool's first, and then the TORG die's."""
    if read(setup, dice).waiting == "dice":
        face = face or TEN
        if face in dice.faces and face not in possible_faces(dice):
            raise Illegal(
                f"another {face} would change the sets that were entered. "
                "If they were wrong, clear the dice and enter every set.",
                "dice",
            )
        dice = dice._replace(faces=(*dice.faces, face))
    elif dice.torg is None:
        dice = dice._replace(torg=face)
    else:
        raise Illegal("a face too many: the pool and its TORG die are all rolled.", "dice")
    read(setup, dice)
    return dice


def with_sets(setup: Setup, dice: Dice, sets: tuple[Set, ...]) -> Dice:
    """The dice once the pool is entered as its sets alone."""
    if dice.thrown:
        raise Illegal("some faces are entered already. Finish them, or clear them.", "sets")
    if setup.torg_matches and setup.size is None:
        raise Illegal("say how many dice there are, since the TORG die can join any.", "size")
    for each in sets:
        if each.width < LEAST_WIDTH:
            raise Malformed(f"{each} is no set: it takes {LEAST_WIDTH} matching dice.", "sets")
        if not 1 <= each.height <= dice.sides:
            raise Malformed(f"a d{dice.sides} has no {each.height}.", "sets")
    if len({each.height for each in sets}) < len(sets):
        raise Malformed("two have the same height, and so are one set.", "sets")
    used, most = sum(each.width for each in sets), setup.dice_count or MOST_DICE
    if used > most:
        raise Illegal(f"that is {used} dice, and this pool rolls {most}.", "sets")
    if setup.torg_matches and most - used > dice.sides - len(sets):
        raise Illegal(
            f"the other {most - used} d{dice.sides}s must hold a set too. "
            "Enter every set, since the TORG die can join any.",
            "sets",
        )
    faces = tuple(each.height for each in sets for _ in range(each.width))
    return dice._replace(faces=faces, sets_only=True)


def can_be_countered(setup: Setup, dice: Dice) -> bool:
    return not dice.by_card or setup.rulings.of("card-counter") == "yes"


def with_possibility(dice: Dice) -> Dice:
    if dice.possibility:
        raise Illegal("Only one Possibility may be spent on an action.")
    if dice.begun:
        raise Illegal("A Possibility is spent before the pool is rolled.")
    return dice._replace(possibility=True)


def with_counter(dice: Dice) -> Dice:
    """The dice once the Possibility is countered. If it was not spent yet, it is now."""
    if dice.countered:
        raise Illegal("This Possibility is already countered.")
    if dice.begun:
        raise Illegal("Too late: a counter comes before the pool is rolled.")
    return dice._replace(possibility=True, countered=True)
