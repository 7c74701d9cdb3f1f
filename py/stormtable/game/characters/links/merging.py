"""Takes in a character from a link, and keeps what both tables have done to them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from stormtable.game.campaign import world
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.characters.links.lineage import (
    Disputed,
    Edition,
    Lineage,
    MergedChanges,
    history_after_merging,
    joined,
    with_local_changes,
)
from stormtable.game.characters.links.sheet_history import change_id
from stormtable.game.characters.links.sheet_parts import (
    BALANCE,
    DAMAGE,
    label_of,
    parts_of,
    with_parts,
)
from stormtable.game.characters.links.stamping import history_of, with_history
from stormtable.game.core.entry import Entry
from stormtable.game.core.limits import MOST_POSSIBILITIES, check_character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import LinkTaken, Overspent
from stormtable.rules.errors import Illegal
from stormtable.rules.words import listed

Resolution = Literal["mine", "theirs", "both"]
_CLOCKS = "mending/"
"""The prefix of the recovery timers.

They run separately at each table and no sheet shows them, so the larger value is taken without
asking.
"""


class Conflict(NamedTuple):
    part: str
    mine: Any
    theirs: Any
    both: Any = None
    """The value that keeps both changes, where there is one: of notes, and of new damage."""


def lineage_of(game: Game, who: str) -> Lineage:
    return game.lineages.get(who) or Lineage(f"{game.table.id}/{who}", game.table.id)


def _up_to_date(game: Game, who: str) -> Lineage:
    return with_local_changes(lineage_of(game, who), game.character(who), history_of(game, who))


def _time_of_entry(log: Sequence[Entry], number: int) -> int:
    return log[number - 1].at if number > 0 else 0


def _is_in_the_past_of(log: Sequence[Entry], edition: Edition) -> bool:
    if len(log) < edition.entries:
        return False
    last_at = _time_of_entry(log, edition.entries)
    if edition.last_at is not None:
        return last_at == edition.last_at
    is_the_last = len(log) == edition.entries or edition.played <= log[max(0, edition.entries)].at
    return last_at <= edition.played and is_the_last


def to_send(game: Game, who: str, log: Sequence[Entry], played: int) -> Lineage:
    """`played` is the time of the table's last move."""
    lineage = _up_to_date(game, who)
    edition = Edition(played, len(log), last_at=_time_of_entry(log, len(log)))
    own = lineage.versions[lineage.own]._replace(edition=edition)
    return lineage._replace(versions={**lineage.versions, lineage.own: own})


def shares_a_past(game: Game, who: str, log: Sequence[Entry], theirs: Lineage | None) -> bool:
    """Whether the link's character and this one have a common history.

    They do not if they were created separately, or if the link refers to play at this table that is
    not in its log.
    """
    mine = lineage_of(game, who)
    if theirs is None or theirs.root != mine.root:
        return False
    our_version = theirs.versions.get(mine.own)
    return our_version is None or _is_in_the_past_of(log, our_version.edition)


def same_character(game: Game, character: Character, theirs: Lineage | None) -> Character | None:
    """The sheet at this table that the link's is a copy of, whatever either is called now."""
    related = (
        who for who in game.characters if theirs and lineage_of(game, who).root == theirs.root
    )
    same = game.characters.get(next(related, character.id))
    return same if same and same.system == character.system else None


def both_notes(mine: str, theirs: str) -> str:
    lines = mine.splitlines()
    known = set(lines)
    return "\n".join(lines + [line for line in theirs.splitlines() if line not in known])


def _conflict(part: str, mine: Any, theirs: Any, changes: MergedChanges | None) -> Conflict:
    if part == "notes" and mine != theirs:
        return Conflict(part, mine, theirs, both_notes(mine or "", theirs or ""))
    if part in DAMAGE and changes and mine and theirs:
        shared = changes.shared_damage(part)
        if shared < min(mine, theirs) and len(changes.standing(part)) > 1:
            return Conflict(part, mine, theirs, mine + theirs - shared)
    return Conflict(part, mine, theirs)


