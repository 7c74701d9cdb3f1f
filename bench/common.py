"""What the benchmarks share: a fresh browser, and tables of any size."""

import os
import tempfile
import time
from contextlib import contextmanager
from itertools import count, cycle

from e2e.user import User
from stormtable.formats.saves import backup
from stormtable.game.campaign import clock, examples
from stormtable.game.characters import roster
from stormtable.game.core import ledger
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.pool.rolling import ThrowPool

RUNS = int(os.environ.get("RUNS", 15))
NOTE_READY = """window.readyAt = new Promise((resolve) => {
  const look = () => document.querySelector("html[data-ready]") && resolve(performance.now());
  new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
})"""

FAIL_IF_REFUSED = """() => {
  const refusal = document.querySelector("#refusal p");
  if (refusal) throw new Error(refusal.textContent);
}"""


@contextmanager
def newcomer(launch):
    with tempfile.TemporaryDirectory() as profile:
        context = launch(profile)
        context.add_init_script(NOTE_READY)
        try:
            yield User(context)
        finally:
            context.close()


def time_to_ready(user, url):
    user.page.goto("about:blank")
    user.page.goto(url)
    return user.page.evaluate("readyAt")  # A locator would add Playwright's own script to the page.


def campaign(characters, entries, system="d20"):
    """The backup of a table with so many characters and log entries, and a full undo history."""
    journal, ids = Journal(Game(Table("bench", system=system))), (f"c{n}x" for n in count())

    def make(move):
        journal.apply(Command(next(ids), GAMEMASTER, move), int(time.time()))

    make(examples.AddExampleParty())
    party = list(journal.game.characters)
    while len(journal.game.characters) < characters:
        make(roster.CopyCharacter(party[len(journal.log) % len(party)]))
    rated = [who for who, sheet in journal.game.characters.items() if sheet.kind != "ord"]
    for who in cycle(rated):
        if len(journal.log) >= entries:
            break
        make(ledger.Award(1, who))
        make(ledger.SpendByHand(who))
        make(ThrowD20(who, (7,)) if system == "d20" else ThrowPool("", (1, 2, 3)))
    for who in rated:
        make(ledger.Award(900, who))
    make(clock.NewScene())  # Or a target would go to the roll that is still on the table.
    return backup.write(journal).encode()


def sit_down(user, url, table):
    """Restores a table, and has a hero take aim at the villain."""
    user.visit(url + "#import")
    user.field("file").set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": table})
    user.tap("Restore this backup").tap("Roll: Juno Harrow", exact=True).aim_at("Doctor Scarab")
    return user.sees("Ready to work offline")


def choice(id):
    """The first button on show for this choice of a menu."""
    return f'[data-view][data-on] [data-choice="{id}"]'


UNDO = """[data-move^='{"Undo"']"""


def exchange(number):
    """Each click's kind and button. All is undone, so that the exchange can be played again."""
    return (
        ("real die", f'[data-view=roll] [data-arg="{11 + number % 9}"]'),
        ("spend", choice("spend")),
        ("roll", "#roll-go"),
        ("deal", choice("deal")),
        ("blow", choice("take-all")),
        *[("undo", UNDO)] * 5,
    )
