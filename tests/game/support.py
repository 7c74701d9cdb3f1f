"""A table with no page: moves go in as commands, and the game and its log are looked at."""

from itertools import count

import pytest

from stormtable import menus
from stormtable.formats.saves.codec import move_from_json, move_to_json
from stormtable.game.campaign.examples import AddExampleParty
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.d20.planning import PlanAction
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool.planning import PlanPool
from stormtable.rules.errors import Refusal

# The first command of a `Fight` is "c", and the example party takes its ids from that.
JUNO, IBIS, WRENNA, RAIN, SCARAB, THUG_1, THUG_2, THUG_3 = (f"c{n}" for n in range(8))
THUGS = "group:Thug"


class Torglike:
    """The ids of that system's example party."""

    JUNO, WRENNA, RAIN, SCARAB, THUG_1, THUG_2, THUG_3 = (f"c{n}" for n in range(7))


def plan(actor, **parts):
    return PlanAction(actor, d20.Plan(**parts), tuple(parts))


def plan_pool(actor, **parts):
    return PlanPool(actor, pool.Plan(**parts), tuple(parts))


class Fight:
    def __init__(self, system="d20"):
        self.journal = Journal(Game(Table("t", system=system)))
        self._ids = (f"m{number}x" for number in count())
        self.journal.apply(Command("c", GAMEMASTER, AddExampleParty()), 0)

    def command(self, move, dice=()):
        """By way of JSON, as from another device."""
        return Command(next(self._ids), GAMEMASTER, move_from_json(move_to_json(move)), dice)

    def play(self, *moves, dice=()):
        """`dice` are the app's, for the last move."""
        for at, move in enumerate(moves, 1):
            self.journal.apply(self.command(move, dice if at == len(moves) else ()), 0)
        return self

    def refuses(self, move, cause):
        before = (self.game, list(self.journal.log))
        with pytest.raises(Refusal, match=cause):
            self.play(move)
        assert (self.game, self.journal.log) == before
        return self

    @property
    def game(self):
        return self.journal.game

    def entries(self, kind=object):
        """Those that are in force, and whose events are of a kind."""
        return [e for e in self.journal.log if not e.undone and isinstance(e.event, kind)]

    def events(self, kind=object, who=None):
        """Those of a kind that are in force, and with `who` only that character's."""
        return [entry.event for entry in self.entries(kind) if who in (None, entry.who)]

    def __getitem__(self, who):
        return self.game.characters[who]

    def points(self, *characters):
        return [self[who].possibilities for who in characters]


def ids(mentions):
    return [each.id for each in mentions]


def menu_of(game, actor, viewer=GAMEMASTER_VIEW):
    return menus.action_menu(game, actor, viewer)


def enabled_moves(menu, *groups):
    return [each.move for each in menu.options(*groups) if not each.choice.reason]


def move_for_row(game, tapped):
    """What the gamemaster's tap on a combatant does."""
    actor = menus.next_actor(game)
    menu = menu_of(game, actor) if actor else menus.end_of_round_menu(game)
    found = menu.find(f"turn:{tapped}", "turn") or menu.find(f"target:{tapped}", "target")
    return found and found.move
