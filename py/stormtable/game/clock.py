"""Game time: rounds, minutes and scenes, and the reality bubbles that they run down."""

from typing import Literal, NamedTuple

from stormtable.game import under_way
from stormtable.game.d20.blows import afflict
from stormtable.game.state import Clock, Game
from stormtable.game.supply import Supply
from stormtable.rules.errors import check_range
from stormtable.rules.reality import BUBBLE_SECONDS, ROUND_SECONDS
from stormtable.rules.words import counted

SideEffect = Literal["none", "up", "stymied", "fatigued"]
MOST_MINUTES = 999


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
    return under_way.close_played(game)


class NextRound(NamedTuple):
    heroes: SideEffect = "none"
    foes: SideEffect = "none"

    def apply(self, game: Game, _: Supply) -> Game:
        clock = game.table.clock._replace(round=game.table.clock.round + 1)
        game = _pass(game, clock, ROUND_SECONDS, f"Round {clock.round}.")
        for character in game.characters.values():
            effect = self.heroes if character.is_hero else self.foes
            if effect != "none" and character.standing and character.system == "d20":
                game = afflict(game, character.id, effect)
        return game


class PassMinutes(NamedTuple):
    minutes: int

    def apply(self, game: Game, _: Supply) -> Game:
        minutes = check_range(self.minutes, 1, MOST_MINUTES, "minutes")
        clock = game.table.clock._replace(round=1)
        return _pass(game, clock, 60 * minutes, f"Time passes: {counted(minutes, 'minute')}.")


class NewScene(NamedTuple):
    """A scene starts long enough after the last for bubbles and passing conditions to end."""

    def apply(self, game: Game, _: Supply) -> Game:
        clock = Clock(game.table.clock.scene + 1)
        game = _pass(game, clock, BUBBLE_SECONDS, f"Scene {clock.scene}.")
        for character in game.characters.values():
            if character.refreshed() != character:
                game = game.with_character(character.refreshed())
        return game
