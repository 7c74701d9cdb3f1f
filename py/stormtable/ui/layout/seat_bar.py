"""What a seat shows on every view: its heroes, and that the table is out of reach or waits."""

from stormtable.live.player import Player
from stormtable.live.player_view import PlayerView
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.nudges import CHIME, VIBRATE
from stormtable.ui.screen import Screen
from stormtable.ui.seat import SeatSession

_OWN_TABLE = (
    "This seat is at your own table, and a tab cannot be both. Open Stormtable in another tab too."
)


def _pressed(is_on: bool) -> str:
    return "true" if is_on else "false"


def _hero_button(view: PlayerView, is_on_show: bool) -> Node:
    hero, prompt = view.seat.hero, view.seat.prompt
    note = counted(view.game.character(hero).possibilities, "Possibility")
    if prompt and prompt.is_waited_for:
        note = "must answer" if prompt.is_a_question else "to act"
    return h.button(
        type="button",
        class_="is-waited-for" if prompt and prompt.is_waited_for else None,
        data_do="play-as",
        data_arg=hero,
        aria_pressed=_pressed(is_on_show),
    )[view.game.name_of(hero), " ", h.small[note]]


def _hero_switch(player: Player) -> Node:
    buttons = (_hero_button(each, each is player.view) for each in player.views)
    return h.div(class_="buttons hero-switch", role="group", aria_label="Your heroes")[buttons]


def _trouble(app: App, player: Player) -> Node:
    own_seats = app.shared.sharing.seats.values() if app.shared else ()
    if player.line.is_up and any(each.key == player.link.key for each in own_seats):
        return w.notice(f"{player.trouble} {_OWN_TABLE}", "alert")
    labels = listed(each.label for each in player.waiting)
    waiting = f" Waiting to be sent: {labels}." if labels else ""
    last = " This is the table as it last was." if player.view else ""
    return w.notice(f"{player.trouble}{waiting or last}", "alert")


def _nudge_buttons(app: App, seat: SeatSession) -> Node:
    kinds = {VIBRATE: "Vibrate", CHIME: "Chime"} if app.host.can_vibrate else {CHIME: "Chime"}
    button = h.button(type="button", data_do="nudge")
    return [
        button(data_arg=kind, aria_pressed=_pressed(kind in seat.nudges.wanted))[label]
        for kind, label in kinds.items()
    ]


def paint(screen: Screen, app: App, seat: SeatSession) -> None:
    player, view = seat.player, seat.player.view
    prompt = view and view.seat.prompt
    screen.flags -= {"can-undo", "can-redo"}
    screen.flag("seat")
    screen.flag("has-a-hero", seat.hero)
    screen.flag("watching", seat.only_watches)
    screen.flag("awake", seat.only_watches or (view and view.board.fight))
    screen.flag("chimes", CHIME in seat.nudges.wanted)
    screen.flag("can-undo", view and view.seat.can_undo)
    if screen.view == "more":
        screen.put("more-nudges", _nudge_buttons(app, seat))
    notices: list[Node] = [_hero_switch(player)] if len(player.views) > 1 else []
    if player.trouble:
        notices.append(_trouble(app, player))
    elif prompt and prompt.is_waited_for and screen.view != "seat":
        going = h.a(class_="button primary", href="#fight")["To the table"]
        text = "It is your turn."
        if prompt.is_a_question:
            text = f"{prompt.name}{prompt.doing}: {prompt.headline}"
        notices.append(w.notice(text, "status", going))
    if view and screen.view in ("edit", "sheet") and view.seat.proposed:
        notices.append(
            w.notice(f"Waiting for the gamemaster: {'; '.join(view.seat.proposed)}.", "status")
        )
    if view and screen.view == "edit" and view.seat.declined:
        notices.append(w.notice(f"Declined: {'; '.join(view.seat.declined)}.", "status"))
    if notices:
        screen.put("notices", notices)
