"""Under seeded random play, in both systems: every menu can be built, and the screens agree."""

import random

import pytest

from stormtable import menus
from stormtable.game.core.commands import Command, outcome
from stormtable.game.core.moves import with_dice
from stormtable.game.core.validation import check_game
from stormtable.game.core.viewer import GAMEMASTER_VIEW, player_of
from stormtable.game.fight import turns
from stormtable.menus.combatant import combatant_menu
from stormtable.menus.model import SEAT_GROUPS, SHOWN_GROUPS
from stormtable.menus.sheet import sheet_menu
from tests.game.random_play import played
from tests.game.support import enabled_moves
from tests.live.support import shared_fight

pytestmark = pytest.mark.slow

SYSTEMS = ("d20", "pool")


def menus_for(game, who):
    found = [menus.menu(game, who, GAMEMASTER_VIEW), sheet_menu(game, who, GAMEMASTER_VIEW)]
    if game.characters[who].is_hero:
        found += [menus.menu(game, who, player_of(who)), sheet_menu(game, who, player_of(who))]
    if who in game.combatants:
        found.append(combatant_menu(game, who, has_seats=True))
    return found


@pytest.mark.parametrize("seed", [0, 1, 6, 7])
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_enabled_choice_is_refused(system, seed):
    luck, tried = random.Random(seed), 0
    for fight, *_ in played(system, seed):
        game = fight.game
        if luck.random() < 0.8 or not game.in_play:
            continue
        found = menus_for(game, luck.choice(game.in_play).id)
        if game.fight and (actor := menus.next_actor(game)):
            found.append(menus.action_menu(game, actor, GAMEMASTER_VIEW))
        for menu in found:
            ids = [each.id for each in menu.choices()]
            assert len(ids) == len(set(ids))
            for move in enabled_moves(menu):
                command = with_dice(game, Command("x", "gamemaster", move), lambda _: 2)
                check_game(outcome(game, command), game)
                tried += 1
    assert tried > 500


@pytest.mark.parametrize("seed", [1, 3, 5])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_player_who_acts_has_no_choice_that_the_gamemaster_lacks(system, seed):
    compared = 0
    for fight, *_ in played(system, seed):
        game = fight.game
        who = menus.next_actor(game) if game.fight else ""
        if who not in [each.id for each in game.party]:
            continue
        theirs, ours = (menus.action_menu(game, who, v) for v in (player_of(who), GAMEMASTER_VIEW))
        assert theirs.prompt.about == ours.prompt.about
        for choice in theirs.choices(*SEAT_GROUPS):
            same = ours.find(choice.id)
            assert same, choice.id
            assert (choice.group, choice.is_selected) == (
                same.choice.group,
                same.choice.is_selected,
            )
            assert bool(choice.reason) == bool(same.choice.reason)
        compared += 1
    assert compared > 10


def shown_in(menu):
    return {each.id: not each.reason for each in menu.choices(*SHOWN_GROUPS, "dice")}


def drawn_on(tab):
    return {id: button.is_live for id, button in tab.choices.items()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_fight_screen_a_seat_and_the_form_draw_the_menu_and_add_nothing(system):
    luck, gm = random.Random(4), shared_fight(system)
    juno = gm.seat("Juno")
    hero, compared = juno.app.seat.hero, 0
    for _ in range(90):
        game, tab = gm.soon().game, luck.choice((gm, gm, juno))
        if not juno.soon().player.view.seat.prompt.is_a_question:
            assert drawn_on(juno) == shown_in(menus.menu(game, hero, player_of(hero)))
        shown = gm.router.view.prompt
        if shown.actor and shown.stage != "blow" and gm.choices:
            menu = menus.action_menu(game, shown.actor, GAMEMASTER_VIEW)
            assert drawn_on(gm) == shown_in(menu)
            compared += 1
            if system == "d20" and shown.stage == "result" and game.acting.d20 == shown.actor:
                on_the_form = drawn_on(gm.open("#roll"))
                assert on_the_form.keys() >= {each.id for each in menu.choices("steps")}
                assert all(
                    on == (not menu.find(id).choice.reason) for id, on in on_the_form.items()
                )
                gm.open("#fight")
        live = [b for b in tab.buttons if b.is_live and (b.choice or b.do == "row")]
        rows = [b for b in live if b.do == "row" and turns.members_of(game, b.argument)]
        loud = [b for b in live if b.choice in ("roll", "deal", "end", "resolve", "take-all")]
        if tab is gm and not shown.actor:
            gm.press("panel", "").tap("Next round")
        elif options := luck.choice((loud, loud, rows, [b for b in live if b.choice])):
            tab.push(luck.choice(options)).press("panel", "")
    assert compared > 30
