"""What the end of an act or of an adventure is worth, in Possibilities."""

from stormtable.rules.rulings import Rulings

SUBPLOT_AWARD = 1
DRAMA_AWARD = 3
GLORY_AWARD = 3


def usual_award(ends_adventure: bool, rulings: Rulings) -> int:
    """What every hero gets, before any card."""
    act = int(rulings.of("act-award"))
    if not ends_adventure:
        return act
    return int(rulings.of("adventure-award")) + (act if (rulings.of("last-act") == "both") else 0)


def paying_glories(played: int, rulings: Rulings) -> int:
    return played if rulings.of("glory-award") == "each" else min(played, 1)