class TakeCharacter(NamedTuple):
    character: Character
    lineage: Lineage | None = None
    """A link of version 1 has none."""
    into: str = ""
    """The sheet to merge it with. Without one, the character joins the table."""
    shares_a_past: bool = False
    """If not, there is no way to tell who changed what, so the user decides each difference."""
    answers: dict[str, Resolution] = {}
    setup: world.TableSetup | None = None

    def _joined(self, game: Game) -> Lineage | None:
        if not (self.shares_a_past and self.lineage):
            return None
        return joined(_up_to_date(game, self.into), self.lineage)

    def _compared(self, game: Game) -> tuple[dict[str, Any], list[Conflict]]:
        mine, theirs = parts_of(game.character(self.into)), parts_of(self.character)
        parts = dict.fromkeys((*mine, *theirs), Disputed)
        settled: dict[str, Any] = {}
        lineage = self._joined(game)
        changes = MergedChanges(lineage.versions) if lineage else None
        if changes:
            settled = {part: changes.value(part) for part in (*parts, *changes.changed)}
            settled[BALANCE] = min(changes.balance, MOST_POSSIBILITIES)
        disputed = [part for part, value in (parts | settled).items() if value is Disputed]
        clocks = [part for part in disputed if part.startswith(_CLOCKS)]
        asked = (
            _conflict(p, mine.get(p), theirs.get(p), changes) for p in disputed if p not in clocks
        )
        merged = parts | settled | {part: mine.get(part) for part in disputed}
        merged |= {part: max(mine.get(part, 0), theirs.get(part, 0)) or None for part in clocks}
        return merged, [each for each in asked if each.mine != each.theirs or each.both is not None]

    def questions(self, game: Game) -> list[Conflict]:
        return self._compared(game)[1]

    def merged(self, game: Game) -> Character:
        """The merged sheet. A conflict that is not answered yet keeps this table's value."""
        parts, questions = self._compared(game)
        for question in questions:
            answer = self.answers.get(question.part)
            if answer == "both" and question.both is not None:
                parts[question.part] = question.both
            elif answer == "theirs":
                parts[question.part] = question.theirs
        sheet = with_parts(game.character(self.into), parts)
        return sheet._replace(possibilities=0) if sheet.kind == "ord" else sheet

    def overspending(self, game: Game) -> int:
        """How many more Possibilities the two tables together spent than the character had."""
        lineage = self._joined(game)
        if lineage is None or self.lineage is None:
            return 0
        known = (lineage_of(game, self.into), self.lineage)
        more = MergedChanges(lineage.versions).forgiven
        more -= max(MergedChanges(each.versions).forgiven for each in known)
        return max(0, more)

    def apply(self, game: Game, supply: Supply) -> Game:
        check_character(self.character)
        if self.setup:
            after = world.with_setup(game, self.setup)
            has_changes = world.setup_differences(game, after)
            game = world.AdoptSetup(self.setup).apply(game, supply) if has_changes else after
        lineage = None
        if self.into:
            who, lineage = self.into, self._joined(game)
            game = self._merge(game)
        else:
            who = supply.new_id() if self.character.id in game.characters else self.character.id
            arrival = roster.Arrival(self.character.to_share()._replace(id=who))
            game = roster.BringIn((arrival,), "a link").apply(game, supply)
        lineage = lineage or (self.lineage and self.lineage._replace(own=supply.new_id()))
        if lineage is None:
            return game
        history = history_after_merging(lineage, game.character(who), change_id(supply.new_id()))
        lineage = with_local_changes(lineage, game.character(who), history)
        if lineage == game.lineages.get(who):
            return game
        game = with_history(game, who, history)._replace(lineages={**game.lineages, who: lineage})
        return game if game.news else game.record(LinkTaken(), who)

    def _merge(self, game: Game) -> Game:
        if unanswered := [q.part for q in self.questions(game) if q.part not in self.answers]:
            raise Illegal(f"Choose which to keep: {listed(map(label_of, unanswered))}.")
        overspending = self.overspending(game)
        game = roster.edit(game, self.merged(game), "from a link")
        return game.record(Overspent(overspending), self.into) if overspending else game
