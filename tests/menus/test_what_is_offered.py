"""Choices that one screen used to offer, or to describe, differently from another."""

import pytest

from stormtable import menus
from stormtable.game.campaign import world
from stormtable.game.cards.named_cards import PlayOnRoll
from stormtable.game.cards.play import SeizeInitiative
from stormtable.game.cards.trading import AnswerOffer, OfferCard
from stormtable.game.characters import sheet
from stormtable.game.characters.improvement import Improve, next_step
from stormtable.game.core.state import Place
from stormtable.game.core.viewer import GAMEMASTER_VIEW, player_of
from stormtable.game.fight.lifecycle import StartFight
from stormtable.game.fight.state import TaskStep
from stormtable.game.fight.tasks import SetTask
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.pool.buyoff import TakePoolBlow
from stormtable.game.systems.pool.rolling import SpendOnPool, ThrowPool
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.declaring import Declare, GoTo
from stormtable.game.systems.pool.round.resolving import Resolve
from stormtable.game.systems.pool.round.rolling import EnterSets
from stormtable.game.systems.pool.round.state import Intent
from stormtable.menus.cards import hand_menu, is_urgent
from stormtable.menus.combatant import combatant_menu
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.pool.sets import Set
from tests.game.cards.support import dealt, give
from tests.game.fight.support import Melee
from tests.game.support import (
    IBIS,
    JUNO,
    SCARAB,
    THUG_1,
    THUG_2,
    THUG_3,
    Fight,
    Torglike,
    menu_of,
    plan,
    plan_pool,
)

VIEWERS = pytest.mark.parametrize("viewer", [GAMEMASTER_VIEW, player_of(JUNO)], ids=["gm", "seat"])


@VIEWERS
def test_after_opponent_fails_the_roll_is_a_failure_with_nothing_to_deal(viewer):
    fight = Melee().attack(JUNO, SCARAB, 19).play(PlayOnRoll(JUNO, "Opponent Fails", SCARAB))
    menu = menu_of(fight.game, JUNO, viewer)
    assert (menu.prompt.tone, menu.find("deal")) == ("bad", None)


@VIEWERS
def test_a_damage_value_set_by_hand_is_the_one_on_the_weapon(viewer):
    menu = menu_of(Melee().play(plan(JUNO, damage=25)).game, JUNO, viewer)
    assert "25" in menu.find("use:fire combat:service pistol").choice.note


@VIEWERS
def test_one_who_is_knocked_down_has_no_weapons_and_no_targets(viewer):
    menu = menu_of(Melee().play(sheet.SetMark(JUNO, "knocked_down", True)).game, JUNO, viewer)
    assert menu.choices("attack", "unskilled", "target", "options") == []
    assert {"stand", "defend"} <= {each.id for each in menu.choices()}


@VIEWERS
@pytest.mark.parametrize(("system", "skill"), [("d20", "fire combat"), ("pool", "weaponskill")])
def test_a_pistol_is_disabled_in_a_pure_living_land_zone(viewer, system, skill):
    fight = Fight(system).play(world.MoveTo(Place("Living Land", pure=True)))
    fight.play(StartFight(tuple(fight.game.characters)))
    assert menu_of(fight.game, JUNO, viewer).find(f"use:{skill}:service pistol").choice.reason


def test_a_hero_with_no_pool_has_no_dice_and_cannot_spend_on_them():
    fight = Fight("pool").play(plan_pool(JUNO, skill="", tool=""))
    menu = menu_of(fight.game, JUNO, player_of(JUNO))
    assert (menu.prompt.pad, menu.choices()) == (None, [])
    fight.refuses(SpendOnPool(JUNO), "skill")


@pytest.mark.parametrize("skill", ["reality", "Charm"])
def test_a_torglike_success_with_reality_or_charm_deals_no_blow(skill):
    fight = Fight("pool").play(plan_pool(JUNO, skill=skill, targets=(Torglike.SCARAB,), size=2))
    menu = menu_of(fight.play(ThrowPool(JUNO, (9, 9))).game, JUNO)
    assert (menu.prompt.tone, [each.id for each in menu.choices("steps")]) == (
        "good",
        ["race", "end"],
    )


def test_nobody_improves_in_the_middle_of_a_fight():
    fight = Melee()
    fight.refuses(Improve(JUNO, "dodge", next_step(fight.game, fight[JUNO], "dodge")), "fight")


@pytest.mark.parametrize(("side", "offered"), [("heroes", [True, False]), ("foes", [False, True])])
def test_a_task_is_offered_only_to_its_own_side(side, offered):
    game = Melee().play(SetTask("Bomb", (TaskStep("dodge", 8),), side)).game
    assert [bool(menu_of(game, who).find("task:last-ditch")) for who in (JUNO, SCARAB)] == offered


def test_a_players_sheet_starts_no_roll_out_of_turn():
    fight = Melee(first="foes")
    assert all(
        each.reason for each in sheet_menu(fight.game, JUNO, player_of(JUNO)).choices("skills")
    )
    assert not any(
        e.reason for e in sheet_menu(fight.game, JUNO, GAMEMASTER_VIEW).choices("skills")
    )


