"""`python -m e2e.upgrade FOLDER` plays in an earlier release's built site, and takes its update.

It is no part of `make test`, since a clone need not have the history from which to build FOLDER.
`tests/formats` opens what each release stored, and `test_offline.py` takes an update of today's.
"""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from e2e.chromium import launch_options
from e2e.hosting import StaticHost, is_cached
from e2e.test_offline import update, works_offline
from e2e.user import PHONE, User
from stormtable.site.publish import write_site

PAID = (9, 10, 10, 10, 6, 0, 0, 0)


def log_in(backup):
    records = json.loads(backup.read_text("utf-8"))["records"]
    entries = (entry for key in records if key.startswith("log/") for entry in records[key])
    return [(entry.get("as_written") or entry)["text"] for entry in entries]


def backup_of(user):
    return user.wait_until_stored().go("#tables").download("Download a backup").path()


def play_up_to_a_paid_die(user):
    user.go("#zone").type(first="Nile").tap("Move the table here")
    user.go("#table").tap("Add example party").tap("Act: Juno").aim_at("Doctor Scarab")
    return user.throw(3).tap("Spend a Possibility").go("#table").has_balances(*PAID)


def check_the_table(user, log):
    """The die can be thrown, and Undo goes back through what the earlier release did."""
    assert log_in(backup_of(user)) == log
    user.go("#table").has_balances(*PAID).go("#roll").throw(15)
    assert user.outputs["die-total"] == "18"
    user.tap("Undo").tap("Undo").go("#table").has_balances(10, *PAID[1:])


def check_the_upgrade(browser, earlier, today):
    users = [User(browser.new_context(**PHONE)) for _ in range(2)]
    user, other = users
    with StaticHost(earlier) as host:
        play_up_to_a_paid_die(is_cached(user.visit(host.url)))
        setup = user.go("#send").field("link").input_value()
        user.go("#table").follow("Juno").tap("Send as a link")
        expect(user.field("link")).not_to_have_value(setup)
        character, backup = user.field("link").input_value(), backup_of(user)

        host.folder = today
        update(user.reload()).wait_until_ready()
        (code,) = today.glob("app-*")
        assert code.name in is_cached(user).page.content()
        assert len(user.page.evaluate("caches.keys()")) == 1
        check_the_table(user, log_in(backup))

        other.visit(character).tap("Add to").go("#table").has_balances(9)
        other.go(setup[setup.index("#") :]).sees("Nile Empire").go("#import")
        other.field("file").set_input_files(backup)
        check_the_table(other.tap("Restore this backup"), log_in(backup))
        assert [error for each in users for error in each.errors] == []
        works_offline(user.wait_until_stored(), host).go("#table").has_balances(10, *PAID[1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder))
        browser = playwright.chromium.launch(**launch_options())
        check_the_upgrade(browser, Path(sys.argv[1]), Path(folder))
    print("The table, its backup and its links opened whole after “Update now”.")
