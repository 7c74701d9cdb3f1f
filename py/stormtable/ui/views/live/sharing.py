"""`#live`: the gamemaster starts sharing, and hands out the seats."""

from stormtable.formats.fields import Draft, Text
from stormtable.game.core.commands import GAMEMASTER
from stormtable.live import invitation
from stormtable.live.attendance import Attendance
from stormtable.live.connection import Connection
from stormtable.live.line import FAILURES
from stormtable.live.relays import Relays, check_relays
from stormtable.live.seats import WATCHER, SeatLink, may_watch
from stormtable.live.table import SharedTable
from stormtable.rules.errors import Malformed
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.layout.notices import offer_backup
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.live import seat_cards as cards

RELAY, USER, PASSWORD, PAGE = map(Text, ("relay", "user", "password", "page"))
_LOOPBACK = ("http://127.", "http://localhost")
_INVITATION = "the invitation"
"""In place of a hero's id, on the buttons of the invitation's card."""
_INTERNET = "Play over the internet"


def _host_of(address: str) -> str:
    return address.partition("://")[2].partition("/")[0]


def _relay_state(connection: Connection) -> str:
    name = _host_of(connection.address)
    if connection.failure:
        return FAILURES[connection.failure].format(name)
    return f"The relay at {name} is {'working' if connection.is_up else 'being called'}."


