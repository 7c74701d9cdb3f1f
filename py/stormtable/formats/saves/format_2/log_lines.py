"""The logs of formats 1 and 2 held sentences. This is the only code that reads them.

Each line keeps its words. It also gets the event that it stands for, where the outline of the log
or a recap needs one.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from stormtable.game.core.entry import AsWritten, Entry, Piece
from stormtable.game.events import Event, fight, story
from stormtable.game.events.parts import Known, Mention
from stormtable.rules.d20.conflict import ConflictLine, Side

_CLOCK = re.compile(
    r"Scene (?P<scene>[0-9]{1,9})\."
    r"|Round (?P<round>[0-9]{1,9})(?:\.|: (?P<line>heroes|foes) first[^:]*(?:: [a-z, ]+)?[^:]*\.)"
)
_FIGHT = re.compile(
    r"(?P<began>.+) begins\."
    r"|(?P<reset>.+) is reset to how it began\."
    r"|(?P<ended>.+) ends after (?P<rounds>[0-9]{1,9}) rounds?\."
)
_TIME = re.compile(r"Time passes: ([0-9]{1,9}) minutes?\.")
_NUMBER = re.compile(r"[0-9]{1,9}")
_FALL = re.compile(r"dies$|takes .*; now (?:dead|unconscious|out of action)")
_WAS_A_HERO = re.compile(r"(?:^|; )kind Hero → ")
_HEALING = re.compile(r": recovers; now ")


class OldEntry(NamedTuple):
    """As format 2 stored it. Format 1 had the first six fields."""

    text: str
    who: str = ""
    name: str = ""
    amount: int = 0
    at: int = 0
    undone: bool = False
    about: str = ""
    dice: Literal["", "app", "entered"] = ""
    is_public: bool | None = None
    told: str = ""
    """What the players saw in place of the text."""


def _event_of_the_table(old: OldEntry) -> Event:
    number = int(found[0]) if (found := _NUMBER.search(old.text)) else 0
    by_label: dict[str, Event] = {
        "note": story.NoteWritten(old.text),
        "title": story.AdventureNamed(old.text),
        "act": story.ActBegan(number),
        "adventure": story.AdventureBegan(number),
    }
    if old.about:
        return by_label.get(old.about, story.OldLine())
    if said := _FIGHT.fullmatch(old.text):
        if said["ended"]:
            return fight.FightEnded(said["ended"], int(said["rounds"]))
        return fight.FightBegan(said["began"]) if said["began"] else fight.FightReset(said["reset"])
    if said := _CLOCK.fullmatch(old.text):
        if said["scene"]:
            return story.SceneBegan(number)
        first: Side = "foes" if said["line"] == "foes" else "heroes"
        return story.RoundBegan(number, ConflictLine(first) if said["line"] else None)
    return story.TimePassed(number) if _TIME.fullmatch(old.text) else story.OldLine()


def _event_of_a_character(old: OldEntry) -> Event:
    if old.text.startswith(("joins the table", "balance set")):
        return story.OldLine("opening balance")
    if old.text.startswith("award"):
        return story.OldLine("award")
    if old.text.startswith("improves "):
        return story.OldLine("purchase")
    if old.text == "plays Glory":
        return story.OldLine("glory")
    return story.OldLine("fall" if _FALL.match(old.text) else "")


def former_heroes(log: Iterable[OldEntry], heroes: Iterable[str]) -> tuple[str, ...]:
    corrected = (each.who for each in log if not each.undone and _WAS_A_HERO.search(each.text))
    return tuple(sorted({*corrected} - {*heroes}))


def entries(log: Sequence[OldEntry], names: dict[str, str]) -> list[Entry]:
    """`names` has the name of each character who is at the table, by id."""
    ids = {each.name: each.who for each in log if each.name}
    ids |= {name: who for who, name in names.items()}
    either = "|".join(map(re.escape, sorted(ids, key=len, reverse=True))) or "(?!)"
    any_name = re.compile(rf"(?<!\w)({either})(?!\w)")
    hero_until = {each.who: at for at, each in enumerate(log) if _WAS_A_HERO.search(each.text)}

    def entry(at: int, old: OldEntry) -> Entry:
        event = _event_of_a_character(old) if old.who else _event_of_the_table(old)
        pieces: tuple[Piece, ...] = ()
        if old.is_public:
            is_a_heading = isinstance(event, story.RoundBegan | story.SceneBegan)
            parts = [old.text] if is_a_heading else any_name.split(old.told or old.text)
            if parts != [old.text]:  # Every second part is a name.
                ids_of_parts = (ids[part] if place % 2 else "" for place, part in enumerate(parts))
                pieces = tuple(map(Piece, parts, ids_of_parts))
        known: Known = "hero" if at <= hero_until.get(old.who, -1) else "seen"
        return Entry(
            event,
            Mention(old.who, old.name, known=known) if old.who else Mention(),
            old.amount,
            old.at,
            old.undone,
            old.about,
            old.dice,
            bool(old.is_public),
            AsWritten(old.text, pieces),
        )

    return [entry(at, old) for at, old in enumerate(log)]


def aftermath(lines: Iterable[str]) -> tuple[Entry, ...]:
    """Without the lines about injuries, which the page now takes from the sheets."""
    kept = (line for line in lines if not _HEALING.search(line))
    return tuple(Entry(story.OldLine(), as_written=AsWritten(line)) for line in kept)
