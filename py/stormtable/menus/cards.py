"""The dealt cards as one viewer sees them, and what can be done with each.

A choice's id is a verb, the card's name, and any further words, joined by colons.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stormtable.game.cards import hands, holdings, play, subplots, trading
from stormtable.game.cards.state import SPOTS, Spot
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import Viewer
from stormtable.menus import own_card_moves
from stormtable.menus.model import Choice, Menu, Option, checked, legal, option
from stormtable.rules.deck import CARDS, effect_of, name_of
from stormtable.rules.words import counted, listed

ABOUT_THE_HAND = "hand"
"""The `about` of a selection from `hand_menu`, which belongs to no prompt."""
_OFFERED_WHEN_IT_HELPS = "It will be offered beside the roll or the blow that it can help."


class HeldCard(NamedTuple):
    name: str
    spot: Spot
    status: str = ""
    """For a subplot on the table, whether it is proposed, accepted or permanent."""


class HeroCards(NamedTuple):
    who: str
    name: str
    cards: tuple[HeldCard, ...]
    """The hero's cards. Those in the hand are left out unless the viewer may see them."""
    in_hand: int
    limit: int
    advice: str = ""
    choices: tuple[Choice, ...] = ()

    def choices_for(self, card: str) -> list[Choice]:
        own = (each for each in self.choices if each.group == "held-card")
        return [each for each in own if each.id.split(":")[1] == card]

    def choice(self, id: str) -> Choice | None:
        return next((each for each in self.choices if each.id == id), None)


class Piles(NamedTuple):
    deck: int = 0
    discards: int = 0
    last_discard: str = ""


def piles(game: Game) -> Piles:
    discards = game.deck.discards
    held = sum(len(each.cards) for each in game.deck.holdings.values())
    left = sum(holdings.counts(game).values()) - held - len(discards)
    return Piles(left, len(discards), name_of(discards[-1]) if discards else "")


def heroes_with_cards(game: Game, viewer: Viewer) -> list[str]:
    """The gamemaster also sees those on the bench, who keep their cards."""
    sheets = game.characters.values() if viewer.is_gamemaster else game.party
    return [each.id for each in sheets if each.id in game.deck.holdings]


def _status(game: Game, who: str, card: str) -> str:
    holding = holdings.of(game, who)
    if card not in holding.table or CARDS[name_of(card)].kind != "subplot":
        return ""
    if card in holding.permanent:
        return "permanent"
    return "accepted" if card in holding.accepted else "proposed"


def hero_cards(game: Game, who: str, viewer: Viewer) -> HeroCards:
    holding, sheet = holdings.of(game, who), game.characters[who]
    may_see_hand = viewer.is_gamemaster or viewer.hero == who
    cards = tuple(
        HeldCard(name_of(card), spot, _status(game, who, card))
        for spot in SPOTS
        for card in (holding.at(spot) if may_see_hand or spot != "hand" else ())
    )
    shown = HeroCards(who, sheet.name, cards, len(holding.hand), hands.limit_for(game, sheet))
    if not may_see_hand:
        return shown
    choices = tuple(hand_menu(game, who, viewer).choices())
    return shown._replace(advice=_advice(game, who), choices=choices)


def _advice(game: Game, who: str) -> str:
    holding = holdings.of(game, who)
    if extra := play.extra_cards(game, who):
        return f"Discard {counted(extra, 'card')}: the hand is over the limit."
    if holding.hand and not play.why_cannot_pool(game, who):
        return "Tap a card to move it to the card pool."
    if holding.critical_moment == "now":
        return "Critical moment: cards can be played from the hand."
    if holding.gifts and holding.swappable:
        return f"Give up to {counted(holding.gifts, 'card')} away, and swap any others."
    if holding.swaps and holding.swappable:
        return f"You may swap {'one card' if holding.swaps == 1 else 'any cards'} for new."
    return ""


def hand_menu(game: Game, who: str, viewer: Viewer) -> Menu:
    menu = Menu(game, who, viewer)
    if who not in game.deck.holdings:
        return menu
    for name in dict.fromkeys(map(name_of, holdings.of(game, who).cards)):
        menu.include("held-card", _with_a_card(game, who, name))
        if viewer.is_gamemaster and CARDS[name].kind == "subplot":
            menu.include("deck", _verdicts(game, who, name))
    menu.include("deck", _trades(game, who))
    menu.include("deck", critical_moment(game, who))
    if viewer.is_gamemaster:
        menu.add("deck", *legal(game, option("refill", "Refill the hand", hands.Refill(who))))
    return menu


def critical_moment(game: Game, who: str, helpful: Sequence[str] = ()) -> list[Option]:
    """`helpful` are the cards of the hand that are worth playing now."""
    use = listed(helpful, "or") if helpful else "any cards"
    note = f"Once an act: play {use} from the hand"
    return legal(game, option("critical", "Critical moment", play.DeclareCriticalMoment(who), note))


