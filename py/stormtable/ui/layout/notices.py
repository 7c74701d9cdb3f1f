"""What the page has to say on any view: the last message, and trouble with keeping the table."""

from typing import TYPE_CHECKING, cast

from stormtable.formats.file_names import file_name
from stormtable.formats.saves import backup
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, new_table
from stormtable.game.systems.traits import TRAITS
from stormtable.ui import markup as h
from stormtable.ui.app import LAST_SEAT, App
from stormtable.ui.components.bidi import isolated
from stormtable.ui.components.refusals import worded
from stormtable.ui.components.widgets import button, notice
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

if TYPE_CHECKING:
    from stormtable.live.pauses import CounterWord

BACKUP_DUE = 5 * 24 * 3600
"""Seconds. Safari clears a site that has not been opened for seven days."""
_ONLY_HERE = "This table is kept only in this browser."
_INSTALL = (
    "Safari clears a site after a week without a visit, but not an installed app. To install, tap "
    "Share, then Add to Home Screen (on a Mac, Add to Dock). The app keeps its own tables: "
    "download a backup here, and import it there."
)
_SAMPLE_TABLE = "A fight to try"
_SAMPLE_ADVENTURE = "The sample adventure"
_OFFER = "backup-offer"
"""Among the table's drafts, until the offer is taken or declined."""
_VIEWS_BETWEEN_ROLLS = ("table", "log", "more", "tables", "live")
"""Where advice about backups does not push the dice off the screen."""


def download_raw(app: App, slot: str) -> None:
    async def download() -> None:
        app.host.download("stormtable-raw-data.json", await app.storage.raw(slot))

    app.later(download())


def offer_backup(app: App) -> None:
    """At a natural break in play."""
    app.storage.drafts[_OFFER] = {"open": "yes"}
    app.storage.save_local()
    app.reveals = "top"


