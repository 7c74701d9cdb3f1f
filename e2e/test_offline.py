"""The hosted copy offline, new releases, and the single file."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from builder.site import ROOT, build
from e2e.hosting import FallbackHandler, StaticHost, is_cached, is_not_cached, rolls
from e2e.user import BOOT_MS, User
from stormtable.site.server import LiveHandler

# In one group, so that the next release is built once.
pytestmark = [pytest.mark.own_browser, pytest.mark.xdist_group("offline")]
_RELEASE = """[
  document.documentElement.lang,
  JSON.parse(document.querySelector("script[type=py]").getAttribute("config")).name,
  window.code ?? "",
]"""
THIS, NEXT = ["en", "Stormtable", ""], ["en-GB", "Next", "next"]
_EMPTY_THE_CACHES = (
    "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
)
_COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const { installing } = await registration.update();
  while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 50));
  return installing?.state;
}"""


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """A build from a copy of the project with its page, configuration and code changed."""
    root = tmp_path_factory.mktemp("next")
    skip = shutil.ignore_patterns("built", "__pycache__", "@biomejs", "@typescript")
    for folder in ("py", "forms", "static", "builder", "node_modules"):
        shutil.copytree(ROOT / folder, root / folder, symlinks=True, ignore=skip)
    for name in ("package.json", "package-lock.json", "LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / name, root)
    for name, old, new in (
        ("index.html", '<html lang="en"', '<html lang="en-GB"'),
        ("pyscript.toml", 'name = "Stormtable"', 'name = "Next"'),
    ):
        (root / name).write_text((ROOT / name).read_text("utf-8").replace(old, new), "utf-8")
    with (root / "py/stormtable/__init__.py").open("a") as code:
        code.write("import js\njs.code = 'next'\n")
    build(root, root / "out")
    return root / "out"


def release_of(user):
    return user.wait_until_ready().page.evaluate(_RELEASE)


def update(user):
    with user.page.expect_navigation(timeout=BOOT_MS):
        user.button("Update now").click(timeout=BOOT_MS)
    return user


def works_offline(user, host):
    host.is_up = False
    user.page.goto("about:blank")
    user.devtools.send("Network.clearBrowserCache")
    is_cached(rolls(user, host.url)).errors.clear()  # The look for an update fails.
    return user


def test_one_visit_fetches_each_file_once_and_then_works_offline(arrive, site):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url))
        assert [path for path, times in Counter(host.sent).items() if times > 1] == []
        assert "/stormtable.html" not in host.sent
        works_offline(user, host).visit(host.url + "index.html#table").tap("Add example party")
        expect(user.page.locator('output[name="possibilities"]').first).to_have_text("10")
        user.errors[:] = [error for error in user.errors if "fetching the script" not in error]


def test_an_emptied_cache_is_not_called_ready_and_is_refilled(arrive, site):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url))
        host.is_up = False
        user.page.evaluate(_EMPTY_THE_CACHES)
        user.page.evaluate(_COME_BACK)
        is_not_cached(user)
        host.is_up = True
        works_offline(is_cached(user.reload()), host)


def test_a_cache_emptied_before_a_release_is_filled_with_that_release(arrive, site, next_release):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url))
        user.page.evaluate(_EMPTY_THE_CACHES)
        host.folder = next_release
        assert release_of(works_offline(is_cached(user.reload()), host)) == NEXT


@pytest.mark.parametrize(
    ("name", "kept"), [("app-*/*.zip", None), ("app-*/*.zip", 0.5), ("index.html", 0.5)]
)
def test_an_unfinished_upload_is_never_cached(arrive, site, next_release, tmp_path, name, kept):
    shutil.copytree(next_release, tmp_path, dirs_exist_ok=True)
    (file,) = tmp_path.glob(name)
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * kept)]) if kept else file.unlink()
    with StaticHost(site, FallbackHandler) as host:
        user = is_cached(arrive().visit(host.url))
        host.folder = tmp_path
        assert user.page.evaluate(_UPDATE) == "redundant"
        expect(user.button("Update now")).to_be_hidden()
        file.write_bytes(whole)
        user.page.evaluate(_COME_BACK)
        assert release_of(works_offline(update(user).wait_until_ready(), host)) == NEXT


def test_a_page_that_cannot_start_is_offered_the_update(arrive, site, next_release):
    spoil = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      await cache.put(document.querySelector("script[type=module]").src, new Response("<html>"));
    }"""
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url))
        user.page.evaluate(spoil)
        host.folder = next_release
        user.page.reload()
        assert release_of(update(user.is_alerted("cannot start"))) == NEXT
        user.errors.clear()


def test_it_can_be_installed(whole_browser, url):
    session = is_cached(User(whole_browser.new_context()).visit(url)).devtools
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], url)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}


def test_a_release_is_offered_never_mixed_and_keeps_the_data(arrive, site, next_release):
    with StaticHost(site) as host:
        user = is_cached(arrive().visit(host.url + "#table")).tap("Add example party")
        balances = user.page.locator('output[name="possibilities"]').all_inner_texts()
        host.folder, host.sent = next_release, []
        expect(user.reload().button("Update now")).to_be_visible(timeout=BOOT_MS)
        assert release_of(user) == THIS
        assert [path for path in host.sent if "runtime-" in path] == []
        assert release_of(update(user)) == NEXT
        assert len(is_cached(user).page.evaluate("caches.keys()")) == 1
        assert "10" in balances
        user.has_balances(*balances)


def test_two_copies_on_one_host_keep_their_own_caches(arrive, site, next_release, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    shutil.copytree(next_release, tmp_path / "beta")
    with StaticHost(tmp_path) as host:
        user = is_cached(arrive().visit(host.url))
        is_cached(user.visit(host.url + "beta/"))
        host.is_up = False
        assert release_of(user.visit(host.url)) == THIS
        assert release_of(user.visit(host.url + "beta/")) == NEXT
        user.errors.clear()  # The looks for an update, which fail.


def test_the_local_server_never_shows_a_stale_build(arrive, site, next_release):
    with StaticHost(site, LiveHandler) as host:
        user = is_cached(arrive().visit(host.url))
        host.folder = next_release
        assert release_of(user.reload()) == NEXT


def test_the_single_file_comes_from_the_same_sources(arrive, next_release):
    assert release_of(arrive().visit((next_release / "stormtable.html").as_uri())) == NEXT


def test_a_saved_copy_needs_no_network_saves_and_links_home(user, arrive, url, tmp_path):
    saved = tmp_path / "stormtable.html"
    user.go("#more").download("Save for offline use").save_as(saved)
    assert saved.stat().st_size <= 8_200_000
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
