"""The parts of a log: adventures, acts, scenes, fights and rounds; and the evenings of play."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from stormtable.game.core.entry import Entry
from stormtable.game.events import Event
from stormtable.game.events.fight import FightBegan, FightEnded, FightReset
from stormtable.game.events.story import (
    ActBegan,
    AdventureBegan,
    AdventureNamed,
    RoundBegan,
    SceneBegan,
    TimePassed,
)

EVENING_GAP = 6 * 60 * 60
"""A gap in the log of more than this many seconds begins another evening."""


class Moment(NamedTuple):
    """Where in the campaign an entry of the log belongs."""

    adventure: int = 1
    act: int = 1
    scene: int = 1
    fight: str = ""
    round: int = 0
    """0 where rounds are not being counted."""

    @property
    def round_heading(self) -> str:
        if not self.round:
            return self.fight
        return f"{self.fight}, round {self.round}" if self.fight else f"Round {self.round}"


def is_bare_heading(entry: Entry) -> bool:
    """Whether the line says no more than the heading that it stands under."""
    event = entry.event
    if isinstance(event, RoundBegan):
        return event.line is None and not entry.undone
    if isinstance(event, SceneBegan) and event.title:
        return False
    return isinstance(event, SceneBegan | ActBegan | AdventureBegan) and not entry.undone


def moment_after(now: Moment, event: Event) -> Moment:
    match event:
        case AdventureBegan():
            return Moment(now.adventure + 1)
        case ActBegan():
            return Moment(now.adventure, now.act + 1)
        case SceneBegan():
            return now._replace(scene=event.number, round=0)
        case RoundBegan():
            return now._replace(round=event.number)
        case TimePassed() if not now.fight:
            return now._replace(round=0)
        case FightBegan() | FightReset():
            return now._replace(fight=event.name, round=1)
        case FightEnded():
            return now._replace(fight="", round=0)
    return now


class Outline:
    def __init__(self, log: Sequence[Entry]) -> None:
        self._starts, self._moments, self._length = [0], [Moment()], len(log)
        self._titles: dict[int, str] = {}
        for at, entry in enumerate(log):
            if entry.who or entry.undone:
                continue
            now = self._moments[-1]
            if isinstance(entry.event, AdventureNamed):
                self._titles[now.adventure] = entry.event.heading
            elif (following := moment_after(now, entry.event)) != now:
                self._starts.append(at)
                self._moments.append(following)

    def moment_of(self, at: int) -> Moment:
        return self._moments[bisect_right(self._starts, at) - 1]

    def act_heading(self, moment: Moment) -> str:
        adventure = self._titles.get(moment.adventure, f"Adventure {moment.adventure}")
        return f"{adventure}, act {moment.act}"

    def acts(self) -> list[range]:
        """For each act, the range of its entries in the log."""
        starts: dict[tuple[int, int], int] = {}
        for start, moment in zip(self._starts, self._moments, strict=True):
            starts.setdefault((moment.adventure, moment.act), start)
        return _between(list(starts.values()), self._length)


def _between(starts: list[int], end: int) -> list[range]:
    spans = map(range, starts, [*starts[1:], end])
    return [span for span in spans if span]


def evenings(log: Sequence[Entry]) -> list[range]:
    times = [entry.at for entry in log]
    starts = [at for at in range(1, len(log)) if times[at] - times[at - 1] > EVENING_GAP]
    return _between([0, *starts], len(log))