class Notices:
    def __init__(self, app: App) -> None:
        self.app = app
        self._reminded = False

    def do_backup(self, _: str) -> None:
        """It holds the seats only if that is ticked, on the view that has the tick."""
        app = self.app
        is_ticked = app.drafts.get("tables", {}).get("seats") == "yes"
        seats = app.storage.sharing if is_ticked and app.link.form == "tables" else ""
        day = app.host.local_time(app.host.now())[:10]
        ending = f"-{day}{'-with-seats' if seats else ''}.stormtable.json"
        name = file_name(app.game.table.name, ending)
        app.host.download(name, backup.write(app.journal, seats))
        app.storage.backed_up = app.host.now()
        app.storage.drafts.pop(_OFFER, None)
        app.storage.save_local()
        keys = " It holds the seats' keys, so keep it to yourself." if seats else ""
        app.say(f"The backup is downloaded as {name}.{keys}")

    def do_try_a_fight(self, system: str) -> None:
        """On a table of its own, so that nothing of the user's is touched."""
        from stormtable.game.campaign.examples import SetUpFightToTry

        app, table = self.app, new_table(self.app.host.new_id(), _SAMPLE_TABLE)
        chosen = next((each for each in TRAITS if each == system), app.game.table.system)
        journal = Journal(Game(table._replace(system=chosen)))
        journal.apply(app.command(SetUpFightToTry(), journal.game), app.host.now())
        app.reveals = "top"
        app.later(app.storage.add(Journal(journal.game, journal.log)), then="#fight")

    def do_try_the_sample(self, _: str) -> None:
        """With the example heroes, and also on a table of its own."""
        from stormtable.formats.adventures import sample  # Late, since it needs the readers.
        from stormtable.game.campaign.examples import AddExampleHeroes

        app = self.app
        journal = Journal(
            Game(new_table(app.host.new_id(), _SAMPLE_ADVENTURE, app.game.table.system))
        )
        for move in (AddExampleHeroes(), sample.importing(journal.game)):
            journal.apply(app.command(move, journal.game), app.host.now())
        app.reveals = "top"
        app.later(app.storage.add(Journal(journal.game, journal.log)), then="#adventure")

    def do_counter_answer(self, answer: str) -> None:
        """The gamemaster's word on a spend at a shared table, and which spend."""
        word, _, spend = answer.partition(" ")
        if word == "go-on":
            self.app.share().go_on(spend)
        else:
            self.app.share().answer(cast("CounterWord", word), spend)

    def do_back_to_players(self, slot: str) -> None:
        self.app.later(self.app.storage.open(slot), then="#fight")

    def do_let_players_wait(self, _: str) -> None:
        self.app.share().let_players_wait()

    def do_close_failed_order(self, hero: str) -> None:
        self.app.share().failed_orders.pop(hero, None)

    def do_request(self, answer: str) -> None:
        """The gamemaster's word on a newcomer, or on a change that a player has proposed."""
        from stormtable.ui.layout import requests

        requests.answer(self.app, answer)

    def do_play_as(self, hero: str) -> None:
        if self.app.seat:
            self.app.seat.play_as(hero)

    def do_nudge(self, kind: str) -> None:
        if self.app.seat:
            self.app.seat.nudges.toggle(kind)

    def do_leave_seat(self, _: str) -> None:
        self.app.leave_seat()
        self.app.go("#")
        self.app.say("You have left the table. Your seat's link brings you back.")

    def do_not_now(self, _: str) -> None:
        self._reminded = True
        self.app.storage.drafts.pop(_OFFER, None)
        self.app.storage.save_local()

    def do_understood(self, _: str) -> None:
        self.app.storage.drafts["notices"] = {"understood": "yes"}
        self.app.storage.save_local()

    def do_raw_data(self, slot: str) -> None:
        download_raw(self.app, slot)

    def do_leave_unreadable(self, _: str) -> None:
        self.app.storage.unreadable = None

    def paint(self, screen: Screen) -> None:
        app, storage = self.app, self.app.storage
        if app.refusal:
            screen.invalid.append(app.refusal.field)
            screen.put("refusal", h.p(role="alert")[worded(app.refusal)])
        elif app.message:
            screen.put("message", h.p(id=f"message-{app.messages}")[isolated(app.message)])
        if app.seat:
            return
        notices = []
        if storage.unreadable:
            text = f"{storage.unreadable.cause} It is left as it is, and you are at another table."
            download = button("Download the raw data", self.do_raw_data, storage.unreadable.slot)
            close = button("Close", self.do_leave_unreadable)
            notices.append(notice(text, "alert", download, close))
        if slot := app.shared and app.shared.left_waiting:
            text = "The table that you were sharing is no longer open, so its players are waiting."
            reopen = button("Back to that table", self.do_back_to_players, slot)
            notices.append(notice(text, "alert", reopen, button("Close", self.do_let_players_wait)))
        if trouble := storage.trouble:
            why = "is full" if "Quota" in trouble else f"is not available ({trouble})"
            text = (
                f"Not saved: this browser's storage {why}. Play on, and back up before you leave."
            )
            notices.append(notice(text, "alert", button("Download a backup", self.do_backup)))
        elif advice := self._backup_advice(screen):
            notices.append(advice)
        if self._may_look_for_a_seat(screen) and (link := app.host.recall(LAST_SEAT)):
            back = h.a(class_="button primary", href=link)["Back to your seat"]
            forget = button("Forget it", self.do_leave_seat)
            notices.append(notice("You have a seat at a shared table.", "status", back, forget))
        if app.newcomer and screen.view not in ("join", "build", "import"):
            back = h.a(class_="button primary", href="#join")["Back to the invitation"]
            notices.append(notice("You are joining a shared table.", "status", back))
        if notices:
            screen.put("notices", notices)

    def _backup_advice(self, screen: Screen) -> Node:
        app, is_between_rolls = self.app, screen.view in _VIEWS_BETWEEN_ROLLS
        if app.game.table.name == _SAMPLE_TABLE:
            return None
        if is_between_rolls and app.storage.drafts.get(_OFFER):
            text, close = "This is a good moment for a backup.", ("Not now", self.do_not_now)
        elif "scratch" not in screen.flags and self._backup_is_due():
            text, close = "A backup is overdue.", ("Not now", self.do_not_now)
        elif is_between_rolls and self._needs_first_warning():
            text, close = "", ("Understood", self.do_understood)
        else:
            return None
        text = f"{text} {_INSTALL if app.host.clears_idle_sites else _ONLY_HERE}".strip()
        return notice(text, "status", button("Download a backup", self.do_backup), button(*close))

    def _may_look_for_a_seat(self, screen: Screen) -> bool:
        is_at_an_empty_fight = screen.view == "fight" and not self.app.game.party
        return screen.view in ("start", "more", "join") or is_at_an_empty_fight

    def _needs_first_warning(self) -> bool:
        storage = self.app.storage
        knows = self._reminded or storage.backed_up or storage.drafts.get("notices")
        return bool(self.app.journal.log and self.app.game.characters and not knows)

    def _backup_is_due(self) -> bool:
        app, log = self.app, self.app.journal.log
        if self._reminded or not (log and app.game.characters):
            return False
        last = app.storage.backed_up
        return log[-1].at > last and app.host.now() - (last or log[0].at) > BACKUP_DUE
