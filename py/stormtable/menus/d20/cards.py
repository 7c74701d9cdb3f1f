"""The cards that can be played on a d20 roll, each with what it would do."""

from collections.abc import Iterator
from typing import get_args

from stormtable.game.cards import holdings
from stormtable.game.cards.named_cards import PlayHaste, PlayOnRoll, RollCard
from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.core.trial import game_after
from stormtable.game.fight import turns
from stormtable.game.systems.d20.action import Roll
from stormtable.game.systems.d20.setup import action_of
from stormtable.menus.cards import critical_moment
from stormtable.menus.d20.roll import knows_the_numbers
from stormtable.menus.model import Group, Menu, Option, legal, option
from stormtable.rules.deck import CARDS, name_of
from stormtable.rules.errors import Refusal

_ON_ANOTHERS_ROLL = ("Supporter", "Opponent Fails")


def offer(menu: Menu) -> None:
    """Offers the cards. Dealt ones are shown at once, and real ones are listed under "Options"."""
    game, actor = menu.game, menu.actor
    is_dealt = game.table.deals_cards
    if not (is_dealt or turns.members_of(game, actor)):
        return
    group: Group = "cards" if is_dealt else "named-cards"
    holders = _card_holders(game) if menu.viewer.is_gamemaster else [actor]
    if actor in holders and not is_dealt:
        menu.add(group, *legal(game, option("haste", "Haste", PlayHaste(actor), "one more action")))
    menu.include(group, _on_roll(menu, game, actor, holders))
    if not menu.viewer.is_gamemaster:
        for other in _others_who_roll(game, actor):
            menu.include(group, _on_roll(menu, game, other, holders))
    if is_dealt:
        menu.include(group, _critical_moment(menu))


def _card_holders(game: Game) -> list[str]:
    """The heroes, and anyone else whose counted hand has cards."""
    sheets = [game.characters[who] for who in game.combatants if turns.members_of(game, who)]
    return [each.id for each in sheets or game.party if each.is_hero or each.hand.ordinary]


def _others_who_roll(game: Game, actor: str) -> list[str]:
    if game.fight:
        return [each for each in [turns.whose_turn(game)] if each not in ("", actor)]
    return [hero.id for hero in game.party if hero.id != actor]


def _has_failed(roll: Roll) -> bool:
    return bool(roll.outcome and any(each.success == "failure" for each in roll.outcome.results))


def _are_allies(game: Game, who: str, roller: str) -> bool:
    if game.fight:
        return turns.side_of(game, who) == turns.side_of(game, roller)
    return game.known_of(roller) == "hero"


def _on_roll(menu: Menu, game: Game, actor: str, holders: list[str]) -> Iterator[Option]:
    held = game.actions[actor].roll if actor in game.actions else None
    if held is None or not held.is_finished or not secrecy.is_seen(game, held.who):
        return
    for card in get_args(RollCard):
        if card == "Glory" and game.fight:
            continue  # There it is a step of its own.
        for who in holders:
            if game.table.deals_cards and not holdings.can_play(game, who, card):
                continue
            is_worth_support = _has_failed(held) or held.has_hit_to_deal
            if card == "Supporter" and not (is_worth_support and _are_allies(game, who, actor)):
                continue
            move = PlayOnRoll(actor, card, who)
            try:
                after = action_of(game_after(game, move), actor).roll
            except Refusal:
                continue
            id, note = f"card:{card}", _effect(menu, card, held, after)
            if card in _ON_ANOTHERS_ROLL:
                id = f"{id}:{who}:{held.id}"
                note = f"{game.name_of(who)}, on {game.name_of(held.who)}’s roll: {note}"
            yield option(id, card, move, note)


def _effect(menu: Menu, card: str, before: Roll, after: Roll | None) -> str:
    """What the card would do, such as `14 becomes 17, a hit`, without revealing a hidden DN."""
    old, new = before.outcome, after and after.outcome
    if not (old and new and after):
        return CARDS[card].effect
    if after.boost == before.boost and after.damage_boost == before.damage_boost:
        return CARDS[card].effect
    is_known, parts = knows_the_numbers(menu, before), []
    was, now = old.results[0], new.results[0]
    if now.total != was.total:
        parts.append(f"{was.total} becomes {now.total}")
    if is_known and now.success != was.success and now.success:
        becomes_a_hit = after.targets and after.hits and not before.hits
        parts.append("a hit" if becomes_a_hit else f"{now.success} success")
    elif is_known and now.success == "failure":
        parts.append("still a failure")
    if is_known and before.hits and after.hits and before.hits[0].blow != after.hits[0].blow:
        parts.append(f"the blow becomes {after.hits[0].blow}")
    return ", ".join(parts) or CARDS[card].effect


def _critical_moment(menu: Menu) -> Iterator[Option]:
    """Offers a critical moment after a failure, if a card in the hand could then be played."""
    game, who = menu.game, menu.actor
    roll = action_of(game, who).roll if who in game.combatants else None
    holding = holdings.of(game, who)
    if roll is None or not _has_failed(roll) or holding.critical_moment != "unused":
        return
    from_the_hand = holdings.update(game, who, critical_moment="now", pool=(), table=())
    names = [each.choice.label for each in _on_roll(menu, from_the_hand, who, [who])]
    names += map(name_of, holdings.possibility_cards(from_the_hand, who)[:1])
    if names:
        yield from critical_moment(game, who, names)
