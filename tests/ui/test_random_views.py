"""Someone who wanders through every view, and types and taps at random there. The play is seeded.

A shared table has such play of its own, in `tests/live/test_faults.py`.
"""

import html
import json
import random
import re
from itertools import product

import pytest

from builder.page import form_text
from builder.site import ROOT
from stormtable.formats.saves import backup
from stormtable.ui.router import SCRATCHES, VIEWS
from tests.cases import CASES, FIXTURES
from tests.formats import frozen
from tests.support import Player

pytestmark = pytest.mark.slow

_SHARED = ("live", "seat")
_OWN = [view for view in VIEWS if view not in _SHARED]
_TEXTS = ("", "0", "1", "2", "2", "4", "9", "13", "-1", "x", "yes", "no", "reality", "Nile", "<b>")
_CONTROL = re.compile(r"<((?:input|textarea|select)[^>]*)>((?:\s*</?opt[^<]*)*)")
_FILES = ("characters/book.txt", "characters/torglike.txt", "format-2/fight.stormtable.json")
_FAR_IN = {
    *(("table", "EndAct"), ("log", "add-note"), ("cosms", "save")),
    *(("edit", "save-power"), ("sheet", "ReadyRoll"), ("start", "try-a-fight")),
}
"""Buttons that show that the play gets past the front of a view."""


def go_somewhere(player, dice, system):
    view, who = dice.choice(_OWN), dice.choice([*player.game.characters, ""])
    if view in SCRATCHES and dice.random() < 0.4:
        player.open(f"#{view}?{dice.choice([*player.router.view_at(SCRATCHES[view]).fields])}=2")
    elif view == "calculators" and dice.random() < 0.5:
        player.open(f"#{dice.choice(CASES)['link']}")
    elif view == "share":
        player.open(frozen.links(system)[dice.choice(("character", "setup"))])
    elif view == "import":
        player.receive((FIXTURES / dice.choice(_FILES)).read_bytes())
    else:
        player.open(f"#{view}?who={who}" if view in ("sheet", "edit", "send") else f"#{view}")


def controls_on(player):
    """Each field's name, with what a user could put into it."""
    form = form_text(ROOT / "forms" / f"{player.screen.view}.html")
    for tag, inside in _CONTROL.findall(form + player.markup):
        said = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        options = re.findall(
            r'value="([^"]*)"', inside + player.screen.regions.get(said.get("id"), "")
        )
        if said.get("type") in ("checkbox", "radio"):
            options = [said["value"]] if "value" in said else ["yes", "no"]
        elif not tag.startswith("select"):
            options = _TEXTS
        if options and "name" in said and said.get("type") != "file" and "readonly" not in tag:
            yield html.unescape(said["name"]), [*map(html.unescape, options)]


def type_something(player, dice):
    if controls := [*controls_on(player)]:
        name, texts = dice.choice(controls)
        player.router.type(name, dice.choice(texts), finished=dice.random() < 0.8)
    player.settled()


def tap_something(player, dice, tapped):
    """A kind of button that has not been tapped in this view comes first."""
    kinds = {}
    for each in player.buttons:
        action, word = each.do or each.move.split('"')[1], each.argument * each.argument.isalpha()
        kinds.setdefault((player.screen.view, action, word), []).append(each)
    if kinds:
        kind = dice.choice([each for each in kinds if each not in tapped] or [*kinds])
        tapped.add(kind)
        player.push(dice.choice(kinds[kind]))


def wander(system, seed, tapped):
    """Yields each view on the way. The table is empty, or has a party, or is in a fight."""
    dice, player = random.Random(seed), Player("#settings").type(system=system)
    player.host.print = lambda: None
    if seed % 3 == 1:
        player.open("#table").tap("Add example party")
    elif seed % 3 == 2:
        player.receive((frozen.FIRST / f"{system}.stormtable.json").read_bytes()).press("restore")
    for _ in range(250):
        luck = dice.random()
        if luck < 0.15 or player.screen.view in _SHARED:
            go_somewhere(player, dice, system)
        elif luck < 0.45:
            type_something(player, dice)
        else:
            tap_something(player, dice, tapped)
        yield player.router.view
    journal = player.app.journal
    assert journal.is_balanced()
    assert vars(backup.read(json.loads(backup.write(journal)))) == vars(journal)
    if journal.log:
        assert vars(player.reloaded("#more").app.journal) == vars(journal)


def test_nothing_fails_or_is_lost_in_any_view():
    tapped, seen = set(), set()
    for seed, system in product(range(9), ("d20", "pool")):
        seen.update(map(type, wander(system, seed, tapped)))
    router, paths = Player().router, (*(VIEWS[view] for view in _OWN), *SCRATCHES.values())
    assert {type(router.view_at(path)) for path in paths} - seen == set()
    assert _FAR_IN - {kind[:2] for kind in tapped} == set()
