"""What the benchmarks share: a fresh browser, and tables of any size."""

import statistics
import tempfile
from contextlib import contextmanager

from e2e.user import User
from stormtable.formats import backup
from stormtable.game import examples, ledger, roster
from stormtable.game.journal import Journal
from stormtable.game.state import Game, Table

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


def p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def campaign(characters, entries, system="d20"):
    """The backup of a table with so many characters and log entries, and a full undo history."""
    ids = (f"c{number}" for number in range(1000)).__next__
    journal = Journal(Game(Table("bench", system=system)))
    journal.commit(examples.add_example_party(journal.game, ids), 0)
    party = list(journal.game.characters)
    rated = [who for who in party if journal.game.characters[who].kind != "ord"]
    while len(journal.game.characters) < characters:
        journal.commit(roster.copy(journal.game, party[len(journal.log) % len(party)], ids()), 0)
    story = "fire combat with pistol at Thug 1: 10 + 4 = 14, bonus +1; 14 + 1 = 15 against 10: good"
    while len(journal.log) < entries:
        who = rated[len(journal.log) % len(rated)]
        game = ledger.spend(ledger.award(journal.game, [who], 1, "award"), who, 1, "spends")
        journal.commit(game.say(story, who).say(story, who), 0)
    for who in rated:
        journal.commit(ledger.award(journal.game, [who], 900, "award"), 0)
    return backup.write(journal).encode()


def sit_down(user, url, table):
    """Restores a table, and has a hero take aim at the villain."""
    user.visit(url + "#import")
    user.field("file").set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": table})
    user.tap("Restore this backup").tap("Act: Juno Harrow", exact=True).aim_at("Doctor Scarab")
    return user.sees("Ready to work offline")


def exchange(number):
    """Each tap's kind and button. The blow is undone, so that the exchange can be played again."""
    roll, undo = "[data-view=roll] ", "[data-do=undo]"
    return (
        ("roll", "#roll-go"),
        ("real die", f'{roll}[data-arg="{11 + number % 9}"]'),
        ("spend", f"{roll}[data-do=spend]"),
        ("roll", "#roll-go"),
        ("deal", f"{roll}[data-do=deal]"),
        ("buy-off", "[data-view=buyoff] [data-do=take]"),
        ("undo", undo),
        ("undo", undo),
    )
