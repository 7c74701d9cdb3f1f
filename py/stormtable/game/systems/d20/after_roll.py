"""What a d20 roll means for the fight once it is over: cards to draw, a task's steps, an aim."""

from stormtable.game.cards import hands
from stormtable.game.core.state import Game
from stormtable.game.fight import tasks, turns
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.d20.action import Roll
from stormtable.rules.d20.conflict import APPROVED_AS, Approved
from stormtable.rules.d20.results import DAMAGE_TABLES


def _kinds_of_success(roll: Roll) -> set[Approved]:
    kinds: set[Approved] = set()
    for hit in roll.hits:
        if skill := APPROVED_AS.get(hit.aim.skill or roll.plan.skill):
            kinds.add(skill)
        elif hit.aim.table in DAMAGE_TABLES and not hit.aim.is_harmless:
            kinds.add("attack")
    return kinds


def apply_to_fight(game: Game, roll: Roll) -> Game:
    rolled, purpose = roll.outcome, roll.plan.purpose
    if rolled is None:
        return game
    successes = [each.succeeded for each in rolled.results]
    for patient in roll.patients_not_helped:
        game = recovery.note_failed_aid(game, patient)
    if purpose == "recovery":
        game = recovery.note_recovery_roll(game, roll.who)
    if roll.who not in game.combatants:
        return game
    if purpose in ("task", "problem"):
        game = tasks.after_roll(
            game, game.combatants[roll.who].side, successes, purpose == "problem"
        )
    if roll.base.defence and game.characters[roll.who].health.knocked_down:
        game = recovery.stand_up(game, roll.who)
    for who in roll.comrades:
        game = game.with_character(game.characters[who].refreshed())
    kinds = _kinds_of_success(roll)
    for who in roll.rollers:
        game = turns.update_combatant(game, who, has_aimed=False)
        if kinds:
            game = turns.update_combatant(game, who, has_hit=True)
    if any(successes) and (roll.hits or not roll.targets) and not roll.base.defence:
        game = hands.reward(game, roll.who, kinds)
    for aim, succeeded in zip(roll.aims, successes, strict=False):
        if aim.target and not succeeded and game.characters[aim.target].guards:
            game = hands.reward(game, aim.target, {"defend"})
    return game
