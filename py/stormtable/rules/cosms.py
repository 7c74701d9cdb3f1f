"""The realities: their Cants, axioms and attribute maxima."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from stormtable.rules.cant import CANTS

Axiom = Literal["magic", "social", "spirit", "tech"]
AXIOMS: tuple[Axiom, ...] = ("magic", "social", "spirit", "tech")
HIGHEST_AXIOM = 33
HUMAN = (13,) * 7


class Cosm(NamedTuple):
    name: str
    cant: int
    assumed: bool = False
    """No source gives this Cant."""
    axioms: tuple[int, ...] | None = None
    """In the order of `AXIOMS`. A realm known only by its Cant has none."""
    maxima: tuple[int, ...] = HUMAN
    """In the order of the d20 attributes."""
    one_higher: bool = False
    """Any one attribute may pass its maximum by 1."""
    laws: str = ""
    """The table's own notes on its World Laws."""
    renamed_from: str = ""
    """The name that a built-in cosm had before the table gave it another."""

    @property
    def usual_name(self) -> str:
        """The name under which the charts list it."""
        return self.renamed_from or self.name

    def axiom(self, axiom: Axiom) -> int | None:
        return self.axioms[AXIOMS.index(axiom)] if self.axioms else None


# fmt: off
COSMS = (
    #     name           Cant assumed  Mag Soc Spi Tech
    Cosm("Core Earth",   3,   False,  ( 7, 21,  9, 23)),
    Cosm("Nile Empire",  4,   False,  (12, 20, 17, 21), one_higher=True),
    Cosm("Nippon Tech",  2,   False,  ( 2, 22,  8, 24)),
    Cosm("Aysle",        3,   True,   (18, 18, 16, 15), (14, 15, 15, 14, 14, 13, 13)),
    Cosm("Cyberpapacy",  3,   True,   (10, 18, 14, 26)),
    Cosm("Living Land",  3,   True,   ( 0,  7, 24,  7), (13, 14, 14, 13, 13, 12, 14)),
    Cosm("Orrorsh",      3,   True,   (15, 20, 17, 19)),
    Cosm("Tharkold",     3,   True,   (12, 20, 17, 26)),
    Cosm("Space Gods",   3,   True,   ( 7, 27, 13, 30)),
    Cosm("Land Below",   3,   True,   (12,  8, 17, 10), one_higher=True),
)
# fmt: on

BARE_REALMS = tuple(Cosm(str(level), level) for level in CANTS)
"""Places known only by their Cant, which is also their name."""

_SHORT_NAMES = {
    "earth": "core earth",
    "core": "core earth",
    "nile": "nile empire",
    "new empire of the nile": "nile empire",
    "nippon": "nippon tech",
    "marketplace": "nippon tech",
    "star sphere": "space gods",
    "akasha": "space gods",
}


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").split()).removeprefix("the ")


def find_cosm(name: str, cosms: Iterable[Cosm] = COSMS) -> Cosm | None:
    """The cosm that goes by this name, former name or short name, in any letter case."""
    by_name = {_plain(cosm.name): cosm for cosm in cosms}
    known = {_plain(cosm.usual_name): cosm for cosm in by_name.values()} | by_name
    wanted = _plain(name)
    return known.get(wanted) or known.get(_SHORT_NAMES.get(wanted, ""))
