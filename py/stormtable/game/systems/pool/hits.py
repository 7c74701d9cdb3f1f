"""Whom a finished pool hits and with which sets, after any defences."""

from typing import NamedTuple

from stormtable.game.cards import holdings
from stormtable.game.core.state import Game
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.action import ARMED_SKILL, BuyOffPlan, Opposition, Roll
from stormtable.game.systems.pool.buyoff import worked_out
from stormtable.game.systems.pool.setup import action_of
from stormtable.rules.pool import roll as rules
from stormtable.rules.pool.sets import Set, getting_through
from stormtable.rules.pool.threat import Threat
from stormtable.rules.pool.weapons import BARE_HANDS, PLAIN_WEAPON, Formula, Strike


class Hit(NamedTuple):
    attack: str
    """The actor whose roll this is."""
    target: str
    sets: tuple[Set, ...]
    """The sets that are aimed at this target, and get past the Threat."""
    actions: int
    threat: Threat = Threat()
    answer: str = ""
    """The actor of the defence, once there is one."""
    through: tuple[Set, ...] | None = None
    """The sets that get through the defence. None until the defence is rolled."""

    @property
    def landing(self) -> tuple[Set, ...]:
        return self.sets[: self.actions] if self.through is None else self.through


def answer_key(answer: Opposition) -> str:
    return f"answer:{answer.who}:{answer.to}"


def member_key(who: str) -> str:
    return f"member:{who}"


def parts_of(game: Game, actor: str) -> list[str]:
    """The keys in `Game.pools` of the answers to the actor's roll, and of its members' rolls."""
    return [
        key
        for key, each in game.pools.items()
        if (each.answer and each.answer.to == actor) or (each.mob and each.mob == actor)
    ]


def counting_sets(roll: Roll) -> tuple[Set, ...]:
    reading = roll.reading
    lost = reading.waiting or reading.disconnected
    return () if lost else rules.counting_sets(roll.setup, reading.sets or ())


def _undefended_hits(actor: str, roll: Roll) -> list[Hit]:
    """A hit for each target, before any defence."""
    setup, sets = roll.setup, counting_sets(roll)
    if roll.reconnects or not roll.is_finished or setup.contest == "race":
        return []
    if setup.contest == "defend":
        through = rules.attack_through(setup, sets)
        return [Hit(actor, roll.who, through, len(through))]
    if setup.contest == "attack":
        sets = rules.attack_through(setup, sets)
    shares, in_force = rules.sets_by_target(setup, sets), setup.threats_in_force
    if not roll.targets:  # Several Threats may be typed, but there is only one hit to deal.
        aimed = tuple(each for each in sets if any(each in share for share in shares))
        return [Hit(actor, "", aimed, setup.actions, min(in_force))]
    is_shared_out = len(roll.targets) > 1 and setup.actions > 1
    return [
        Hit(actor, target, share, len(share) if is_shared_out else setup.actions, threat)
        for target, share, threat in zip(roll.targets, shares, in_force, strict=True)
    ]


def hits_of(game: Game, actor: str) -> list[Hit]:
    """The actor's hits that are not dealt yet.

    For a defence, it is the hit that it defends against.
    """
    action = action_of(game, actor)
    if action.answer:
        return [hit for hit in hits_of(game, action.answer.to) if hit.answer == actor]
    roll = action.roll
    can_hurt = roll and (roll.plan.contest == "defend" or threats.is_attack(game, roll))
    hits = [
        _defended(game, hit)
        for hit in (_undefended_hits(actor, roll) if roll and can_hurt else ())
        if hit.sets and hit.target not in action.dealt
    ]
    members = (key for key in parts_of(game, actor) if game.pools[key].mob)
    return hits + [hit for member in members for hit in hits_of(game, member)]


def _defended(game: Game, hit: Hit) -> Hit:
    key = answer_key(Opposition(hit.attack, hit.target))
    defence = game.pools.get(key)
    if defence is None or (defence.roll.plan if defence.roll else defence.next).contest != "defend":
        return hit
    if defence.roll is None or not defence.roll.is_finished:
        return hit._replace(answer=key)
    high_enough = tuple(filter(hit.threat._replace(defended=True).is_hit_by, hit.sets))
    through = getting_through(high_enough, counting_sets(defence.roll), hit.actions)
    return hit._replace(answer=key, through=through)


def weapon_of(game: Game, roll: Roll) -> Formula:
    """What this roll's hits are struck with. Where no sheet says, it is a plain weapon."""
    sheet = game.characters.get(roll.who)
    if sheet is None or roll.plan.contest == "defend":
        return PLAIN_WEAPON
    if tool := sheet.tool(roll.plan.tool):
        return tool.formula or PLAIN_WEAPON
    return PLAIN_WEAPON if roll.plan.skill == ARMED_SKILL else BARE_HANDS


def blows_of(game: Game, hit: Hit) -> list[BuyOffPlan]:
    """A blow for each set that lands, less the target's armour."""
    roll = action_of(game, hit.attack).roll
    weapon = roll and weapon_of(game, roll)
    widths = [each.width for each in hit.landing]
    if roll and widths:
        widths[0] += holdings.of(game, roll.who).extra_width
    plans = (BuyOffPlan(strike=Strike(width, weapon)) for width in widths)
    return [worked_out(game, hit.target, plan) for plan in plans]


def has_hit_to_deal(game: Game, actor: str) -> bool:
    return any(hit.target and hit.landing for hit in hits_of(game, actor))


def is_open(game: Game, actor: str) -> bool:
    """Whether a die or a blow is still to come, of this action or of an answer to it."""
    roll = action_of(game, actor).roll
    unrolled = roll is not None and not roll.is_finished
    parts = parts_of(game, actor)
    return unrolled or has_hit_to_deal(game, actor) or any(is_open(game, key) for key in parts)


def is_at_stake(game: Game, actor: str) -> bool:
    """Whether something would be lost if another roll took its place."""
    action = action_of(game, actor)
    paid = action.roll is not None and action.roll.dice.possibility
    answered = any(game.pools[key].answer for key in parts_of(game, actor))
    return bool(paid or answered or action.answer or is_open(game, actor))


def as_judged(game: Game, actor: str, roll: Roll) -> Roll:
    """An attack on one target, with the dice of that target's defence copied into its plan."""
    hits = hits_of(game, actor) if roll.plan.contest == "none" and len(roll.targets) < 2 else []
    defence = game.pools[hits[0].answer].roll if hits and hits[0].through is not None else None
    if defence is None or hits[0].attack != actor:
        return roll
    faces, least = rules.matching_faces(defence.setup, defence.dice), defence.plan.difficulty
    if defence.reading.disconnected or not faces:
        return roll._replace(plan=roll.plan._replace(defended=True))
    plan = roll.plan._replace(contest="attack", against=faces, their_difficulty=least)
    return roll._replace(plan=plan)
