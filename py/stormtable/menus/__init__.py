"""What a viewer may do now, for an actor.

Every screen draws these menus, and adds no choice. `menu` is the main one: it is about a blow if
one is waiting, and otherwise about the actor's action. The forms use `roll_menu` and `blow_menu`,
and the sheet uses `menus.sheet`.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from stormtable.game.campaign.open_call import call_of, is_answering, outside_the_fight
from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW, Viewer
from stormtable.game.systems import counters
from stormtable.menus.model import Menu, Option, Prompt, option
from stormtable.rules.skills import System
from stormtable.rules.words import sentence

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove


class SystemMenus(Protocol):
    """What `menus/d20` and `menus/pool` each provide."""

    def fill_action(self, menu: Menu) -> None: ...
    def fill_roll(self, menu: Menu) -> None: ...
    def fill_blow(self, menu: Menu, number: int) -> None: ...
    def fill_end_of_round(self, menu: Menu) -> None: ...
    def fill_combatant(self, menu: Menu) -> None: ...

    def healing_options(self, game: Game) -> Iterator[Option]: ...

    def own_card_moves(self, who: str) -> dict[str, "GameMove"]: ...
    def next_actor(self, game: Game) -> str: ...
    def counter(self, spender: str, by: str) -> "GameMove": ...


def _menus_of(system: System) -> SystemMenus:
    return cast(SystemMenus, import_module(f"stormtable.menus.{system}"))


def _empty(game: Game, actor: str, viewer: Viewer) -> Menu:
    """A menu with no choices yet. A player's is built on a game without secret names."""
    return Menu(game if viewer.is_gamemaster else secrecy.with_public_names(game), actor, viewer)


def menu(game: Game, actor: str, viewer: Viewer) -> Menu:
    if blow := next((each for each in game.owed_blows if each.owner == actor), None):
        return blow_menu(game, actor, blow.number, viewer)
    found = action_menu(game, actor, viewer)
    if not viewer.is_gamemaster:  # The gamemaster finds counters in the menu of the spender.
        spends = (each for each in counters.open_spends(game) if actor in each.counterers)
        found.add("steps", *(counter_by(found.game, actor, spend) for spend in spends))
    return found


def _answer_menu(game: Game, hero: str, viewer: Viewer) -> Menu:
    """The roll that the gamemaster has called for, which comes before any turn in a fight."""
    found, call = _empty(outside_the_fight(game), hero, viewer), call_of(game)
    _menus_of(game.table.system).fill_roll(found)
    found.say(situation=f"{call.id}.{found.prompt.situation}", is_waited_for=hero in call.waiting)
    if not (found.prompt.headline or viewer.is_gamemaster):
        found.say(headline=f"Roll {call.answers[hero].skill}", tone="waiting")
    return found


def action_menu(game: Game, actor: str, viewer: Viewer) -> Menu:
    if is_answering(game, actor):
        return _answer_menu(game, actor, viewer)
    found, sheet = _empty(game, actor, viewer), game.characters.get(actor)
    is_out = sheet and not sheet.standing and not (game.fight and next_actor(game) == actor)
    if sheet and is_out and not viewer.is_gamemaster:
        found.say(headline=sentence(sheet.state), tone="bad")
    else:
        _menus_of(game.table.system).fill_action(found)
    if actor in game.deck.holdings and actor in game.combatants:
        from stormtable.menus import cards  # Imported late, since a calculator has no cards.

        found.include("cards", cards.playable_at_any_time(found.game, actor))
    if sheet and game.fight and actor not in game.combatants and not viewer.is_gamemaster:
        found.say(working=f"{sheet.name} is not in this fight until the gamemaster says so.")
    elif (
        sheet
        and not (game.fight or viewer.is_gamemaster)
        and _waits_for_its_first_die(found.prompt)
    ):
        found.say(note=f"Nobody has asked for this roll. {found.prompt.note}".strip())
    return found


def _waits_for_its_first_die(prompt: Prompt) -> bool:
    return prompt.pad is not None and not prompt.headline


def roll_menu(game: Game, actor: str, system: System) -> Menu:
    """For the Roll and Pool forms, which roll either kind of dice at any table."""
    game = outside_the_fight(game) if is_answering(game, actor) else game
    found = _empty(game, actor, GAMEMASTER_VIEW)
    _menus_of(system).fill_roll(found)
    return found


def blow_menu(
    game: Game, owner: str, number: int, viewer: Viewer, system: System | None = None
) -> Menu:
    found = _empty(game, owner, viewer)
    _menus_of(system or game.table.system).fill_blow(found, number)
    return found


def next_actor(game: Game) -> str:
    """Whose action a fight is waiting for, or `""` once the round is over."""
    return _menus_of(game.table.system).next_actor(game)


def fill_combatant(menu: Menu) -> None:
    """Adds the gamemaster's choices for one combatant that depend on the system."""
    _menus_of(menu.game.table.system).fill_combatant(menu)


def healing_options(game: Game) -> Iterator[Option]:
    """What the party can do about its injuries between fights."""
    return _menus_of(game.table.system).healing_options(game)


def own_card_moves(game: Game, who: str) -> dict[str, "GameMove"]:
    """By name, the cards that this system lets a hero play at any time, with its move for each."""
    return _menus_of(game.table.system).own_card_moves(who)


def end_of_round_menu(game: Game) -> Menu:
    found = _empty(game, "", GAMEMASTER_VIEW)
    _menus_of(game.table.system).fill_end_of_round(found)
    return found


def counter_by(game: Game, by: str, spend: counters.Spend) -> Option:
    """The option to counter a spend, for the menu of a character who may do so."""
    move = _menus_of(game.table.system).counter(spend.who, by)
    note = f"{game.name_of(by)}, {game.characters[by].possibilities} left"
    label = f"Counter {game.name_of(spend.who)}"
    return option(f"counter:{by}:{spend.id}", label, move, note, prominence="spend", key="c")
