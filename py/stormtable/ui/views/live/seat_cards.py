"""The cards on `#live`: each has a link, its QR code, and what can be done with it."""

from stormtable.game.core.commands import GAMEMASTER
from stormtable.game.core.state import Game
from stormtable.live.attendance import Attendance, SeatStatus
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.qr_codes import qr_code
from stormtable.ui.markup import Node

LENT = "lent:"
"""Followed by a hero's id, the name of the field that says who else plays them."""
_PRESENCE: dict[SeatStatus, tuple[str, str]] = {
    "present": ("connected", "good"),
    "away": ("away", "bad"),
    "not joined": ("not connected", ""),
    "other version": ("has another version: both must update", "bad"),
}


def tag(text: str, tone: str = "") -> Node:
    return h.span(class_=f"tag {tone}".strip())[text]


def state_of(game: Game, attendance: Attendance) -> Node:
    rivals = ("you" if who == GAMEMASTER else game.name_of(who) for who in attendance.waits_for)
    return h.span(data_presence=attendance.presence)[
        tag(*_PRESENCE[attendance.presence]),
        attendance.played_by and f" At {game.name_of(attendance.played_by)}'s seat.",
        attendance.is_waited_for and " The table is waiting for them.",
        bool(attendance.waits_for) and f" Waiting for {listed(rivals)}.",
    ]


def link_and_code(output: str, link: str, name: str) -> Node:
    text = h.div(class_="link", tabindex=0, role="group", aria_label=f"The link: {name}")
    return [qr_code(link, f"The QR code: {name}"), text[w.out(output, link)]]


def button(label: str, action: str, argument: str, name: str, style: str | None = None) -> Node:
    """Every card has the same buttons, so a screen reader is told whose each one is."""
    element = h.button(type="button", class_=style, data_do=action, data_arg=argument)
    return element(aria_label=f"{label}: {name}")[label]


def lending(game: Game, hero: str) -> Node:
    others = [(each.id, f"{each.name}'s player") for each in game.party if each.id != hero]
    if not others:
        return None
    choices = w.options((("", "Nobody else"), *others))
    label = f"Also played by, for {game.name_of(hero)}"
    return h.label["Also played by ", h.select(name=f"{LENT}{hero}", aria_label=label)[choices]]
