"""index.html and the Python behind it agree, and users' text stays text."""

import re

import pytest

from stormtable.formats.saves.codec import move_from_json
from stormtable.rules.rulings import RULINGS
from stormtable.ui.router import SCRATCHES, VIEWS
from tests.page import PAGE, every_written_button
from tests.support import text_of

SECTIONS = dict(re.findall(r'data-view="([^"]+)"(.*?)</section>', PAGE, re.S))
HOSTILE = "<img src=x onerror=alert(1)>\"'"
UNPAINTED = {"bestiary": ("title", "cosm", "dramatic"), "import": ["file"]}
WITHOUT_AN_INPUT = {"roll": ["target"], "pool": ["target"], "result": ["cant"]}
"""The targets are drawn by Python, and a result's Cant is only passed on."""
WITHOUT_AN_INPUT["build"] = ["scores", "skills", "tag", "gear", "emblem", "maxima", "one-higher"]
WRITTEN_OUT = ("import", "more", "start", "calculators", "live", "seat")
NAMES_SHOWN = {
    **dict.fromkeys(
        ("table", "sheet", "edit", "log", "export", "improve", "result", "roll"), "Juno Harrow"
    ),
    **dict.fromkeys(("settings", "tables", "send"), "My table"),
    **dict.fromkeys(("zone", "cosms", "print", "reference"), "Core Earth"),
    "fight": "Doctor Scarab",
    "build": "Hedge knight",
}


def test_every_view_has_its_section():
    assert sorted(SECTIONS) == sorted(VIEWS)


def views_named(player, name):
    return [player.router.view_at(paths[name]) for paths in (VIEWS, SCRATCHES) if name in paths]


def test_every_button_has_its_move_or_its_method(player):
    written = list(every_written_button())
    assert len(written) > 60
    for section, button in written:
        if button.move:
            assert type(move_from_json(button.move)).__name__ in button.move
            continue
        method = "do_" + button.do.replace("-", "_")
        # The one that is in no section is in the notice above every scratch.
        for view in views_named(player, section) or map(player.router.view_at, SCRATCHES.values()):
            assert hasattr(view, method) or hasattr(player.router.notices, method), button


def test_a_button_that_nothing_answers_is_a_fault(player):
    with pytest.raises(AttributeError, match="do_rol"):
        player.press("rol")


@pytest.mark.parametrize("name", VIEWS)
def test_every_input_is_known_to_its_view_and_every_field_has_an_input(party, name):
    inputs = set(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', SECTIONS[name]))
    party.open(f"#{name}?who={party.id('Juno')}" if name in ("sheet", "edit") else f"#{name}")
    declared = {field for view in views_named(party, name) for field in view.fields}
    assert inputs - declared - party.screen.values.keys() == set(UNPAINTED.get(name, ()))
    assert declared - inputs - RULINGS.keys() == set(WITHOUT_AN_INPUT.get(name, ()))


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_says_something_of_the_table_or_of_itself(party, name):
    screen = party.open(
        f"#{name}?who={party.id('Juno')}" if name in ("sheet", "edit") else f"#{name}"
    ).screen
    own = "".join(markup for region, markup in screen.regions.items() if region.startswith(name))
    text = text_of(own + SECTIONS[name] if name in WRITTEN_OUT else own)
    if name in NAMES_SHOWN:
        assert NAMES_SHOWN[name] in text + str(screen.values)
    else:
        assert text


def test_users_text_stays_text_in_every_view(party):
    party.app.wide = True
    juno = party.id("Juno")
    party.open(f"#edit?who={juno}").type(name=HOSTILE, notes=HOSTILE, group=HOSTILE)
    party.type(skill=HOSTILE, attribute="DEX").press("save-skill").type(
        tool=HOSTILE, damage=9
    ).press("save-tool")
    party.open("#cosms").type(name=HOSTILE).press("save").open("#settings").type(name=HOSTILE)
    party.open("#print").type(what="heroes", secrets="yes").open("#improve").type(who=juno)
    party.attack("Ibis", "<img").throw(15)
    link = party.open(f"#send?who={juno}").press("copy").host.clipboard
    party.open("#import").type(text=party.open("#export").screen.values["blocks"])
    for address in (
        *(f"#{name}" for name in VIEWS),
        f"#sheet?who={juno}",
        f"#edit?who={juno}",
        link,
        f"#roll?value={HOSTILE}",
        f"#{HOSTILE}",
    ):
        assert "<img" not in party.open(address).markup
        assert "&lt;img" in party.markup


def test_the_odds_view(player):
    player.open("#odds?value=14&difficulty=4")
    assert player.markup.count('class="plot"') == 4
    for fact in (
        " 18 23.5% 23.5% 23.5% 23.5% 23.5% ",
        " 1 1 in 103,000 ",
        "10% / 16.7%",
    ):
        assert fact in player.text
    assert (
        " 14 2 wounds, KO, 5 shock 2 wounds, 5 shock 1 wound, 5 shock 5 shock 2 shock no damage "
        in player.text
    )
    (link,) = re.findall(r'href="(#odds\?plot=pool[^"]*)"', player.markup)
    assert "difficulty=4" in link and "difficulty 4" in player.open(link).text
    assert player.markup.count('class="plot"') == 1
