"""`#cards`: the deck, the discards, and every card that this viewer may see."""

from stormtable.formats.fields import Draft, Number, Text
from stormtable.game.cards import holdings
from stormtable.game.cards.management import MoveCard, SetCardCount, Whereabouts
from stormtable.game.cards.state import SPOTS
from stormtable.game.core.commands import Move
from stormtable.game.core.trial import is_legal
from stormtable.menus.cards import HeroCards
from stormtable.rules.deck import CARDS, MOST_OF_ONE_CARD, name_of
from stormtable.ui import card_taps
from stormtable.ui import markup as h
from stormtable.ui.components import playing_cards
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

CARD, TO = Text("card"), Text("to")


class CardsView(View):
    name, title = "cards", "Cards"
    inputs = (CARD, TO)

    def enter(self, carried: Draft) -> None:
        self.app.selected_card = ""
        self.keep({})

    def typed(self, name: str, text: str, finished: bool) -> None:
        super().typed(name, text, finished)
        kind, _, card = name.partition(":")
        if kind == "count" and finished:
            copies = Number(name, 0, MOST_OF_ONE_CARD, CARDS[card].copies)({name: text})
            self.app.send(SetCardCount(card, copies))
            self.forget([name])

    def make(self, move: Move) -> None:
        self.app.selected_card = ""
        super().make(move)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.flag("dealt", self.game.table.deals_cards)
        if self.game.table.deals_cards and not self.app.seat:
            self._paint_giving(screen)
            self._paint_counts(screen)

    def _available(self) -> dict[str, tuple[str, Whereabouts]]:
        """The cards that nobody holds, by their value in the list."""
        piles = {
            Whereabouts("deck"): holdings.draw_pile(self.game),
            Whereabouts("discards"): list(self.game.deck.discards),
        }
        return {
            f"{source.place}:{name}": (name, source)
            for source, cards in piles.items()
            for name in sorted({*map(name_of, cards)})
        }

    def _paint_giving(self, screen: Screen) -> None:
        cards = {
            key: f"{name} ({source.place})" for key, (name, source) in self._available().items()
        }
        heroes = {who: self.game.name_of(who) for who in self.game.deck.holdings}
        screen.flag("can-give", cards and heroes)
        for field, options in ((CARD, cards), (TO, heroes)):
            screen.regions[f"cards-{field.name}"] = w.options(tuple(options.items()))
            if screen.values[field.name] not in options:
                screen.values[field.name] = next(iter(options), "")

    def _paint_counts(self, screen: Screen) -> None:
        counts = holdings.counts(self.game)
        fields = (
            h.label[name, h.input(name=f"count:{name}", inputmode="numeric")] for name in counts
        )
        screen.put("cards-counts", fields)
        for name, copies in counts.items():
            screen.values[f"count:{name}"] = self.draft.get(f"count:{name}", str(copies))

    def answer(self, screen: Screen) -> Node:
        if not self.game.table.deals_cards:
            return w.hint("This table plays with its own deck, so the page deals no cards.")
        piles, heroes = card_taps.piles(self.app), card_taps.of_everyone(self.app)
        return [
            w.facts(
                ("In the deck", w.out("deck", piles.deck)),
                ("Discards", w.out("discards", piles.discards)),
                ("Last discard", piles.last_discard or None),
            ),
            h.div(class_="hands")[map(self._hero, heroes)],
            not heroes and w.hint("Each hero is dealt a hand on joining the table."),
        ]

    def _hero(self, hero: HeroCards) -> Node:
        by_hand = None if self.app.seat else self._by_hand(hero)
        cards = playing_cards.everything(
            hero, self.game.table.system, self.app.selected_card, by_hand
        )
        return h.div(class_="panel hand")[h.h2[hero.name], cards]

    def _by_hand(self, hero: HeroCards) -> Node:
        """Where the gamemaster can put the selected card, whatever the rules say."""
        who, _, rest = self.app.selected_card.partition("|")
        spot, _, name = rest.partition("|")
        source = next((Whereabouts(each, who) for each in SPOTS if each == spot), None)
        if who != hero.who or source is None:
            return None
        places = {
            "Discard": Whereabouts("discards"),
            "Back into the deck": Whereabouts("deck"),
            **{f"To the {each}": Whereabouts(each, who) for each in SPOTS if each != spot},
            **{
                f"To {self.game.name_of(other)}": Whereabouts("hand", other)
                for other in self.game.deck.holdings
                if other != who
            },
        }
        moves = ((label, MoveCard(name, source, place)) for label, place in places.items())
        buttons = (w.move_button(*each) for each in moves if is_legal(self.game, each[1]))
        return [h.h3["Move it by hand"], w.buttons(buttons, style="card-choices")]

    def do_give(self, _: str) -> None:
        screen = Screen(self.name, self.title)
        self.controls(screen)
        name, source = self._available()[screen.values[CARD.name]]
        self.make(MoveCard(name, source, Whereabouts("hand", screen.values[TO.name])))
