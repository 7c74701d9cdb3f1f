"""The d20 fight screen and the bestiary, as they are tapped."""

import re

from stormtable.game.characters.sheet import SetMark
from stormtable.game.events.damage import FirstAidGiven
from stormtable.game.events.fight import FoesCleared
from stormtable.game.events.rolls import D20Rolled
from stormtable.game.events.tasks import TaskAdvanced
from stormtable.game.fight.lifecycle import SetPresence
from tests.support import Player, last_result


def rows(player, having=""):
    tags = re.findall(r"<[^>]*data-combatant[^>]*>", player.markup)
    return [re.search('data-combatant="(.*?)"', tag)[1] for tag in tags if having in tag]


def test_a_fight_to_try_has_a_table_of_its_own_and_teaches_three_taps():
    player = Player("#table").tap("Add example party")
    own = player.game
    player.open("#fight").tap("Try a fight")
    assert rows(player, 'data-side="foes"') == [
        "Doctor Scarab",
        *(f"Trooper {n}" for n in "123456"),
    ]
    assert (len(rows(player, 'data-side="heroes"')), player.game.table.id == own.table.id) == (
        4,
        False,
    )
    assert player.numbers("lesson")[0] == 1
    assert player.tap("Trooper 3").numbers("lesson")[0] == 2
    assert player.throw(15).numbers("lesson")[0] == 3
    assert not player.choose("deal").choose("pass").choose("pass").elements("lesson")
    assert player.open("#tables").tap("Open").game == own


ROUND = (
    *("Trooper 1", 15, "Deal"),
    *("Doctor Scarab", 4, "Spend a Possibility", 19, "Deal", "Buy it off"),
    *("Wrenna", "Trooper 2", 12, "Deal", "End turn"),
    *("Juno", 3, "Next", 19, 2, 2, 2, 2, "Buy it off"),
    *("Fatigued", "Next round: foes first"),
)


def step(player, tap):
    return player.throw(tap) if isinstance(tap, int) else player.tap(tap)


def view_of(player):
    return player.game, {k: v for k, v in player.screen.regions.items() if k.startswith("fight-")}


def test_a_reload_at_every_step_of_a_round_shows_the_same(trying):
    for tap in ROUND:
        shown = view_of(step(trying, tap))
        trying = trying.reloaded()
        assert view_of(trying) == shown, tap
    assert trying.game.fight.round == 2


def test_undo_at_every_step_of_a_round_gives_the_step_before(trying):
    for tap in ROUND:
        before, entries = trying.game, len(trying.app.journal.log)
        after = step(trying, tap).game
        if len(trying.app.journal.log) > entries:
            assert trying.tap("Undo").game == before, tap
            assert trying.tap("Redo").game == after, tap


def test_rows_say_who_acts_and_who_has(trying):
    assert (rows(trying, "aria-current"), rows(trying, "data-acted")) == (["The Brass Ibis"], [])
    trying.tap("Tall Rain").tap("Trooper 1").throw(15).choose("deal")
    assert rows(trying, "aria-current") == ["The Brass Ibis"]
    assert rows(trying, "data-acted") == ["Tall Rain"]
    trying.tap("Next round").tap("Next round: foes first").choose("pass").throw(2)
    assert rows(trying, "aria-current") == ["Trooper 2"]
    assert len(rows(trying.tap("Undo").choose("together"), "aria-current")) == 6


def test_while_a_blow_is_faced_its_owners_row_is_lit(trying):
    trying.tap("Doctor Scarab").throw(19).choose("deal")
    assert (rows(trying, "aria-current"), rows(trying, " target")) == (["Doctor Scarab"], [])
    assert rows(trying.tap("Decide later"), "aria-current") == ["Juno Harrow"]


def test_a_miss_moves_to_the_target_that_was_meant(trying):
    assert last_result(trying.tap("Juno").tap("Doctor Scarab").throw(6)).success == "failure"
    moved = last_result(trying.tap("Trooper 1"))
    assert (moved.total, moved.dn) == (14 - 5, 10)


def test_a_miss_that_was_passed_over_can_still_be_spent_on(trying):
    trying.tap("Doctor Scarab").throw(3).choose("end").tap("The Brass Ibis")
    assert trying.choose("resume").choose("spend").sheet("Ibis").possibilities == 9


