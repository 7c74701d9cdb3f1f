"""The three kinds by which a hand of real cards is counted."""

from stormtable.game.cards.hands import CountedKind

KIND_NAMES: dict[CountedKind, str] = {
    "possibility": "Hero or Drama",
    "special": "subplot",
    "ordinary": "other",
}
"""Each goes before the word "card". They are in the order in which they are shown."""
