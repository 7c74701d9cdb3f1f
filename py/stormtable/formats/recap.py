"""A stretch of the log as Markdown, to paste into a chat, a forum or a wiki."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile

from stormtable.game.campaign.outline import Moment, Outline, is_bare_heading
from stormtable.game.characters import roster
from stormtable.game.core.secrecy import for_players
from stormtable.game.core.state import NOTE, TITLE, Entry, Game

_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$]")
_STARTS_A_LIST = re.compile(r"^([0-9]*)([-+]|(?<=[0-9])[.)])")


def without_mentions(text: str) -> str:
    """A zero-width space after each @ keeps a chat from calling @everyone, @here or <@id>."""
    return text.replace("@", "@\u200b")


def after_the_opening_balance(ledger: Iterable[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """One character's numbered entries, less those that gave or typed the starting balance."""

    def is_opening(numbered: tuple[int, Entry]) -> bool:
        _, entry = numbered
        return entry.text.startswith((roster.JOINS, roster.BALANCE_SET))

    return list(dropwhile(is_opening, ledger))


def _escaped(text: str) -> str:
    """On one line, with nothing that Markdown would take for its own."""
    line = without_mentions(" ".join(text.split()))
    return _STARTS_A_LIST.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", line))


def _line(game: Game, entry: Entry) -> str:
    name = game.name_of(entry.who) if entry.who in game.characters else entry.name
    speaker = "Note" if entry.about == NOTE else _escaped(name)
    amount = f" ({entry.amount:+})" if entry.amount else ""
    return f"- {f'**{speaker}:** ' if speaker else ''}{_escaped(entry.text)}{amount}"


def _possibilities(game: Game, log: Sequence[Entry], span: range) -> Iterator[str]:
    rows = []
    for hero in (each for each in game.characters.values() if each.is_hero):
        own = [
            (at, e) for at, e in enumerate(log[: span.stop]) if e.who == hero.id and not e.undone
        ]
        ledger = after_the_opening_balance((at, e) for at, e in own if e.amount)
        amounts = [e.amount for at, e in ledger if at in span]
        if amounts or (own and not hero.is_benched):
            gained, spent = sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)
            left = sum(e.amount for _, e in own)
            rows.append(f"| {_escaped(hero.name)} | {gained} | {spent} | {left} |")
    if rows:
        yield "\n".join(["| Possibilities | Gained | Spent | Left |", "|---|--:|--:|--:|", *rows])


def _headings(outline: Outline, last: Moment | None, now: Moment) -> Iterator[str]:
    if last is None or last[:2] != now[:2]:
        yield f"## {_escaped(outline.act_heading(now))}"
    if last is None or last[:3] != now[:3]:
        yield f"### Scene {now.scene}"
    elif not now.round_heading:
        yield "#### Afterwards"
    if now.round_heading:
        yield f"#### {_escaped(now.round_heading)}"


def _is_told_again(entry: Entry, following: Sequence[Entry]) -> bool:
    """Each real die of a roll gets a line, which repeats the dice before it."""
    rolls = (each for each in following if each.dice and not each.undone)
    return bool(entry.dice) and any((e.who, e.about) == (entry.who, entry.about) for e in rolls)


def write(game: Game, log: Sequence[Entry], span: range, when: str, with_secrets: bool) -> str:
    """What was undone is left out. Without the secrets, it is what the players may know now."""
    blocks = [f"# {_escaped(f'{game.table.name}, {when}')}", *_possibilities(game, log, span)]
    outline, shown = Outline(log), for_players(game)
    parts: list[tuple[Moment, list[str]]] = []
    for at in span:
        entry, moment = log[at], outline.moment_of(at)
        is_noise = is_bare_heading(entry) or _is_told_again(entry, log[at + 1 : at + 2])
        is_noise = is_noise or (entry.text in (roster.JOINS, roster.LEAVES) and not entry.amount)
        if moment.fight and not with_secrets:
            moment = moment._replace(fight="The fight")
        told = entry if with_secrets else shown(entry)
        if told and not (entry.undone or entry.about == TITLE or is_noise):
            if not parts or parts[-1][0] != moment:
                parts.append((moment, []))
            parts[-1][1].append(_line(game, told))
    last = None
    for moment, lines in parts:
        blocks += [*_headings(outline, last, moment), "\n".join(lines)]
        last = moment
    return "\n\n".join(blocks) + "\n"
