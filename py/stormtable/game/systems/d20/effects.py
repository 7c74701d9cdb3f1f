"""What a d20 roll does to the sheets as it stands, and how that is taken back."""

from stormtable.game.characters import reality
from stormtable.game.core.state import Game
from stormtable.game.events.rolls import Correction
from stormtable.game.fight import turns
from stormtable.game.systems import actors, spending
from stormtable.game.systems.action import about
from stormtable.game.systems.d20 import after_roll, blows, reports
from stormtable.game.systems.d20.action import Roll
from stormtable.game.systems.d20.aiming import aims_of
from stormtable.game.systems.d20.setup import (
    action_of,
    plan_after,
    plan_of,
    prepare,
    put,
    turn_in_mob,
)
from stormtable.rules.skills import SKILLS


def with_roll(game: Game, actor: str, roll: Roll) -> Game:
    return put(game, actor, action_of(game, actor)._replace(roll=roll))


def apply_roll(
    game: Game, actor: str, roll: Roll, card: str = "", boost: int = 0, corrected: Correction = ""
) -> Game:
    """Logs where the roll stands, and lets a finished one take effect."""
    game = game.record(
        reports.rolled(game, roll)._replace(card=card, boost=boost, corrected=corrected),
        roll.who,
        about=about(roll),
    )
    rolled = roll.outcome
    if rolled is None:
        return with_roll(game, actor, roll)
    disconnects = roll.reading.disconnected
    game, costs = reality.connection_after(game, roll, disconnects, rolled.results[0].succeeded)
    roll = roll._replace(costs=costs)
    if roll.base.defence and roll.who and not disconnects:
        sheet, bonus = game.character(roll.who), max(0, rolled.bonus + roll.setup.modifier)
        game = game.with_character(
            sheet._replace(guards={**sheet.guards, _defended_skill(roll): bonus})
        )
        game = _update_dns_against(game, roll.who)
    game = _set_exposed(game, roll, True)
    if actors.is_mob(actor):
        return _next_in_mob(game, actor, roll)
    return finish(game, actor, roll) if _is_final(game, roll) else with_roll(game, actor, roll)


def _is_final(game: Game, roll: Roll) -> bool:
    """In a fight, an ord's miss or defence leaves nothing to decide, so the turn moves on."""
    is_ord = roll.who in game.combatants and game.characters[roll.who].kind == "ord"
    is_judged = bool(roll.outcome and all(each.success for each in roll.outcome.results))
    return is_ord and not roll.is_open and (is_judged or roll.base.defence)


def _set_exposed(game: Game, roll: Roll, is_exposed: bool) -> Game:
    if "all-out" in roll.plan.options:
        for who in roll.rollers:
            game = turns.update_combatant(game, who, is_exposed=is_exposed)
    return game


def _update_dns_against(game: Game, defender: str) -> Game:
    """Updates the DN of attacks already rolled against a character whose defence has changed."""
    if game.fight:
        for actor in game.fight.turns:
            action = game.actions.get(actor)
            if action and (roll := action.roll) and defender in roll.targets:
                turn = turn_in_mob(game, actor, roll.plan)
                fresh = zip(roll.aims, aims_of(game, roll.who, roll.plan, turn), strict=False)
                aims = tuple(
                    old._replace(dn=new.dn) if old.target == defender else old for old, new in fresh
                )
                action = action._replace(roll=roll._replace(aims=aims))
                game = game._replace(actions=game.actions | {actor: action})
    return game


def _defended_skill(roll: Roll) -> str:
    return roll.plan.skill if roll.plan.skill in SKILLS["d20"] else ""


def take_back_effects(game: Game, roll: Roll) -> tuple[Game, Roll]:
    """Takes back all that the dice did to the actor's sheet. What was paid stays paid."""
    game, costs = spending.restore_conditions(game, roll)
    if roll.base.defence and roll.who:
        sheet = game.character(roll.who)
        guards = {
            skill: bonus for skill, bonus in sheet.guards.items() if skill != _defended_skill(roll)
        }
        game = _update_dns_against(game.with_character(sheet._replace(guards=guards)), roll.who)
    return _set_exposed(game, roll, False), roll._replace(costs=costs)


def finish(game: Game, actor: str, roll: Roll) -> Game:
    """Ends the action. In a fight a miss is kept, so that it can still be resumed and spent on."""
    action = action_of(game, actor)
    game = turns.release_turn(after_roll.apply_to_fight(game, roll), actor)
    is_a_miss = actor in game.combatants and roll.is_attack and not (roll.hits or roll.is_paid)
    last = roll if is_a_miss else action.last
    if is_a_miss and game.characters[actor].kind == "ord":
        game = turns.with_fight(game, last_miss=actor)
    action = action._replace(next=plan_after(game, actor, roll), roll=None, last=last, tally=())
    return game._replace(actions=game.actions | {actor: action})


def _keep_a_miss(game: Game, roll: Roll) -> Game:
    """Stores a miss in the action of the mob's member, so that its target can be corrected."""
    if roll.hits or roll.comrades or not roll.targets or roll.who not in game.combatants:
        return game
    own = roll._replace(plan=roll.plan._replace(targets=roll.targets, together=False))
    action = action_of(game, roll.who)._replace(last=own)
    return turns.with_fight(game, last_miss=roll.who)._replace(
        actions=game.actions | {roll.who: action}
    )


def _next_in_mob(game: Game, mob: str, roll: Roll) -> Game:
    """A mob spends nothing, so each member's hit lands at once."""
    landed, action = _keep_a_miss(blows.land_hits(game, roll), roll), action_of(game, mob)
    plan = roll.plan._replace(**actors.what_is_still_valid(landed, mob, roll.plan))
    tally = action.tally + reports.tally_of(roll)
    game, acted = actors.skip_members_who_cannot_act(
        landed,
        mob,
        (*action.acted, *roll.rollers),
        lambda who: prepare(landed, who, plan._replace(together=False), 0),
    )
    action = action._replace(next=plan, roll=None, acted=acted, tally=tally)
    if acted:
        return put(after_roll.apply_to_fight(game, roll), mob, action)
    game = finish(put(game, mob, action), mob, roll)
    return game.record(reports.mob_attacked(game, mob, tally)) if roll.targets else game


def end_mob_attack(game: Game, actor: str) -> Game:
    """Ends a mob's attack before all have rolled, and logs a summary of those who did."""
    action = action_of(game, actor)
    if not action.acted:
        return game
    if action.tally and (any(action.tally) or plan_of(game, actor).targets):
        game = game.record(reports.mob_attacked(game, actor, action.tally))
    return game._replace(actions=game.actions | {actor: action._replace(acted=(), tally=())})
