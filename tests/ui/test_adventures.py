"""Importing, writing and playing an adventure on the page."""

import random
import re
from contextlib import suppress

import pytest

from stormtable import menus
from stormtable.formats.adventures import reading
from stormtable.game.campaign import calls, manuscripts, world
from stormtable.game.core.commands import Undo
from stormtable.game.core.place import Place
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.rules.errors import Refusal
from tests.game.campaign.support import ADVENTURE
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.game.random_scene_moves import any_scene_move
from tests.support import Player


@pytest.fixture
def gm(party):
    party.app.wide = True
    return party.open("#import").type(text=ADVENTURE).tap("Import")


def listed_scenes(player):
    return re.findall(r'data-scene="([^"]*)"', player.markup)


def sample(system):
    player = Player("#start")
    player.app.send(world.SetSystem(system))
    player.app.wide = True
    return player.tap("Try the sample adventure")


def test_a_pasted_adventure_is_listed_in_order_and_a_scene_starts_in_one_tap(gm):
    assert listed_scenes(gm) == ["The toll house", "The bridge", "The far bank", "Home"]
    gm.tap("Start: The bridge")
    assert gm.screen.view == "fight" and 'data-combatant="Glassman 3"' in gm.markup
    assert gm.tap("Undo").game.fight is None


def test_a_dropped_file_asks_who_a_missing_foe_is(party):
    party.receive(ADVENTURE.replace("3 Glassmen", "3 Glasmen").encode("utf-16"))
    party.type(stand_in_0="Glassman").tap("Import")
    (bridge,) = (scene for scene in party.game.scenes.values() if scene.foes)
    assert party.game.bestiary[bridge.foes[0].foe].name == "Glassman"


def test_the_same_title_updates_the_adventure_unless_a_second_is_asked_for(gm):
    gm.open("#import").type(text=ADVENTURE + "### Later").tap("Import and update")
    assert len(listed_scenes(gm)) == 5
    gm.open("#import").type(text=ADVENTURE).tap("Import as a second")
    assert len(listed_scenes(gm)) == 9


def test_the_notes_and_a_stat_block_stand_beside_the_fight():
    gm = sample("d20").tap("Start: Nine hundred")
    regions = gm.screen.regions
    assert "projector" in regions["fight-notes"] and "limelight" in regions["fight-foe-block"]
    assert regions["fight-hero-block"] and regions["fight-task"]


def test_a_prepared_search_takes_two_taps_and_any_other_four(gm):
    gm.tap("Start: The toll house").choose("prepared:0", "roll-rest")
    assert len(calls.verdicts(gm.game)) == 4 and gm.game.call.dn == 12
    gm.choose("close-call").tap("Stealth").type(dn=9).tap("Call for the roll").choose("roll-rest")
    assert (gm.game.call.skill, gm.game.call.dn, gm.game.call.waiting) == ("stealth", 9, [])


def test_real_dice_go_to_each_hero_in_turn_and_a_tap_on_a_result_allows_a_spend(gm):
    gm.tap("Start: The toll house").choose("prepared:0").throw(3, 11, 11, 11)
    juno = gm.id("Juno")
    assert not calls.verdicts(gm.game)[juno].has_succeeded
    gm.press("answer-for", juno).choose("spend").throw(15)
    assert calls.verdicts(gm.game)[juno].score == "18" and gm.sheet("Juno").possibilities == 9


def test_a_call_needs_no_adventure(party):
    party.open("#fight").tap("Call for a roll").tap("Find").tap("Roll in secret").throw(12)
    assert party.game.call.is_secret and len(party.game.call.waiting) == 3
    assert "arena" not in party.choose("close-call").screen.flags


@pytest.mark.parametrize(("face", "attitude"), [(19, "neutral"), (3, "enemy")])
def test_a_charm_proposes_one_step_of_attitude(gm, face, attitude):
    gm.tap("Start: The toll house").tap("Warden Aske").type(resistance=5)
    assert gm.choose("approach:charm").throw(face).game.people["warden aske"].attitude == "hostile"
    assert gm.choose("attitude").game.people["warden aske"].attitude == attitude


def test_next_scene_ends_the_fight_and_offers_the_acts_award(gm):
    gm.tap("Start: The bridge").choose("next-scene")
    assert gm.game.fight is None and "ending" in gm.screen.flags
    gm.tap("Give the award").choose("next-scene")
    assert (gm.game.current_scene.title, gm.game.table.story.act) == ("The far bank", 2)
    assert gm.sheet("Juno").possibilities == 12


