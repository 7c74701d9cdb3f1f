"""What the labels and notes of a menu's choices tell the one who chooses."""

import pytest

from stormtable import menus
from stormtable.game.characters.character import Tool
from stormtable.game.characters.sheet import SaveTool
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight.lifecycle import StartFight
from stormtable.game.fight.state import TaskStep
from stormtable.game.fight.tasks import SetTask
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.planning import ToggleTarget
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.d20.setup import roll_of
from stormtable.game.systems.pool.round.declaring import Declare, GoTo
from stormtable.game.systems.pool.round.rolling import EnterSets
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.arms import Ranges
from stormtable.rules.pool.sets import Set
from tests.game.cards.support import dealt, give
from tests.game.fight.support import Melee
from tests.game.support import JUNO, SCARAB, THUG_1, Fight, Torglike, menu_of, plan


def note_on(table, choice):
    return menu_of(table.game, JUNO).find(choice).choice.note


@pytest.mark.parametrize(
    ("dn", "note"),
    [
        (20, "14 becomes 17, still a failure"),
        (17, "14 becomes 17, minimal success"),
        (11, "14 becomes 17"),
    ],
)
def test_an_action_card_says_what_its_three_points_would_do(dn, note):
    """An 11 has no bonus. Both 3 and 6 result points are a good success."""
    table = give(dealt(Fight()), JUNO, "hand", "Action")
    table.play(plan(JUNO, skill="find", tool="", value=14, dn=dn), ThrowD20(JUNO, (11,)))
    assert note_on(table, "card:Action") == note


def test_a_range_says_where_it_starts_and_ends():
    pistol = Tool("service pistol", 15, skill="fire combat", ranges=Ranges(10, 25, 40))
    fight = Melee(SaveTool(JUNO, pistol))
    assert note_on(fight, "option:medium").startswith("11 to 25 m: ")
    assert note_on(fight, "option:long").startswith("26 to 40 m: ")
    assert " m: " not in note_on(fight, "option:aim")


def test_the_chance_of_a_better_success_is_that_against_the_hardest_target():
    both = Fight().play(ToggleTarget(JUNO, THUG_1), ToggleTarget(JUNO, SCARAB))
    easier, harder = roll_of(both.play(ThrowD20(JUNO, (17,))).game, JUNO).outcome.results
    assert easier.points > harder.points >= 0
    alone = Fight().play(plan(JUNO, value=harder.total - 4, dn=harder.dn), ThrowD20(JUNO, (17,)))
    assert note_on(both, "spend") == note_on(alone, "spend") != ""


def test_a_dealt_card_that_would_buy_off_more_is_named():
    table = give(dealt(Fight()), JUNO, "hand", "Drama").play(ApplyResult(JUNO, "stormer", 12))
    assert (
        menus.menu(table.game, JUNO, GAMEMASTER_VIEW).find("add-card").choice.label == "Add Drama"
    )


def test_a_card_that_would_turn_a_miss_into_a_hit_says_so():
    fight = Melee().attack(JUNO, SCARAB).play(plan(JUNO, value=8, dn=10))
    assert note_on(fight.play(ThrowD20(JUNO, (11,))), "card:Action") == "8 becomes 11, a hit"


def test_the_gamemaster_is_told_what_armour_stops():
    """The pistol does its width less 1 in killing, and Doctor Scarab has armour 1."""
    juno, table = Torglike.JUNO, Fight("pool")
    table.play(StartFight(tuple(table.game.characters)))
    table.play(Declare(juno, Intent("weaponskill", "service pistol", (Torglike.SCARAB,))))
    table.play(GoTo("roll"), EnterSets(juno, (Set(3, 8),)))
    assert "Armour stops 1 killing" in menu_of(table.game, juno).prompt.working


def test_a_turn_says_when_the_rounds_card_keeps_it_from_the_next_step():
    fight = Melee().play(SetTask("The bomb", (TaskStep("find", 8), TaskStep("trick", 8)), rounds=6))
    assert "step A is not on" in menu_of(fight.card(steps="B").game, JUNO).prompt.note
    assert not menu_of(fight.card(steps="A").game, JUNO).prompt.note
