"""Every kind of event."""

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
