"""What a person thinks of the party, and how that affects charm and persuasion."""

from typing import Literal, get_args

from stormtable.rules.rulings import Rulings
from stormtable.rules.skills import without_speciality

Attitude = Literal["loyal", "friendly", "neutral", "hostile", "enemy"]
ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)
"""From the best to the worst."""
SWAYED_SKILLS = ("charm", "persuasion")


def dn_modifier(attitude: Attitude, skill: str, rulings: Rulings) -> int:
    if without_speciality(skill) not in SWAYED_SKILLS:
        return 0
    return int(rulings.of(f"attitude-{attitude}"))


def after_charm(attitude: Attitude, has_succeeded: bool) -> Attitude:
    """One step for the better or the worse. It is only proposed: the gamemaster decides."""
    place = ATTITUDES.index(attitude) + (-1 if has_succeeded else 1)
    return ATTITUDES[min(max(place, 0), len(ATTITUDES) - 1)]
