"""A pool's roll in words, for the log."""

import re

from stormtable.game.core.state import Game
from stormtable.game.systems import actors
from stormtable.game.systems.pool.action import Roll
from stormtable.rules.pool.roll import BOUGHT_SIDES, Dice, their_counting_sets

_FACES = re.compile(r": d(\d+)s (\d+(?:, \d+)*)(?:, TORG die (\d+))?; [^:]*: [^:]*$")


def title(game: Game, roll: Roll) -> str:
    return actors.title(game, roll.plan, roll.targets, roll.reconnects)


def story(game: Game, roll: Roll, note: str = "") -> str:
    if not note and roll.who and roll.plan.skill and roll.plan.size:
        note = "size set by hand"
    return f"{title(game, roll)}: {result(roll)}{f' ({note})' if note else ''}"


def told(game: Game, roll: Roll) -> str:
    """A foe's story for the players. The loose dice would give the size of the pool away."""
    if not roll.who or game.characters[roll.who].is_hero:
        return ""
    return f"{title(game, roll)}: {result(roll, with_faces=False)}"


def result(roll: Roll, with_faces: bool = True) -> str:
    dice, setup, reading = roll.dice, roll.setup, roll.reading
    text = f"d{dice.sides}s {', '.join(map(str, dice.faces))}"
    if not with_faces:
        text = f"d{dice.sides}s"
    elif dice.sets_only:
        text = f"d{dice.sides}s entered as sets"
    if dice.torg is not None:
        text += f", TORG die {dice.torg}"
    if reading.successes is None or reading.sets is None:
        return f"{text}, and a die to come"
    text += f"; {', '.join(map(str, reading.sets)) or 'no set'}"
    if setup.difficulty > 1:
        text += f" at difficulty {setup.difficulty}"
    reaching = [each for each in reading.sets if each.height >= setup.difficulty]
    if reaching and not any(map(setup.counts, reaching)):
        text += ", below the Threat"  # Players read this, and a foe's Threat may be a secret.
    if setup.against and setup.contest != "none":
        text += f" against {', '.join(map(str, their_counting_sets(setup))) or 'no set'}"
    verdict = "success" if reading.successes else "failure"
    if setup.actions > 1:
        verdict = f"{reading.successes} of {setup.actions} actions succeed"
    return f"{text}: {verdict}{', disconnected' if reading.disconnected else ''}"


def dice_in(story: str) -> Dice | None:
    """Reads back what `result` wrote of a finished roll, since only the log keeps loose dice."""
    if not (found := _FACES.search(story)):
        return None
    sides, faces, torg = found.groups()
    is_bought = int(sides) == BOUGHT_SIDES
    return Dice(tuple(map(int, faces.split(","))), int(torg) if torg else None, is_bought)
