import pytest

from e2e.chromium import LOOPBACK_ONLY, launch_options, shell_options
from e2e.hosting import StaticHost, write_test_site
from e2e.user import LAPTOP, PHONE, User

_FLAGS = [
    *LOOPBACK_ONLY,
    # A test's page is closed before optimised WebAssembly, or an emulated GPU, repays its cost.
    "--js-flags=--liftoff-only",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | shell_options() | {"args": _FLAGS}


@pytest.fixture
def whole_browser(browser_type):
    """For what the headless shell lacks."""
    browser = browser_type.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site, under a sub-path."""
    folder = tmp_path_factory.mktemp("host") / "games" / "storm"
    write_test_site(folder)
    return folder


@pytest.fixture(scope="session")
def url(site):
    with StaticHost(site.parent.parent) as host:
        yield host.url + "games/storm/"


@pytest.fixture
def arrive(browser):
    """Makes a user, in a browser of their own or in another tab of someone's."""
    users, crashed = [], []

    def arrive(beside=None, **options):
        user = User(beside.page.context if beside else browser.new_context(**PHONE | options))
        user.page.on("crash", lambda _: crashed.append(user.page.url))
        users.append(user)
        return user

    yield arrive
    for context in {user.page.context for user in users}:
        context.close()
    assert crashed == []
    assert [error for user in users for error in user.errors] == []


@pytest.fixture(scope="session")
def open_pages():
    """By screen. Starting Python costs more than most tests do, so tests take turns at a page."""
    return {}


@pytest.fixture
def sit_down(request, open_pages, browser, arrive, url):
    """Gives a user at an empty table. A test that is marked `own_browser` gets a first visit."""
    seated = []

    def sit_down(screen):
        if request.node.get_closest_marker("own_browser"):
            return arrive(**screen).visit(url)
        if (key := str(screen)) not in open_pages:
            open_pages[key] = User(browser.new_context(**screen)).visit(url)
        seated.append(open_pages[key])
        return open_pages[key].start_over(screen["viewport"])

    yield sit_down
    assert [error for user in seated for error in user.errors] == []


@pytest.fixture
def user(sit_down):
    return sit_down(PHONE)


@pytest.fixture
def laptop(sit_down):
    return sit_down(LAPTOP)


@pytest.fixture
def party(user):
    return user.go("#table").tap("Add example party")


@pytest.fixture
def rolled(party):
    return party.tap("Roll: Juno").aim_at("Doctor Scarab").throw(15).wait_until_stored()
