"""What a seat may do: what its menu and its sheet offer, changing its hero, and Undo."""

from stormtable.formats.saves.codec import move_from_json
from stormtable.game.characters.improvement import Improve
from stormtable.game.characters.specialisations import SetOfType, Specialise
from stormtable.game.core import secrecy
from stormtable.game.core.commands import Move, Redo, Undo
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game
from stormtable.game.core.trial import game_after
from stormtable.game.core.viewer import PUBLIC_VIEW, player_of
from stormtable.game.events.cards import CardDrawn, HandRefilled, RoundCardReplaced
from stormtable.live.messages import Order
from stormtable.live.proposals import Proposed, can_be_proposed, is_the_players_own
from stormtable.live.seat_menu import CounterAnswer, SeatMenu
from stormtable.live.seats import Sharing
from stormtable.menus.model import Choice, Outdated
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.errors import Illegal
from stormtable.wording.events import latest

_SHOW_A_NEW_CARD = (CardDrawn, HandRefilled, RoundCardReplaced)


class MustWait(Exception):
    """The order is for dice that wait for a counter. The seat will send it again."""


def _why_no_undo(journal: Journal, hero: str) -> str:
    step = journal.step_to_undo(hero)
    if step is None or step.author != hero or journal.can_redo:
        return "You can undo only your own last move, and only until another follows."
    if any(entry.dice == "app" for entry in journal.log[step.start : step.stop]):
        # To take those back would be to roll again.
        return "Only the gamemaster can take back dice that the app rolled."
    entries = journal.log[step.start : step.stop]
    if journal.game.table.deals_cards and any(
        isinstance(entry.event, _SHOW_A_NEW_CARD) for entry in entries
    ):
        return "Only the gamemaster can take back a move that drew a card."
    return ""


def may_undo(journal: Journal, hero: str) -> bool:
    return not _why_no_undo(journal, hero)


def hero_for(game: Game, sharing: Sharing, seat: str, order: Order) -> str:
    heroes = sharing.heroes_at(game, seat)
    if not heroes:
        raise Illegal("This seat only watches.")
    if order.hero and order.hero not in heroes:
        raise Illegal("This seat does not play that hero.")
    return order.hero or seat


def move_for(
    journal: Journal, sharing: Sharing, hero: str, order: Order
) -> Move | CounterAnswer | Proposed:
    if order.move:
        return _permitted(journal, hero, move_from_json(order.move))
    menu, selection = SeatMenu(journal.game, sharing, hero), order.selection
    if selection.is_dice and menu.prompt.is_paused and selection.about == menu.prompt.about:
        raise MustWait
    try:
        return menu.move_for(selection)
    except Outdated as error:
        _, last = next(latest(journal.game, journal.log, PUBLIC_VIEW), (0, None))
        if last is None or last.undone:
            raise
        raise Illegal(f"{error.sentence} {last.as_a_sentence}") from error


def _permitted(journal: Journal, hero: str, move: Move) -> Move | Proposed:
    if getattr(move, "who", hero) != hero:
        raise Illegal("A seat acts only for its own hero.")
    if is_the_players_own(journal.game, move):
        return move
    if can_be_proposed(move):
        return Proposed(move)
    if isinstance(move, Undo):
        reason = _why_no_undo(journal, hero)
    else:
        reason = why_not_from_the_sheet(journal.game, hero, move)
    if reason:
        raise Illegal(reason)
    return move


def choice_on_the_sheet(game: Game, hero: str, move: Move) -> Choice | None:
    """The sheet's choice that makes this move, if any.

    The groups are searched one at a time, since the skills are slow to work out and seldom needed.
    """
    menu = sheet_menu(game, hero, player_of(hero))
    options = (each for group in menu.groups for each in menu.options(group))
    return next(
        (c for c, offered in options if (type(offered), offered) == (type(move), move)), None
    )


def why_not_from_the_sheet(game: Game, hero: str, move: Move) -> str:
    """Why a seat may not make this move from its sheet, or `""`.

    Improvements are too many to list in a menu, so they are allowed here and checked when they are
    applied.
    """
    if isinstance(move, Improve | Specialise | SetOfType):
        return ""
    choice = choice_on_the_sheet(game, hero, move)
    return (
        choice.reason
        if choice
        else "Only the gamemaster can do that, or it is no longer on your sheet."
    )


def checked(game: Game, move: Move) -> Move:
    """Tries the move on a game with no secret name in it, so that a refusal can give none away."""
    if not isinstance(move, Undo | Redo):
        game_after(secrecy.with_public_names(game), move)
    return move
