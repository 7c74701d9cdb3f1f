"""What the players may know. Each line of the log is judged when written, and when read."""

import re
from collections.abc import Callable

from stormtable.game.characters.character import Character
from stormtable.game.core.state import NOTE, Entry, Game

_PAYMENTS = ("action", "blow", "bubble")
"""What a foe can be seen to spend a Possibility on."""


def is_seen(game: Game, who: str) -> bool:
    """A foe is seen only in a fight. One who is just at the table may be for a later scene."""
    if who in game.combatants:
        return game.combatants[who].presence == "present" or game.characters[who].is_hero
    sheet = game.characters.get(who)
    return sheet is not None and sheet.is_hero


def is_shown(game: Game, who: str) -> bool:
    """Whether the players may know what it takes to hit and to hurt this character."""
    if who in game.combatants and game.combatants[who].is_shown:
        return is_seen(game, who)
    return game.characters[who].is_hero


def sheets_to_export(game: Game, with_secrets: bool) -> list[Character]:
    """A foe's sheet is a secret, even once the players have met the foe."""
    return [each for each in game.characters.values() if with_secrets or each.is_hero]


def with_public_names(game: Game) -> Game:
    """The game with "someone" for the name of each character whom the players do not see."""
    secret = [each for who, each in game.characters.items() if not is_seen(game, who)]
    renamed = {each.id: each._replace(name="someone") for each in secret}
    return game._replace(characters=game.characters | renamed) if secret else game


def masker(*games: Game) -> Callable[[str], str]:
    """Takes out of a text the fight's title, and the names of those seen in none of the games."""
    secret: dict[str, str] = {}
    known: set[str] = set()
    for game in games:
        if game.fight:
            secret[game.fight.name] = "The fight"
        for who, sheet in game.characters.items():
            if is_seen(game, who):
                known |= {sheet.name, sheet.group}
            else:
                secret[sheet.name] = secret[sheet.group] = "someone"
    names = secret.keys() - known - {""}

    def mask(text: str) -> str:
        if not (found := [name for name in names if name in text]):
            return text
        # The longest first, so that a hidden "Guard" takes nothing out of "Guard captain".
        either = "|".join(map(re.escape, sorted({*found, *known} - {""}, key=len, reverse=True)))
        whole_name = rf"(?<!\w)(?:{either})(?!\w)"
        return re.sub(
            whole_name, lambda name: secret[name[0]] if name[0] in names else name[0], text
        )

    return mask


def _tells_a_balance(entry: Entry) -> bool:
    return bool(entry.amount) and not entry.about.startswith(_PAYMENTS)


def _is_public(entry: Entry, before: Game, after: Game, is_play: bool) -> bool:
    if entry.about == NOTE:
        return False
    if not entry.who:
        return is_play and not entry.about.startswith(_PAYMENTS)  # Not nobody's rolls.
    game = after if entry.who in after.characters else before
    if entry.who in game.characters and game.characters[entry.who].is_hero:
        return is_play or bool(entry.amount)
    part = after.combatants.get(entry.who)
    was_seen = is_seen(before, entry.who) and not (part and part.presence == "hidden")
    return is_play and not _tells_a_balance(entry) and (was_seen or is_seen(after, entry.who))


def judged(before: Game, after: Game, is_play: bool) -> Game:
    """Marks what a move has said. One that is not play is the gamemaster's own housekeeping."""
    if not after.news:
        return after
    mask = masker(before, after) if is_play else masker(after)

    def marked(entry: Entry) -> Entry:
        if not _is_public(entry, before, after, is_play):
            return entry._replace(is_public=False, told="")
        told = mask(entry.told or entry.text)
        return entry._replace(is_public=True, told="" if told == entry.text else told)

    return after._replace(news=tuple(map(marked, after.news)))


def _is_a_secret(game: Game, who: str) -> bool:
    """A foe at the table who is hidden or in no fight. One who has fled was seen to do so."""
    has_fled = who in game.combatants and game.combatants[who].presence == "fled"
    return who in game.characters and not is_seen(game, who) and not has_fled


def for_players(game: Game) -> Callable[[Entry], Entry | None]:
    """Gives a line of the log as the players may see it now, or None if they may not.

    It must have been public when it was written, and its character must be no secret now.
    Seats, recaps, copies and exports all ask this.
    """
    mask = masker(game)

    def shown(entry: Entry) -> Entry | None:
        sheet = game.characters.get(entry.who)
        if not entry.is_public or _is_a_secret(game, entry.who):
            return None
        if _tells_a_balance(entry) and not (sheet and sheet.is_hero):
            return None
        if entry.undone and entry.who and not is_seen(game, entry.who):
            return None  # A slip, such as a villain's import as a hero.
        return entry._replace(text=mask(entry.told or entry.text), told="")

    return shown
