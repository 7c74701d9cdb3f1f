"""The menus of Torglike."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool.rolling import CounterPool
from stormtable.game.systems.pool.setup import action_of, performer, plan_of
from stormtable.menus.model import Menu, Option, checksum, legal, option
from stormtable.menus.pool import roll
from stormtable.rules.errors import Refusal

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove


def fill_action(menu: Menu) -> None:
    """In a fight a pool is declared, rolled and resolved. The round is imported only then."""
    game, actor = menu.game, menu.actor
    # One who has just fallen may still have a set to land, if it ties with the one that hit them.
    if turns.members_of(game, actor) or (actor in game.combatants and next_actor(game) == actor):
        from stormtable.menus.pool import round

        round.fill(menu)
        _offer_cards(menu)
    else:
        fill_roll(menu)


def fill_roll(menu: Menu) -> None:
    """A pool that is rolled and dealt at once, outside the order of any round."""
    game, actor = menu.game, menu.actor
    action, plan = action_of(game, actor), plan_of(game, actor)
    dice = action.roll and (action.roll.id, action.roll.dice)
    menu.say(situation=checksum(game.table.clock, dice, action.acted, action.dealt))
    menu.say(plan=checksum(plan.skill, plan.tool, plan.targets, plan.size, plan.actions))
    try:
        roll.fill(menu)
    except Refusal as refusal:
        menu.say(name=actors.name_of(game, performer(game, actor)), warning=refusal.sentence)
    if actor not in game.combatants:
        _offer_cards(menu)


def _offer_cards(menu: Menu) -> None:
    if menu.game.table.deals_cards:
        from stormtable.menus.pool import cards

        cards.offer(menu)


def fill_blow(menu: Menu, number: int) -> None:
    from stormtable.menus.pool import blow

    blow.fill(menu, number)


def fill_end_of_round(menu: Menu) -> None:
    from stormtable.menus.pool import round

    menu.include("turn", round.turn_changes(menu.game, None))


def fill_combatant(menu: Menu) -> None:
    from stormtable.menus.pool import positions, round

    menu.add("other", *legal(menu.game, *round.overrides(menu.game, menu.actor)))
    positions.offer(menu)


def healing_options(game: Game) -> Iterator[Option]:
    from stormtable.game.characters.healing import Heal

    for hero in game.party:
        if any(hero.damage):
            note = "All shock goes" if hero.damage.shock else "1 killing goes"
            yield option(f"heal:{hero.id}", f"Heal {hero.name}", Heal(hero.id), note)


def own_card_moves(who: str) -> dict[str, "GameMove"]:
    """Second Chance is among them because the turn has moved on by the time a pool has failed."""
    from stormtable.game.systems.pool.cards import ActAgain, RollAgain

    return {"Haste": ActAgain(who), "Second Chance": RollAgain(who)}


def next_actor(game: Game) -> str:
    from stormtable.game.systems.pool.round import order

    now = order.turn(game)
    return now.actor if now else ""


def counter(spender: str, by: str) -> CounterPool:
    return CounterPool(spender, by)
