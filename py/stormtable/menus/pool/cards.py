"""The dealt cards that can be played on a Torglike pool or its hit."""

from collections.abc import Iterator

from stormtable.game.cards import holdings
from stormtable.game.core.state import Game
from stormtable.game.core.trial import game_after, is_legal
from stormtable.game.systems.pool import cards
from stormtable.game.systems.pool.round import order
from stormtable.menus.model import Menu, Option, legal, option
from stormtable.rules.deck import effect_of


def offer(menu: Menu) -> None:
    game, actor = menu.game, menu.actor
    if actor not in game.deck.holdings:
        return
    menu.include("cards", _own_cards(game, actor, menu.prompt.stage == "dice"))
    menu.include("cards", _support(menu))


def _dice_with(game: Game, move: cards.AddDie) -> str:
    before, after = (
        cards.pool_to_come(each, move.roller).setup.dice_count
        for each in (game, game_after(game, move))
    )
    return f"{before} dice become {after}"


def _adding_a_die(game: Game, id: str, move: cards.AddDie, whose: str = "") -> Iterator[Option]:
    if holdings.can_play(game, move.who, move.card) and is_legal(game, move):
        yield option(id, move.card, move, whose + _dice_with(game, move))


def _own_cards(game: Game, who: str, is_about_to_roll: bool) -> Iterator[Option]:
    if is_about_to_roll:
        for name in cards.DIE_CARDS:
            yield from _adding_a_die(game, f"card:{name}", cards.AddDie(who, name, who))
    moves: dict[str, cards.WidenHit | cards.RollAgain] = {
        "Coup de Grace": cards.WidenHit(who),
        "Second Chance": cards.RollAgain(who),
    }
    for name, move in moves.items():
        is_offered_already = name == "Second Chance" and who in game.combatants
        if holdings.can_play(game, who, name) and not is_offered_already:
            yield from legal(game, option(f"card:{name}", name, move, effect_of(name, "pool")))


def _support(menu: Menu) -> Iterator[Option]:
    """Offers Supporter cards.

    The gamemaster gets every hero's for this pool, and a player gets their own for a friend's pool.
    """
    game, actor = menu.game, menu.actor
    others = [hero.id for hero in game.party if hero.id != actor]
    if menu.viewer.is_gamemaster:
        pairs = [(who, actor) for who in others] if menu.prompt.stage == "dice" else []
    else:
        pairs = [(actor, roller) for roller in others if _is_about_to_roll(game, roller)]
    for who, roller in pairs:
        whose = f"{game.name_of(who)}, on {game.name_of(roller)}’s roll: "
        move = cards.AddDie(who, "Supporter", roller)
        yield from _adding_a_die(game, f"card:Supporter:{who}:{roller}", move, whose)


def _is_about_to_roll(game: Game, who: str) -> bool:
    return order.must_roll(game, who) if who in game.combatants else who in game.pools
