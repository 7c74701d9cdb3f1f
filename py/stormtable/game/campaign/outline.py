"""The parts of a log: adventures, acts, scenes, fights and rounds; and the evenings of play.

They are read from the lines that the clock writes, so a log of any age has them.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from stormtable.game.core.state import ACT, ADVENTURE, NOTE, TITLE, Entry

EVENING_GAP = 6 * 60 * 60
"""After so many seconds without a line, the next one begins another evening."""

_CLOCK = re.compile(
    r"Scene (?P<scene>[0-9]{1,9})\."
    r"|Round (?P<round>[0-9]{1,9})(?:\.|: (?:heroes|foes) first.*)"
    r"|(?P<fight>.+) begins\."
    r"|(?P<reset>.+) is reset to how it began\."
    r"|(?P<ended>.+) ends after [0-9]+ rounds?\."
    r"|(?P<time>Time passes: .+)"
)
_BARE_HEADING = re.compile(r"(?:Adventure|Act|Scene|Round) [0-9]+\.")


class Moment(NamedTuple):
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
    is_the_clocks = not (entry.who or entry.undone or entry.about == NOTE)
    return is_the_clocks and bool(_BARE_HEADING.fullmatch(entry.text))


def _after(now: Moment, entry: Entry) -> Moment:
    if entry.about == ADVENTURE:
        return Moment(now.adventure + 1)
    if entry.about == ACT:
        return Moment(now.adventure, now.act + 1)
    said = None if entry.about else _CLOCK.fullmatch(entry.text)
    if said is None:
        return now
    if said["scene"]:
        return now._replace(scene=int(said["scene"]), round=0)
    if said["round"]:
        return now._replace(round=int(said["round"]))
    if said["time"]:
        return now if now.fight else now._replace(round=0)
    name = said["fight"] or said["reset"] or ""
    return now._replace(fight=name, round=int(bool(name)))


class Outline:
    def __init__(self, log: Sequence[Entry]) -> None:
        self._starts, self._moments, self._length = [0], [Moment()], len(log)
        self._titles: dict[int, str] = {}
        for at, entry in [(at, e) for at, e in enumerate(log) if not (e.who or e.undone)]:
            now = self._moments[-1]
            if entry.about == TITLE:
                self._titles[now.adventure] = entry.text
            elif (then := _after(now, entry)) != now:
                self._starts.append(at)
                self._moments.append(then)

    def moment_of(self, at: int) -> Moment:
        return self._moments[bisect_right(self._starts, at) - 1]

    def act_heading(self, moment: Moment) -> str:
        adventure = self._titles.get(moment.adventure, f"Adventure {moment.adventure}")
        return f"{adventure}, act {moment.act}"

    def acts(self) -> list[range]:
        """Each as the places of its lines."""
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
