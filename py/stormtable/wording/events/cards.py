"""The cards, in English."""

from typing import cast

from stormtable.game.cards.hands import CountedKind
from stormtable.game.core.secrecy import Reader
from stormtable.game.events import cards as events
from stormtable.rules.words import counted
from stormtable.wording.counted_cards import KIND_NAMES
from stormtable.wording.events import phrases

_REASONS = {
    "approved action": "for an approved action",
    "inspiration": "by inspiration",
    "replacement": "in its place",
}
_VERDICTS = {
    "accepted": "is accepted",
    "refused": "is refused",
    "permanent": "becomes permanent",
    "ended": "is over",
}


def describe(event: events.CardsEvent, reader: Reader) -> str:
    match event:
        case events.HandsTracked():
            return "Hands are tracked." if event.on else "Hands are not tracked."
        case events.DeckChosen():
            return "The page deals the cards." if event.is_dealt else "The table uses real cards."
        case events.CardPooled():
            return f"moves {event.card} to the card pool"
        case events.CardDiscarded():
            return f"discards {event.card}"
        case events.CardLaidDown():
            return f"lays down {event.card}"
        case events.DiscardTaken():
            return f"takes {event.card} from the discards"
        case events.CardGiven():
            return f"gives a card to {reader.name(event.to)}"
        case events.CardsTraded():
            return f"trades a card with {reader.name(event.partner)}"
        case events.CriticalMoment():
            return "declares a critical moment, and can play from the hand"
        case events.SubplotJudged():
            return f"the subplot {event.card} {_VERDICTS[event.verdict]}"
        case events.RoundCardKept():
            return "This round’s card stays for the next round."
        case events.RoundCardReplaced():
            return f"A new card is turned: {event.line}." if event.line else "A new card is turned."
        case events.DiscardsShuffled():
            return "The discards are shuffled into the deck."
        case events.CardMoved():
            whose = f"{reader.name(event.to)}’s" if event.to.id else "the"
            return f"{event.card} is moved to {whose} {event.place}, by hand"
        case events.CardCountChanged():
            return f"The deck now has {event.copies} of {event.card}."
        case events.CardDrawn(is_hand_full=True):
            return f"would draw a card {_REASONS[event.why]}, but has a full hand"
        case events.CardDrawn():
            return f"draws a card {_REASONS[event.why]}"
        case events.CardPlayed():
            return f"plays {event.card}"
        case events.PossibilityCardPlayed():
            bought = "a die" if event.on == "die" else "d6s"
            return phrases.by_someone(reader, f"plays {event.card or 'a card'} for {bought}")
        case events.CardsTakenBack():
            return f"takes back {counted(event.cards, 'card')}"
        case events.CardCounted():
            verb = "draws" if event.is_drawn else "gives up"
            kind = KIND_NAMES.get(cast(CountedKind, event.kind), event.kind)
            return f"{verb} a card, and holds {counted(event.held, f'{kind} card')}"
        case events.HandRefilled() if not reader.subject.id:
            return f"The heroes draw up to a hand of {event.limit}."
        case events.HandRefilled():
            return f"draws {counted(event.drawn, 'card')}, up to a hand of {event.limit}"
        case events.MustDiscard():
            return f"must discard {counted(event.cards, 'card')}"
        case events.HandLimitFell():
            return f"Anyone holding more than {event.limit} cards must discard."
