"""The table's place, rulings and settings, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import table as events
from stormtable.game.events.parts import FactChange
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.rulings import RULINGS
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.rules.words import sentence


def _joined(changes: tuple[FactChange, ...]) -> str:
    return "; ".join(map(str, changes)) or "nothing differs"


def _cant_change(change: FactChange) -> str:
    match change:
        case FactChange("packets", _, packets):
            return f"A Possibility now buys off {packets} packet{'' if packets == '1' else 's'}."
        case FactChange("roll again on", _, faces):
            return f"A die now rolls again on {faces}."
        case FactChange("first action", _, "free"):
            return "In a multi-action, the first action is now free."
        case FactChange("first action"):
            return "In a multi-action, every action now counts."
        case FactChange("Glory at", _, total):
            return f"Glory now needs {total}."
        case FactChange("hand", _, cards):
            return f"A hand is now {cards} cards."
    return f"{sentence(str(change))}."


def _ruling(event: events.RulingChanged) -> str:
    ruling = RULINGS.get(event.name)
    if ruling is None:
        return f"{event.name}: {event.choice}"
    return f"{ruling.title}: {ruling.choices.get(event.choice, event.choice)}"


def describe(event: events.TableEvent, reader: Reader) -> str:
    match event:
        case events.PlaceChanged():
            return f"The place is now {event.description}."
        case events.StormShifted(is_random=True):
            return f"The storm shifts at random to Cant {event.cant}."
        case events.StormShifted():
            return f"The storm shifts to Cant {event.cant}."
        case events.StormHeld():
            return f"The storm churns, and stays at Cant {event.cant}."
        case events.CantChanged():
            return " ".join(map(_cant_change, event.changes))
        case events.RulingChanged():
            return f"{_ruling(event)}."
        case events.CombatOptionChanged():
            title = OPTIONS[event.name].title if event.name in OPTIONS else event.name
            return f"{title}: {event.edge}."
        case events.TableRenamed():
            return f"The table is now called {event.name}."
        case events.SystemChosen():
            return f"The table plays {SYSTEM_NAMES[event.system]}."
        case events.CosmAdded():
            return f"New cosm: {event.name}, Cant {event.cant}."
        case events.CosmEdited():
            return f"{event.name} is edited: {_joined(event.changes)}."
        case events.CosmRemoved():
            return f"{event.name} is removed from the cosms."
        case events.SetupAdopted():
            return f"Set-up from a link: {_joined(event.changes)}."
