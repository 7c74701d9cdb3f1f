"""The gamemaster's choices of a combatant's cover and range, which decide a Threat."""

from collections.abc import Iterator

from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.round.positions import SetCover, SetRange
from stormtable.menus.model import Menu, Option, option
from stormtable.rules.pool.threat import RANGE_THREATS
from stormtable.rules.words import sentence

_COVERS = (0, *range(4, 11))


def offer(menu: Menu) -> None:
    if threats.is_in_use(menu.game):
        menu.include("cover", _covers(menu.game, menu.actor))
        menu.include("range", _ranges(menu.game, menu.actor))


def _covers(game: Game, who: str) -> Iterator[Option]:
    """A mob's member can pass their cover on to the rest."""
    cover, mob = game.combatants[who].cover, turns.actor_for(game, game.characters[who])
    for each in _COVERS:
        label = str(each or "None")
        yield option(f"cover:{each}", label, SetCover(who, each), is_selected=each == cover)
    if any(game.combatants[each.id].cover != cover for each in turns.members_of(game, mob)):
        yield option("cover:mob", f"{actors.name_of(game, mob)} too", SetCover(mob, cover))


def _ranges(game: Game, who: str) -> Iterator[Option]:
    for each in RANGE_THREATS:
        is_now = each == game.combatants[who].range
        yield option(f"range:{each}", sentence(each), SetRange(who, each), is_selected=is_now)
