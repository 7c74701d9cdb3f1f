"""The view that a seat is sent.

It is built up from public facts, never by removing secrets from the whole game.
"""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from stormtable.formats.saves import records
from stormtable.formats.saves.codec import dumps, from_json, to_json, typed
from stormtable.game.characters.character import Character
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import check_all
from stormtable.game.core.state import Game, Table
from stormtable.game.core.validation import check_game
from stormtable.game.core.viewer import PUBLIC_VIEW, player_of
from stormtable.game.fight import spotlight, turns
from stormtable.game.fight.figures import CombatantFigure, figures_of
from stormtable.game.fight.state import Fight
from stormtable.live import orders, proposals
from stormtable.live.public_scene import PublicScene, public_scene, public_task
from stormtable.live.seat_menu import SeatMenu
from stormtable.live.seats import Receipt, Sharing, is_in_the_party
from stormtable.menus import cards
from stormtable.menus.cards import HeroCards, Piles
from stormtable.menus.model import Choice, Prompt
from stormtable.menus.sheet import why_no_new_roll
from stormtable.rules.cosms import Cosm
from stormtable.rules.d20.dice import SIDES
from stormtable.wording.events import Line, latest

LINES = 16


class Board(NamedTuple):
    """What everyone sees."""

    fight: Fight | None
    figures: tuple[CombatantFigure, ...]
    acting: tuple[str, ...]
    targets: tuple[str, ...]
    stage: str
    """The stage of a Torglike round."""


class AtSeat(NamedTuple):
    hero: str
    prompt: Prompt | None
    receipts: tuple[Receipt, ...]
    can_undo: bool
    no_rolls_because: str = ""
    """Why the sheet cannot start a roll now."""
    proposed: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()
    """The changes to the sheet that the player has asked for, in words."""


Lines = tuple[tuple[int, Line], ...]
"""The end of the public log, the latest line first, each with its index in the whole log."""


class PlayerView(NamedTuple):
    game: Game
    """The place, the rulings and the seat's own hero."""
    board: Board
    lines: Lines
    seat: AtSeat
    choices: tuple[Choice, ...] = ()
    piles: Piles = Piles()
    cards: tuple[HeroCards, ...] = ()
    """Every hero's cards. Only the seat's own hero has the hand included."""
    scene: PublicScene = PublicScene()


def _board(game: Game) -> Board:
    figures = figures_of(game, for_players=True)
    if game.fight is None:
        return Board(None, figures, (), (), "")
    fight, spotlit = turns.fight_of(game), spotlight.of(game)
    shown = Fight("", fight.dramatic, fight.round, fight.line, fight.is_drawn)
    shown = shown._replace(task=public_task(fight.task), rival_task=public_task(fight.rival_task))
    seen = {each.id for each in figures}
    acting, targets = (
        tuple(who for who in ids if who in seen) for ids in (spotlit.acting, spotlit.targets)
    )
    return Board(shown, figures, acting, targets, spotlit.stage)


def _own_game(game: Game, hero: str) -> Game:
    table, sheet = game.table, game.characters.get(hero)
    needed = (table.place.first, table.place.second, sheet and sheet.cosm)
    return Game(
        Table(
            "seat",
            table.name,
            table.system,
            table.place,
            table.rulings,
            table.clock,
            table.track_hands,
            options=table.options,
            deals_cards=table.deals_cards,
        ),
        tuple(cosm for cosm in game.cosms if cosm.name in needed),
        {hero: sheet._replace(gm_notes="")} if sheet else {},
    )


