"""A d20 roll as the events that the log keeps of it."""

from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.events.fight import MobAttacked
from stormtable.game.events.parts import Attempted, Deed
from stormtable.game.events.rolls import D20Rolled
from stormtable.game.systems import actors
from stormtable.game.systems.d20.action import Plan, Roll


def is_shown(game: Game, roll: Roll) -> bool:
    """Whether the players may know all of the roll's numbers."""
    is_a_heros = game.known_of(roll.who) == "hero"
    return is_a_heros and all(secrecy.is_shown(game, who) for who in roll.targets)


def attempted(game: Game, roll: Roll) -> Attempted:
    if roll.plan.purpose == "recovery":
        return Attempted((Deed(purpose="recovering"),))
    targets = tuple(aim.target for aim in roll.aims if not aim.skill)
    others = (
        actors.deed(game, Plan(each.skill, each.tool), (each.target,)) for each in roll.plan.also
    )
    first = actors.deed(game, roll.plan, targets, roll.reconnects)
    return Attempted((first, *others), roll.plan.options, len(roll.rollers))


def dice_of(roll: Roll) -> D20Rolled:
    """The event with only the roll's numbers, which can be made without a game."""
    reading, setup, plan, aim = roll.reading, roll.setup, roll.plan, roll.aims[0]
    typed = (plan.value, plan.dn, plan.damage, plan.toughness)
    on_the_sheets = (roll.value, aim.dn, roll.damage, aim.toughness)
    return D20Rolled(
        Attempted(()),
        reading.thrown,
        roll.outcome,
        setup.tasks[0].value,
        setup.modifier,
        reading.disconnected,
        bool(reading.swallowed),
        is_by_hand=any(None not in pair for pair in zip(typed, on_the_sheets, strict=True)),
    )


def rolled(game: Game, roll: Roll) -> D20Rolled:
    return dice_of(roll)._replace(attempted=attempted(game, roll))


def tally_of(roll: Roll) -> tuple[str, ...]:
    """For each member of a mob who rolled, the target that they hit, or `""` for a miss."""
    hits = tuple(hit.aim.target for hit in roll.hits[:1] for _ in range(hit.hitters))
    return hits + ("",) * (len(roll.rollers) - len(hits))


def mob_attacked(game: Game, mob: str, tally: tuple[str, ...]) -> MobAttacked:
    hit = tuple(game.mention(who) for who in tally if who)
    return MobAttacked(actors.mention(game, mob), hit, len(tally))
