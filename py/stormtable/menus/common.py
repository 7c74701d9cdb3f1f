"""Choices and questions that the menus of both systems share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stormtable.game.cards import holdings
from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.fight.state import Task
from stormtable.menus.model import Option, option
from stormtable.rules.d20.conflict import STEP_LETTERS
from stormtable.rules.deck import name_of
from stormtable.rules.words import sentence

if TYPE_CHECKING:
    from stormtable.game.systems.d20.rolling import CounterDie
    from stormtable.game.systems.pool.rolling import CounterPool


def holds_a_possibility_card(game: Game, who: str) -> bool:
    """Whether to offer a Hero or Drama card.

    If hands are not tracked, it is offered to heroes, and outside a fight also to stormers and High
    Lords.
    """
    sheet = game.characters.get(who)
    if sheet is None:
        return True
    if (held := ledger.possibility_cards_of(game, who)) is not None:
        return held > 0
    return sheet.is_hero or (sheet.kind != "ord" and who not in game.combatants)


def possibility_card_name(game: Game, who: str, already_played: int = 0) -> str:
    """Which dealt card would be played next. With real cards the player says, so it is `""`."""
    cards = holdings.possibility_cards(game, who)[already_played:]
    return name_of(cards[0]) if cards else ""


def counter_option(
    game: Game, move: "CounterDie | CounterPool", effect: str, is_spent: bool, is_first: bool
) -> Option:
    """The option to counter. If nothing has been spent yet, it pays for the spend as well."""
    payer = game.characters.get(move.by)
    name = payer.name if payer else "an enemy"
    cost = f"{name} pays 1 of {payer.possibilities}" if payer else "An enemy elsewhere pays"
    return option(
        f"counter:{move.by}",
        "Counter it" if is_spent else f"Spend it, and {name} counters",
        move,
        ". ".join(filter(None, (cost, sentence(effect)))),
        prominence="spend" if is_spent else "",
        key="c" if is_spent and is_first else "",
    )


def rows_of(game: Game) -> Iterator[tuple[str, list[Character]]]:
    """Each combatant and each mob that can be tapped, with those of them who stand."""
    mobs = (turns.mob_of(game.characters[who]) for who in game.combatants)
    for actor in (*game.combatants, *filter(None, dict.fromkeys(mobs))):
        if standing := turns.members_of(game, actor):
            yield actor, standing


def step_names(task: Task, count: int) -> str:
    """The label of the choice that tries the next `count` steps of a task."""
    letters, description = STEP_LETTERS[task.done : task.done + count], task.left[0].description
    if count > 1:
        return f"Steps {', '.join(letters)}"
    return f"Step {letters}: {description}" if description else f"Step {letters}"


def note_on(game: Game, who: str, tool: str) -> str:
    """What the sheet says of the weapon or the power that is being used."""
    held = game.characters[who].tool(tool) if who in game.characters else None
    notes = held and (held.power.notes if held.power else held.notes)
    return f"{tool}: {notes}" if notes else ""


def target_request(game: Game, actor: str, count: int | None = 1) -> str:
    """What to tell someone who has no target yet. With no `count`, any number will do."""
    if not turns.opponents(game, actor):
        return "No target is left"
    if count is None:
        return "Tap targets"
    return f"Tap {count} targets" if count > 1 else "Tap a target"
