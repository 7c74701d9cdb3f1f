"""Time, first aid and recovery rolls, as they work on a d20 character's sheet."""

from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.damage import FateDecided, FirstAidGiven, Recovered, Recovery
from stormtable.game.events.fight import ActionUsed
from stormtable.rules.d20 import recovery as rules
from stormtable.rules.d20.aid import first_aid_dn
from stormtable.rules.d20.damage import DEADLY_WOUNDS
from stormtable.rules.errors import Illegal

FIRST_AID = "first aid"


def bleeds(sheet: Character) -> bool:
    return sheet.system == "d20" and rules.bleeds(sheet.health, sheet.mending)


def is_dying(sheet: Character) -> bool:
    """Whether the character has bled out, so that the gamemaster must say if they die."""
    return bleeds(sheet) and sheet.health.shock >= sheet.attributes["TOU"]


def pass_time(game: Game, old: Character, seconds: int) -> Game:
    if old.system != "d20" or not (any(old.health) or any(old.mending)):
        return game
    health, mending = rules.after_time(old.health, old.mending, old.attributes["TOU"], seconds)
    new = old._replace(health=health, mending=mending)
    if new.standing and seconds >= rules.MINUTE:
        new = new._replace(health=health._replace(knocked_down=False))
    game = game.with_character(new)
    if new.health == old.health:
        return game
    how: Recovery = "waking" if new.standing and not old.standing else "rest"
    if health.shock > old.health.shock:
        how = "bleeding"
    return game.record(Recovered(how, new.injuries), old.id)


def stand_up(game: Game, who: str) -> Game:
    sheet = game.character(who)
    risen = sheet._replace(health=sheet.health._replace(knocked_down=False))
    return game.with_character(risen).record(ActionUsed("standing up"), who)


def aid_dn(patient: Character) -> int:
    dn = first_aid_dn(patient.health)
    if patient.health.dead and not rules.can_be_saved(patient.health, patient.mending):
        raise Illegal(f"{patient.name} is past help.")
    if dn is None:
        raise Illegal(f"{patient.name} is unhurt, and needs no first aid.")
    return dn


def check_may_try_aid(game: Game, medic: str, patient: Character) -> None:
    """Outside a fight, refuses first aid for a while after anyone has failed on this patient."""
    if patient.id in game.combatants:
        return
    rolls = (each.roll for each in game.actions.values() if each.roll and each.roll.who != medic)
    if patient.mending.next_aid or any(patient.id in roll.patients_not_helped for roll in rolls):
        raise Illegal(f"First aid on {patient.name} has just failed. Let some time pass first.")


def note_failed_aid(game: Game, who: str) -> Game:
    if who in game.combatants:
        return game
    sheet = game.character(who)
    wait = rules.wait_after_failed_aid(sheet.health, sheet.mending, game.table.rulings)
    return game.with_character(sheet._replace(mending=sheet.mending._replace(next_aid=wait)))


def needs_aid(game: Game, patient: Character) -> bool:
    """Whether first aid would do anything now."""
    after = rules.after_first_aid(patient.health, patient.mending, patient.id in game.combatants)
    return after[0] != patient.health or (bleeds(patient) and after[1].stanched)


def give_aid(game: Game, who: str) -> Game:
    old = game.character(who)
    if not needs_aid(game, old):
        return game.record(FirstAidGiven(None), who)
    health, mending = rules.after_first_aid(old.health, old.mending, who in game.combatants)
    new = old._replace(health=health, mending=mending)
    event = FirstAidGiven(
        new.injuries, "goes on" if bleeds(new) else "stops" if bleeds(old) else ""
    )
    return game.with_character(new).record(event, who)


def recovery_dn(patient: Character) -> int:
    if not patient.health.wounds or patient.health.dead:
        raise Illegal(f"{patient.name} has no wound that can heal.")
    if patient.mending.next_recovery:
        raise Illegal(f"{patient.name} has rolled to recover already. Let a day pass.")
    return aid_dn(patient)


def note_recovery_roll(game: Game, who: str) -> Game:
    sheet = game.character(who)
    return game.with_character(
        sheet._replace(mending=sheet.mending._replace(next_recovery=rules.DAY))
    )


def heal_a_wound(game: Game, who: str) -> Game:
    old = game.character(who)
    new = old._replace(health=old.health._replace(wounds=max(0, old.health.wounds - 1)))
    return game.with_character(new).record(Recovered("recovery roll", new.injuries), who)


class DecideFate(NamedTuple):
    """The gamemaster decides whether a character who has bled out dies."""

    who: str
    dies: bool

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        if not is_dying(sheet):
            raise Illegal(f"{sheet.name} is not dying.")
        if not self.dies:
            spared = sheet._replace(mending=sheet.mending._replace(stanched=True))
            return game.with_character(spared).record(FateDecided(dies=False), self.who)
        health = sheet.health._replace(wounds=DEADLY_WOUNDS)
        mending = rules.Mending(dead=rules.MINUTE)
        return game.with_character(sheet._replace(health=health, mending=mending)).record(
            FateDecided(dies=True), self.who
        )
