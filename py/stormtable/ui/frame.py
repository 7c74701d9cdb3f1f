"""What surrounds every view: the place, Undo, notices, and on a wide screen the party and log."""

import re
from functools import lru_cache

from stormtable.formats import backup
from stormtable.game import examples, world
from stormtable.rules.cant import CANTS, hand_limit
from stormtable.rules.errors import Refusal
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings
from stormtable.rules.skills import System
from stormtable.rules.words import counted, listed
from stormtable.rules.zone import Zone
from stormtable.ui import markup as h
from stormtable.ui import party
from stormtable.ui.app import App
from stormtable.ui.calculator import CANT, rulings_in
from stormtable.ui.markup import Markup, Node, html
from stormtable.ui.screen import Screen
from stormtable.ui.widgets import button, buttons

BACKUP_DUE = 5 * 24 * 3600
"""Seconds. Safari clears a site that has not been opened for seven days."""
_RECENT_ENTRIES = 8


def meaning(level: int, system: System, rulings: Rulings) -> str:
    cant, hand = CANTS[level], f"hand of {hand_limit(level, rulings)}"
    if system == "pool":
        return hand
    free = ", first action free" if cant.free_action else ""
    return f"{counted(cant.packets, 'packet')}, again on {listed(cant.roll_again)}, {hand}{free}"


def file_name(name: str, ending: str) -> str:
    return f"{'-'.join(re.findall(r'[0-9a-z]+', name.lower())) or 'table'}{ending}"


@lru_cache(maxsize=8)
def _place(name: str, level: int, assumed: bool, system: System, rulings: Rulings) -> Markup:
    return html(
        [
            h.span(class_="cant")[h.small["Cant"], " ", h.b[level]],
            " ",
            h.strong[name],
            " ",
            h.span(class_="meaning")[
                h.b[CANTS[level].name, " (assumed)" if assumed else "", ": "],
                meaning(level, system, rulings),
            ],
        ]
    )


@lru_cache(maxsize=8)
def _storm(zone: Zone, level: int) -> Markup:
    chips = (
        h.button(
            type="button", data_do="shift", data_arg=cant, aria_pressed=str(cant == level).lower()
        )[f"Cant {cant}"]
        for cant in zone.choices
    )
    return html([chips, button("At random", "flux")] if len(zone.choices) > 1 else None)


class Frame:
    def __init__(self, app: App) -> None:
        self.app = app
        self._reminded = False
        self._party = party.Roster()

    @property
    def dice_view(self) -> str:
        return "roll" if self.app.game.table.system == "d20" else "pool"

    def do_undo(self, _: str) -> None:
        self.app.undo()

    def do_redo(self, _: str) -> None:
        self.app.redo()

    def do_shift(self, cant: str) -> None:
        self.app.move(world.shift(self.app.game, int(cant)))

    def do_flux(self, _: str) -> None:
        self.app.move(world.flux(self.app.game, self.app.host.roll))

    def do_example_party(self, _: str) -> None:
        self.app.move(examples.add_example_party(self.app.game, self.app.host.new_id), quiet=True)
        self.app.say("An example party and its foes have joined the table.")

    def do_backup(self, _: str) -> None:
        app = self.app
        day = app.host.local_time(app.host.now())[:10]
        name = file_name(app.game.table.name, f"-{day}.stormtable.json")
        app.host.download(name, backup.write(app.journal))
        app.storage.backed_up = app.host.now()
        app.storage.save_local()
        app.say(f"The backup is downloaded as {name}.")

    def do_not_now(self, _: str) -> None:
        self._reminded = True

    def do_raw_data(self, slot: str) -> None:
        async def download() -> None:
            self.app.host.download("stormtable-raw-data.json", await self.app.storage.raw(slot))

        self.app.later(download())

    def do_leave_unreadable(self, _: str) -> None:
        self.app.storage.unreadable = None

    def paint(self, screen: Screen) -> None:
        app, game = self.app, self.app.game
        scratch = app.scratch is not None
        screen.flag("scratch", scratch)
        screen.flag(game.table.system)
        screen.flag("can-undo", app.journal.can_undo and not scratch)
        screen.flag("can-redo", app.journal.can_redo and not scratch)
        screen.flag("blow-waiting", game.play.blows)
        screen.flag("party", game.characters)
        screen.flag("can-share", app.host.can_share)
        if scratch:
            self._paint_scratch(screen)
        else:
            zone, level = game.zone, game.cant
            assumed = zone.pick is None and any(realm.assumed for realm in zone.realms)
            name = zone.name + (" (pure)" if zone.pure else "")
            screen.regions["place"] = _place(
                name, level, assumed, game.table.system, game.table.rulings
            )
            screen.regions["storm"] = _storm(zone, level)
            screen.accent = party.accent(zone.first.name)
        if app.refusal:
            screen.invalid = screen.invalid or app.refusal.field
            screen.put("refusal", h.p(role="alert")[str(app.refusal)])
        elif app.message:
            screen.put("message", h.p(id=f"message-{app.messages}")[app.message])
        self._paint_notices(screen)
        if app.wide and screen.view != "table":
            self._party.paint(screen, game, "side-party", party.row)
        if app.wide and screen.view != "log":
            log = app.journal.log
            recent = range(len(log) - 1, max(0, len(log) - _RECENT_ENTRIES) - 1, -1)
            screen.regions["side-log"] = "".join([party.log_line(at, log[at]) for at in recent])

    def _paint_scratch(self, screen: Screen) -> None:
        draft = self.app.scratch or {}
        try:
            level, rulings = CANT(draft), rulings_in(draft)
        except Refusal:
            level, rulings = 0, DEFAULT_RULINGS
        if level and "cant" in screen.values:
            screen.regions["place"] = _place("From a link", level, False, "d20", rulings)
        else:
            screen.put("place", [h.span(class_="cant")[h.b["#"]], " ", h.strong["From a link"]])
        if rulings.changed:
            described = "; ".join(rulings.describe(name) for name, _ in rulings.changed)
            screen.put("scratch-rulings", f"The link's rulings: {described}.")

    def _paint_notices(self, screen: Screen) -> None:
        storage = self.app.storage
        notices = []
        if storage.unreadable:
            text = f"{storage.unreadable.cause} It is left as it is, and you are at another table."
            download = button("Download the raw data", "raw-data", storage.unreadable.slot)
            notices.append(_notice(text, "alert", download, button("Close", "leave-unreadable")))
        if storage.trouble:
            why = (
                "is full" if "Quota" in storage.trouble else f"is not available ({storage.trouble})"
            )
            text = (
                f"Not saved: this browser's storage {why}. Play on, and back up before you leave."
            )
            notices.append(_notice(text, "alert", button("Download a backup", "backup")))
        elif self._backup_is_due():
            text = "A backup is overdue. Safari clears a site that is not opened for a week."
            later = button("Not now", "not-now")
            notices.append(_notice(text, "status", button("Download a backup", "backup"), later))
        if notices:
            screen.put("notices", notices)

    def _backup_is_due(self) -> bool:
        app, log = self.app, self.app.journal.log
        if self._reminded or app.scratch is not None or not (log and app.game.characters):
            return False
        last = app.storage.backed_up
        return log[-1].at > last and app.host.now() - (last or log[0].at) > BACKUP_DUE


def _notice(text: str, role: str, *actions: Node) -> Node:
    return h.div(class_=f"notice {role}")[h.p(role=role)[text], buttons(*actions)]
