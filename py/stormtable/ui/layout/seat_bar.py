"""What a seat says on every view: that the table is out of reach, or waits for this player."""

from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.seat import Seat


def paint(screen: Screen, seat: Seat) -> None:
    player, view = seat.player, seat.player.view
    prompt = view and view.seat.prompt
    screen.flags -= {"no-fight-tab", "sheet-tab", "can-undo", "can-redo"}
    screen.flag("seat")
    screen.flag("sheet-tab", seat.hero)
    screen.flag("watching", seat.only_watches)
    screen.flag("awake", seat.only_watches)
    screen.flag("can-undo", view and view.seat.can_undo)
    notices: list[Node] = []
    if player.trouble:
        labels = listed(each.label for each in player.waiting)
        waiting = f" Waiting to be sent: {labels}." if labels else ""
        last = " This is the table as it last was." if view else ""
        notices.append(w.notice(f"{player.trouble}{waiting or last}", "alert"))
    elif prompt and prompt.is_waited_for and screen.view != "seat":
        going = h.a(class_="button primary", href="#fight")["To the table"]
        text = "It is your turn."
        if prompt.is_a_question:
            text = f"{prompt.name}{prompt.doing}: {prompt.headline}"
        notices.append(w.notice(text, "status", going))
    if notices:
        screen.put("notices", notices)
