"""What only a real IndexedDB shows. The rest is in tests/storage."""

from urllib.parse import urlsplit

import pytest

SPEND = "Spend one Possibility: Juno"
OTHERS = (10, 10, 10, 6, 0, 0, 0)

# Notes each transaction. While `failures` is above 0, each is counted off and aborted.
_WATCH = """{
  const begin = IDBDatabase.prototype.transaction;
  Object.assign(window, { transactions: [], failures: %s });
  IDBDatabase.prototype.transaction = function (...parts) {
    const transaction = begin.apply(this, parts);
    transactions.push(transaction);
    if (failures > 0 && failures--) queueMicrotask(() => transaction.abort());
    return transaction;
  };
}"""
# The next write commits, and then reports a failure.
_LOSE_AN_ANSWER = """() => {
  const { commit } = IDBTransaction.prototype;
  IDBTransaction.prototype.commit = function () {
    IDBTransaction.prototype.commit = commit;
    commit.call(this);
    this.dispatchEvent(new Event("abort"));
  };
}"""
_WRITE = "([batch, ...by]) => stormtable.store.write(JSON.stringify(batch), ...by)"
_READ = "async (slot) => JSON.parse(await stormtable.store.read(slot))"


@pytest.fixture
def watched(arrive, url):
    user = arrive()
    user.page.add_init_script(_WATCH % "Number(sessionStorage.failures ?? 0)")
    return user.visit(url + "#table").tap("Add example party").wait_until_stored()


def clear_site_data(user):
    origin = "{0.scheme}://{0.netloc}".format(urlsplit(user.page.url))
    user.devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})


def test_cleared_data_is_stored_again_on_a_move_and_when_the_page_is_hidden(watched):
    clear_site_data(watched)
    watched.tap(SPEND).is_alerted("was cleared").has_balances(9, *OTHERS)
    watched.reload().has_balances(9, *OTHERS)
    clear_site_data(watched)
    watched.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    watched.is_alerted("was cleared").reload().has_balances(9, *OTHERS)


def test_a_closed_connection_is_opened_again_and_no_write_is_lost_or_doubled(watched):
    for mishap in ("transactions.at(-1).db.close()", "failures = 1", _LOSE_AN_ANSWER):
        watched.page.evaluate(mishap)
        assert watched.tap(SPEND).wait_until_stored().alerts == []
    writes = "transactions.filter(({ mode }) => mode === 'readwrite')"
    assert set(watched.page.evaluate(f"{writes}.map((each) => each.durability)")) == {"strict"}
    watched.has_balances(7, *OTHERS).reload().has_balances(7, *OTHERS)


def test_an_unsaved_move_is_stored_by_itself(watched):
    watched.page.evaluate("failures = Infinity")
    watched.tap(SPEND).is_alerted("Not saved").page.evaluate("failures = 0")
    watched.page.get_by_role("alert").wait_for(state="hidden")
    watched.reload().has_balances(9, *OTHERS)


def test_a_table_that_cannot_be_read_at_first_comes_back(watched):
    watched.page.evaluate("sessionStorage.failures = 5")
    assert watched.reload().has_balances(10, *OTHERS).alerts == []
    watched.page.evaluate("sessionStorage.failures = Infinity")
    watched.reload().is_alerted("not available").has_balances().page.evaluate("failures = 0")
    watched.is_alerted("is back").has_balances(10, *OTHERS)


def test_the_store_keeps_the_contract_that_the_one_in_memory_imitates(watched):
    def write(writer, serial, **part):
        return watched.page.evaluate(_WRITE, [[{"slot": "s", **part}], writer, serial])

    first = {"expect": None, "head": "1", "records": {"a": "x", "b": "y"}}
    assert write("one", 1, **first) == "ok"
    assert write("two", 1, **first) == "conflict"
    assert write("two", 2, expect="1", head="2", discard={"a": "x", "b": "older"}) == "ok"
    assert write("one", 1, **first) == "ok"
    # A request that fails gives its own name, and takes the rest of its batch with it.
    watched.page.evaluate("() => { IDBObjectStore.prototype.put = IDBObjectStore.prototype.add }")
    assert write("one", 2, records={"c": "z", "b": "z"}) == "ConstraintError"
    assert watched.page.evaluate(_READ, "s") == {"head": "2", "records": {"b": "y"}}
