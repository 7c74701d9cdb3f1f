"""The moves between actions: on sheets, hands, the roster and the world."""

import pytest

from stormtable.formats.saves.codec import move_from_json
from stormtable.game.campaign import clock, world
from stormtable.game.cards import hands
from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Skill, Tool
from stormtable.game.characters.healing import Heal
from stormtable.game.core.commands import GAMEMASTER, Command
from stormtable.game.core.limits import LONGEST_NAME, check_character
from stormtable.game.core.moves import with_dice
from stormtable.game.core.state import Place
from stormtable.game.events.parts import FactChange
from stormtable.game.events.table import CosmEdited
from stormtable.game.systems.d20.rolling import RollD20
from stormtable.rules.errors import Malformed, Refusal
from tests.game.support import JUNO, SCARAB, THUG_1, Fight


@pytest.fixture
def fight():
    return Fight()


def test_healing_takes_shock_and_knockouts_first_and_then_a_wound_at_a_time(fight):
    fight.play(
        sheet.SetCount(JUNO, "wounds", 2),
        sheet.SetCount(JUNO, "shock", 9),
        sheet.SetMark(JUNO, "k", True),
    )
    assert [fight.play(Heal(JUNO))[JUNO].state for _ in range(3)] == [
        "heavily wounded",
        "wounded",
        "unhurt",
    ]
    fight.refuses(Heal(JUNO), "unhurt")


def test_a_hand_is_counted_and_refilled_to_the_cants_limit(fight):
    fight.refuses(hands.CountCard(JUNO, "special", False), "holds no card")
    fight.play(hands.CountCard(JUNO, "special", True), hands.CountCard(JUNO, "possibility", True))
    assert fight.play(hands.Refill(JUNO))[JUNO].hand == (3, 1, 1)
    fight.refuses(hands.Refill(JUNO), "full hand of 4")


def test_an_ord_loses_possibilities_only_by_a_move_that_says_so(fight):
    fight.refuses(sheet.SetKind(JUNO, "ord"), "10 Possibilities would be lost")
    assert fight.play(sheet.SetKind(JUNO, "ord", forfeits=True)).points(JUNO) == [0]


def test_a_renamed_skill_or_tool_keeps_its_place(fight):
    fight.play(sheet.SaveSkill(JUNO, Skill("ducking", "", 4), "dodge"))
    fight.play(sheet.SaveTool(JUNO, Tool("rifle", 18), "service pistol"))
    assert (fight[JUNO].skills[1], len(fight[JUNO].skills)) == (("ducking", "DEX", 4), 5)
    assert [tool.name for tool in fight[JUNO].tools] == ["rifle", "satellite phone"]
    fight.refuses(sheet.SaveSkill(JUNO, Skill("find", "PER", 1), "trick"), "has “find” already")
    assert fight.play(sheet.SaveSkill(JUNO, None, "find"))[JUNO].skill("find").adds == 0


def test_only_fallen_foes_are_removed(fight):
    fight.play(
        *(sheet.SetMark(who, "out", True) for who in (JUNO, SCARAB, THUG_1)), roster.RemoveFallen()
    )
    assert list(fight.game.characters) == ["c0", "c1", "c2", "c3", "c6", "c7"]


def test_minutes_and_scenes_move_the_clock(fight):
    assert fight.play(clock.NextRound(), clock.NewScene(), clock.NextRound()).game.table.clock == (
        2,
        2,
    )
    assert fight.play(clock.PassMinutes(3)).game.table.clock == (2, 1)


def test_a_command_carries_its_dice_and_gives_the_same_game_anywhere(fight):
    faces, twin = [10, 4], Fight()
    command = with_dice(fight.game, Command("a", GAMEMASTER, RollD20(JUNO)), lambda _: faces.pop(0))
    assert command.dice == (10, 4)
    for each in (fight, twin):
        each.journal.apply(command, 0)
    assert vars(fight.journal) == vars(twin.journal)
    assert fight.journal.steps[-1][1:3] == ("a", GAMEMASTER)


@pytest.mark.parametrize(
    ("dice", "cause"), [((10,), "no face"), ((21,), "no face"), ((4, 4), "more dice")]
)
def test_a_command_with_the_wrong_dice_is_refused(fight, dice, cause):
    with pytest.raises(Malformed, match=cause):
        fight.play(RollD20(JUNO), dice=dice)


def test_the_storm_shifts_by_the_commands_die(fight):
    fight.play(world.MoveTo(Place("Nile Empire", "Nippon Tech")), world.ShiftAtRandom(), dice=(1,))
    assert fight.game.cant == 2


@pytest.mark.parametrize(
    "text",
    [
        '{"Spnd":{"actor":""}}',
        '{"Deal":{"actr":""}}',
        '{"Deal":{}}',
        '{"Deal":{"actor":7}}',
        "[]",
        "{}",
    ],
)
def test_a_misspelt_move_is_refused(text):
    with pytest.raises(Malformed):
        move_from_json(text)


def test_a_cosms_new_name_is_logged():
    fight = Fight()
    fight.play(world.SaveCosm("Aysle", fight.game.cosm("Aysle")._replace(name="Moonside")))
    assert fight.events()[-1] == CosmEdited("Moonside", (FactChange("name", "Aysle", "Moonside"),))


@pytest.mark.parametrize("field", ["name", "cosm", "group", "alias"])
def test_a_name_that_is_too_long_is_refused_at_its_own_field(field):
    with pytest.raises(Refusal) as refused:
        check_character(Fight()[SCARAB]._replace(**{field: "x" * (LONGEST_NAME + 1)}))
    assert refused.value.field == field