def _ways_to_play(game: Game, who: str, name: str) -> list[Option]:
    """The options for playing a card by itself. It is empty if the card needs a roll or a blow."""
    id, note = f"play:{name}", effect_of(name, game.table.system)
    if name == "Seize Initiative":
        return [
            option(f"{id}:keep", name, play.SeizeInitiative(who, True), "Keep this round’s card"),
            option(f"{id}:turn", name, play.SeizeInitiative(who, False), "Turn another card now"),
        ]
    if (move := own_card_moves(game, who).get(name)) is not None:
        return [option(id, name, move, note)]
    if name == "Master Plan" and game.deck.discards:
        note = f"Take {name_of(game.deck.discards[-1])} from the discards"
    if CARDS[name].kind in ("story", "party"):
        return [option(id, name, play.PlayFromHand(who, name), note)]
    return []


def playable_at_any_time(game: Game, who: str) -> Iterator[Option]:
    """The cards that a hero in a fight can play without a roll or a blow."""
    for name in dict.fromkeys(map(name_of, holdings.playable(game, who))):
        yield from legal(game, *_ways_to_play(game, who, name))


def _playing(game: Game, who: str, name: str) -> Iterator[Option]:
    ways = _ways_to_play(game, who, name)
    for each in ways:
        yield checked(game, each._replace(choice=each.choice._replace(label=f"Play {name}")))
    if not ways and CARDS[name].kind != "subplot":
        move = play.PlayFromHand(who, name)
        is_in_reach = holdings.can_play(game, who, name)
        reason = (
            _OFFERED_WHEN_IT_HELPS
            if is_in_reach
            else "In rounds, only cards in the card pool can be played."
        )
        yield option(f"play:{name}", f"Play {name}", move, reason=reason)


def _with_a_card(game: Game, who: str, name: str) -> Iterator[Option]:
    holding = holdings.of(game, who)
    is_in_hand = name in map(name_of, holding.hand)
    if is_in_hand and holdings.is_in_rounds(game, who):
        move, reason = play.MoveToPool(who, name), play.why_cannot_pool(game, who)
        yield option(
            f"pool:{name}", "Move to the card pool", move, prominence="primary", reason=reason
        )
    yield from _playing(game, who, name)
    if subplots.can_be_laid_down(name):
        laying = subplots.LayDown(who, name)
        yield from legal(game, option(f"lay:{name}", "Lay it down", laying, "and draw a card"))
    if is_in_hand and holding.swaps:
        label = "Discard it" if play.extra_cards(game, who) else "Swap it for a new card"
        yield from legal(game, option(f"discard:{name}", label, play.Discard(who, name)))
    if is_in_hand and holding.gifts:
        for hero in game.party:
            gift = play.GiveAway(who, name, hero.id)
            yield from legal(game, option(f"give:{name}:{hero.id}", f"Give to {hero.name}", gift))
    if name in map(name_of, holding.at(trading.spot_for(game, who))):
        for partner in trading.partners_of(game, who):
            label = f"Trade with {game.name_of(partner)}"
            offer = trading.OfferCard(who, name, partner)
            yield option(f"offer:{name}:{partner}", label, offer)


def _verdicts(game: Game, who: str, name: str) -> list[Option]:
    def judging(verdict: subplots.SubplotVerdict, label: str, note: str) -> Option:
        return option(f"{verdict}:{name}", label, subplots.JudgeSubplot(who, name, verdict), note)

    return legal(
        game,
        judging("accepted", f"Accept {name}", "It pays 1 in each act’s award"),
        judging("refused", f"Refuse {name}", "It pays 1 now, and is discarded"),
        judging("permanent", f"Make {name} permanent", "For a Campaign card"),
        judging("ended", f"End {name}", "It is discarded"),
    )


def _trades(game: Game, who: str) -> Iterator[Option]:
    for giver, card, partner, answer in game.deck.trades:
        offered, answered = name_of(card), name_of(answer)
        off, id = trading.CallOffTrade(giver, offered, partner), f"{offered}:{giver}:{partner}"
        if who == giver:
            other = game.name_of(partner)
            if answer:
                label = f"Trade {offered} for {answered}"
                move = trading.AcceptTrade(who, offered, partner, answered)
                yield option(
                    f"accept:{id}:{answered}", label, move, f"with {other}", prominence="primary"
                )
            yield option(
                f"call-off:{id}", "Call the trade off", off, f"{offered}, offered to {other}"
            )
        elif who == partner:
            note = f"for {game.name_of(giver)}’s {offered}"
            own = holdings.of(game, who).at(trading.spot_for(game, who))
            for name in () if answer else dict.fromkeys(map(name_of, own)):
                reply = trading.AnswerOffer(who, name, giver, offered)
                yield option(f"answer:{id}:{name}", f"Offer {name}", reply, note)
            yield option(f"call-off:{id}", "No trade", off, f"{answered} {note}".strip())


def is_urgent(choice: Choice) -> bool:
    """Whether someone else is waiting for this choice to be made."""
    return choice.id.partition(":")[0] in ("answer", "accept", "call-off", "accepted", "refused")
