"""Adventures, scenes, people and calls for rolls, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import scenes as events
from stormtable.rules.words import counted, listed


def describe(event: events.ScenesEvent, reader: Reader) -> str:
    match event:
        case events.AdventureImported():
            what = "updated" if event.is_an_update else "imported"
            return f"{event.title} is {what}, with {counted(event.scenes, 'scene')}."
        case events.AdventureRemoved() | events.SceneRemoved():
            return f"{event.title} is deleted."
        case events.SceneSaved():
            return f"{event.title} is saved."
        case events.PersonMet():
            return f"The heroes meet {event.name}."
        case events.AttitudeChanged():
            article = "an " if event.attitude == "enemy" else ""
            return f"{event.name} is now {article}{event.attitude}."
        case events.RollCalled():
            opening = "A secret roll of" if event.is_secret else "The gamemaster calls for"
            against = "" if event.dn is None else f" against {event.dn}"
            heroes = listed(map(reader.name, event.heroes))
            return f"{opening} {event.skill}{against}: {heroes}."
        case events.TextShown():
            return "The gamemaster shows the players a text."
