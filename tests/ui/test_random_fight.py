"""Someone who taps whatever the fight screen shows. The play is seeded."""

import random

import pytest

from stormtable.game.fight import turns
from tests.support import Player

pytestmark = pytest.mark.slow

_TAKE_TEXT = ("typed-faces", "typed-sets", "set-task", "start")
_LEAVE = ("try-a-fight", "backup")


def all_that_shows(player):
    screen = player.screen
    return screen.view, screen.regions, screen.flags, player.game


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", ["d20", "pool"])
def test_no_live_button_is_refused_and_a_reload_changes_nothing(system, seed):
    dice, player = random.Random(seed), Player().press("try-a-fight", system)
    for step in range(300):
        if player.screen.view != "fight":
            player.open("#fight")
        if not player.game.fight:
            player.tap("Undo")
        kinds = {}
        for each in player.buttons:
            if each.is_live and each.do not in _LEAVE:
                kinds.setdefault(each.do or each.move.split('"')[1], []).append(each)
        weights = [
            4 if kind in ("row", "face", "Deal", "TakeBlow", "Resolve") else 1 for kind in kinds
        ]
        button = dice.choice(dice.choices([*kinds.values()], weights)[0])
        if button.do == "set-task":
            player.type(skill_a="find", skill_b="dodge")
        refusal = player.push(button).app.refusal
        assert not refusal or button.do in _TAKE_TEXT, (button, refusal)
        assert 'class="alert"' not in player.screen.regions.get("fight-answer", "")
        if system == "d20" and player.game.fight and (actor := turns.whose_turn(player.game)):
            assert turns.members_of(player.game, actor)
        if step % 60 == 59 and player.screen.view == "fight":
            again = player.reloaded("#fight")
            assert again.game == player.game
            assert again.screen.regions["fight-answer"] == player.screen.regions["fight-answer"]
    assert player.app.journal.is_balanced()
