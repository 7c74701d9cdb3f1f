"""Sheets and Possibilities, in English."""

from stormtable.game.core.secrecy import Reader
from stormtable.game.events import characters as events
from stormtable.game.events.parts import Mention
from stormtable.rules import awards
from stormtable.rules.words import counted, listed
from stormtable.wording.events import phrases

_SPENT_ON = {"die": " on a die", "d6s": " on d6s", "by hand": ", by hand"}


def overspending(possibilities: int) -> str:
    too_many = counted(possibilities, "Possibility")
    return f"the tables together spent {too_many} too many, and the balance stops at 0"


def _award(event: events.Awarded) -> str:
    if not event.occasion:
        return event.reason or "award"
    if event.occasion == "glory":
        return f"award for {counted(event.glories, 'Glory')}"
    cards = (
        (event.glories, awards.GLORY_AWARD, "Glory"),
        (event.subplots, awards.SUBPLOT_AWARD, "subplot"),
        (event.dramas, awards.DRAMA_AWARD, "held Drama"),
    )
    extras = listed(f"{n * worth} for {counted(n, card)}" for n, worth, card in cards if n)
    occasion = f"award for {event.occasion} {event.number}"
    return f"{occasion}, with {extras}" if extras else occasion


def _whose(spender: Mention | None, reader: Reader) -> str:
    if spender is None:
        return "an enemy's"
    return f"{reader.name(spender)}'s" if spender.id else "the"


def describe(event: events.CharactersEvent, reader: Reader) -> str:
    match event:
        case events.JoinedTable():
            return "joins the table"
        case events.LeftTable():
            return "leaves the table"
        case events.Benched():
            return "sits out" if event.on else "is back in play"
        case events.SheetEdited():
            return f"{'; '.join(map(str, event.changes)) or 'sheet updated'} ({event.source})"
        case events.BalanceSet():
            return f"balance set {event.source}"
        case events.BalanceReset():
            return "the fight is reset"
        case events.LinkTaken():
            return "is in step with a link"
        case events.Overspent():
            return overspending(event.possibilities)
        case events.NameRevealed():
            return f"is the one you knew as {event.alias}"
        case events.Awarded():
            return _award(event)
        case events.PossibilitySpent():
            return phrases.by_someone(reader, f"spends a Possibility{_SPENT_ON[event.on]}")
        case events.SpentOnBlow():
            paid = (
                f"plays {counted(event.cards, 'card')}" if event.cards else "spends a Possibility"
            )
            blow = phrases.blow(reader, event.blow, event.pool_blow)
            return phrases.by_someone(reader, f"{paid} against {blow}")
        case events.Countered():
            return phrases.by_someone(
                reader, f"counters {_whose(event.spender, reader)} {event.what}"
            )
        case events.Refunded():
            return phrases.by_someone(reader, "takes a Possibility back")
        case events.Improved():
            return f"improves {event.name} from {event.start} to {event.goal}"
        case events.Specialised(is_trademark=True):
            return f"makes {event.name} a trademark item for {event.skill}"
        case events.Specialised():
            return f"specialises in {event.name} for {event.skill}"
        case events.BubbleRaised():
            return "raises a reality bubble for 15 minutes"
        case events.BubbleEnded():
            return "the reality bubble ends"
        case events.ConnectionChanged():
            return "reconnects" if event.is_connected else "disconnects"
