"""From an empty table to a player at their own seat, by one link."""

from e2e import brokers
from e2e.accessibility import add_checks, faults
from e2e.sharing import invitation_of, links_of
from e2e.user import LAPTOP

_NOTE_REQUESTS = """window.asked = [];
Object.defineProperty(navigator, "wakeLock", {
  value: { request: async () => { asked.push("awake"); throw new Error("The battery is low"); } },
});
navigator.vibrate = () => asked.push("vibrate");
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { asked.push("tone"); start.call(this, at); };"""


def test_a_newcomer_makes_a_hero_and_plays(arrive):
    found = []

    def look(state, user):
        found.extend(f"{state}, {fault}" for fault in faults(add_checks(user)))

    with brokers.embedded() as broker:
        gm = arrive(**LAPTOP).visit(broker.page + "#live").tap("Start sharing")
        kira = arrive()
        kira.page.add_init_script(_NOTE_REQUESTS)
        look("the invitation", kira.visit(invitation_of(gm)).sees("You are invited"))
        kira.follow("Make a hero").tap_on(kira.page.locator("[data-do=template]").first)
        kira.type(name="Kira Vane").tap("Send to the gamemaster")
        look("waiting", kira.sees("Waiting for an answer").reload().sees("Kira Vane"))
        look("a request", gm.sees("asks to join").open_panel("The sheet"))
        gm.tap("Accept: Kira Vane")
        kira.sees("This page is now your seat").has_balances(10)
        assert kira.page.url == links_of(gm)[0]

        kira.tap("Edit", exact=True).type(notes="Owes Zora a favour").sees("Saved at the table")
        look("a proposal", kira.type(possibilities=12).sees("Waiting for the gamemaster"))
        gm.tap("Accept: Kira Vane proposes")
        kira.tap("Done").has_balances(12).sees("Owes Zora a favour")

        look("nudges", kira.go("#more").tap("Vibrate").tap("Chime"))
        kira.go("#sheet").page.evaluate("asked.length = 0")
        gm.go("#fight").tap("Start the fight")
        kira.sees("Round 1").wait_for("'maySleep' in document.documentElement.dataset")
        kira.wait_for("['awake', 'vibrate', 'tone'].every((each) => asked.includes(each))")
    assert not found, "\n".join(found)
