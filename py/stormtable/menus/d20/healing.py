"""What an Action Cant party can do about its injuries between fights."""

from collections.abc import Iterator

from stormtable.game.campaign import clock
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.trial import is_legal
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.action import Plan
from stormtable.game.systems.d20.rolling import Deal
from stormtable.game.systems.d20.setup import prepare
from stormtable.game.systems.d20.turn_taking import GiveFirstAid, TryRecovery
from stormtable.menus.model import Option, option
from stormtable.rules.d20.recovery import DAY, K_SECONDS, MINUTE
from stormtable.rules.d20.roll import final_dns
from stormtable.rules.reality import ROUND_SECONDS
from stormtable.wording import d20_roll


def options(game: Game) -> Iterator[Option]:
    for actor, action in game.actions.items():
        if action.roll and action.roll.has_care_to_give:
            note = d20_roll.summary(game, action.roll)
            yield option(
                f"deal:{actor}", "Apply the result", Deal(actor), note, prominence="primary"
            )
    for hero in game.party:
        if any(hero.health):
            yield from _first_aid(game, hero)
        if hero.health.wounds and is_legal(game, TryRecovery(hero.id)):
            note = f"Toughness, DN {recovery.recovery_dn(hero)}"
            label = f"{hero.name} rolls to recover"
            yield option(f"recover:{hero.id}", label, TryRecovery(hero.id), note)

    if any(each.mending.next_aid == ROUND_SECONDS for each in game.party):
        yield option("wait:round", "A round passes", clock.NextRound(), "To try first aid again")
    if any(any(each.health) for each in game.party):
        half_an_hour = clock.PassMinutes(K_SECONDS // MINUTE)
        yield option("wait:minutes", "30 minutes pass", half_an_hour, "Shock and a K go")
        yield option("wait:day", "A day passes", clock.PassMinutes(DAY // MINUTE))


def _first_aid(game: Game, patient: Character) -> Iterator[Option]:
    """By the best medic who stands. Among equals, someone other than the patient."""
    medic = max(
        (each for each in game.party if each.standing),
        key=lambda each: (each.value(recovery.FIRST_AID) or 0, each is not patient),
        default=None,
    )
    if medic is None or not recovery.needs_aid(game, patient):
        return
    move = GiveFirstAid(medic.id, patient.id)
    if is_legal(game, move):
        roll = prepare(game, medic.id, Plan(recovery.FIRST_AID, targets=(patient.id,)))
        note = f"By {medic.name}, DN {final_dns(roll.setup)[0]}"
        if roll.base.unskilled:
            note += ", unskilled"
        yield option(f"aid:{patient.id}", f"First aid for {patient.name}", move, note)
