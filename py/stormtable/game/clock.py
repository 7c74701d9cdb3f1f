"""Game time: rounds, minutes and scenes, and the reality bubbles that they run down."""

from typing import Literal

from stormtable.game import combat, ledger
from stormtable.game.state import Clock, Game
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import BUBBLE_SECONDS, ROUND_SECONDS, is_home
from stormtable.rules.words import counted

SideEffect = Literal["none", "up", "stymied", "fatigued"]


def raise_bubble(game: Game, who: str) -> Game:
    character = game.character(who)
    if is_home(game.zone, character.cosm):
        raise Illegal(f"{character.name} is at home here, so a bubble would do nothing.")
    if character.bubble == BUBBLE_SECONDS:
        raise Illegal(f"{character.name} has only just raised a bubble.")
    game = ledger.spend(game, who, 1, "raises a reality bubble for 15 minutes")
    return game.with_character(game.character(who)._replace(bubble=BUBBLE_SECONDS))


def _pass(game: Game, clock: Clock, seconds: int, headline: str) -> Game:
    game = game._replace(table=game.table._replace(clock=clock)).say(headline)
    for character in game.characters.values():
        if character.bubble or character.guards or character.tried_reconnecting:
            left = max(0, character.bubble - seconds)
            game = game.with_character(
                character._replace(bubble=left, guards={}, tried_reconnecting=False)
            )
            if character.bubble and not left:
                game = game.say("the reality bubble ends", character.id)
    return game


def next_round(game: Game, heroes: SideEffect = "none", foes: SideEffect = "none") -> Game:
    clock = game.table.clock._replace(round=game.table.clock.round + 1)
    game = _pass(game, clock, ROUND_SECONDS, f"Round {clock.round}.")
    for character in game.characters.values():
        effect = heroes if character.is_hero else foes
        if effect != "none" and character.standing and character.system == "d20":
            game = combat.afflict(game, character.id, effect)
    return game


def pass_minutes(game: Game, minutes: int) -> Game:
    clock = game.table.clock._replace(round=1)
    return _pass(game, clock, 60 * minutes, f"Time passes: {counted(minutes, 'minute')}.")


def new_scene(game: Game) -> Game:
    """A scene starts long enough after the last for bubbles and passing conditions to end."""
    clock = Clock(game.table.clock.scene + 1)
    game = _pass(game, clock, BUBBLE_SECONDS, f"Scene {clock.scene}.")
    for character in game.characters.values():
        if character.refreshed() != character:
            game = game.with_character(character.refreshed())
    return game
