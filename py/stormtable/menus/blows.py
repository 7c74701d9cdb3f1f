"""The menu of a blow that waits to be taken, as far as both systems share it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.systems.blows import Payment
from stormtable.menus.cards import critical_moment
from stormtable.menus.common import holds_a_possibility_card, possibility_card_name
from stormtable.menus.model import Menu, Option, checksum, option
from stormtable.rules.deck import POSSIBILITY_CARDS, name_of
from stormtable.rules.words import sentence

if TYPE_CHECKING:
    from stormtable.game.core.commands import GameMove

TAKE_ALL, BUY_OFF = "take-all", "buy-off"
_MOST_OTHER_WAYS = 12


class Way(NamedTuple):
    """One way to buy off a blow."""

    id: str
    label: str
    move: "GameMove"
    price: Payment
    then: str
    """The state that it leaves the character in."""


class Ways(NamedTuple):
    take_all: "GameMove"
    after_all: str
    """The state that the whole blow would leave the character in."""
    spending: list[Way]
    """The ways to buy it off, the best first."""
    is_worth_spending: bool

    def usual(self, owner: Character | None) -> list[Option]:
        """Taking all of it, and the best buy-off. The advised one is first, and is primary."""
        note = f"Afterwards: {self.after_all}"
        found = [option(TAKE_ALL, "Take all of it", self.take_all, note, key="t")]
        for best in self.spending[:1]:
            buying = option(BUY_OFF, "Buy it off", best.move, _note(best, owner), key="p")
            found.insert(0 if self.is_worth_spending else 1, buying)
        advised, *rest = found
        return [advised._replace(choice=advised.choice._replace(prominence="primary")), *rest]

    def others(self, owner: Character | None) -> Iterator[Option]:
        for way in self.spending[1 : 1 + _MOST_OTHER_WAYS]:
            yield option(f"{BUY_OFF}:{way.id}", way.label, way.move, _note(way, owner))


def _note(way: Way, owner: Character | None) -> str:
    return f"{way.price.in_words(owner)}. Afterwards: {way.then}"


def describe(menu: Menu, identity: object, blow: object, restriction: str, cause: str = "") -> None:
    """Sets the prompt for a blow.

    Blows' numbers are reused, so its situation also depends on the damage that the owner has taken.
    """
    game = menu.game
    owner = game.characters.get(menu.actor)
    waiting = len(game.owed_blows)
    own = sum(each.owner == menu.actor for each in game.owed_blows)
    more = (waiting if menu.viewer.is_gamemaster else own) - 1
    menu.say(
        stage="blow",
        situation=checksum(identity, own, owner and (owner.health, owner.damage)),
        name=game.name_of(menu.actor),
        doing=f" is hit by {cause}" if cause else " is hit",
        aside=f"{more} more waiting" if more > 0 else "",
        headline=sentence(blow),
        tone="bad",
        warning=restriction,
        is_waited_for=True,
    )


def offer(menu: Menu, ways: Ways) -> None:
    owner = menu.game.characters.get(menu.actor)
    menu.include("steps", ways.usual(owner))
    menu.include("buy-off", ways.others(owner))


def offer_cards(
    menu: Menu,
    payment: Payment,
    paying: Callable[[Payment], "GameMove"],
    ways_with: Callable[[Payment], Ways | None],
) -> None:
    """A card buys off more of the blow. If no more can be bought off, it saves the Possibility."""
    game, owner = menu.game, menu.game.characters.get(menu.actor)
    if owner is None:
        return
    played, more = payment.cards, payment._replace(cards=payment.cards + 1)
    held = ledger.possibility_cards_of(game, owner.id)
    may_add = (held is None or played < held) and holds_a_possibility_card(game, owner.id)
    in_hand = dict.fromkeys(map(name_of, holdings.of(game, owner.id).hand))
    best_now, buys_more = "", False
    if may_add or in_hand:  # Working out a buy-off is slow, and most foes have no cards.
        best_now = _best_state(ways_with(payment))
        buys_more = _best_state(ways_with(more)) != best_now
    if may_add:
        name = possibility_card_name(game, owner.id, played)
        if buys_more:
            note = "to buy off more" if name else "Hero or Drama"
            menu.add("cards", option("add-card", f"Add {name or 'a card'}", paying(more), note))
        elif payment.own and best_now:
            instead, note = paying(more._replace(own=False)), "instead of a Possibility"
            menu.add("cards", option("add-card", f"Pay with {name or 'a card'}", instead, note))
    of_use = (*POSSIBILITY_CARDS, "Opponent Fails") if buys_more else ("Opponent Fails",)
    if helpful := [name for name in in_hand if name in of_use]:
        menu.include("cards", critical_moment(game, owner.id, helpful))
    if played:
        menu.add("cards", option("no-cards", "Play no cards", paying(Payment(own=True, cards=0))))


def _best_state(ways: Ways | None) -> str:
    """What the best buy-off would leave. It is empty if nothing can be bought off."""
    return ways.spending[0].then if ways and ways.spending else ""