def test_a_player_cannot_change_the_target_or_the_options_after_the_die():
    game = Melee().attack(JUNO, THUG_1).play(ThrowD20(JUNO, (2,))).game
    assert menu_of(game, JUNO, player_of(JUNO)).choices("target", "options", "corrections") == []
    assert menu_of(game, JUNO).find(f"target:{SCARAB}")


def test_seize_initiative_can_keep_the_card_or_turn_another():
    fight = give(dealt(Melee()), JUNO, "pool", "Seize Initiative")
    menu = hand_menu(fight.game, JUNO, player_of(JUNO))
    assert menu.find("play:Seize Initiative:keep").move == SeizeInitiative(JUNO, keeps=True)
    assert menu.find("play:Seize Initiative:turn").move == SeizeInitiative(JUNO, keeps=False)


def test_only_an_offer_that_waits_for_an_answer_is_urgent():
    table = give(give(dealt(Fight()), JUNO, "hand", "Idea"), IBIS, "hand", "Haste")

    def urgent():
        options = hand_menu(table.game, IBIS, player_of(IBIS)).options()
        return [each.move for each in options if is_urgent(each.choice)]

    assert urgent() == []
    table.play(OfferCard(JUNO, "Idea", IBIS))
    assert AnswerOffer(IBIS, "Haste", JUNO, "Idea") in urgent()


def test_the_gamemaster_can_end_a_roll_that_has_nothing_at_stake():
    menu = menu_of(Fight().play(ThrowD20(JUNO, (2,))).game, JUNO)
    assert menu.find("end").choice.group == "other"


def torglike_attack():
    fight = Fight("pool")
    fight.play(StartFight(tuple(fight.game.characters)))
    return fight.play(Declare(JUNO, Intent("weaponskill", "service pistol", (Torglike.SCARAB,))))


def test_going_back_to_a_declaration_does_not_withdraw_it():
    fight = torglike_attack().play(GoTo("roll"))
    fight.play(menu_of(fight.game, JUNO).find("declare-again").move)
    assert order.turn(fight.game) == ("declare", JUNO)
    assert order.must_roll(fight.game, JUNO)


def test_a_target_who_has_not_acted_can_still_defend_when_the_set_is_resolved():
    fight = torglike_attack().play(EnterSets(JUNO, (Set(3, 9),)), GoTo("resolve"))
    moves = [each.move for each in menu_of(fight.game, JUNO).options("steps")]
    defences = [(move.actor, move.intent.defends) for move in moves if isinstance(move, Declare)]
    assert defences == [(Torglike.SCARAB, True)]


def _hit_while_holding_hero(points, spot):
    table = give(dealt(Melee()), JUNO, spot, "Hero")
    return table.play(ApplyResult(JUNO, "stormer", points))


def test_a_card_that_could_buy_off_no_more_is_played_instead_of_the_possibility():
    """4 points are 2 shock, which is one packet of the three that a Possibility buys."""
    table = _hit_while_holding_hero(4, "pool")
    for choice in ("add-card", "buy-off"):
        table.play(menus.menu(table.game, JUNO, GAMEMASTER_VIEW).find(choice).move)
    assert (table[JUNO].possibilities, table[JUNO].health.shock) == (10, 0)
    assert table.game.deck.holdings[JUNO].pool == ()


@pytest.mark.parametrize(("points", "is_offered"), [(4, False), (14, True)])
def test_a_critical_moment_is_offered_only_if_the_card_would_buy_off_more(points, is_offered):
    menu = menus.menu(_hit_while_holding_hero(points, "hand").game, JUNO, GAMEMASTER_VIEW)
    assert bool(menu.find("critical")) == is_offered


def test_a_mob_can_flee_in_one_tap():
    fight = Melee()
    fight.play(combatant_menu(fight.game, THUG_1, has_seats=False).find("all-flee").move)
    gone = {who for who, each in fight.game.combatants.items() if each.presence == "fled"}
    assert gone == {THUG_1, THUG_2, THUG_3}


def test_a_disconnected_hero_is_offered_reconnecting_among_a_torglike_rounds_main_choices():
    table = Fight("pool").play(sheet.SetMark(Torglike.JUNO, "disconnected", True))
    table.play(StartFight(tuple(table.game.characters)))
    deeds = menu_of(table.game, Torglike.JUNO, player_of(Torglike.JUNO)).choices("deeds")
    assert [each.id for each in deeds] == ["skill:reality"]


@VIEWERS
def test_a_hero_who_falls_to_a_tied_set_can_still_land_their_own(viewer):
    scarab, table = Torglike.SCARAB, Fight("pool")
    table.play(StartFight((scarab, JUNO)))
    table.play(Declare(scarab, Intent("weaponskill", "sun ray", (JUNO,))))
    table.play(Declare(JUNO, Intent("weaponskill", "service pistol", (scarab,))))
    table.play(EnterSets(scarab, (Set(6, 8),)), EnterSets(JUNO, (Set(6, 8),)))
    assert not table.play(Resolve(scarab), TakePoolBlow(1))[JUNO].standing
    table.play(menus.menu(table.game, JUNO, viewer).find("resolve").move)
    assert [blow.owner for blow in table.game.pool_blows] == [scarab]