class Views:
    """The views of one moment, as records of JSON text. What all seats share is made once."""

    def __init__(self, journal: Journal, sharing: Sharing) -> None:
        self._journal, self._sharing = journal, sharing
        board = _board(journal.game)
        self._seen = {each.id for each in board.figures}
        self._shared = {"board": to_json(board._replace(figures=()))}
        self._shared["board/scene"] = _text_of(public_scene(journal.game))
        self._shared["figures"] = to_json([each.id for each in board.figures])
        self._shared |= {f"figure/{each.id}": _text_of(each) for each in board.figures}
        lines = islice(latest(journal.game, journal.log, PUBLIC_VIEW), LINES)
        self._shared |= {f"line/{at}": _text_of(entry) for at, entry in lines}
        game = journal.game
        holders = cards.heroes_with_cards(game, PUBLIC_VIEW)
        self._shared["cards"] = dumps(holders)
        self._shared["cards-piles"] = _text_of(cards.piles(game) if holders else Piles())
        for who in holders:
            self._shared[f"cards/{who}"] = _text_of(cards.hero_cards(game, who, PUBLIC_VIEW))

    def for_seat(self, hero: str) -> dict[str, str]:
        game, receipts = self._journal.game, self._sharing.seats[hero].receipts
        hero = hero if is_in_the_party(game, hero) else ""
        seat, choices = AtSeat(hero, None, receipts, False), []
        if hero:
            menu = SeatMenu(game, self._sharing, hero)
            targets = tuple(who for who in menu.prompt.targets if who in self._seen)
            seat = seat._replace(
                prompt=menu.prompt._replace(targets=targets),
                proposed=proposals.effects_for(game, self._sharing, hero, is_declined=False),
                declined=proposals.effects_for(game, self._sharing, hero, is_declined=True),
                can_undo=orders.may_undo(self._journal, hero),
                no_rolls_because=why_no_new_roll(game, hero, player_of(hero)),
            )
            choices = menu.choices
        own = {"seat": to_json(seat), "choices": dumps([each.id for each in choices])}
        own |= {f"choice/{each.id}": _text_of(each) for each in choices}
        if hero in game.deck.holdings:
            own[f"cards/{hero}"] = _text_of(cards.hero_cards(game, hero, player_of(hero)))
        return _game_records(_own_game(game, hero)) | self._shared | own


def read(held: Mapping[str, str]) -> PlayerView:
    order = records.read(held, "figures", tuple[str, ...])
    figures = tuple(_figure_in(held.get(f"figure/{who}", "")) for who in order)
    places = (key.removeprefix("line/") for key in held if key.startswith("line/"))
    newest_first = sorted((int(at) for at in places if at.isascii() and at.isdigit()), reverse=True)
    seat, keys = records.read(held, "seat", AtSeat), records.read(held, "choices", tuple[str, ...])
    if pad := seat.prompt and seat.prompt.pad:  # Each face and each die becomes a button.
        check_all((pad.sides, pad.dice, pad.actions), 1, SIDES, "dice")
    choices = tuple(_choice_in(held.get(f"choice/{key}", "")) for key in keys)
    holders = records.read(held, "cards", tuple[str, ...])
    return PlayerView(
        _game_in(tuple(item for item in held.items() if not item[0].startswith(_NOT_THE_GAME))),
        records.read(held, "board", Board)._replace(figures=figures),
        tuple((at, _line_in(held.get(f"line/{at}", ""))) for at in newest_first),
        seat,
        choices,
        records.read(held, "cards-piles", Piles),
        tuple(_cards_in(held.get(f"cards/{who}", "")) for who in holders),
        records.read(held, "board/scene", PublicScene),
    )


def is_waited_for(held: Mapping[str, str]) -> bool:
    prompt = records.read(held, "seat", AtSeat).prompt
    return prompt is not None and prompt.is_waited_for


def sheet_in(held: Mapping[str, str]) -> PlayerView:
    """Reads just the hero's sheet from a view that another version of the page stored."""
    seat = records.read(held, "seat", Any)
    hero, receipts = typed(str, seat.get("hero")), typed(tuple[Receipt, ...], seat.get("receipts"))
    game = _game_in(tuple(item for item in held.items() if not item[0].startswith(_NOT_THE_GAME)))
    board = Board(None, figures_of(game, for_players=True), (), (), "")
    return PlayerView(game, board, (), AtSeat(hero, None, receipts, False))


# A move changes few records, and these keep the rest from being written or read again.
_NOT_THE_GAME = ("board", "cards", "choice", "figure", "line/", "seat")
_text_of = lru_cache(maxsize=512)(to_json)
_figure_in = lru_cache(maxsize=128)(partial(from_json, CombatantFigure))
_choice_in = lru_cache(maxsize=128)(partial(from_json, Choice))
_cards_in = lru_cache(maxsize=32)(partial(from_json, HeroCards))
_line_in = lru_cache(maxsize=64)(partial(from_json, Line))


def _game_records(game: Game) -> dict[str, str]:
    return _records_of(game.table, game.cosms, *game.characters.values())


@lru_cache(maxsize=32)
def _records_of(table: Table, cosms: tuple[Cosm, ...], *sheets: Character) -> dict[str, str]:
    return records.game_records(Game(table, cosms, {each.id: each for each in sheets}))


@lru_cache(maxsize=2)
def _game_in(held: tuple[tuple[str, str], ...]) -> Game:
    return check_game(records.game_in(dict(held)))
