"""What the gamemaster of a shared table sees on every view: trouble, and open spends."""

from collections.abc import Iterator
from itertools import islice

from stormtable.game.core.commands import GAMEMASTER
from stormtable.game.core.state import Game
from stormtable.game.systems.counters import Spend, open_spends
from stormtable.live.seats import Pause
from stormtable.live.table import SharedTable
from stormtable.menus import counter_by
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.layout import requests
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

_MOST_COUNTERERS = 2
_DICE_FORMS = ("roll", "pool", "buyoff", "pool-buyoff")
_MOVED = (
    "Another computer has started sharing this table, so this one has stopped. "
    "Starting again here takes the seats back."
)


def _answer(label: str, word: str, spend: Spend, note: str = "") -> Node:
    button = h.button(type="button", data_do="counter-answer", data_arg=f"{word} {spend.id}")
    return button[label, note and (" ", h.small[note])]


def _question(table: SharedTable, game: Game, spend: Spend, pause: Pause) -> Node:
    played = table.played_heroes
    own = [by for by in spend.counterers if by not in played][:_MOST_COUNTERERS]
    counters = (counter_by(game, by, spend) for by in own)
    what = "plays a card" if spend.is_card else "spends a Possibility"
    is_holding = GAMEMASTER in pause.holding
    return w.notice(
        f"{game.name_of(spend.who)} {what}, and {'waits for you' if is_holding else 'rolls soon'}.",
        "status",
        (w.move_button("Counter it", each.move, "spend", each.choice.note) for each in counters),
        _answer("Do not counter", "let-go", spend),
        not is_holding and _answer("Let me think", "hold-on", spend),
        _answer("Do not ask", "do-not-ask", spend, "in this fight"),
    )


def _pause(table: SharedTable, game: Game, spend: Spend) -> Node:
    pause = table.sharing.pauses.get(spend.id, Pause())
    if GAMEMASTER in pause.awaited:
        return _question(table, game, spend, pause)
    if not pause.awaited:
        return None
    names = listed(map(game.name_of, pause.holding or pause.awaited))
    text = f"{names}: thinking of a counter." if pause.holding else f"{names} may counter."
    if table.sharing.held:
        text += " Your dice fall after that."
    return w.notice(text, "status", _answer("Do not wait", "go-on", spend))


def _seat_name(game: Game, hero: str) -> str:
    return f"{game.name_of(hero)}'s seat" if hero in game.characters else "a seat"


def _errors(table: SharedTable, game: Game) -> Iterator[Node]:
    for hero, error in table.switchboard.faults.items():
        text = f"Stormtable has met an error, and cannot update {_seat_name(game, hero)} ({error})."
        yield w.notice(f"{text} Act for that player here, or undo the last move.", "alert")
    for hero, error in table.failed_orders.items():
        text = f"A move from {_seat_name(game, hero)} met an error, and was not made ({error})."
        close = h.button(type="button", data_do="close-failed-order", data_arg=hero)["Close"]
        yield w.notice(text, "alert", close)


def _attendance(table: SharedTable, game: Game) -> Node:
    """Heroes whose players have never joined are the gamemaster's to play, and are left out."""
    joined = {
        hero: each
        for hero, each in table.attendance.items()
        if hero in game.characters and each.presence in ("present", "away")
    }
    asked = requests.how_many(table, game)
    link = bool(asked) and (h.a(href="#live")[counted(asked, "request")], ". ")
    if not joined:
        return link and h.p(class_="attendance")[link]
    away = [game.name_of(hero) for hero, each in joined.items() if each.presence == "away"]
    awaited = [game.name_of(hero) for hero, each in joined.items() if each.is_waited_for]
    return h.p(class_="attendance")[
        link,
        h.span(class_="away")[f"Away: {listed(away)}. "] if away else f"{len(joined)} connected. ",
        ("Waiting for ", h.b[listed(awaited)], ".") if awaited else "The players wait for you.",
    ]


def paint(screen: Screen, table: SharedTable, game: Game, is_wide: bool) -> None:
    if table.line is None:
        if table.later_era:
            screen.put("sharing", w.notice(_MOVED, "alert"))
        return
    screen.flag("sharing")
    screen.flag("awake")  # If this device sleeps, so does the table.
    is_playing = "desk" in screen.flags
    is_at_the_fight = is_playing and game.fight is not None
    notices = [_pause(table, game, spend) for spend in open_spends(game)]
    notices += _errors(table, game)
    if screen.view == "live":
        notices += requests.notices(table, game, in_full=True)
    elif is_playing:  # Both regions come after the buttons of play, which therefore stay still.
        first = islice(
            requests.notices(table, game, in_full=False, into_the_fight=is_at_the_fight), 1
        )
        screen.put("fight-requests" if is_wide else "fight-requests-below", list(first))
    elif screen.view not in _DICE_FORMS:  # Nothing may move under a finger.
        notices += islice(requests.notices(table, game, in_full=False), 1)
    if trouble := table.line.trouble:
        notices.append(w.notice(f"{trouble} Play on: the players will catch up.", "alert"))
    elif is_at_the_fight:
        notices.insert(0, _attendance(table, game))
    screen.put(
        "fight-sharing" if is_at_the_fight or (is_playing and is_wide) else "sharing", notices
    )