def test_text_to_read_aloud_is_shown_and_taken_away_with_one_button(gm):
    gm.tap("Start: The toll house").tap("Show to the players")
    assert gm.game.shown_text == "A lamp burns in the window."
    assert gm.tap("Shown to the players").game.shown_text == ""


def test_a_scene_written_in_the_page_exports_and_imports_back_unchanged(gm):
    (key,) = gm.game.adventures
    gm.open(f"#scene?adventure={key}&act=1").type(title="The *mill*", first="Aysle", pure="yes")
    gm.type(add_foe="Ogre", people="Miller (friendly)", rolls="find 8\nDoor: lifting 9 (secret)")
    gm.type(task="Stop it", rounds=3, steps="- Climb: climbing 8", notes="# Loft\nDramatic: yes")
    scene = list(gm.tap("Save").game.scenes.values())[-1]
    assert (scene.title, scene.place, scene.dramatic) == (
        "The mill",
        Place("Aysle", pure=True),
        True,
    )
    assert (len(scene.rolls), scene.task.rounds, scene.notes) == (2, 3, "#### Loft")
    (text,) = gm.tap("Export").host.downloads.values()
    assert reading.read(text, gm.game).manuscript == manuscripts.manuscript_of(gm.game, key)


def test_the_editor_names_the_field_at_fault_and_keeps_what_was_typed(gm):
    gm.open("#scene").type(title="Ambush", foes="2 Wombats").tap("Save")
    assert gm.screen.invalid == ["foes"] and len(gm.game.scenes) == 4
    assert gm.reloaded("#scene").screen.values["foes"] == "2 Wombats"


def test_an_adventures_text_stays_text(party):
    party.app.wide = True
    bad = "<script>x</script>"
    text = f"# {bad}\n{bad}\n## {bad}\nPeople: {bad}\nRoll: {bad}: find 9\n\n> {bad}\n\n{bad}"
    steps = (
        lambda: party.open("#import").type(text=text),
        lambda: party.tap("Import"),
        lambda: party.tap("Start:"),
        lambda: party.choose("prepared:0"),
    )
    for step in steps:
        assert "&lt;script" in step().markup and "<script" not in party.markup


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_any_play_of_the_sample_can_be_drawn_stored_and_undone(system):
    gm, dice = sample(system).open("#fight"), random.Random(4)
    first = gm.game
    for _ in range(170):
        in_a_fight = gm.game.fight and dice.random() < 0.4
        move = (any_move_in_a_fight if in_a_fight else any_scene_move)(gm.game, dice)
        with suppress(Refusal):
            gm.router.view.make(move)
        assert not gm.settled().alert
    assert gm.reloaded().game == gm.game
    while gm.app.journal.can_undo:
        gm.app.send(Undo())
    assert gm.game == first


@pytest.mark.parametrize(
    ("system", "scene", "villain", "words"),
    [
        ("d20", "Nine hundred", "Lumen", "black and white"),
        ("pool", "Moonrise", "Sato", "grey hair"),
    ],
)
def test_a_weapons_note_is_shown_when_it_is_used(system, scene, villain, words):
    gm = sample(system).tap(f"Start: {scene}")
    assert words in menus.action_menu(gm.game, gm.id(villain), GAMEMASTER_VIEW).prompt.note


def test_a_note_typed_for_a_weapon_and_that_of_a_spell_appear_above_the_dice(party):
    party.open(f"#edit?who={party.id('Juno')}").type(
        tool="flare", damage=9, tool_notes="It blinds."
    )
    party.press("save-tool").open("#fight").tap("Start the fight")
    assert (
        "It blinds." in party.press("row", party.id("Juno")).choose("use:fire combat:flare").markup
    )
    assert "A spark from" in party.press("row", party.id("Wrenna")).screen.regions["fight-answer"]


def test_with_several_targets_the_odds_name_each(party):
    party.open("#fight").tap("Start the fight").press("row", party.id("Juno"))
    party.press("row", party.id("Thug 1")).press("row", party.id("Scarab"))
    # Juno's 14 against dodge 10 + 2 needs a 7, and against dodge 12 + 4 a 15, or a 10 and a 5.
    assert re.search("70%.*Thug 1.*34%.*Doctor Scarab", party.prompt.aside)
