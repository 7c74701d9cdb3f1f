"""Undo takes back the last tap, and a wrong target can be corrected."""

import pytest

from stormtable.formats.saves import records
from stormtable.game.core.commands import GAMEMASTER, Command, Redo, Undo
from stormtable.game.fight.figures import figures_of
from stormtable.game.fight.lifecycle import StartFight
from stormtable.game.systems.d20.planning import ToggleTarget
from stormtable.game.systems.d20.rolling import Deal, ThrowD20
from stormtable.game.systems.d20.setup import plan_of
from stormtable.game.systems.d20.turn_taking import Target
from stormtable.game.systems.pool.round.declaring import Declare, PassTheRest
from stormtable.game.systems.pool.round.rolling import EnterSets
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.pool.sets import Set
from tests.game.fight.support import Melee
from tests.game.support import (
    IBIS,
    JUNO,
    SCARAB,
    THUG_1,
    THUG_2,
    THUG_3,
    THUGS,
    WRENNA,
    Fight,
    Torglike,
    menu_of,
    move_for_row,
    plan,
)


def tap(fight, *rows):
    for row in rows:
        fight.play(move_for_row(fight.game, row))
    return fight


def test_undo_after_a_wrong_target_leaves_the_last_heros_blow_dealt():
    fight = Melee().attack(IBIS, THUG_1, 19).play(Deal(IBIS))
    dealt = fight.game
    assert tap(fight, THUG_2).play(Undo()).game == dealt
    assert plan_of(tap(fight, SCARAB).game, JUNO).targets == (SCARAB,)


def test_undo_after_a_fights_first_tap_leaves_the_fight_started():
    fight = Melee()
    started = fight.game
    assert tap(fight, THUG_1).play(Undo()).game == started


def test_each_choice_is_undone_and_redone_by_itself():
    fight = tap(Melee(), THUG_1, THUG_2)
    assert plan_of(fight.play(Undo()).game, IBIS).targets == (THUG_1,)
    assert plan_of(fight.play(Undo(), Redo()).game, IBIS).targets == (THUG_1,)


def test_the_gamemasters_undo_passes_over_what_a_player_has_chosen_since():
    fight = tap(Melee(), THUG_1)
    stored = records.all_records(fight.journal)
    ahead = Command("p", WRENNA, Target(WRENNA, SCARAB, takes_turn=False))
    for command in (ahead, Command("u", GAMEMASTER, Undo())):
        stored |= records.changed_records(fight.journal, fight.journal.apply(command, 0))
    assert [plan_of(fight.game, who).targets for who in (IBIS, WRENNA)] == [(), (SCARAB,)]
    assert (
        records.load({key: text for key, text in stored.items() if text}).steps
        == fight.journal.steps
    )
    fight.play(Redo())
    assert [plan_of(fight.game, who).targets for who in (IBIS, WRENNA)] == [(THUG_1,), (SCARAB,)]


def test_after_the_die_each_tap_moves_a_single_target():
    fight = Melee().attack(IBIS, THUG_1, 19)
    assert [tap(fight, row).roll(IBIS).targets for row in (THUG_2, THUG_3)] == [
        (THUG_2,),
        (THUG_3,),
    ]


@pytest.mark.parametrize(
    ("taps", "targets"),
    [
        ((THUG_3,), (THUG_1, THUG_3)),
        ((THUG_1, THUG_3), (THUG_3, THUG_2)),
        ((THUG_1, THUG_3, SCARAB), (THUG_3, SCARAB)),
    ],
)
@pytest.mark.parametrize("in_a_fight", [True, False])
def test_after_the_die_one_of_several_targets_is_replaced_in_its_place(taps, targets, in_a_fight):
    fight = Melee(starts=in_a_fight).play(
        plan(IBIS, targets=(THUG_1, THUG_2)), ThrowD20(IBIS, (19,))
    )
    fight.play(*((Target if in_a_fight else ToggleTarget)(IBIS, who) for who in taps))
    assert fight.roll(IBIS).targets == targets


@pytest.mark.parametrize("actor", [THUG_1, THUGS])
def test_an_ords_miss_can_be_moved(actor):
    """An 11 gives a total of 10, which misses Juno's dodge of 13 and hits Wrenna's of 10."""
    fight = Melee(first="foes").attack(actor, JUNO, 11)
    fight.play(menu_of(fight.game, fight.turn).find(f"resume:{THUG_1}").move)
    tap(fight, WRENNA).play(Deal(THUG_1))
    assert [blow.owner for blow in fight.game.blows] == [WRENNA]
    assert fight.game.combatants[THUG_1].acted == 1


def test_a_torglike_row_names_its_target_and_the_set_can_be_moved_at_resolve():
    juno, fight = Torglike.JUNO, Fight("pool")
    fight.play(StartFight(tuple(fight.game.characters)))
    fight.play(Declare(juno, Intent("weaponskill", "service pistol", (Torglike.THUG_1,))))
    fight.play(PassTheRest(), EnterSets(juno, (Set(3, 9),)))
    assert figures_of(fight.game)[0].declared_against == ("Thug 1",)
    assert figures_of(tap(fight, Torglike.SCARAB).game)[0].declared_against == ("Doctor Scarab",)
