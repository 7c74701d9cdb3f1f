"""Time, scenes, acts and adventures, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import story as events
from stormtable.rules.words import counted


def describe(event: events.StoryEvent, reader: Reader) -> str:
    match event:
        case events.RoundBegan():
            return (
                f"Round {event.number}: {event.line}." if event.line else f"Round {event.number}."
            )
        case events.TimePassed():
            return f"Time passes: {counted(event.minutes, 'minute')}."
        case events.SceneBegan() if event.title and reader.is_gamemaster:
            return f"Scene {event.number}: {event.title}."
        case events.SceneBegan():
            return f"Scene {event.number}."
        case events.ActBegan():
            return f"Act {event.number}."
        case events.ActEnded():
            return f"Act {event.number} ends."
        case events.AdventureBegan():
            return f"Adventure {event.number}."
        case events.AdventureEnded():
            return f"Adventure {event.number} ends."
        case events.AdventureNamed():
            return event.heading
        case events.NoteWritten():
            return event.text
        case events.OldLine():
            return ""  # Its entry has the words.
