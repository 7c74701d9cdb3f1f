"""What a seat may do: what its prompt offers, a few moves of its own sheet, and Undo."""

from stormtable.formats.codec import move_from_json
from stormtable.game import hands, improvement, ledger, reality, secrecy
from stormtable.game.commands import Move, Undo
from stormtable.game.fight import turns
from stormtable.game.fight.offers import may_act
from stormtable.game.fight.turn_taking import TryRecovery
from stormtable.game.journal import Journal
from stormtable.game.readying import ReadyRoll
from stormtable.game.state import Game
from stormtable.live.messages import Order
from stormtable.live.prompts.menus import menu_for
from stormtable.live.prompts.prompt import ROLL, Answer
from stormtable.live.seats import Sharing
from stormtable.rules.errors import Illegal

_OwnMove = (
    ReadyRoll
    | TryRecovery
    | ledger.SpendByHand
    | reality.RaiseBubble
    | improvement.Improve
    | hands.CountCard
    | hands.Refill
)
"""Those of a sheet that is played from."""


class MustWait(Exception):
    """The order is for dice that wait for a counter. The seat will send it again."""


def has_a_hero(game: Game, hero: str) -> bool:
    """A seat whose hero has left the party only watches."""
    return any(each.id == hero for each in game.party)


def _has_app_dice(journal: Journal) -> bool:
    """To take those back would be to roll again, which only the gamemaster can allow."""
    lines = (at for step in journal.steps_to_undo() for at in range(step.start, step.stop))
    return any(journal.log[at].dice == "app" for at in lines)


def may_undo(journal: Journal, hero: str) -> bool:
    steps = journal.steps_to_undo()
    is_own = all(step.author == hero for step in steps) and not _has_app_dice(journal)
    return is_own and not journal.can_redo and any(not step.is_set_up for step in steps)


def is_dice(order: Order) -> bool:
    return bool(order.faces) or order.sets is not None or order.choice == ROLL


def move_for(journal: Journal, sharing: Sharing, hero: str, order: Order) -> Move | Answer:
    if not has_a_hero(journal.game, hero):
        raise Illegal("This seat only watches.")
    if order.move:
        return _permitted(journal, hero, move_from_json(order.move))
    menu = menu_for(journal.game, sharing, hero)
    if order.about == menu.prompt.about:
        if is_dice(order) and menu.prompt.is_paused:
            raise MustWait
        if order.faces and menu.for_faces:
            return menu.for_faces(order.faces)
        if order.sets is not None and menu.for_sets:
            return menu.for_sets(order.sets)
        if order.choice in menu.moves:
            return menu.moves[order.choice]
    last = next(filter(None, map(secrecy.for_players(journal.game), reversed(journal.log))), None)
    news = f" {str(last).rstrip('.')}{' (undone)' * last.undone}." if last else ""
    action = journal.game.actions.get(hero) or journal.game.pools.get(hero)
    if is_dice(order) and action and action.roll and action.roll.dice.countered:
        raise Illegal(f"Those dice do not count.{news}")
    raise Illegal(f"That came too late: the table has moved on.{news}")


def check_kind(move: Move) -> None:
    if not isinstance(move, _OwnMove | Undo):
        raise Illegal("Only the gamemaster can do that.")


def _permitted(journal: Journal, hero: str, move: Move) -> Move:
    game = journal.game
    check_kind(move)
    if isinstance(move, Undo) and _has_app_dice(journal):
        raise Illegal("Only the gamemaster can take back dice that the app rolled.")
    if isinstance(move, Undo) and not may_undo(journal, hero):
        raise Illegal("You can undo only your own last move, and only until another follows.")
    if isinstance(move, _OwnMove) and move.who != hero:
        raise Illegal("A seat acts only for its own hero.")
    if isinstance(move, improvement.Improve) and hero in game.combatants:
        raise Illegal("Nobody improves in the middle of a fight.")
    is_in_a_d20_fight = game.table.system == "d20" and turns.is_present(game, hero)
    if isinstance(move, ReadyRoll) and is_in_a_d20_fight and not may_act(game, hero):
        raise Illegal("It is not your turn. The gamemaster can give it to you.")
    return move
