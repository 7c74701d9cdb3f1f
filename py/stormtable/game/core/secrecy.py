"""What the players may know. An entry of the log is judged when it is written, and when read."""

from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core.entry import Entry
from stormtable.game.core.state import Game
from stormtable.game.events.parts import Mention

SOMEONE = "someone"
SHOCK_IN_QUARTERS = ("no shock", "a little shock", "some shock", "much shock", "overcome by shock")
_PAYMENTS = ("action", "blow", "bubble")
"""What a foe can be seen to spend a Possibility on."""


def is_seen(game: Game, who: str) -> bool:
    return game.known_of(who) != "hidden"


def is_shown(game: Game, who: str) -> bool:
    """Whether the players may know what it takes to hit and to hurt this character."""
    return game.known_of(who) in ("shown", "hero")


def shock_in_quarters(shock: int, knockout_at: int) -> int:
    """Shock as 0 to 4 quarters of a knockout, since the exact share would reveal Toughness."""
    return max(min(1, shock), min(4, 4 * shock // max(1, knockout_at)))


def sheets_to_export(game: Game, with_secrets: bool) -> list[Character]:
    """The heroes' sheets. Foes' sheets are secret even after the players have met them."""
    return [each for each in game.characters.values() if with_secrets or each.is_hero]


def public_name(game: Game, who: str) -> str:
    return game.characters[who].public_name if is_seen(game, who) else SOMEONE


def with_public_names(game: Game) -> Game:
    """The game with each character under the name that the players know, and no fight's title."""
    names = {who: public_name(game, who) for who in game.characters}
    renamed = {
        who: sheet._replace(name=names[who])
        for who, sheet in game.characters.items()
        if sheet.name != names[who]
    }
    return game._replace(
        characters=game.characters | renamed if renamed else game.characters,
        fight=game.fight and game.fight._replace(name="the fight"),
    )


def _reveals_a_balance(entry: Entry) -> bool:
    return bool(entry.amount) and not entry.about.startswith(_PAYMENTS)


def _was_public(entry: Entry, before: Game, after: Game, is_play: bool) -> bool:
    if not entry.who:
        # A roll with no character attached is the gamemaster's, and stays private.
        return is_play and not entry.about.startswith(_PAYMENTS)
    if (after if entry.who in after.characters else before).known_of(entry.who) == "hero":
        return is_play or bool(entry.amount)
    combatant = after.combatants.get(entry.who)
    was_seen = is_seen(before, entry.who) and not (combatant and combatant.presence == "hidden")
    return is_play and not _reveals_a_balance(entry) and (was_seen or is_seen(after, entry.who))


def mark_public_entries(before: Game, after: Game, is_play: bool) -> Game:
    """Marks which of a move's new entries are public.

    `is_play` is false for the gamemaster's preparation and editing.
    """
    if not after.news:
        return after
    news = (e._replace(is_public=_was_public(e, before, after, is_play)) for e in after.news)
    return after._replace(news=tuple(news))


def _is_a_secret_now(game: Game, mention: Mention) -> bool:
    """Whether the character is now a foe who is hidden or in no fight.

    A foe who has fled is not a secret, since the players saw them go.
    """
    who = mention.id
    if mention.known == "hero" and who in game.former_heroes and game.known_of(who) != "hero":
        return True
    has_fled = who in game.combatants and game.combatants[who].presence == "fled"
    return who in game.characters and not is_seen(game, who) and not has_fled


def players_may_read(game: Game, entry: Entry) -> bool:
    """Whether the entry was public when it was written, and its character is not secret now."""
    if not entry.is_public or _is_a_secret_now(game, entry.subject):
        return False
    if _reveals_a_balance(entry) and game.known_of(entry.who) != "hero":
        return False
    is_an_undone_secret = entry.undone and entry.who and not is_seen(game, entry.who)
    return not is_an_undone_secret  # For example, importing a villain as a hero.


class Reader(NamedTuple):
    """Someone who reads an entry. Seats, recaps, copies and exports all read as the players."""

    game: Game
    is_gamemaster: bool = True
    subject: Mention = Mention()

    def name_of_subject(self) -> str:
        """The present name, or the last one of a character who has left the table."""
        return self._name(self.subject)

    def _name(self, mention: Mention) -> str:
        if sheet := self.game.characters.get(mention.id):
            return sheet.name if self.is_gamemaster else sheet.public_name
        if self.is_gamemaster or mention.known == "hero":
            return mention.name
        return mention.alias or mention.name

    def name(self, mention: Mention) -> str:
        """The name for this reader.

        Players get it only if it was public then and is not secret now.
        """
        is_secret = mention.known == "hidden" or _is_a_secret_now(self.game, mention)
        return SOMEONE if is_secret and not self.is_gamemaster else self._name(mention) or SOMEONE

    def knows_numbers_of(self, mention: Mention) -> bool:
        if self.is_gamemaster:
            return True
        is_shown_now = mention.id not in self.game.characters or is_shown(self.game, mention.id)
        was_shown = mention.known in ("shown", "hero")
        return was_shown and is_shown_now and not _is_a_secret_now(self.game, mention)

    @property
    def knows_subjects_numbers(self) -> bool:
        return self.knows_numbers_of(self.subject)
