"""What the players and the TV get of a scene, and calls for rolls on their phones."""

import pytest

from stormtable.formats.adventures import cast, reading
from stormtable.game.campaign import calls, people, scenes, story
from stormtable.game.fight import tasks
from stormtable.game.fight.lifecycle import EndFight
from stormtable.game.fight.state import TaskStep
from tests.game.campaign.support import ADVENTURE
from tests.live.support import shared_fight


@pytest.fixture
def gm():
    gm = shared_fight().make(EndFight())
    gm.app.wide = True
    found = reading.read(ADVENTURE, gm.game)
    return gm.make(cast.importing(found, gm.game, {})).open("#adventure").play("Start: The toll")


def test_a_seat_gets_the_place_and_what_is_shown_and_nothing_else_of_the_adventure(gm):
    juno, tv = gm.seat("Juno"), gm.seat("Watching")
    gm.make(people.Introduce("tam")).play("Show to the players").choose("prepared:0")
    juno.soon().throw(5).soon()
    assert tv.soon().player.view.scene == (("Tam",), (), "A lamp burns in the window.")
    assert tv.game.table.place.first == "Nile Empire" and "A lamp burns" in tv.text
    gm.make(scenes.StartScene(scenes.what_follows(gm.game).scene))
    assert tv.soon().player.view.scene == ((), ("Tam",), "")
    sent = " ".join(gm.evening.texts_to_seats())
    for secret in (
        "Glass Road",
        "toll house",
        "The bridge",
        "far bank",
        "Aske",
        "bribed",
    ):
        assert secret not in sent


def test_a_called_roll_is_ready_on_the_phone_and_the_gamemaster_rolls_for_the_rest(gm):
    juno = gm.seat("Juno")
    gm.make(calls.CallForRoll("find", 12)).choose("roll-rest")
    assert (
        gm.game.call.waiting == [gm.id("Juno")]
        and juno.soon().player.view.seat.prompt.is_waited_for
    )
    juno.throw(5).choose("spend").throw(12).soon()
    assert calls.verdicts(gm.soon().game)[gm.id("Juno")].score == "17"


def test_two_tables_that_differ_only_in_a_hidden_dn_send_the_same():
    def sent(dn):
        gm = shared_fight().make(EndFight())
        juno = gm.seat("Juno")
        gm.make(calls.CallForRoll("find", dn))
        juno.soon().throw(11).choose("spend").throw(3).soon()
        return gm.choose("roll-rest", "close-call").evening.texts_to_seats()

    assert sent(3) == sent(30)


def test_no_seat_hears_of_a_secret_roll(gm):
    juno = gm.seat("Juno")
    before = juno.player.view
    gm.make(calls.CallInSecret("find", 9)).choose("roll-rest", "close-call")
    assert juno.soon().player.view == before


def test_a_roll_that_a_player_starts_appears_at_the_gamemasters_to_be_given_a_dn(gm):
    gm.seat("Juno").open("#sheet").choose("ready:trick").throw(15).soon()
    juno = gm.id("Juno")
    gm.soon().type(**{f"dn-for-{juno}": 11})
    assert gm.game.unasked[juno].dn == 11 and "outcome good" in gm.markup


@pytest.mark.parametrize("is_in_a_scene", [True, False])
def test_such_a_roll_takes_no_button_away_from_the_gamemaster(gm, is_in_a_scene):
    gm = gm if is_in_a_scene else shared_fight().make(EndFight())
    juno = gm.seat("Juno")
    before = gm.soon().buttons
    juno.open("#sheet").choose("ready:trick").throw(15).soon()
    assert [each for each in gm.soon().buttons if "DismissUnasked" not in each.move] == before
    assert gm.region("fight-unasked")


def test_in_a_fight_a_called_roll_comes_before_the_players_turn(gm):
    juno = gm.make(scenes.StartScene(scenes.what_follows(gm.game).scene)).seat("Juno")
    gm.make(calls.CallForRoll("willpower", 9, (gm.id("Juno"),)))
    juno.soon().throw(15).choose("end")
    assert gm.soon().game.call.waiting == [] and gm.game.combatants[gm.id("Juno")].acted == 0
    assert any(id.startswith("use:") for id in juno.soon().choices)


def test_of_the_foes_task_the_players_see_only_its_progress(gm):
    tv = gm.make(scenes.StartScene(scenes.what_follows(gm.game).scene)).seat("Watching")
    steps = (TaskStep("xylomancy", 9, "Chant"),) * 2
    gm.make(tasks.SetTask("The rite", steps, "foes"), tasks.SetProgress("foes", 1))
    assert tv.soon().player.view.board.fight.task.done == 1
    assert "xylo" not in " ".join(gm.evening.texts_to_seats())


def test_a_text_that_is_shown_brings_a_player_from_the_sheet_to_the_table(gm):
    juno = gm.seat("Juno").soon().open("#sheet")
    gm.play("Show to the players")
    assert juno.soon().screen.view == "seat"


def test_a_player_is_told_of_an_award_though_other_lines_follow_it(gm):
    juno = gm.seat("Juno").soon().open("#fight")
    gm.make(story.EndAdventure((story.Share(gm.id("Juno"), 9),)))
    assert "(+9)" in juno.soon().app.message
