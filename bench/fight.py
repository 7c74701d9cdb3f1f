"""Clicks on the fight screen, with eleven combatants and with sixty."""

import time
from contextlib import ExitStack
from itertools import count

from bench.clicks import Mouse, compare
from bench.common import UNDO, choice, newcomer
from e2e.hosting import StaticHost
from stormtable.formats.saves import backup
from stormtable.game.campaign import examples
from stormtable.game.characters import roster
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.fight.lifecycle import Join
from stormtable.site.publish import built_site

SIZES = (11, 60)


def _fight(combatants):
    """The fight to try, joined by copies of its villain, each with a row of his own."""
    journal, ids = Journal(Game(Table("bench"))), (f"c{n}x" for n in count())

    def make(move):
        journal.apply(Command(next(ids), GAMEMASTER, move), int(time.time()))

    make(examples.SetUpFightToTry())
    villain = roster.named(journal.game, "Doctor Scarab").id
    while len(journal.game.combatants) < combatants:
        make(roster.CopyCharacter(villain))
        make(Join(next(reversed(journal.game.characters)), "foes"))
    return backup.write(journal).encode()


def _exchange(number):
    return (
        ("real die", f'[data-view=fight] .pad [data-arg="{11 + number % 9}"]'),
        ("deal", choice("deal")),
        ("blow", choice("take-all")),
        *[("undo", UNDO)] * 3,
    )


def run(launch):
    with StaticHost(built_site()) as host, ExitStack() as browsers:
        users = [browsers.enter_context(newcomer(launch)) for _ in SIZES]
        for user, size in zip(users, SIZES, strict=True):
            file = {"name": "a.json", "mimeType": "text/json", "buffer": _fight(size)}
            user.visit(host.url + "#import").field("file").set_input_files(file)
            user.tap("Restore this backup").sees("is restored").sees("Ready to work offline").go(
                "#fight"
            )
            user.tap_on(user.page.locator('[data-combatant="Doctor Scarab"]'))
        compare("A fight of 11 and of 60", list(map(Mouse, users)), _exchange, growth=3, goal=4)
