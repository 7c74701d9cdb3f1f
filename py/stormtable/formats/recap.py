"""A stretch of the log as its story, in parts that fit a chat's message.

It uses only bold text and plain lists, which chats, forums and wikis all render.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from stormtable.game.campaign.outline import Moment, moment_after
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import Viewer
from stormtable.game.events import cards, characters, damage, fight, scenes, story, table, tasks
from stormtable.wording.events import Line, render

LONGEST_PART = 2000
"""Discord's limit for a message."""
_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$]")
_STARTS_A_LIST = re.compile(r"^([0-9]*)([-+]|(?<=[0-9])[.)])")
_TOLD_AS_THEY_ARE = (
    characters.Awarded,
    characters.Improved,
    characters.NameRevealed,
    scenes.PersonMet,
    table.PlaceChanged,
    tasks.ChaseWon,
    tasks.TimeRanOut,
)


def without_mentions(text: str) -> str:
    """A zero-width space after each @ keeps a chat from calling @everyone, @here or <@id>."""
    return text.replace("@", "@\u200b")


def sets_the_opening_balance(entry: Entry) -> bool:
    """True of the entries that a character's ledger can begin with, before any play."""
    is_new = isinstance(entry.event, characters.JoinedTable | characters.BalanceSet)
    return is_new or entry.event == story.OldLine("opening balance")


def _escaped(text: str) -> str:
    """On one line, with nothing that Markdown would take for its own."""
    line = without_mentions(" ".join(text.split()))
    return _STARTS_A_LIST.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))


def _story_in(entry: Entry, line: Line) -> str:
    """What the recap says of an entry, which is nothing for most."""
    match entry.event:
        case story.NoteWritten():
            return f"Note: {line.text}"
        case damage.BlowTaken(was_standing=True, now=now) if now and not now.is_standing:
            if now.damage is None:
                return f"{line.name} falls."
            return f"{line.name} {'is killed' if now.damage.dead else 'falls unconscious'}."
        case story.OldLine(topic="fall"):
            return f"{line.name} falls."
        case damage.FateDecided(dies=True):
            return f"{line.name} dies."
        case fight.PresenceChanged(presence="fled"):
            return f"{line.name} flees."
        case cards.CardPlayed(card="Glory") | story.OldLine(topic="glory"):
            return f"{line.name} wins a Glory."
        case tasks.TaskAdvanced(is_complete=True) as task:
            return f"{task.name}: done."
        case fight.FightBegan() | fight.FightEnded() | story.OldLine(topic="award" | "purchase"):
            return str(line)
    return str(line) if isinstance(entry.event, _TOLD_AS_THEY_ARE) else ""


class _Accounts:
    """Each hero's Possibilities, as the log goes by."""

    def __init__(self) -> None:
        self._left: Counter[str] = Counter()
        self._gained: Counter[str] = Counter()
        self._spent: Counter[str] = Counter()
        self._have_played: set[str] = set()

    def add(self, entry: Entry, is_in_the_recap: bool) -> None:
        self._left[entry.who] += entry.amount
        if not sets_the_opening_balance(entry):
            self._have_played.add(entry.who)
        if not (is_in_the_recap and entry.who in self._have_played):
            return
        is_taken_back = isinstance(entry.event, characters.Refunded) and self._spent[entry.who]
        if entry.amount < 0 or is_taken_back:
            self._spent[entry.who] -= entry.amount
        else:
            self._gained[entry.who] += entry.amount

    def lines(self, game: Game) -> Iterator[str]:
        for who, hero in game.characters.items():
            gained, spent = self._gained[who], self._spent[who]
            if hero.is_hero and who in self._left and (gained or spent or not hero.is_benched):
                yield f"- {_escaped(hero.name)}: {self._left[who]} (gained {gained}, spent {spent})"


def _lines(game: Game, log: Sequence[Entry], span: range, viewer: Viewer) -> Iterator[str]:
    now, headed, accounts = Moment(), (0, 0, 0), _Accounts()
    titles: dict[int, str] = {}
    scene_title = ""
    for at, entry in enumerate(log[: span.stop]):
        if entry.undone:
            continue
        now = moment_after(now, entry.event)
        if entry.amount:
            accounts.add(entry, at in span)
        if isinstance(entry.event, story.AdventureNamed):
            titles[now.adventure] = entry.event.heading
        if isinstance(entry.event, story.SceneBegan | story.ActBegan | story.AdventureBegan):
            scene_title = entry.event.title if isinstance(entry.event, story.SceneBegan) else ""
        line = render(game, entry, viewer) if at in span else None
        if not (line and (text := _story_in(entry, line))):
            continue
        scene = (now.adventure, now.act, now.scene)
        # An award starts the next act, but what is bought with it is told under the old heading.
        follows_an_award = isinstance(entry.event, characters.Improved) and now.scene == 1
        if scene != headed and not (follows_an_award and any(headed)):
            adventure = titles.get(now.adventure, f"Adventure {now.adventure}")
            where = "Act" if now.adventure == headed[0] else f"{_escaped(adventure)}, act"
            title = f": {_escaped(scene_title)}" if scene_title and viewer.is_gamemaster else ""
            yield f"\n**{where} {now.act}, scene {now.scene}{title}**"
            headed = scene
        yield f"- {_escaped(text)}"
    if balances := list(accounts.lines(game)):
        yield from ("\n**Possibilities**", *balances)


def _in_parts(lines: Iterable[str]) -> list[str]:
    parts = [""]
    for whole in lines:
        for start in range(0, len(whole), LONGEST_PART):  # Only a long note needs cutting.
            line = whole[start : start + LONGEST_PART]
            if len(parts[-1]) + len(line) + 1 > LONGEST_PART:
                parts.append(line)
            else:
                parts[-1] += f"\n{line}"
    return [part.strip() for part in parts]


def write(game: Game, log: Sequence[Entry], span: range, when: str, viewer: Viewer) -> list[str]:
    """Scenes, who fell, Glories, awards and purchases. What was undone is left out."""
    title = f"**{_escaped(f'{game.table.name}, {when}')}**"
    return _in_parts([title, *_lines(game, log, span, viewer)])
