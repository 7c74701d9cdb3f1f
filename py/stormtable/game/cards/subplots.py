"""Cards that are laid down on the table, and the gamemaster's decisions about a subplot."""

from typing import Literal, NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import CardDrawn, CardLaidDown, SubplotJudged
from stormtable.rules.awards import SUBPLOT_AWARD
from stormtable.rules.deck import CARDS, KEPT_FOR_LATER, name_of
from stormtable.rules.errors import Illegal

SubplotVerdict = Literal["accepted", "refused", "permanent", "ended"]


def can_be_laid_down(name: str) -> bool:
    return name in KEPT_FOR_LATER or (name in CARDS and CARDS[name].kind == "subplot")


class LayDown(NamedTuple):
    """The card is then outside the hand's limit, and another is drawn in its place."""

    who: str
    card: str

    def apply(self, game: Game, _: Supply) -> Game:
        card = holdings.find(game, self.who, self.card, "hand", "pool")
        if not can_be_laid_down(self.card):
            raise Illegal("Only subplots, Alertness and Connection are laid down.")
        game = holdings.give(game, card, self.who, "table").record(
            CardLaidDown(self.card), self.who
        )
        return holdings.owe_cards(game, self.who).record(CardDrawn("replacement"), self.who)


class JudgeSubplot(NamedTuple):
    who: str
    card: str
    verdict: SubplotVerdict

    def apply(self, game: Game, _: Supply) -> Game:
        who, verdict, holding = self.who, self.verdict, holdings.of(game, self.who)
        holdings.check_dealt(game, who)
        waiting = tuple(card for card in holding.table if card not in holding.accepted)
        candidates = {
            "accepted": waiting,
            "refused": waiting,
            "permanent": tuple(card for card in holding.accepted if card not in holding.permanent),
            "ended": holding.accepted,
        }[verdict]
        card = next((each for each in candidates if name_of(each) == self.card), None)
        if card is None or CARDS[self.card].kind != "subplot":
            raise Illegal(f"{game.name_of(who)} has no such subplot to be {verdict}.")
        event = SubplotJudged(self.card, verdict)
        if verdict == "accepted":
            return holdings.update(game, who, accepted=(*holding.accepted, card)).record(event, who)
        if verdict == "permanent":
            game = holdings.update(game, who, permanent=(*holding.permanent, card))
            return game.record(event, who)
        game = holdings.discard(game, card)
        if verdict == "ended":
            return game.record(event, who)
        balance = game.character(who).possibilities + SUBPLOT_AWARD
        return ledger.set_balance(game, who, balance, event)
