"""`#join`: someone who has the invitation brings a hero, and waits for the gamemaster's word."""

from stormtable.formats.fields import Text
from stormtable.game.core.limits import check_name
from stormtable.live.newcomer import Newcomer
from stormtable.rules.errors import Illegal, quoted
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

CLAIM = Text("claim")


class JoinView(View):
    name, title = "join", "Join a table"
    inputs = (CLAIM,)
    parameters = ("relay", "user", "password", "key")

    @property
    def newcomer(self) -> Newcomer:
        if self.app.newcomer is None:
            raise Illegal("To join a table, open the invitation that your gamemaster gave you.")
        return self.app.newcomer

    def answer(self, screen: Screen) -> Node:
        newcomer = self.newcomer
        trouble = newcomer.trouble and w.notice(newcomer.trouble, "alert")
        if newcomer.greeting is None:
            screen.flag("may-stop-joining")
            return trouble or [w.headline("Calling the table", "waiting"), w.hint("One moment.")]
        request, verdict = newcomer.request, newcomer.verdict
        is_declined = verdict is not None and verdict.state == "declined"
        if request.asks and not is_declined:
            return [trouble, self._waiting(screen)]
        screen.flag("choosing-a-hero")
        screen.flag("may-stop-joining")
        name = request.hero.name if request.hero else quoted(request.claim)
        reason = verdict.reason if verdict else ""
        declined = reason or f"The gamemaster has not accepted {name}. Ask them why, and try again."
        return [
            trouble,
            request.asks and w.notice(declined, "alert"),
            h.p[f"You are invited to a game of {SYSTEM_NAMES[newcomer.greeting.system]}."],
        ]

    def _waiting(self, screen: Screen) -> Node:
        hero, claim = self.newcomer.request.hero, self.newcomer.request.claim
        headline = "Waiting for an answer" if self.newcomer.verdict else "Sending"
        screen.put("announcement", headline)
        return h.div(class_="panel", data_accent=accent(hero.cosm) if hero else None)[
            w.headline(headline, "waiting"),
            h.p(class_="asked")[hero and portrait(hero), h.b[hero.name if hero else claim]],
            w.hint("Once the gamemaster accepts, this page becomes your seat."),
            w.buttons(w.button("Take it back", self.do_take_back)),
        ]

    def do_claim(self, _: str) -> None:
        self.newcomer.ask(claim=check_name(CLAIM(self.draft), CLAIM.name))

    def do_take_back(self, _: str) -> None:
        self.newcomer.ask()

    def do_stop_joining(self, _: str) -> None:
        self.app.stop_joining()
        self.app.go("#start")
