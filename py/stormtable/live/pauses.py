"""The moment for a counter, between a spend and its dice.

The dice wait only for those on another device who could counter, only until each has answered,
and for a few seconds at most unless one of them asks for longer.
"""

from collections.abc import Collection
from typing import Literal

from stormtable.game.core.commands import GAMEMASTER
from stormtable.game.core.state import Game
from stormtable.game.systems.counters import Spend, open_spends
from stormtable.live.seats import Pause, Sharing

SECONDS = 5
CounterWord = Literal["let-go", "hold-on", "do-not-ask", "ask"]


def update_for_open_spends(
    sharing: Sharing, game: Game, present: Collection[str], author: str
) -> Sharing:
    """Gives each open spend a pause, and drops the other pauses. `author` made the last move."""

    def pause(spend: Spend) -> Pause:
        devices = (by if by in present else GAMEMASTER for by in spend.counterers)
        asked = (who for who in dict.fromkeys(devices) if who not in (author, *sharing.unasked))
        return Pause(tuple(asked))

    pauses = {each.id: sharing.pauses.get(each.id) or pause(each) for each in open_spends(game)}
    return sharing._replace(pauses=pauses, unasked=sharing.unasked if game.fight else ())


def with_reply(sharing: Sharing, who: str, word: CounterWord, spend: str = "") -> Sharing:
    """Applies someone's reply about a counter. With no spend named, it applies to all of them."""

    def after(pause: Pause) -> Pause:
        if word == "hold-on":
            return pause._replace(holding=(*pause.holding, who)) if who in pause.awaited else pause
        return Pause(
            awaited=tuple(each for each in pause.awaited if each != who),
            holding=tuple(each for each in pause.holding if each != who),
        )

    unasked = tuple(each for each in sharing.unasked if each != who)
    if word == "ask":
        return sharing._replace(unasked=unasked)
    if word == "do-not-ask":
        sharing, spend = sharing._replace(unasked=(*unasked, who)), ""
    held = sharing.pauses.items()
    return sharing._replace(pauses={id: after(p) if spend in ("", id) else p for id, p in held})


def end_pause(sharing: Sharing, spend: str, but_for_holders: bool = False) -> Sharing:
    """Ends a spend's pause, or with `but_for_holders` waits only for those who asked for time."""
    holding = sharing.pauses[spend].holding if but_for_holders else ()
    return sharing._replace(pauses=sharing.pauses | {spend: Pause(holding, holding)})


def awaited_by(sharing: Sharing, game: Game, who: Collection[str]) -> tuple[str, ...]:
    """Those for whom the dice of these characters wait."""
    spends = (each.id for each in open_spends(game) if each.who in who) if sharing.pauses else ()
    return tuple(each for id in spends for each in sharing.pauses.get(id, Pause()).awaited)
