"""Game time: rounds, minutes and scenes, and the bubbles and damage that they run down."""

from typing import Literal, NamedTuple

from stormtable.game.core.state import Clock, Game
from stormtable.game.core.supply import Supply
from stormtable.game.events import Event
from stormtable.game.events.characters import BubbleEnded
from stormtable.game.events.story import RoundBegan, SceneBegan, TimePassed
from stormtable.game.fight import tasks
from stormtable.game.systems import in_progress
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.blows import apply_interaction
from stormtable.game.systems.system import system_of
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.errors import Illegal, check_range
from stormtable.rules.reality import ROUND_SECONDS

SideEffect = Literal["none", "up", "stymied", "fatigued"]
MOST_MINUTES = 9999


def _pass_time(game: Game, clock: Clock, seconds: int, event: Event) -> Game:
    game = in_progress.close_finished_rolls(game)
    game = game._replace(table=game.table._replace(clock=clock)).record(event)
    for character in game.characters.values():
        if character.bubble or character.guards or character.tried_reconnecting:
            left = max(0, character.bubble - seconds)
            game = game.with_character(
                character._replace(bubble=left, guards={}, tried_reconnecting=False)
            )
            if character.bubble and not left:
                game = game.record(BubbleEnded(), character.id)
        game = recovery.pass_time(game, game.characters[character.id], seconds)
    return game


def pass_round(game: Game, number: int, event: Event) -> Game:
    game = tasks.as_the_round_ends(in_progress.close_finished_rolls(game))
    return _pass_time(game, game.table.clock._replace(round=number), ROUND_SECONDS, event)


class NextRound(NamedTuple):
    """Begins the next round outside a fight, with an optional effect on each side."""

    heroes: SideEffect = "none"
    foes: SideEffect = "none"

    def apply(self, game: Game, _: Supply) -> Game:
        if game.fight:
            raise Illegal("A fight is on, and its rounds begin on the fight screen.")
        number = game.table.clock.round + 1
        game = pass_round(game, number, RoundBegan(number))
        line = system_of(game).line_in_force(ConflictLine(heroes=self.heroes, foes=self.foes))
        for character in game.in_play:
            effect = line.heroes if character.is_hero else line.foes
            if effect != "none" and character.standing:
                game = apply_interaction(game, character.id, effect)
        return game


class PassMinutes(NamedTuple):
    minutes: int

    def apply(self, game: Game, _: Supply) -> Game:
        minutes = check_range(self.minutes, 1, MOST_MINUTES, "minutes")
        clock = game.table.clock._replace(round=1)
        return _pass_time(game, clock, 60 * minutes, TimePassed(minutes))


def begin_scene(game: Game, number: int, event: Event) -> Game:
    """Starts a scene, and ends the conditions that last for one action.

    No game time passes: the gamemaster says separately how much has.
    """
    game = _pass_time(game._replace(aftermath=()), Clock(number), 0, event)
    for character in game.characters.values():
        if character.refreshed() != character:
            game = game.with_character(character.refreshed())
    return game


class NewScene(NamedTuple):
    def apply(self, game: Game, _: Supply) -> Game:
        number = game.table.clock.scene + 1
        return begin_scene(game, number, SceneBegan(number))
