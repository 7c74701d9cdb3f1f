"""Cards that are played by name in Action Cant, on a roll, a blow or a turn."""

from typing import Literal, NamedTuple

from stormtable.game.cards import hands
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.fight import turns
from stormtable.game.systems import blows as queue
from stormtable.game.systems import spending
from stormtable.game.systems.action import about
from stormtable.game.systems.d20 import effects
from stormtable.game.systems.d20.action import Roll
from stormtable.game.systems.d20.setup import action_of, put
from stormtable.rules.awards import GLORY_AWARD, paying_glories
from stormtable.rules.deck import CARD_BONUS, CARDS, VALUE_CARDS
from stormtable.rules.errors import Illegal

RollCard = Literal[
    "Adrenalin",
    "Willpower",
    "Presence",
    "Action",
    "Supporter",
    "Coup de Grace",
    "Glory",
    "Second Chance",
    "Opponent Fails",
]
_BONUSES = {
    **dict.fromkeys(VALUE_CARDS, (CARD_BONUS, 0)),
    "Action": (CARD_BONUS, CARD_BONUS),
    "Supporter": (CARD_BONUS, CARD_BONUS),
    "Coup de Grace": (0, CARD_BONUS),
}
"""What each adds to the total and to the damage."""


def _check_fits(game: Game, card: RollCard, who: str, roll: Roll) -> None:
    rolled, skill = roll.outcome, roll.who and game.characters[roll.who].skill(roll.plan.skill)
    if rolled is None or roll.reading.disconnected:
        raise Illegal("A card is played on a finished roll that has not disconnected.")
    if (who == roll.who) == (card in ("Supporter", "Opponent Fails")):
        raise Illegal(f"{card} is played on {'another' if who == roll.who else 'one’s own'} roll.")
    if card in VALUE_CARDS and not (skill and skill.attribute in VALUE_CARDS[card]):
        raise Illegal(f"{card} gives {CARDS[card].effect}.")
    if card == "Coup de Grace" and not any(hit.blow for hit in roll.hits):
        raise Illegal("Coup de Grace needs a hit that does damage.")
    if card == "Glory" and (not rolled.glory or roll.has_glory):
        raise Illegal(f"Glory is played once, on dice that reach {roll.setup.glory_at}.")
    if card == "Second Chance" and not all(each.success == "failure" for each in rolled.results):
        raise Illegal("Second Chance is for an action that has failed.")
    if card == "Opponent Fails" and not any(hit.aim.target == who for hit in roll.hits):
        raise Illegal(f"This roll does not succeed against {game.name_of(who)}.")


class PlayOnRoll(NamedTuple):
    actor: str
    card: RollCard
    who: str
    """Whose card it is."""

    def apply(self, game: Game, _: Supply) -> Game:
        card, action = self.card, action_of(game, self.actor)
        roll = action.roll
        if roll is None:
            raise Illegal("There is no roll on the table.")
        _check_fits(game, card, self.who, roll)
        played = hands.play(game, self.who, card, about(roll))
        roll = roll._replace(costs=spending.with_card_played(roll.costs, game, played, self.who))
        game = played
        if card == "Second Chance":
            game, _roll = effects.take_back_effects(game, roll)
            return put(game, self.actor, action._replace(next=roll.plan, roll=None))
        if card == "Glory":
            game = spending.count_glory(game, 1)
            return effects.with_roll(game, self.actor, roll._replace(has_glory=True))
        if card == "Opponent Fails":
            aims = (
                aim._replace(is_foiled=aim.is_foiled or aim.target == self.who) for aim in roll.aims
            )
            return effects.with_roll(game, self.actor, roll._replace(aims=tuple(aims)))
        to_total, to_damage = _BONUSES[card]
        roll = roll._replace(
            boost=roll.boost + to_total,
            damage_boost=roll.damage_boost + to_damage,
        )
        return effects.apply_roll(game, self.actor, roll, card=card)


class FoilBlow(NamedTuple):
    """Opponent Fails, against a blow that has been dealt and not yet taken."""

    number: int

    def apply(self, game: Game, _: Supply) -> Game:
        waiting = queue.find(game.blows, self.number)
        game = hands.play(game, waiting.owner, "Opponent Fails")
        game, blows = queue.drop(game, game.blows, self.number, "card")
        return game._replace(blows=blows)


class PlayHaste(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        hastened = turns.combatant(game, self.who).hastened + 1
        game = hands.play(game, self.who, "Haste")
        return turns.update_combatant(game, self.who, hastened=hastened)


class AwardGlory(NamedTuple):
    """Pays for the Glories played so far, without waiting for the end of the adventure."""

    def apply(self, game: Game, supply: Supply) -> Game:
        glories = game.table.glories
        if not glories:
            raise Illegal("No Glory has been played.")
        paying = paying_glories(glories, game.table.rulings)
        award = ledger.Award(GLORY_AWARD * paying, glories=paying)
        return spending.count_glory(award.apply(game, supply), -glories)
