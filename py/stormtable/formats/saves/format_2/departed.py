"""Format 2 let a Torglike declaration go on naming a character who had left the table."""

from stormtable.game.characters.departures import without_the_departed
from stormtable.game.core import edits
from stormtable.game.core.journal import Journal


def mended(journal: Journal) -> Journal:
    """The game is mended, and so is each game that Undo or Redo leads to."""
    if journal.game.table.system != "pool":
        return journal
    steps, done, games = journal.steps, journal.done, [journal.game]
    try:
        for step in reversed(steps[:done]):
            games.insert(0, edits.applied(games[0], edits.inverse(step.edits)))
        for step in steps[done:]:
            games.append(edits.applied(games[-1], step.edits))
    except (KeyError, AttributeError):
        # A damaged step does not keep the table from opening. Undo refuses it when it gets there.
        return Journal(without_the_departed(journal.game), journal.log, steps, done)
    sound = [without_the_departed(game) for game in games]
    steps = [
        step
        if sound[at : at + 2] == games[at : at + 2]
        else step._replace(edits=tuple(edits.between(sound[at], sound[at + 1])))
        for at, step in enumerate(steps)
    ]
    return Journal(without_the_departed(journal.game), journal.log, steps, done)
