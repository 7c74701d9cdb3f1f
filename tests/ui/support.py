"""Small tables and steps that tests of several screens share."""

from tests.support import Player

MARTA = "Marta\nDEX 10 STR 8 TOU 9 PER 11 MIN 10 CHA 9 SPI 9\nfire combat +3\nPossibilities: 4"
SEFA = "Sefa\nBody 4, Coordination 3, Sense 2, Knowledge 1, Charm 2, Spirit 3\nPossibilities 7"


def lone(block, link="#roll"):
    return Player(link).open("#import").type(text=block).tap("Import 1")


def end_fight(player):
    return player.open("#fight").tap("Menu").tap("End fight")
