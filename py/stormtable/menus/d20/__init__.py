"""The menus of Action Cant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.d20.rolling import CounterDie
from stormtable.game.systems.d20.setup import action_of, plan_of
from stormtable.menus.d20 import roll
from stormtable.menus.model import Menu, Option, checksum, legal
from stormtable.rules.errors import Refusal

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove


def fill_action(menu: Menu) -> None:
    _fill_roll_or_turn(menu)
    if menu.actor:
        from stormtable.menus.d20 import cards

        cards.offer(menu)


def _fill_roll_or_turn(menu: Menu) -> None:
    game, actor = menu.game, menu.actor
    action, plan = action_of(game, actor), plan_of(game, actor)
    dice = (action.roll.id, action.roll.dice) if action.roll else turns.actions_taken(game, actor)
    intent = (plan.skill, plan.tool, plan.targets, plan.defence, plan.purpose, plan.also)
    menu.say(situation=checksum(game.table.clock, dice, action.acted), plan=checksum(intent))
    if turns.members_of(game, actor):
        from stormtable.menus.d20 import turn  # Imported late, since a calculator has no fight.

        turn.fill(menu)
        return
    try:
        roll.fill(menu)
    except Refusal as refusal:
        menu.say(name=actors.name_of(game, actor), warning=refusal.sentence)
    if actor in game.characters and game.characters[actor].is_hero and not action.roll:
        from stormtable.menus.d20 import turn

        menu.include("deeds", turn.first_aid(game, actor, game.party))


fill_roll = fill_action
"""In a d20 fight too, a roll on the form is the combatant's action."""


def fill_blow(menu: Menu, number: int) -> None:
    from stormtable.menus.d20 import blow

    blow.fill(menu, number)


def fill_end_of_round(menu: Menu) -> None:
    from stormtable.menus.d20 import turn

    menu.include("turn", turn.turn_changes(menu.game, ""))
    menu.include("corrections", turn.last_miss(menu.game))


def fill_combatant(menu: Menu) -> None:
    from stormtable.menus.d20 import turn

    menu.add("other", *legal(menu.game, *turn.overrides(menu.game, menu.actor)))


def healing_options(game: Game) -> Iterator[Option]:
    from stormtable.menus.d20 import healing

    return healing.options(game)


def own_card_moves(who: str) -> dict[str, "GameMove"]:
    from stormtable.game.cards.named_cards import PlayHaste

    return {"Haste": PlayHaste(who)}


def next_actor(game: Game) -> str:
    return turns.whose_turn(game)


def counter(spender: str, by: str) -> CounterDie:
    return CounterDie(spender, by)