def test_an_option_that_is_set_stays_in_view(trying):
    trying.tap("Trooper 1").tap("Options", exact=True).choose("option:sweep").tap("Close")
    assert "Sweep" in trying.elements("working")[0] and trying.numbers("working") == [5, -5]


def test_a_blow_that_is_put_off_stays_in_view_and_bars_the_end(trying):
    trying.tap("Next round").tap("Next round: foes first").tap("Juno").throw(19).choose("deal")
    assert trying.tap("Decide later").offers("1 blow waiting")
    assert "Juno Harrow" in trying.tap("Menu").insist("End fight").alert


def test_the_gamemaster_is_asked_about_one_who_has_bled_out(trying):
    trying.edit("Juno", wounds=3, shock=8).tap("Next round").tap("Next round: heroes first")
    assert trying.offers("Dies")
    assert trying.tap("Dies").sheet("Juno").state == "dead"


def test_first_aid_is_offered_for_one_who_bleeds(trying):
    trying.edit("Juno", wounds=3).tap("Wrenna").tap("First aid for Juno")
    trying.throw(19).choose("deal")  # Her PER of 11, + 6, against 15 + 2 for being unskilled.
    assert trying.events(FirstAidGiven)[-1].bleeding == "stops"


def test_a_task_is_set_and_tried_beside_the_fight(trying):
    trying.tap("Menu").tap("Task or chase").type(task="Bomb", skill_a="dodge", dn_a=9)
    trying.tap("Set the task").tap("Next round").tap("A", exact=True).tap("Next round: heroes")
    trying.choose("task:1").throw(15).choose("end")
    assert trying.events(TaskAdvanced)[-1].steps == "A"


def test_an_encounter_is_prepared_and_then_starts_in_one_tap():
    player = Player("#table").tap("Add example party").open("#bestiary").tap("Move ")
    player.type(search="thug", how_many=6).tap("Make a scene")
    player.type(title="Ambush", cosm="Nile Empire", dramatic="yes", search="scarab", hidden="yes")
    player.tap("Add to scene").tap("One Thug fewer").open("#fight")
    assert re.search("Nile Empire.*5.*Thug.*Doctor Scarab", player.region("fight-ready"))
    assert [scene.dramatic for scene in player.game.scenes.values()] == [True]
    assert len(rows(player.tap("Start Ambush"))) == 9
    assert len(rows(player.tap("Reveal Doctor Scarab"))) == 10
    assert player.tap("Menu").tap("End fight").events(FoesCleared)


def test_an_import_can_go_into_the_bestiary_and_join_a_fight(trying):
    block = "Hasan\nDEX 9 STR 9 TOU 9 PER 9 MIN 9 CHA 9 SPI 9\nPossibilities: 4"
    trying.open("#import").type(text=block).tap("Into the bestiary")
    assert len(trying.game.characters) == 11
    assert rows(trying.tap("Join the fight"), 'data-side="foes"')[-1] == "Hasan"


def test_a_table_sets_its_own_numbers_for_an_option(trying):
    trying.open("#settings").type(**{"attack:sweep": "2"}).open("#fight")
    assert trying.tap("Options", exact=True).offers("Sweep +2 to hit, -5")


def test_one_who_is_disconnected_is_offered_to_reconnect(trying):
    trying.app.send(SetMark(trying.id("Juno"), "disconnected", True))
    trying.settled().tap("Juno").choose("use:reality").throw(19).choose("end")
    assert not trying.sheet("Juno").conditions
    assert not trying.tap("Juno").offers("Reconnect")


def test_the_end_is_offered_as_soon_as_nobody_is_left_to_attack(trying):
    assert not trying.offers("End fight")
    foes = tuple(who for who, each in trying.game.combatants.items() if each.side == "foes")
    trying.app.send(SetPresence(foes, "fled"))
    assert trying.settled().tap("End fight").game.fight is None


def test_a_villain_is_not_offered_first_aid_for_each_fallen_ord(trying):
    trying.edit("Trooper 1", wounds=4).tap("Next round").tap("Next round: foes first")
    assert (rows(trying, "aria-current"), trying.offers("First aid")) == (["Doctor Scarab"], False)


def test_a_tap_on_a_foe_after_a_heros_own_defence_gives_that_foe_the_turn():
    player = Player("#start").tap("Try a fight").choose("defend").throw(5)
    assert player.tap("Doctor Scarab").game.fight.turns == (player.id("Scarab"),)
    assert not [each for each in player.events(D20Rolled) if each.corrected]
