"""The bestiary, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import bestiary as events


def describe(event: events.BestiaryEvent, reader: Reader) -> str:
    match event:
        case events.FoeFiled(is_new=True):
            return f"{event.name} goes into the bestiary."
        case events.FoeFiled():
            return f"{event.name} is in the bestiary already."
        case events.FiledFoeUpdated() if event.name == event.old_name:
            return f"{event.name} is updated in the bestiary."
        case events.FiledFoeUpdated():
            return f"{event.old_name} is now {event.name} in the bestiary."
        case events.FoeForgotten():
            return f"{event.name} leaves the bestiary."
