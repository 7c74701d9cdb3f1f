"""The hosted copy offline, new releases, and the single file."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from builder.site import ROOT, build
from e2e.hosting import StaticHost
from e2e.user import BOOT_MS
from stormtable.site.server import LiveHandler
from stormtable.ui.shell import VIEWS

_CONFIG = "JSON.parse(document.querySelector('script[type=py]').getAttribute('config'))"


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """A build from a copy of the project with its page, configuration and code changed."""
    root = tmp_path_factory.mktemp("next")
    skip = shutil.ignore_patterns("built", "__pycache__")
    for folder in ("py", "static", "builder"):
        shutil.copytree(ROOT / folder, root / folder, ignore=skip)
    for name in (
        "index.html",
        "pyscript.toml",
        "package.json",
        "package-lock.json",
        "LICENSE",
        "NOTICES.md",
    ):
        shutil.copy(ROOT / name, root)
    shutil.copytree(ROOT / "node_modules", root / "node_modules", symlinks=True)
    for name, old, new in (
        ("index.html", "Unofficial fan tool.", "The next page."),
        ("pyscript.toml", 'name = "Stormtable"', 'name = "The next configuration"'),
        ("py/stormtable/ui/views/roll_answer.py", "Roll, or tap your die", "The next code"),
    ):
        (root / name).write_text((root / name).read_text("utf-8").replace(old, new), "utf-8")
    build(root, root / "out")
    return root / "out"


def is_cached(user):
    expect(user.page.locator("#offline")).to_have_text("Ready to work offline.", timeout=BOOT_MS)
    return user


def test_one_visit_fetches_each_file_once_and_then_every_view_works_offline(arrive, site):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url))
        assert [path for path, times in Counter(host.sent).items() if times > 1] == []
        assert "/stormtable.html" not in host.sent
        host.is_up = False
        user = arrive(beside=user).visit(host.url + "index.html#roll?value=14&dn=18&dice=17")
        assert user.outputs["success"] == "minimal"
        for view in set(VIEWS) - {"sheet", "share"}:
            assert user.go(f"#{view}").alerts == []
            expect(user.page.locator(f'[data-view="{view}"]')).to_be_visible()
        user.errors[:] = [error for error in user.errors if "fetching the script" not in error]


def test_it_can_be_installed(user, url):
    session = is_cached(user).devtools
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], url)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_a_release_is_offered_never_mixed_and_keeps_the_data(arrive, site, next_release):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url + "#table")).tap("Add example party").go("#roll")
        host.folder, host.sent = next_release, []
        user.reload().sees("A new version is ready").sees("Unofficial fan tool.").sees(
            "Roll, or tap your die"
        )
        assert [path for path in host.sent if "runtime-" in path] == []
        with user.page.expect_navigation():
            user.tap("Update now")
        user.wait_until_ready().sees("The next page.").sees("The next code")
        assert user.page.evaluate(_CONFIG)["name"] == "The next configuration"
        assert len(is_cached(user).page.evaluate("caches.keys()")) == 1
        user.go("#table").has_balances(10, 10, 10, 10, 6, 0, 0, 0)


def test_two_copies_on_one_host_keep_their_own_caches(arrive, site, next_release, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    shutil.copytree(next_release, tmp_path / "beta")
    with StaticHost(tmp_path) as host:
        user = is_cached(arrive().visit(host.url))
        is_cached(user.visit(host.url + "beta/"))
        host.is_up = False
        user.visit(host.url).sees("Roll, or tap your die").visit(host.url + "beta/").sees(
            "The next code"
        )
        user.errors.clear()  # The looks for an update, which fail.


def test_the_local_server_never_shows_a_stale_build(arrive, site, next_release):
    with StaticHost(site, LiveHandler) as host:
        user = is_cached(arrive().visit(host.url))
        host.folder = next_release
        user.reload().sees("The next page.").sees("The next code")


def test_the_single_file_comes_from_the_same_sources(arrive, next_release):
    user = (
        arrive()
        .visit((next_release / "stormtable.html").as_uri())
        .sees("The next page.")
        .sees("The next code")
    )
    assert user.page.evaluate(_CONFIG)["name"] == "The next configuration"


def test_a_saved_copy_needs_no_network_saves_and_links_home(user, arrive, url, tmp_path):
    saved = tmp_path / "stormtable.html"
    user.go("#more").download("Save for offline use").save_as(saved)
    assert saved.stat().st_size <= 8_000_000
    away = arrive(offline=True).visit(saved.as_uri() + "#table").tap("Add example party")
    away.tap("Spend one Possibility: Juno").reload().has_balances(9, 10, 10, 10, 6, 0, 0, 0)
    assert away.go("#send").field("link").input_value().startswith(url + "#share?")
    assert [
        each for each in away.requests if not each.startswith(("blob:", "data:", saved.as_uri()))
    ] == []

    resaved = tmp_path / "resaved.html"
    resaved.write_text(away.page.content(), "utf-8")
    assert away.visit(resaved.as_uri() + "#roll?value=14&dice=17").outputs["total"] == "18"


def test_a_copy_of_unknown_origin_puts_no_path_in_its_links(arrive, site):
    user = arrive().visit((site / "stormtable.html").as_uri() + "#send")
    assert user.field("link").input_value().startswith("index.html#share?")


def test_the_share_sheet_is_used_where_there_is_one(arrive, url):
    user = arrive()
    user.page.add_init_script("navigator.share = async (data) => { window.shared = data.url; }")
    user.visit(url + "#send").tap("Share", exact=True)
    assert user.page.evaluate("window.shared") == user.field("link").input_value()
