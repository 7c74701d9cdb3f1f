"""Contradictions, disconnection, reality bubbles and reconnection."""

from typing import Literal

from stormtable.rules.cosms import Axiom, Cosm
from stormtable.rules.zone import Zone

Contradiction = Literal["none", "one", "four"]
ToolUse = Contradiction | Literal["impossible"]

DISCONNECTS_UP_TO: dict[Contradiction, int] = {"none": 0, "one": 1, "four": 4}
ROUND_SECONDS = 10
BUBBLE_SECONDS = 15 * 60


def use_in_dominant_zone(level: int, land: int, user: int) -> Contradiction:
    """What using a tool of this level means, given the land's axiom and its user's."""
    if level > land and level > user:
        return "four"
    return "one" if level > land or level > user else "none"


def use_in(zone: Zone, axiom: Axiom, level: int, home: Cosm | None, bubble: bool) -> ToolUse | None:
    """The contradiction of using a tool here, or None if it depends on axioms that are not known.

    Everyone in a pure zone counts as a native. A bubble is a dominant zone of its owner's home.
    """
    user = home.axiom(axiom) if home else None
    land = user if bubble else zone.axiom(axiom)
    if land is None:
        return None
    if zone.pure and not bubble:
        return "impossible" if level > land else "none"
    return None if user is None else use_in_dominant_zone(level, land, user)


def is_home(zone: Zone, home: str) -> bool:
    """Whether home is the zone's only reality, so that a bubble has nothing to keep out."""
    return all(realm.name == home for realm in zone.realms)


# fmt: off
_RECONNECTION = {
    # from \ in      Ays Core Cyb Orr  LB  LL Nile Nip  SG Thar
    "Aysle":        ( 0, 14,  7,  6, 13, 20,  8, 17, 13,  8),
    "Core Earth":   (11,  0,  6,  8, 15, 18,  6,  8,  3,  4),
    "Cyberpapacy":  (12,  9,  0,  9, 17, 21,  8, 12,  7,  3),
    "Orrorsh":      ( 8, 11,  8,  0, 15, 17,  6, 15, 11,  6),
    "Land Below":   ( 4, 11,  7,  3,  0, 15,  3, 12, 17,  3),
    "Living Land":  (10, 16, 12,  9,  9,  0,  9, 16, 12,  9),
    "Nile Empire":  (10, 11,  8,  5, 14, 16,  0, 12,  8,  3),
    "Nippon Tech":  (11,  5,  7,  8, 16, 19,  7,  0,  3,  5),
    "Space Gods":   (16, 11, 12, 13, 22, 25, 12, 10,  0, 10),
    "Tharkold":     (14, 12,  6,  9, 17, 21,  8, 14,  8,  0),
}
# fmt: on


def reconnection_dn(home: str, zone: Zone) -> int | None:
    """The suggested DN: the easier of a mixed zone's two, and None off the chart."""
    row = dict(zip(_RECONNECTION, _RECONNECTION.get(home, ()), strict=False))
    lands = (realm.usual_name for realm in zone.realms)
    return min((row[land] for land in lands if land in row), default=None)
