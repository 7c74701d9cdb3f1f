"""`#tables`: the tables in this browser, their backups, and the copies that are kept."""

from typing import get_args

from stormtable.formats.fields import Draft, Flag, OneOf, Text
from stormtable.game.core.commands import Move
from stormtable.game.core.journal import Journal
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game, new_table
from stormtable.rules.skills import System
from stormtable.storage import Slot
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.layout.notices import download_raw
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

NAME, SYSTEM = Text("name"), OneOf[System]("system", get_args(System))
SEATS = Flag("seats")


class SavedTablesView(View):
    name, title = "tables", "Tables and backups"
    inputs = (NAME, SYSTEM, SEATS)
    _erasing = ""

    def enter(self, carried: Draft) -> None:
        self._erasing = ""
        self.forget([SEATS.name])  # The keys must be asked for each time.
        if not self.app.storage.trouble:
            self.app.later(self.app.storage.list_slots())

    def make(self, move: Move) -> None:
        """A table's first move stores it, so the list may change."""
        self.app.send(move)
        self.enter({})

    def answer(self, screen: Screen) -> Node:
        storage = self.app.storage
        last = self.app.host.local_time(storage.backed_up) if storage.backed_up else "never"
        promise = " This browser has agreed to keep it." if storage.persistent else ""
        screen.flag("has-seats", storage.sharing)
        screen.put("tables-open", self.game.table.name)
        screen.put("tables-backed-up", f"Last backup from this browser: {last}.{promise}")
        kept = [self._row(slot) for slot in storage.slots if not slot.head or slot.head.kept]
        live = [self._row(slot) for slot in storage.slots if slot.head and not slot.head.kept]
        return [
            h.h2["In this browser"],
            h.ul(class_="slots")[live]
            if live
            else w.hint("A table is stored with its first move."),
            bool(kept) and [h.h2["Kept copies"], h.ul(class_="slots")[kept]],
        ]

    def _row(self, slot: Slot) -> Node:
        head, name = slot.head, slot.name
        erase = w.button("Erase", self.do_ask_erase, name)
        if name == self._erasing:
            about = "Erase it for good? This cannot be undone."
            actions = [
                w.button("Keep it", self.do_ask_erase, ""),
                w.button("Erase for good", self.do_erase, name, "danger"),
            ]
        elif head is None:
            about = "Damaged, or from a newer Stormtable"
            actions = [w.button("Download the raw data", self.do_raw_data, name), erase]
        elif head.kept:
            about = f"{head.kept.capitalize()}; last played {self.app.host.local_time(head.saved)}"
            in_play = [each.head for each in self.app.storage.in_play(head.table) if each.head]
            swap = in_play and (
                f"In place of {in_play[0].name}, which is "
                f"{'newer' if in_play[0].saved > head.saved else 'no newer'} and is kept as a copy"
            )
            actions = [w.button("Bring back", self.do_open, name, note=swap or None), erase]
        else:
            is_open = name == self.app.storage.slot
            about = "Open now" if is_open else f"Last played {self.app.host.local_time(head.saved)}"
            actions = [
                not is_open and w.button("Open", self.do_open, name),
                w.button("Delete", self.do_delete, name),
            ]
        title = head.name if head else "A table that cannot be read"
        return h.li[h.p[h.b[title], " ", h.small[about]], w.buttons(actions)]

    def do_new_table(self, _: str) -> None:
        name = check_name(NAME(self.draft) or "New table")
        journal = Journal(Game(new_table(self.app.host.new_id(), name, SYSTEM(self.draft))))
        self.forget(["name"])
        self.app.later(self.app.storage.add(journal), f"{name} is open.", "#table")

    def do_open(self, slot: str) -> None:
        self.app.later(self.app.storage.open(slot), "The table is open.", "#table")

    def do_delete(self, slot: str) -> None:
        self.app.later(self.app.storage.delete(slot), "Deleted. A copy is kept below.")

    def do_ask_erase(self, slot: str) -> None:
        self._erasing = slot

    def do_erase(self, slot: str) -> None:
        self.app.later(self.app.storage.erase(slot), "Erased.")

    def do_raw_data(self, slot: str) -> None:
        download_raw(self.app, slot)
