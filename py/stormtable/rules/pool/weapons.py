"""What a Torglike weapon does for a set's width, and what armour takes from it."""

import re
from typing import NamedTuple

from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.pool.damage import Damage

MOST_STOPPED = 2
"""The killing damage that hard armour takes from a blow."""
LARGEST_TERM = 99


class Formula(NamedTuple):
    """`W+1 shock, 2 killing` is `Formula(shock=1, fixed_killing=2)`."""

    shock: int | None = None
    """What is added to the width. None if the width does no damage of this kind."""
    killing: int | None = None
    fixed_shock: int = 0
    """What is done at any width."""
    fixed_killing: int = 0

    def damage(self, width: int) -> Damage:
        def amount(adds: int | None, fixed: int) -> int:
            return max(0, fixed + (0 if adds is None else width + adds))

        return Damage(
            amount(self.shock, self.fixed_shock), amount(self.killing, self.fixed_killing)
        )

    def __str__(self) -> str:
        """As it is typed and exported."""
        return self._written("W{} {}")

    @property
    def in_words(self) -> str:
        """`width in shock, width-2 in killing`, which `read_formula` reads too."""
        return self._written("width{} in {}")

    def _written(self, by_width: str) -> str:
        def term(adds: int | None, fixed: int, kind: str) -> str:
            if adds is None:
                return f"{fixed} {kind}" if fixed else ""
            return by_width.format(f"{adds + fixed:+}" if adds + fixed else "", kind)

        shock = term(self.shock, self.fixed_shock, "shock")
        killing = term(self.killing, self.fixed_killing, "killing")
        return ", ".join(filter(None, (shock, killing))) or "0 shock"


BARE_HANDS = Formula(shock=0)
PLAIN_WEAPON = Formula(shock=0, killing=-2)
"""For a weapon that has no formula of its own."""

_SIGNS = str.maketrans("−–—＋", "---+")
_AMOUNT = r"(?:(?P<width>width|w) ?(?:(?P<sign>[+-]) ?(?P<adds>[0-9]+))?|(?P<fixed>[0-9]+))"
_KIND = r"(?:shock|killing|kill|s|k)"
_JOIN = r" ?(?:(?:, ?)?and|plus|[,;+&/])? ?"
_TERM = re.compile(
    rf"{_AMOUNT} ?(?:in )?(?P<kinds>{_KIND}(?:{_JOIN}{_KIND})?)(?: damage)?(?![a-z]){_JOIN}"
)


def read_formula(text: str, field: str = "weapon") -> Formula:
    """Reads `W+1 shock`, `width in shock and 1 killing`, `W+2 SK` and the like."""
    rest = " ".join(text.translate(_SIGNS).lower().split()).rstrip(".")
    parts: dict[str, int] = {}
    while rest or not parts:
        term = _TERM.match(rest)
        if not term:
            lacking = re.fullmatch(_AMOUNT, rest)
            cause = "does not say shock or killing" if lacking else "is no damage formula"
            example = "Write it like W+1 shock, W-2 killing."
            raise Malformed(f"{quoted(text.strip())} {cause}. {example}", field)
        digits = term["adds"] or term["fixed"] or "0"
        if len(digits) > 9 or int(digits) > LARGEST_TERM:
            raise Malformed(f"{quoted(digits)} is out of range: at most {LARGEST_TERM}.", field)
        for word in re.findall(_KIND, term["kinds"].replace("plus", "")):
            kind = "shock" if word.startswith("s") else "killing"
            if kind in parts or f"fixed_{kind}" in parts:
                raise Malformed(f"{quoted(text.strip())} gives {kind} twice.", field)
            parts[kind if term["width"] else f"fixed_{kind}"] = int((term["sign"] or "") + digits)
        rest = rest[term.end() :]
    return Formula(**parts)


def through_armour(damage: Damage, armour: int) -> Damage:
    """Light armour (1) stops 1 killing, and hard armour (2 or more) stops 2."""
    return damage._replace(killing=max(0, damage.killing - min(armour, MOST_STOPPED)))


class Strike(NamedTuple):
    """What a blow is worked out from. With no width, it is not known yet."""

    width: int | None = None
    weapon: Formula | None = None
    """With None, it is `PLAIN_WEAPON`."""
    armour: int | None = None

    @property
    def damage(self) -> Damage:
        if self.width is None:
            return Damage()
        return through_armour((self.weapon or PLAIN_WEAPON).damage(self.width), self.armour or 0)

    @property
    def is_given(self) -> bool:
        return self != Strike()
