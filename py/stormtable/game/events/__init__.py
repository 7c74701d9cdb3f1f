"""What has happened at a table, as typed data. `wording.events` puts it into English.

An event names a character by a `Mention`, and never within a text. To add one, define it in the
module for its subject, add it to that module's union, and word it in the module of the same name
in `wording/events`. Events are stored under the names of their classes and fields.
"""

from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.events.bestiary import BestiaryEvent
from stormtable.game.events.cards import CardsEvent
from stormtable.game.events.characters import CharactersEvent
from stormtable.game.events.damage import DamageEvent
from stormtable.game.events.fight import FightEvent
from stormtable.game.events.rolls import RollsEvent
from stormtable.game.events.scenes import ScenesEvent
from stormtable.game.events.story import StoryEvent
from stormtable.game.events.table import TableEvent
from stormtable.game.events.tasks import TasksEvent

Event = (
    BestiaryEvent
    | CardsEvent
    | CharactersEvent
    | DamageEvent
    | FightEvent
    | RollsEvent
    | ScenesEvent
    | StoryEvent
    | TableEvent
    | TasksEvent
)
compare_by_kind(Event)
