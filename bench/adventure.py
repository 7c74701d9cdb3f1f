"""Importing adventures of two lengths, and a move in a scene of each. It needs no browser."""

from itertools import count
from statistics import median
from time import process_time

from stormtable.formats.adventures import cast, reading
from stormtable.formats.saves import records
from stormtable.game.campaign import calls, examples, scenes
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.menus import action_menu, scene

SIZES = (20, 200)
_NOTES = "Some *notes* about the scene, of the usual length and kind.\n\n" * 38
_BLOCK = "DEX 9, STR 10, TOU 9, PER 7, MIN 7, CHA 7, SPI 7\nSkills: dodge +1"


def _text(size):
    body = "Place: Nile\nFoes: Boss {0}, 4 Thugs\nRoll: find 12\n\n{1}Boss {0}\n{2}\n\n"
    return "# Long\n" + "".join(f"## {n}\n{body.format(n, _NOTES, _BLOCK)}" for n in range(size))


def _seconds(work, times):
    def once():
        start = process_time()
        work()
        return process_time() - start

    return median(once() for _ in range(times))


def _measured(size):
    journal, ids, text = Journal(Game(Table("bench"))), (f"c{n}x" for n in count()), _text(size)

    def make(move):
        records.changed_records(journal, journal.apply(Command(next(ids), GAMEMASTER, move), 0))

    def call_and_close():
        for move in (calls.CallForRoll("find", 12), calls.CloseCall()):
            make(move)
            scene.next_scene_option(journal.game)
            action_menu(journal.game, journal.game.party[0].id, GAMEMASTER_VIEW)

    make(examples.AddExampleHeroes())
    empty = journal.game

    def importing():
        journal.game = empty
        make(cast.importing(reading.read(text, empty), empty, {}))

    reading_time = _seconds(importing, 3)
    make(scenes.StartScene(list(journal.game.scenes)[-2]))
    return len(text), reading_time, _seconds(call_and_close, 100)


def run(_launch):
    ratios = (long / short for short, long in zip(*map(_measured, SIZES), strict=True))
    print(f"An adventure of {SIZES[1]} scenes against one of {SIZES[0]}")
    for name, ratio in zip(("size", "import", "a move"), ratios, strict=True):
        print(f"{name}: {ratio:.2f}")
