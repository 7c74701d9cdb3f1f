"""The Cant in words, colours and charts."""

from functools import lru_cache

from stormtable.game.systems.traits import TRAITS
from stormtable.rules.cant import CANTS, hand_limit
from stormtable.rules.cosms import COSMS
from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import System
from stormtable.rules.words import counted, listed
from stormtable.rules.zone import chart_cant
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Markup

_ACCENTS = {cosm.name: cosm.name.lower().replace(" ", "-") for cosm in COSMS}
_HUES = ("rose", "indigo", "violet", "jade", "ochre")
_SKYLINES = ("peaks", "spires", "isles")


def accent(cosm: str) -> str:
    """Its look, in `static/styles/cosms.css`. A home-made cosm's follows from its name."""
    if cosm in _ACCENTS:
        return _ACCENTS[cosm]
    number = sum(map(ord, cosm))
    return f"{_HUES[number % len(_HUES)]}-{_SKYLINES[number % len(_SKYLINES)]}"


def effects(level: int, system: System, rulings: Rulings) -> list[str]:
    """What a Cant does, with what matters most in a fight first."""
    cant, hand = CANTS[level], f"hand of {hand_limit(level, rulings)}"
    if not TRAITS[system].cant_changes_the_dice:
        return [hand]
    bought = f"buy off {counted(cant.packets, 'packet')}"
    free = ["first action free"] if cant.free_action else []
    return [bought, f"roll again on {listed(cant.roll_again)}", hand, *free]


def meaning(level: int, system: System, rulings: Rulings) -> str:
    return ", ".join(effects(level, system, rulings))


@lru_cache(maxsize=8)
def cant_table(rulings: Rulings, level: int | None) -> Markup:
    rows = (
        (
            f"{each} {cant.name}",
            cant.packets,
            ", ".join(map(str, cant.roll_again)),
            hand_limit(each, rulings),
            "yes" if cant.free_action else "no",
            cant.glory_at,
        )
        for each, cant in CANTS.items()
    )
    head = ("Cant", "Packets", "Roll again", "Hand", "Free action", "Glory at")
    return w.table("What each Cant means", head, rows, level and level - 1)


@lru_cache(maxsize=4)
def mixed_chart(rulings: Rulings) -> Markup:
    rows = ((down, *(chart_cant(down, across, rulings) for across in CANTS)) for down in CANTS)
    return w.table("The mixed zone chart", ("Cants", *CANTS), rows)
