"""The bestiary, prepared encounters, and a fight's reset and end."""

import pytest

from stormtable.game.campaign import bestiary, foes, world
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.cards import hands
from stormtable.game.characters import roster, sheet
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.place import Place
from stormtable.game.events.cards import HandRefilled
from stormtable.game.events.fight import FightEnded, FoesCleared
from stormtable.game.fight import turns
from stormtable.game.fight.lifecycle import EndFight, Join, ResetFight, SetPresence, StartFight
from stormtable.game.fight.state import Band
from stormtable.game.systems.d20.rolling import Deal, SpendOnDie
from tests.game.fight.support import Melee
from tests.game.support import (
    IBIS,
    JUNO,
    RAIN,
    SCARAB,
    THUG_1,
    THUG_2,
    THUG_3,
    WRENNA,
    Fight,
    Torglike,
)


def names(sheets):
    return [each.name for each in sheets]


@pytest.fixture
def prepared():
    fight = Melee(starts=False)
    fight.play(foes.FileFoes((SCARAB, THUG_1, THUG_2, THUG_3)))
    scarab, thug = fight.game.bestiary
    raid = Scene(
        "Raid",
        foes=(Band(thug, 6), Band(scarab, hidden=True)),
        dramatic=True,
        place=Place("Nile Empire"),
    )
    return fight.play(AddScene(raid))


def start(fight):
    return fight.play(StartScene(next(iter(fight.game.scenes))))


def test_foes_leave_the_table_for_a_bestiary_that_can_be_searched(prepared):
    game = prepared.game
    assert (len(game.characters), names(bestiary.search(game, ""))) == (
        4,
        ["Doctor Scarab", "Thug"],
    )
    assert names(bestiary.search(game, "RAY nile")) == ["Doctor Scarab"]
    prepared.refuses(foes.ForgetFoe(next(iter(game.bestiary))), "is in Raid")


def test_an_encounter_starts_in_one_move_with_fresh_copies_each_time(prepared):
    for _ in range(2):
        game = start(prepared).game
        foes = turns.on_side(game, "foes")
        assert names(foes) == [f"Thug {number}" for number in range(1, 7)]
        assert {each.state for each in foes} == {"unhurt"}
        assert (game.cant, game.fight.dramatic, len(game.combatants)) == (4, True, 11)
        prepared.hurt(foes[0].id, wounds=2)
        assert prepared[foes[1].id].state == "unhurt"
        prepared.play(EndFight())
        assert (len(prepared.game.characters), len(prepared.game.bestiary)) == (4, 2)


def test_any_stat_block_can_be_a_mob_and_join_midway(prepared):
    scarab = next(iter(prepared.game.bestiary))
    start(prepared).play(foes.Reinforce(Band(scarab, 2)))
    assert prepared.order()[4:] == ["group:Doctor Scarab", "group:Thug"]


def test_only_those_who_are_in_the_fight_and_present_are_targets():
    fight = Fight().play(roster.AddFoes("Thug", "ord", 32, (10, 9, 14)))
    fight.play(StartFight((JUNO, SCARAB, THUG_1, THUG_2)), SetPresence((SCARAB,), "hidden"))
    assert len(fight.game.characters) == 40
    assert names(turns.opponents(fight.game, JUNO)) == ["Thug 1", "Thug 2"]


def test_a_reset_gives_the_fight_as_it_began_with_the_wounds_that_were_brought(prepared):
    prepared.hurt(JUNO, wounds=1, shock=2)
    began = start(prepared).game
    thug = turns.on_side(began, "foes")[0].id
    prepared.card(heroes="fatigued").attack(JUNO, thug, 2).play(SpendOnDie(JUNO))
    prepared.play(foes.Reinforce(Band(next(iter(began.bestiary)))))
    prepared.hurt(JUNO, wounds=3).play(roster.RemoveCharacter(thug), ledger.SpendByHand(RAIN))
    game = prepared.card().play(ResetFight()).game
    assert (game.characters, game.fight, game.combatants) == (
        began.characters,
        began.fight,
        began.combatants,
    )
    assert (prepared[JUNO].state, prepared.turn) == ("wounded, 2 shock", IBIS)
    assert prepared.journal.is_balanced()


def test_the_end_recovers_refills_and_clears_and_says_so():
    fight = Melee(world.TrackHands(True), hands.Refill(IBIS)).hurt(JUNO, shock=9, wounds=1)
    fight.hurt(RAIN, wounds=3, shock=2).hurt(SCARAB, shock=4).play(ledger.SpendByHand(SCARAB))
    before = fight.game
    assert [(each.who, each.event) for each in fight.play(EndFight()).game.aftermath] == [
        ("", FightEnded("The fight", 1)),
        *((who, HandRefilled(4, 4)) for who in (JUNO, WRENNA, RAIN)),
        ("", FoesCleared(("Doctor Scarab", "Thug"), ())),
    ]
    assert fight[JUNO].state == "wounded"
    filed = next(iter(fight.game.bestiary.values()))
    assert (len(fight.game.characters), filed.state, filed.possibilities) == (4, "unhurt", 6)
    assert fight.play(Undo()).game == before


def test_a_fight_does_not_end_over_a_heros_waiting_blow():
    Melee().attack(SCARAB, JUNO, 19).play(Deal(SCARAB)).refuses(EndFight(), "blow to take")


def test_half_of_a_torglike_fights_own_shock_goes_rounded_up():
    juno = Torglike.JUNO
    fight = Fight("pool").play(sheet.SetCount(juno, "shock", 2), StartFight((juno,)))
    fight.play(sheet.SetCount(juno, "shock", 5), EndFight())
    assert fight[juno].damage.shock == 3


def test_after_a_reset_one_who_joined_late_is_still_at_the_table():
    fight = Melee(starts=False).play(StartFight((JUNO, SCARAB)), Join(RAIN, "heroes"))
    fight.hurt(RAIN, wounds=1).play(ResetFight())
    assert (fight[RAIN].health.wounds, [*fight.game.combatants]) == (0, [JUNO, SCARAB])
