"""index.html and the Python behind it agree, and users' text stays text."""

import re
from fractions import Fraction

import pytest

from stormtable.ui.chance import chance
from stormtable.ui.shell import VIEWS
from tests.support import PAGE

SECTIONS = dict(re.findall(r'data-view="([^"]+)"(.*?)</section>', PAGE, re.S))
HOSTILE = "<img src=x onerror=alert(1)>\"'"


def test_every_view_has_its_section():
    assert sorted(SECTIONS) == sorted(VIEWS)


@pytest.mark.parametrize("name", VIEWS)
def test_every_button_has_its_method(player, name):
    view = player.shell.view_named(name)
    for command in re.findall(r'data-(?:do|submit)="([^"]+)"', SECTIONS[name]):
        method = "do_" + command.replace("-", "_")
        assert hasattr(view, method) or hasattr(player.shell.frame, method), command


@pytest.mark.parametrize("name", sorted(set(VIEWS) - {"settings", "import", "export", "send"}))
def test_inputs_and_fields_match(player, name):
    inputs = set(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', SECTIONS[name]))
    without_an_input = {"roll": {"target"}, "pool": {"target"}, "result": {"cant"}}.get(name, set())
    assert inputs | without_an_input == set(player.shell.view_named(name).fields)


def test_users_text_stays_text_in_every_view(party):
    party.app.wide = True
    juno = party.id("Juno")
    party.open(f"#sheet?who={juno}").type(name=HOSTILE, notes=HOSTILE, group=HOSTILE)
    party.type(skill=HOSTILE, attribute="DEX").press("save-skill").type(
        tool=HOSTILE, damage=9
    ).press("save-tool")
    party.open("#cosms").type(name=HOSTILE).press("save").open("#settings").type(name=HOSTILE)
    party.open("#print").type(what="everyone").open("#improve").type(who=juno)
    party.attack("Ibis", "<img").throw(15)
    link = party.open(f"#send?who={juno}").press("copy").host.clipboard
    party.open("#import").type(text=party.open("#export").screen.values["blocks"])
    for address in (
        *(f"#{name}" for name in VIEWS),
        f"#sheet?who={juno}",
        link,
        f"#roll?value={HOSTILE}",
        f"#{HOSTILE}",
    ):
        assert "<img" not in party.open(address).markup
        assert "&lt;img" in party.markup


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("47/200", "23.5%"),
        ("11/20", "55%"),
        ("1/200", "0.5%"),
        ("1/201", "1 in 201"),
        ("199/200", "99.5%"),
        ("31/3200000", "1 in 103,000"),
        ("23311/64000000", "1 in 2,750"),
        ("9999/10000", "all but 1 in 10,000"),
        ("1e-40", "under 1 in a trillion"),
    ],
)
def test_chances_in_words(odds, words):
    assert chance(Fraction(odds)) == words


def test_the_odds_view(player):
    player.open("#odds?value=14&difficulty=4")
    assert player.markup.count('class="plot"') == 4
    for fact in (
        " 18 23.5% 23.5% 23.5% 23.5% 23.5% ",
        " 1 1 in 103,000 ",
        "worse from 7 dice up",
        "10% / 16.7%",
    ):
        assert fact in player.text
    assert (
        " 14 2 wounds, KO, 5 shock 2 wounds, 5 shock 1 wound, 5 shock 5 shock 2 shock no damage "
        in player.text
    )
    (link,) = re.findall(r'href="(#odds\?plot=pool[^"]*)"', player.markup)
    assert "d10s against d6s at difficulty 4" in player.open(link).text
    assert player.markup.count('class="plot"') == 1
