"""What the benchmarks share: a fresh browser, and tables of any size."""

import statistics
import tempfile
from contextlib import contextmanager

from e2e.user import User
from stormtable.formats import backup
from stormtable.game import examples, ledger, roster
from stormtable.game.journal import Journal
from stormtable.game.state import Game, Table

NOTE_READY = """new MutationObserver(() => {
  if (document.documentElement.hasAttribute("data-ready")) window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""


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
    return user.visit(url).page.evaluate("readyAt")


def p95(samples):
    return statistics.quantiles(samples, n=20)[-1]


def campaign(characters, entries):
    """The backup of a table with so many characters and log entries, and a full undo history."""
    ids = (f"c{number}" for number in range(1000)).__next__
    journal = Journal(Game(Table("bench")))
    journal.commit(examples.add_example_party(journal.game, ids), 0)
    party = list(journal.game.characters)
    while len(journal.game.characters) < characters:
        journal.commit(roster.copy(journal.game, party[len(journal.log) % len(party)], ids()), 0)
    story = "fire combat with pistol at Thug 1: 10 + 4 = 14, bonus +1; 14 + 1 = 15 against 10: good"
    while len(journal.log) < entries:
        who = party[len(journal.log) % 5]
        game = ledger.spend(ledger.award(journal.game, [who], 1, "award"), who, 1, "spends")
        journal.commit(game.say(story, who).say(story, who), 0)
    for who in party[:5]:
        journal.commit(ledger.award(journal.game, [who], 900, "award"), 0)
    return backup.write(journal).encode()


def sit_down(user, url, table):
    """Restores a table, and has a hero take aim at the villain."""
    user.visit(url + "#import")
    user.field("file").set_input_files({"name": "a.json", "mimeType": "text/json", "buffer": table})
    user.tap("Restore this backup").tap("Act: Juno Harrow", exact=True).aim_at("Doctor Scarab")
    return user.sees("Ready to work offline")


# One exchange, by the page's own buttons. The blow is undone, so it can be played again.
EXCHANGE = """async (timed) => {
  const tap = async (kind, selector) => {
    const button = document.querySelector(selector);
    if (timed) await new Promise((resolve) => setTimeout(resolve, 250));
    window.finger = ((window.finger ?? 0) + 50) % 300;
    const before = performance.now();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: finger + 1 }));
    if (timed) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    const refusal = document.querySelector("#refusal p");
    if (refusal) throw new Error(refusal.textContent);
    return [kind, performance.now() - before];
  };
  const roll = "[data-view=roll] ";
  return [
    await tap("roll", "#roll-go"),
    await tap("real die", `${roll}[data-arg="${11 + Math.floor(Math.random() * 9)}"]`),
    await tap("spend", `${roll}[data-do=spend]`),
    await tap("roll", "#roll-go"),
    await tap("deal", `${roll}[data-do=deal]`),
    await tap("buy-off", "[data-view=buyoff] [data-do=take]"),
    await tap("undo", "[data-do=undo]"),
    await tap("undo", "[data-do=undo]"),
  ];
}"""
