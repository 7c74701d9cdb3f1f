"""`#log`: everything that happened, a page at a time, newest first, under its act and scene."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, groupby, islice

from stormtable.formats import recap
from stormtable.formats.fields import Draft, Flag, Text
from stormtable.game.campaign import story
from stormtable.game.campaign.outline import Outline, evenings, is_bare_heading
from stormtable.game.characters.character import Character
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW, PUBLIC_VIEW, Viewer
from stormtable.rules.errors import Illegal
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import plots
from stormtable.ui.components import widgets as w
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.wording.events import Line, for_gamemaster, render

WHO, WHEN, SEARCH = Text("who"), Text("when"), Text("search")
LEDGER_ONLY, WITH_NOTES, NEW_NOTE = Flag("ledger-only"), Flag("with-notes"), Text("note")
_PAGE = 40
_DATE = len("2026-01-31")

_Spans = dict[str, tuple[str, range]]
"""Stretches of the log by their value in the list, each with its label."""


def _group(label: str, pairs: list[tuple[str, str]]) -> Node:
    return h.optgroup(label=label)[w.options(tuple(pairs))] if pairs else None


def _searched(line: Line) -> str:
    return (f"note {line}" if line.is_note else str(line)).casefold()


class LogView(View):
    name, title = "log", "Log"
    inputs = (WHO, WHEN, SEARCH, LEDGER_ONLY, WITH_NOTES, NEW_NOTE)
    parameters = ("who",)
    _page = 0
    _recap: Sequence[str] = ()
    """The parts of the last recap that was copied."""
    _last_read: tuple[Game, int, Outline, _Spans] | None = None

    def enter(self, carried: Draft) -> None:
        self._page, self._recap = 0, ()
        self.forget([WHEN.name, SEARCH.name, WITH_NOTES.name])
        self.fill({name: text for name, text in self.app.link.pairs if name == WHO.name})

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name not in (NEW_NOTE.name, WITH_NOTES.name):
            self._page = 0
        self._recap = ()
        super().typed(name, text, finished)

    @property
    def _log(self) -> list[Entry]:
        return self.app.journal.log

    @property
    def _chosen(self) -> Character | None:
        return self.game.characters.get(self.draft.get(WHO.name, ""))

    def _line(self, at: int) -> Line:
        return for_gamemaster(self.game, self._log[at])

    @property
    def _reader(self) -> Viewer:
        """Whom a copy is for."""
        return GAMEMASTER_VIEW if WITH_NOTES(self.draft) else PUBLIC_VIEW

    def _date(self, at: int) -> str:
        return self.app.host.local_time(self._log[at].at)[:_DATE]

    def _spans(self, outline: Outline) -> _Spans:
        """The latest of each kind comes first."""
        nights = {
            f"evening-{span.start}": (f"evening {number}, {self._date(span.start)}", span)
            for number, span in reversed(list(enumerate(evenings(self._log), 1)))
        }
        acts = {
            f"act-{span.start}": (outline.act_heading(outline.moment_of(span.start)), span)
            for span in reversed(outline.acts())
        }
        return nights | acts

    def _read(self) -> tuple[Outline, _Spans]:
        """Reading takes the whole log, so it is done once for each move and not for each key."""
        read = self._last_read
        if read is None or read[0] is not self.game or read[1] != len(self._log):
            outline = Outline(self._log)
            read = self._last_read = (self.game, len(self._log), outline, self._spans(outline))
        return read[2:]

    def _for_the_recap(self, spans: _Spans) -> tuple[str, range] | None:
        """What is on show, or else the latest evening."""
        return spans.get(self.draft.get(WHEN.name, "")) or next(iter(spans.values()), None)

    def _found(self, spans: _Spans, count: int) -> list[int]:
        """The places of so many lines, from the top of this page."""
        log, chosen, is_ledger = self._log, self._chosen, LEDGER_ONLY(self.draft)
        words = SEARCH(self.draft).casefold().split()
        _, span = spans.get(self.draft.get(WHEN.name, ""), ("", range(len(log))))
        found: Iterator[int] = reversed(span)
        if chosen:
            found = (at for at in found if log[at].who == chosen.id)
        if is_ledger:
            found = (at for at in found if log[at].amount)
        if words:
            found = (at for at in found if all(map(_searched(self._line(at)).__contains__, words)))
        return list(islice(found, self._page * _PAGE, self._page * _PAGE + count))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        sheets, chosen = self.game.characters.values(), self._chosen
        sides = (
            _group(label, [(each.id, each.name) for each in sheets if each.is_hero == heroes])
            for label, heroes in (("Heroes", True), ("Foes", False))
        )
        screen.put("log-who", [h.option(value="")["Everyone"], sides])
        screen.values[WHO.name] = chosen.id if chosen else ""

    def _paint_spans(self, screen: Screen, spans: _Spans) -> None:
        pairs = [(key, sentence(label)) for key, (label, _) in spans.items()]
        kinds = (
            _group(label, [pair for pair in pairs if pair[0].startswith(kind)])
            for label, kind in (("Evenings", "evening"), ("Acts", "act"))
        )
        screen.put("log-when", [h.option(value="")["All of it"], kinds])
        if screen.values[WHEN.name] not in spans:
            screen.values[WHEN.name] = ""
        if told := self._for_the_recap(spans):
            button = w.button("Copy a recap", self.do_copy_recap, note=f"Of {told[0]}")
            parts = (
                w.button(
                    f"Copy part {at + 1} of {len(self._recap)}", self.do_copy_recap_part, str(at)
                )
                for at in range(1, len(self._recap))
            )
            screen.put("log-recap", [button, parts])

    def answer(self, screen: Screen) -> Node:
        outline, spans = self._read()
        self._paint_spans(screen, spans)
        found = self._found(spans, _PAGE + 1)
        screen.put("log-entries", self._grouped(outline, found[:_PAGE]))
        screen.flag("newer", self._page)
        screen.flag("older", len(found) > _PAGE)
        if not self._log:
            return w.hint("Nothing yet. Every roll and every change will be here.")
        return [self._balance(outline), not found and w.hint("No line of the log matches.")]

    def _grouped(self, outline: Outline, places: list[int]) -> Iterator[Node]:
        host, last = self.app.host, None
        day = host.local_time(host.now())[:_DATE]
        for moment, group in groupby(places, outline.moment_of):
            if last is None or last[:2] != moment[:2]:
                yield h.h2[outline.act_heading(moment)]
            if last is None or last[:3] != moment[:3]:
                yield h.h3[f"Scene {moment.scene}"]
            lines = []
            for at in (at for at in group if not is_bare_heading(self._log[at])):
                time = host.local_time(self._log[at].at)
                lines.append(log_line(at, self._line(at), time.removeprefix(day).strip()))
                day = time[:_DATE]
            part = moment.round_heading and h.h4[moment.round_heading]
            yield h.div(class_="round-of-log" if part else None)[
                part, lines and h.ol(class_="log")[lines]
            ]
            last = moment

    def _balance(self, outline: Outline) -> Node:
        chosen = self._chosen
        own = enumerate(self._log) if chosen else ()
        who = chosen and chosen.id
        ledger = [(at, e) for at, e in own if e.who == who and e.amount and not e.undone]
        if chosen is None or not ledger:
            return None
        in_play = dropwhile(recap.sets_the_opening_balance, (entry for _, entry in ledger))
        amounts = [entry.amount for entry in in_play]
        firsts: dict[tuple[int, int], int] = {}
        for step, (at, _) in enumerate(ledger):
            firsts.setdefault(outline.moment_of(at)[:2], step)
        gained, spent = sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)
        return h.div(class_="panel balance-plot")[
            h.h2[f"{chosen.name}’s Possibilities"],
            plots.steps(
                "The balance over the campaign, by adventure and act",
                list(accumulate(entry.amount for _, entry in ledger)),
                {step: f"{adventure}.{act}" for (adventure, act), step in firsts.items()},
            ),
            w.hint("1.2 stands for adventure 1, act 2."),
            w.facts(("Gained", gained), ("Spent", spent), ("Now", chosen.possibilities)),
        ]

    def do_turn(self, by: str) -> None:
        self._page = max(0, self._page + int(by))
        self.app.reveals = "top"

    def do_add_note(self, _: str) -> None:
        self.app.send(story.AddNote(self.draft.get(NEW_NOTE.name, "")), quiet=True)
        self.forget(field.name for field in self.inputs if field is not WITH_NOTES)
        self._page = 0

    def do_copy_log(self, _: str) -> None:
        entries = (self._log[at] for at in self._found(self._read()[1], _PAGE))
        page = [line for entry in entries if (line := render(self.game, entry, self._reader))]
        if not page:
            raise Illegal("No line here is for the players. Tick “notes and secrets” to copy all.")
        lines = (f"~~{e}~~ (undone)" if e.undone else str(e) for e in reversed(page))
        self.app.copy(recap.without_mentions("\n".join(lines)), "page of the log")

    def do_copy_recap(self, _: str) -> None:
        told = self._for_the_recap(self._read()[1])
        if told is None:
            raise Illegal("Nothing has happened yet.")
        label, span = told
        self._recap = recap.write(self.game, self._log, span, label, self._reader)
        self.do_copy_recap_part("0")

    def do_copy_recap_part(self, place: str) -> None:
        for part in self._recap[int(place) : int(place) + 1]:
            is_whole = len(self._recap) == 1
            self.app.copy(part, "recap" if is_whole else f"recap’s part {int(place) + 1}")
