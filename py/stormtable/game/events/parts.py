"""Values that events of several kinds share."""

from typing import Literal, NamedTuple

from stormtable.rules.d20.damage import Health
from stormtable.rules.pool.damage import Damage

Known = Literal["hidden", "seen", "shown", "hero"]
"""How much the players know of a character. The numbers of a foe who is shown are public too."""


class Mention(NamedTuple):
    """A character in an event, as they were when it happened."""

    id: str = ""
    name: str = ""
    alias: str = ""
    known: Known = "hidden"


class Injuries(NamedTuple):
    """All the damage that a character has."""

    damage: Health | None
    pool_damage: Damage | None
    knockout_at: int
    """How much shock knocks the character out."""
    is_standing: bool

    @property
    def has_wounds(self) -> bool:
        """Or killing damage, which is Torglike's kind of wound."""
        return bool(self.damage.wounds if self.damage else (self.pool_damage or Damage()).killing)

    @property
    def shock(self) -> int:
        return (self.damage or self.pool_damage or Damage()).shock


class Deed(NamedTuple):
    """What an action does, with what and to whom."""

    skill: str = ""
    tool: str = ""
    targets: tuple[Mention, ...] = ()
    purpose: Literal["", "reconnecting", "recovering"] = ""


class Attempted(NamedTuple):
    """All that one roll is for."""

    deeds: tuple[Deed, ...]
    options: tuple[str, ...] = ()
    rollers: int = 1


class FactChange(NamedTuple):
    """One fact of a sheet or a set-up, before and after. None means that it was not there."""

    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        if not self.label:
            return f"loses {self.before}" if self.after is None else f"gains {self.after}"
        if self.before is None and self.after is None:
            return f"{self.label} changed"
        before, after = ("none" if each is None else each for each in (self.before, self.after))
        return " ".join(filter(None, (self.label, before, "→", after)))
