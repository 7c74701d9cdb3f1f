"""Works out a pool from its plan, the place and the sheet."""

from stormtable.game.cards import holdings
from stormtable.game.characters import reality
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.systems import actors
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.action import DEFENDING_SKILL, Action, Plan, Roll
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import Rulings


def action_of(game: Game, actor: str) -> Action:
    """The actor's action. For one who has not acted yet, it is their best attack."""
    if actor in game.pools:
        return game.pools[actor]
    return Action(Plan(*actors.usual_attack(game, actor, {})))


def performer(game: Game, actor: str) -> str:
    """The character or mob behind an action, which may be an answer or a member's roll."""
    action = game.pools.get(actor)
    if action and action.answer:
        return action.answer.who
    return action.roll.who if action and action.mob and action.roll else actor


def check_present(game: Game, actor: str) -> None:
    actors.check_present(game, performer(game, actor), "pool")


def root_of(game: Game, actor: str) -> str:
    """The actor whose action this one answers or is a part of, or else the actor itself."""
    action = game.pools.get(actor)
    if action and action.answer:
        return root_of(game, action.answer.to)
    return action.mob if action and action.mob else actor


def store(game: Game, actor: str, action: Action) -> Game:
    return game._replace(pools={**game.pools, actor: action})


def select_actor(game: Game, actor: str) -> Game:
    """Selects the actor on the pool form."""
    return game._replace(acting=game.acting._replace(pool=actor))


def put(game: Game, actor: str, action: Action) -> Game:
    """Stores the actor's action, and selects that actor on the pool form."""
    return select_actor(store(game, actor, action), actor)


def plan_of(game: Game, actor: str) -> Plan:
    action = action_of(game, actor)
    return action.roll.plan if action.roll else _without_unavailable(game, actor, action.next)


def _without_unavailable(game: Game, actor: str, plan: Plan) -> Plan:
    return plan._replace(**actors.what_is_still_valid(game, performer(game, actor), plan))


def roll_of(game: Game, actor: str) -> Roll:
    """The roll on the table, or else the one that the next die or spend would begin."""
    return action_of(game, actor).roll or next_roll(game, actor)


def next_roll(game: Game, actor: str) -> Roll:
    plan, acted = (
        _without_unavailable(game, actor, plan_of(game, actor)),
        action_of(game, actor).acted,
    )
    if not actors.is_mob(actor):
        return prepare(game, performer(game, actor), plan)
    roll = actors.next_member(game, actor, acted, lambda who: prepare(game, who, plan))
    if not roll.sheet_threats:
        return roll
    own = roll.sheet_threats[len(acted) % len(roll.sheet_threats)]  # A member has one target.
    return roll._replace(sheet_threats=tuple(own for _ in roll.sheet_threats))


def _size(game: Game, actor: Character, plan: Plan) -> int | None:
    """The pool's size. A knocked-down character rolls a die fewer, and attackers roll one more."""
    size = actor.value(plan.skill, plan.tool)
    if not size:
        return size
    targets = [game.characters[who] for who in plan.targets if who in game.characters]
    if targets and all(each.health.knocked_down for each in targets):
        size += 1
    if plan.defends:
        size = min(size, actor.value(DEFENDING_SKILL) or 0)
    if actor.health.knocked_down and size > 1:
        size -= 1
    return size + holdings.of(game, actor.id).extra_dice


def least_height(sheet: Character | None, tool: str) -> int:
    """The height that a set needs with this tool: a power's difficulty, or else 1."""
    power = sheet.power(tool) if sheet else None
    return (power and power.difficulty) or 1


def prepare(game: Game, who: str, plan: Plan, rulings: Rulings | None = None) -> Roll:
    """A roll with no dice yet."""
    actor = game.character(who) if who else None
    roll = Roll(
        plan,
        rulings or game.table.rulings,
        who,
        _size(game, actor, plan) if actor else None,
        reality.contradiction_of(game, actor, plan),
        reality.is_reconnecting(actor, plan),
    )
    if roll.setup.size == 0:
        raise Illegal("this stat and skill give no dice.", "size")
    roll.check_dice()
    return threats.aimed(game, roll)


def plan_after(game: Game, actor: str, roll: Roll) -> Plan:
    """The plan after a roll: the same attack, less the options that were for that roll alone."""
    plan = roll.plan
    if not actor:
        return plan  # With no sheet, the form is all that there is.
    if roll.costs.connection == "regained":
        plan = Plan(*actors.usual_attack(game, actor, action_of(game, actor).habits), plan.targets)
    kept = Plan(plan.skill, plan.tool, plan.targets, plan.contradiction, plan.size)
    return _without_unavailable(
        game, actor, kept._replace(difficulty=plan.difficulty, range=plan.range)
    )
