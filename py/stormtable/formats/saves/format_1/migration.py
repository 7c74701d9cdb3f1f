"""A format 1 table or link as today's. Each of its steps can still be undone and redone."""

from collections.abc import Mapping
from typing import NamedTuple

from stormtable.formats.saves.codec import from_json
from stormtable.formats.saves.format_1 import shapes as old
from stormtable.formats.saves.format_1.values import as_today, with_play
from stormtable.formats.saves.format_2 import log_lines
from stormtable.formats.saves.records import History, read
from stormtable.game.campaign.world import TableSetup
from stormtable.game.characters.character import Character
from stormtable.game.core import edits
from stormtable.game.core.commands import GAMEMASTER
from stormtable.game.core.journal import Journal, Step
from stormtable.game.core.state import Game, Table
from stormtable.rules.cosms import Cosm
from stormtable.rules.errors import Malformed


class _State(NamedTuple):
    """A game without what is in progress, and that as format 1 had it."""

    game: Game
    play: old.Play

    def patched(self, patch: old.Patch) -> "_State":
        game = self.game
        sheets = {who: c and as_today(Character, c) for who, c in patch.characters.items()}
        merged = {**game.characters, **sheets}
        order = merged if patch.order is None else patch.order
        game = Game(
            as_today(Table, patch.table) if patch.table else game.table,
            game.cosms if patch.cosms is None else as_today(tuple[Cosm, ...], patch.cosms),
            {who: sheet for who in order if (sheet := merged.get(who))},
        )
        return _State(game, patch.play or self.play)


def journal_in(records: Mapping[str, str], history: History) -> Journal:
    order = read(records, "order", tuple[str, ...])
    whole = old.Patch(
        read(records, "table", old.Table),
        read(records, "cosms", tuple[old.Cosm, ...]),
        read(records, "play", old.Play),
        order,
        {who: read(records, f"character/{who}", old.Character) for who in order},
    )
    log = [
        log_lines.OldEntry(*entry)
        for page in range(-(-history.entries // old.PAGE))
        for entry in read(records, f"log/{page}", tuple[old.Entry, ...])
    ]
    held = [read(records, key, old.Step) for key in records if key.startswith("step/")]
    held.sort(key=lambda step: step.start)
    if not 0 <= history.done <= len(held) or any(step.start >= step.stop for step in held):
        raise Malformed("a part of its log is missing.")

    states = [_State(Game(Table("")), old.Play()).patched(whole)]
    for step in reversed(held[: history.done]):
        states.insert(0, states[0].patched(step.before))
    for step in held[history.done :]:
        states.append(states[-1].patched(step.after))
    stops = [held[0].start if held else len(log), *(step.stop for step in held)]
    games = [with_play(*state, log[:stop]) for state, stop in zip(states, stops, strict=True)]
    steps = [
        Step(
            at,
            "",
            GAMEMASTER,
            step.start,
            step.stop,
            tuple(edits.between(games[at], games[at + 1])),
        )
        for at, step in enumerate(held)
    ]
    return Journal(games[history.done], log_lines.entries(log, {}), steps, history.done)


def shared_in(text: str) -> tuple[Character | None, TableSetup | None]:
    character, setup = from_json(old.Shared, text)
    return character and as_today(Character, character), setup and as_today(TableSetup, setup)
