"""`#live`: the gamemaster starts sharing, and hands out the seats."""

from stormtable.formats.fields import Draft, Text
from stormtable.game.core.commands import GAMEMASTER
from stormtable.live.host import Relay, check_relay
from stormtable.live.seats import WATCHER, SeatLink, may_watch
from stormtable.live.table import SharedTable
from stormtable.rules.errors import Malformed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.components.qr_codes import qr_code
from stormtable.ui.layout.notices import offer_backup
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

RELAY, USER, PASSWORD, PAGE = map(Text, ("relay", "user", "password", "page"))
_LOOPBACK = ("http://127.", "http://localhost")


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

    def _typed(self) -> Draft:
        """The form, which begins as it was when sharing was last started."""
        sharing = self.table.sharing
        return dict(zip(self.fields, (*sharing.relay, sharing.page), strict=True)) | self.draft

    def controls(self, screen: Screen) -> None:
        host = self.app.host
        screen.values = self.shown(self._typed())
        screen.placeholders["relay"] = host.relay_address or "wss://broker.example.org/mqtt"
        screen.flag("has-relay", host.relay_address)
        screen.flag("has-page", host.address_for_others)
        screen.flag("unasked", GAMEMASTER in self.table.sharing.unasked)

    def answer(self, screen: Screen) -> Node:
        table = self.table
        if table.line is None:
            return None
        heroes = [each.id for each in self.game.party if each.id in table.sharing.seats]
        others = (who for who in self.game.characters if who not in heroes)
        suspended = [who for who in others if who in table.sharing.seats]
        screen.put("live-seats", map(self._seat, (*heroes, WATCHER, *suspended)))
        return [
            w.hint(f"Through {table.relay.address}. Keep this page open while you play."),
            not heroes and w.hint("Each hero who joins the party gets a seat here."),
            self.page.startswith(_LOOPBACK)
            and w.warning(
                "These links open only on this computer. For phones, start Stormtable with "
                "“make table”, or with “stormtable serve --relay --host”."
            ),
        ]

    def _link(self, hero: str) -> str:
        return f"{self.page}{SeatLink(self.table.relay, self.table.sharing.seats[hero].key)}"

    def _name(self, hero: str) -> str:
        return self.game.name_of(hero) or "Watching"

    def _seat(self, hero: str) -> Node:
        sheet, name, link = self.game.characters.get(hero), self._name(hero), self._link(hero)
        is_in_use = may_watch(self.game, hero)
        if not is_in_use:
            state = h.span(class_="tag")["not in the party"]
        elif hero in self.table.switchboard.present:
            state = h.span(class_="tag good")["connected"]
        elif hero in self.table.switchboard.with_another_version:
            state = h.span(class_="tag bad")["has another version: both must update"]
        else:
            state = h.span(class_="tag")["not connected"]

        def button(label: str, do: str, style: str | None = None) -> Node:
            named = f"{label}: {name}"
            return h.button(
                type="button", class_=style, data_do=do, data_arg=hero, aria_label=named
            )[label]

        asks = hero == self._withdrawing
        return h.li(class_="panel", data_accent=accent(sheet.cosm) if sheet else None)[
            h.h2[sheet and portrait(sheet), name],
            h.p[state, not sheet and " For a TV, or anyone who only looks on."],
            [
                qr_code(link, f"The QR code: {name}"),
                h.div(class_="link", tabindex=0, role="group", aria_label=f"The link: {name}")[
                    w.out("seat", link)
                ],
            ]
            if is_in_use
            else w.hint("This link shows nothing. It works again if they rejoin the party."),
            w.buttons(
                is_in_use and button("Copy link", "copy"),
                is_in_use and self.app.host.can_share and button("Share", "share"),
                button("Keep it", "keep") if asks else button("Withdraw", "ask", "quiet"),
            ),
            asks
            and w.notice(
                "This link will stop working, and the seat will get a new one.",
                "alert",
                button("Withdraw it", "withdraw", "danger"),
            ),
        ]

    def do_start(self, _: str) -> None:
        host, typed = self.app.host, self._typed()
        relay = Relay(RELAY(typed).strip(), USER(typed).strip(), PASSWORD(typed))
        page = "" if host.address_for_others else PAGE(typed).strip().partition("#")[0]
        if not (page or host.address_for_others).startswith(("http://", "https://")):
            raise Malformed("give the address of a hosted Stormtable, for the players.", "page")
        used = relay._replace(address=relay.address or host.relay_address)
        check_relay(used, page or host.address_for_others)
        self.table.start(relay, page)
        self.keep({})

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
        self.table.withdraw(hero)
        self.app.say(f"The old link is withdrawn. {self._name(hero)} has a new one.")