class SharingView(View):
    name, title = "live", "Share the table"
    inputs = (RELAY, USER, PASSWORD, PAGE)
    _withdrawing: str | None = None

    @property
    def table(self) -> SharedTable:
        return self.app.share()

    @property
    def page(self) -> str:
        return self.table.sharing.page or self.app.host.address_for_others

    def enter(self, carried: Draft) -> None:
        self._withdrawing = None

    @property
    def _own_relays(self) -> Relays:
        """Those that were typed in when sharing was last started."""
        last = self.table.sharing.relay
        return Relays() if last.address == self.app.host.public_relays else last

    def _typed(self) -> Draft:
        """The form, which begins as it was when sharing was last started."""
        last = (*self._own_relays, self.table.sharing.page)
        return dict(zip(self.fields, last, strict=True)) | self.draft

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name.startswith(cards.LENT):
            self.table.lend(name.removeprefix(cards.LENT), text)
        else:
            super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        host, sharing = self.app.host, self.table.sharing
        known = Relays(self._own_relays.address or host.relay_address).addresses
        screen.values = self.shown(self._typed())
        screen.values |= {f"{cards.LENT}{who}": sharing.lent.get(who, "") for who in sharing.seats}
        screen.placeholders["relay"] = host.relay_address or "wss://broker.example.org/mqtt"
        screen.flag("has-relay", known)
        screen.flag("offers-internet", host.public_relays and not host.relay_address)
        screen.flag("has-page", host.address_for_others)
        screen.flag("unasked", GAMEMASTER in sharing.unasked)
        screen.put("live-relay-note", bool(known) and f"Through {listed(map(_host_of, known))}.")
        internet = w.button(_INTERNET, self.do_internet, style="" if known else "primary")
        screen.put("live-internet", internet)

    def answer(self, screen: Screen) -> Node:
        table = self.table
        if table.line is None:
            return None
        heroes = [each.id for each in self.game.party if each.id in table.sharing.seats]
        others = (who for who in self.game.characters if who not in heroes)
        suspended = [who for who in others if who in table.sharing.seats]
        screen.put("live-seats", map(self._seat, (*heroes, WATCHER, *suspended)))
        screen.put("live-invitation", self._invitation())
        screen.put("live-relays", w.bullets(map(_relay_state, table.line.connections)))
        is_connecting = not (table.line.is_up or table.line.trouble)
        return [
            w.hint("Connecting…" if is_connecting else "Keep this page open while you play."),
            self.page.startswith(_LOOPBACK)
            and w.warning(
                "These links open only on this computer. For phones, start Stormtable with "
                "“make table”, or with “stormtable serve --relay --host”."
            ),
        ]

    def _invitation(self) -> Node:
        return h.div(class_="panel")[
            h.h2["Invite the players"],
            h.p[
                "Send this one link to the whole group. Each player makes or pastes a hero, or "
                "asks for one of yours, and gets a seat when you accept. Until then they see "
                "nothing of the table."
            ],
            cards.link_and_code("invitation", self._link(_INVITATION), self._name(_INVITATION)),
            self._buttons(_INVITATION, is_in_use=True),
        ]

    def _link(self, hero: str) -> str:
        if hero == _INVITATION:
            key = self.table.switchboard.reception.key
            return f"{self.page}{SeatLink(self.table.relays, key, invitation.FORM)}"
        return f"{self.page}{SeatLink(self.table.relays, self.table.sharing.seats[hero].key)}"

    def _name(self, hero: str) -> str:
        return "The invitation" if hero == _INVITATION else self.game.name_of(hero) or "Watching"

    def _seat(self, hero: str) -> Node:
        game, name = self.game, self._name(hero)
        sheet, is_in_use = game.characters.get(hero), may_watch(game, hero)
        if is_in_use:
            state = cards.state_of(game, self.table.attendance.get(hero, Attendance()))
            link = cards.link_and_code("seat", self._link(hero), name)
        else:
            state = cards.tag("not in the party")
            link = w.hint("This link shows nothing. It works again if they rejoin the party.")
        return h.li(class_="panel", data_accent=accent(sheet.cosm) if sheet else None)[
            h.h2[sheet and portrait(sheet), name],
            h.p[state, not sheet and " For a TV, or anyone who only looks on."],
            link,
            self._buttons(hero, is_in_use),
            sheet and is_in_use and cards.lending(game, hero),
        ]

    def _buttons(self, hero: str, is_in_use: bool) -> Node:
        def button(label: str, action: str, style: str | None = None) -> Node:
            return cards.button(label, action, hero, self._name(hero), style)

        asks = hero == self._withdrawing
        return [
            w.buttons(
                is_in_use
                and button("Copy link", "copy", "primary" if hero == _INVITATION else None),
                is_in_use and self.app.host.can_share and button("Share", "share"),
                button("Keep it", "keep") if asks else button("Withdraw", "ask", "quiet"),
            ),
            asks
            and w.notice(
                "This link will stop working, and a new one will take its place.",
                "alert",
                button("Withdraw it", "withdraw", "danger"),
            ),
        ]

    def do_start(self, _: str) -> None:
        typed = self._typed()
        self._start(Relays(RELAY(typed).strip(), USER(typed).strip(), PASSWORD(typed)))

    def do_internet(self, _: str) -> None:
        self._start(Relays(self.app.host.public_relays))

    def _start(self, relays: Relays) -> None:
        host = self.app.host
        page = "" if host.address_for_others else PAGE(self._typed()).strip().partition("#")[0]
        if not (page or host.address_for_others).startswith(("http://", "https://")):
            raise Malformed("give the address of a hosted Stormtable, for the players.", "page")
        before = self.table.relays if self.table.sharing.seats else None
        used = relays._replace(address=relays.address or host.relay_address)
        check_relays(used, page or host.address_for_others)
        self.table.start(relays, page)
        self.keep({})
        if before and before != used:
            self.app.say("The relays have changed, so send each player their new link.")

    def do_stop(self, _: str) -> None:
        self.table.stop()
        offer_backup(self.app)
        self.app.say("Sharing has stopped. When you start again, the same links will work.")

    def do_copy(self, hero: str) -> None:
        self.app.copy(self._link(hero), "link")

    def do_share(self, hero: str) -> None:
        self.app.host.share(f"{self._name(hero)}, at {self.game.table.name}", self._link(hero))

    def do_ask(self, hero: str) -> None:
        self._withdrawing = hero

    def do_keep(self, _: str) -> None:
        self._withdrawing = None

    def do_withdraw(self, hero: str) -> None:
        self._withdrawing = None
        if hero == _INVITATION:
            self.table.withdraw_invitation()
        else:
            self.table.withdraw(hero)
        self.app.say(f"The old link is withdrawn. {self._name(hero)} has a new one.")
