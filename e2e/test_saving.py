"""Nothing is lost."""

import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.own_browser
FOES = (6, 0, 0, 0)
_FIELDS = """() => [...document
  .querySelectorAll("[data-on][data-view] :is(input, select, textarea)")]
  .map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value])"""
_CLICK_AT = """(button, at) => void setTimeout(() => {
  while (Date.now() < at);
  button.click();
}, at - Date.now() - 700)"""
_PUT = """([store, key, value]) => new Promise((resolve) => {
  indexedDB.open("stormtable").onsuccess = ({ target: { result } }) => {
    const transaction = result.transaction(store, "readwrite");
    transaction.objectStore(store).put(value, key);
    transaction.oncomplete = resolve;
  };
})"""


def test_every_field_survives_a_reload(party):
    party.follow("The Brass Ibis").tap("Edit", exact=True).type(
        possibilities=0, DEX=13, shock=2, k=True, notes="a\nb", skill="half typed"
    )
    sheet = party.page.evaluate(_FIELDS)
    assert party.reload().page.evaluate(_FIELDS) == sheet
    party.go("#table").tap("Roll: Juno").aim_at("Thug 2").type(dn="9+2").throw(6).tap(
        "Spend a Possibility"
    )
    form = party.page.evaluate(_FIELDS)
    assert party.reload().page.evaluate(_FIELDS) == form
    assert party.sees("Roll the Possibility die").throw(3).outputs["total"] == "17"
    party.go("#table").has_balances(9, 0, 10, 10, *FOES)
    party.tap("Undo").tap("Undo").has_balances(10, 0, 10, 10, *FOES).reload().tap(
        "Redo"
    ).has_balances(9, 0, 10, 10, *FOES)


def test_back_neither_undoes_nor_repeats(party):
    party.tap("Roll: Juno").throw(6).tap("Spend a Possibility").page.go_back()
    party.has_balances(9, 10, 10, 10, *FOES).page.go_forward()
    party.sees("Roll the Possibility die")


def test_a_button_that_keeps_the_focus_gets_its_new_label(user):
    user.go("#roll").throw(6).go("#tables").tap("Delete")
    expect(user.button("Bring back")).to_be_focused()


def test_two_tabs_stay_in_step_and_never_spend_the_same_last_point(party, arrive, url):
    party.follow("Juno Harrow").tap("Edit", exact=True).type(possibilities=2).go(
        "#table"
    ).wait_until_stored()
    other = arrive(beside=party).visit(url + "#table")
    party.tap("Spend one Possibility: Juno")
    other.has_balances(1, 10, 10, 10, *FOES)
    # Each tab waits without yielding until the same instant, so neither can hear of the other.
    instant = party.page.evaluate("Date.now()") + 1500
    for tab in (party, other):
        tab.button("Counter a Possibility: Juno").evaluate(
            _CLICK_AT,
            instant,
        )
    party.page.wait_for_timeout(3000)
    assert len(party.alerts + other.alerts) == 1
    for tab in (party, other):
        tab.has_balances(0, 10, 10, 10, *FOES).go("#log")
        expect(tab.page.get_by_text("counters an enemy")).to_have_count(1)


@pytest.mark.parametrize(
    ("store", "key", "value", "cause"),
    [
        ("records", ["first", "table"], {"not": "text"}, "damaged"),
        ("heads", "first", '{"format":99}', "newer"),
    ],
)
def test_an_unreadable_save_is_left_alone_and_offered(party, store, key, value, cause):
    party.wait_until_stored().page.evaluate(_PUT, [store, key, value])
    before = party.page.evaluate("stormtable.store.read('first')")
    party.reload().is_alerted(cause).tap("Add example party").wait_until_stored()
    raw = party.download("Download the raw data").path().read_text("utf-8")
    assert raw == before == party.page.evaluate("stormtable.store.read('first')")
    assert "Juno Harrow" in raw


@pytest.mark.parametrize(
    ("method", "error", "cause"),
    [
        (
            "IDBObjectStore.prototype.put",
            "QuotaExceededError",
            "is full",
        ),
        (
            "IDBFactory.prototype.open",
            "SecurityError",
            "is not available",
        ),
    ],
)
def test_play_goes_on_without_storage(arrive, url, method, error, cause):
    user = arrive()
    user.page.add_init_script(f"{method} = () => {{ throw new DOMException('', '{error}'); }}")
    user.visit(url + "#table").tap("Add example party").is_alerted(cause)
    user.tap("Spend one Possibility: Juno").has_balances(9, 10, 10, 10, *FOES)
    held = json.loads(user.download("Download a backup").path().read_text("utf-8"))["records"]
    assert held[f"characters/{held['characters'][0]}"]["possibilities"] == 9


def test_a_backup_restores_exactly_in_another_browser(party, arrive, url):
    party.tap("Roll: Juno").aim_at("Doctor Scarab").throw(10)
    backup = party.go("#tables").download("Download a backup").path()
    other = arrive().visit(url + "#import")
    other.field("file").set_input_files(backup)
    other.sees("Juno Harrow (10)").tap("Restore this backup").has_balances(10, 10, 10, 10, *FOES)
    assert (
        other.reload().go("#tables").download("Download a backup").path().read_bytes()
        == backup.read_bytes()
    )
    other.tap("Delete").sees("Kept copies").tap("Bring back").has_balances(10, 10, 10, 10, *FOES)


def test_persistent_storage_is_asked_for_and_an_overdue_backup_is_said(arrive, url):
    user = arrive()
    user.page.add_init_script(
        "StorageManager.prototype.persist = async () => (window.asked = true)"
    )
    user.visit(url + "#table").tap("Add example party").wait_until_stored()
    assert user.page.evaluate("window.asked")
    user.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 6 * 864e5; }")
    user.reload().sees("A backup is overdue")


def test_markup_in_names_and_notes_stays_text(party):
    markup = "<img src=x onerror=alert(1)>"
    party.page.set_viewport_size({"width": 1280, "height": 800})
    party.follow("Juno Harrow").tap("Edit", exact=True).type(name=markup, notes=markup)
    party.go("#print").type(what="Heroes")
    for view in ("print", "sheet", "table", "log", "roll", "improve", "export"):
        party.go(f"#{view}").sees(markup)
        assert party.page.locator("img[src=x]").count() == 0
