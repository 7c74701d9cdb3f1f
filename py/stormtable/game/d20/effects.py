"""What a d20 roll does to the sheets as it stands, and how that is taken back."""

from stormtable.game import actors, reality, spending
from stormtable.game.action import about
from stormtable.game.d20 import blows, narration
from stormtable.game.d20.action import Action, Roll
from stormtable.game.d20.setup import action_of, following, prepare, put
from stormtable.game.state import Game
from stormtable.rules.skills import SKILLS


def with_roll(game: Game, actor: str, roll: Roll) -> Game:
    return put(game, actor, action_of(game, actor)._replace(roll=roll))


def settle(game: Game, actor: str, roll: Roll, note: str = "") -> Game:
    """Logs where the roll stands, and lets a finished one take effect."""
    game = game.say(narration.story(game, roll, note), roll.who, about=about(roll))
    rolled = roll.outcome
    if rolled is None:
        return with_roll(game, actor, roll)
    lost = roll.reading.disconnected
    game, costs = reality.connection_after(game, roll, lost, rolled.results[0].succeeded)
    roll = roll._replace(costs=costs)
    if roll.base.defence and roll.who and not lost:
        sheet, bonus = game.character(roll.who), max(0, rolled.bonus + roll.setup.modifier)
        game = game.with_character(sheet._replace(guards={**sheet.guards, _guarded(roll): bonus}))
    return _next_in_mob(game, actor, roll) if actors.is_mob(actor) else with_roll(game, actor, roll)


def _guarded(roll: Roll) -> str:
    return roll.plan.skill if roll.plan.skill in SKILLS["d20"] else ""


def unsettle(game: Game, roll: Roll) -> tuple[Game, Roll]:
    """Takes back all that the dice did to the actor's sheet. What was paid stays paid."""
    game, costs = spending.restore_conditions(game, roll)
    if roll.base.defence and roll.who:
        sheet = game.character(roll.who)
        guards = {skill: bonus for skill, bonus in sheet.guards.items() if skill != _guarded(roll)}
        game = game.with_character(sheet._replace(guards=guards))
    return game, roll._replace(costs=costs)


def ended(game: Game, actor: str, roll: Roll) -> Action:
    """The actor's action once this roll is over."""
    return action_of(game, actor)._replace(next=following(game, actor, roll), roll=None, acted=())


def _next_in_mob(game: Game, mob: str, roll: Roll) -> Game:
    """A mob spends nothing, so each member's hit lands at once."""
    landed, action = blows.land_hits(game, roll), action_of(game, mob)
    plan = roll.plan._replace(**actors.still_there(landed, mob, roll.plan))
    game, acted = actors.pass_the_unable(
        landed, mob, (*action.acted, roll.who), lambda who: prepare(landed, who, plan, 0)
    )
    if not acted:
        return put(game, mob, ended(game, mob, roll))
    return put(game, mob, action._replace(next=plan, roll=None, acted=acted))
