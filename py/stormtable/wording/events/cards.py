"""The cards, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import cards as events
from stormtable.rules.words import counted
from stormtable.wording.events import phrases

_REASONS = {"approved action": "for an approved action", "inspiration": "by inspiration"}


def describe(event: events.CardsEvent, reader: Reader) -> str:
    match event:
        case events.HandsTracked():
            return "Hands are tracked." if event.on else "Hands are not tracked."
        case events.CardDrawn(is_hand_full=True):
            return f"would draw a card {_REASONS[event.why]}, but has a full hand"
        case events.CardDrawn():
            return f"draws a card {_REASONS[event.why]}"
        case events.CardPlayed():
            return f"plays {event.card}"
        case events.PossibilityCardPlayed():
            return phrases.by_someone(
                reader, f"plays 1 card for {'a die' if event.on == 'die' else 'd6s'}"
            )
        case events.CardsTakenBack():
            return f"takes back {counted(event.cards, 'card')}"
        case events.CardCounted():
            verb = "draws" if event.is_drawn else "gives up"
            return f"{verb} a card, and holds {event.held} {event.kind}"
        case events.HandRefilled() if not reader.subject.id:
            return f"The heroes draw up to a hand of {event.limit}."
        case events.HandRefilled():
            return f"draws {counted(event.drawn, 'card')}, up to a hand of {event.limit}"
        case events.MustDiscard():
            return f"must discard {counted(event.cards, 'card')}"
        case events.HandLimitFell():
            return f"Anyone holding more than {event.limit} cards must discard."
