"""Someone who taps whatever is on show, and types what comes to mind. The play is seeded."""

import json
import random

import pytest

from stormtable.formats.saves import backup
from stormtable.ui.router import VIEWS
from tests.support import Player

pytestmark = pytest.mark.slow

_TEXTS = ("", "0", "1", "2", "4", "9", "13", "-1", "x", "yes", "no", "four", "reality", "taunt")
_PLAYED = ("roll", "pool", "buyoff", "pool-buyoff", "table", "result", "improve", "zone", "sheet")
_READ_THE_FORM = {
    *("typed-faces", "boost", "award", "minutes", "add-foes", "save-skill", "save-tool"),
    *("done", "copy-link", "negate", "typed-sets", "gain", "save-power"),
}
"""These take text that the user has typed, and say so if it is bad."""
_MAY_BE_SO_ALREADY = ("ShiftStorm", "pick", "edit-", "copy", "discard")


def something_typed(player, dice):
    names = [*player.router.view.fields]
    name, ids = (
        dice.choice(names + ["who", "target"] * 3 * ("target" in names)),
        [*player.game.characters],
    )
    if name in ("who", "target", "counter-by", "recipient"):
        return name, dice.choice(
            [*ids, *["group:Thug"] * ("target" in names and name == "who"), ""]
        )
    return name, dice.choice(_TEXTS)


def all_that_shows(player):
    screen = player.screen
    flags = screen.flags - {"thrown"}
    return flags, screen.regions, screen.values, player.game, len(player.app.journal.log)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_live_button_does_something_and_a_barred_one_says_why(system, seed):
    dice = random.Random(seed)
    player = Player("#settings").type(system=system, track_hands="yes").open("#table")
    player.tap("Add example party").tap("Understood").open("#")
    for _ in range(300):
        luck, game = dice.random(), player.game
        if luck < 0.15 or player.screen.view not in _PLAYED:
            view = dice.choice((*_PLAYED, "", "", ""))
            player.open(
                f"#{view}?who={dice.choice([*game.characters, ''])}"
                if view == "sheet"
                else f"#{view}"
            )
        elif luck < 0.4:
            name, text = something_typed(player, dice)
            player.key(name, text) if luck < 0.2 and text.isdigit() and name in (
                "dn",
                "shock",
            ) else player.type(**{name: text})
        else:
            press_any(player, dice)
    journal = player.app.journal
    assert journal.is_balanced()
    assert vars(player.reloaded().app.journal) == vars(journal)
    assert vars(backup.read(json.loads(backup.write(journal)))) == vars(journal)
    for view in VIEWS:
        assert player.open(f"#{view}").screen.view == view


def press_any(player, dice):
    player.app.refusal = None
    has_bad_text = bool(player.settled().screen.invalid)
    kinds = {}
    for each in player.buttons:
        kinds.setdefault(each.do or each.move.split('"')[1], []).append(each)
    button, before = dice.choice(dice.choice([*kinds.values()])), all_that_shows(player)
    # Text that is still being typed is a new move, after which there is nothing to redo.
    ends_redo = button.name == "Redo" and getattr(player.router.view, "unsent", None)
    refusal = player.push(button).app.refusal
    if has_bad_text or ends_redo or button.do in _READ_THE_FORM:
        return
    assert bool(refusal) == (not button.is_live), (button, refusal)
    if button.is_live and not any(word in button.do + button.move for word in _MAY_BE_SO_ALREADY):
        assert all_that_shows(player) != before, button
