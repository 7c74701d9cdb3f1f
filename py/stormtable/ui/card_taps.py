"""The cards that this device may see, and taps on them. Several views show cards."""

from typing import TYPE_CHECKING

from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.menus import cards
from stormtable.menus.cards import HeroCards, Piles
from stormtable.menus.model import Selection
from stormtable.rules.errors import Illegal

if TYPE_CHECKING:
    from stormtable.ui.app import App


def piles(app: "App") -> Piles:
    if app.seat:
        return app.seat.player.view.piles if app.seat.player.view else Piles()
    return cards.piles(app.game)


def of_everyone(app: "App") -> list[HeroCards]:
    """At a seat, the player's own come first."""
    if app.seat:
        held, own = app.seat.player.view.cards if app.seat.player.view else (), app.seat.hero
        return sorted(held, key=lambda each: each.who != own)
    holders = cards.heroes_with_cards(app.game, GAMEMASTER_VIEW)
    return [cards.hero_cards(app.game, who, GAMEMASTER_VIEW) for who in holders]


def of_hero(app: "App", who: str) -> HeroCards | None:
    if app.seat:
        return next((each for each in of_everyone(app) if each.who == who), None)
    is_dealt_in = who in app.game.deck.holdings
    return cards.hero_cards(app.game, who, GAMEMASTER_VIEW) if is_dealt_in else None


def choose(app: "App", who: str, id: str) -> None:
    hero = of_hero(app, who)
    choice = hero and hero.choice(id)
    if not choice:
        raise Illegal("That came too late: the cards have changed.")
    if choice.reason:
        raise Illegal(choice.reason)
    app.selected_card = ""
    if app.seat:
        from stormtable.live.messages import Order

        app.seat.player.send(Order.of(Selection(cards.ABOUT_THE_HAND, id)), choice.label)
    else:
        menu = cards.hand_menu(app.game, who, GAMEMASTER_VIEW)
        app.send(menu.move_for(Selection(menu.prompt.about, id)), quiet=app.link.form == "fight")
