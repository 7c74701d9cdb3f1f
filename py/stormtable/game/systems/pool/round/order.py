"""Who declares, rolls or resolves next. Like a d20 turn, it follows from what each has done."""

from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems.pool.action import Plan, WaitingBlow
from stormtable.game.systems.pool.round.attacks import usual_attack
from stormtable.game.systems.pool.round.holding import held_by
from stormtable.game.systems.pool.round.state import Declaration, Intent, Stage
from stormtable.game.systems.pool.threats import threat_against
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set, stopping_set
from stormtable.rules.pool.threat import Threat

_PRECEDENCE: dict[Stage, tuple[Stage, ...]] = {
    "declare": ("declare", "roll", "resolve"),
    "roll": ("roll", "resolve", "declare"),
    "resolve": ("resolve", "roll", "declare"),
}
"""For each stage, the order in which to look for someone to act.

If the gamemaster moves on early, those who were skipped come afterwards.
"""


class Turn(NamedTuple):
    stage: Stage
    actor: str
    """A combatant, or a mob that declares."""


class Attempt(NamedTuple):
    """An action's set, as it would resolve now."""

    set: Set
    who: str
    target: str
    is_attack: bool
    """This stays true even if the target has left the table."""
    threat: Threat
    stopped_by: Set | None

    @property
    def is_too_low(self) -> bool:
        return not self.threat.is_hit_by(self.set)


def check_pool_fight(game: Game) -> None:
    turns.fight_of(game)
    if game.table.system != "pool":
        raise Illegal("This is a d20 fight.")


def declaration_of(game: Game, who: str) -> Declaration:
    """The combatant's declaration. Until they choose something, it is their usual attack."""
    return turns.combatant(game, who).declared or Declaration(Intent(*usual_attack(game, who)))


def is_fighting(game: Game, who: str) -> bool:
    return turns.is_present(game, who) and game.characters[who].standing


def must_declare(game: Game, who: str) -> bool:
    """Whether the combatant has yet to declare. A roll on the Roll form counts as their action."""
    combatant = game.combatants[who]
    return is_fighting(game, who) and not (
        combatant.acted or (combatant.declared and combatant.declared.is_made)
    )


def may_declare(game: Game, who: str) -> bool:
    """A declaration can be changed until its first die."""
    combatant = game.combatants[who]
    has_passed = (
        combatant.declared and combatant.declared.is_made and combatant.declared.intent.is_idle
    )
    return is_fighting(game, who) and bool(has_passed or not combatant.acted)


def must_roll(game: Game, who: str) -> bool:
    combatant, action = game.combatants[who], game.pools.get(who)
    declared = combatant.declared
    if not (declared and declared.is_made and declared.held is None and is_fighting(game, who)):
        return False
    return not combatant.acted or bool(action and action.roll and not action.roll.is_finished)


def _by_sense(game: Game) -> list[str]:
    return sorted(game.combatants, key=lambda who: game.characters[who].attributes["Sense"])


def to_declare(game: Game) -> list[str]:
    return [who for who in _by_sense(game) if must_declare(game, who)]


def to_roll(game: Game) -> list[str]:
    return [who for who in _by_sense(game) if must_roll(game, who)]


def declarers(game: Game, actor: str) -> list[Character]:
    """Those who declare as this actor.

    For a mob, they are the members who have not declared, or else all who may declare again.
    """
    able = [each for each in turns.members_of(game, actor) if may_declare(game, each.id)]
    return [each for each in able if must_declare(game, each.id)] or able


def threat_to(game: Game, who: str, target: str) -> Threat:
    """What the combatant's declared attack must get past to hit this target."""
    intent = declaration_of(game, who).intent
    return threat_against(game, who, Plan(intent.skill, intent.tool), target)


def _attempt_of(game: Game, who: str) -> Attempt | None:
    """The combatant's next set. If it would miss or be stopped, a spare set that hits is used."""
    held = held_by(game, who)
    if not (held.sets and held.targets and turns.is_present(game, who)):
        return None
    target = held.targets[0]
    guards = held_by(game, target).guards
    usable = (held.sets[0], *held.sets[len(held.targets) :])
    if not game.characters[who].standing:  # Only a blow at the very same moment still lands.
        usable = tuple(each for each in usable if each == held.struck_by)
    is_attack = bool(target) or declaration_of(game, who).has_lost_a_target
    threat = threat_to(game, who, target)

    def attempt_with(rolled: Set) -> Attempt:
        """A set that is too low uses up no defending set."""
        guard = stopping_set(rolled, guards) if threat.is_hit_by(rolled) else None
        return Attempt(rolled, who, target, is_attack, threat, guard)

    attempts = map(attempt_with, usable)
    return min(attempts, key=lambda each: (each.is_too_low, bool(each.stopped_by)), default=None)


def attempts(game: Game) -> list[Attempt]:
    """The next set of each combatant, widest first and then highest."""
    found = filter(None, (_attempt_of(game, who) for who in game.combatants))
    return sorted(found, key=lambda each: each.set, reverse=True)


def sets_to_come(game: Game) -> list[tuple[Set, str]]:
    """Every set that will resolve after the next one, with its owner."""
    first = attempts(game)
    later = [(each.set, each.who) for each in first[1:]]
    for who in (each.who for each in first):
        held = held_by(game, who)
        later += [(each, who) for each in held.sets[1 : len(held.targets)]]
    return sorted(later, key=lambda each: each[0], reverse=True)


def waiting_blows(game: Game) -> list[WaitingBlow]:
    return [blow for blow in game.pool_blows if blow.is_owed and blow.owner in game.combatants]


def _next_at(game: Game, stage: Stage) -> str:
    fight = turns.fight_of(game)
    chosen = fight.turns if stage == fight.stage else ()
    if stage == "resolve":
        return next((each.who for each in attempts(game)), "")
    if stage == "roll":
        due = to_roll(game)
        return next((who for who in (*chosen, *due) if who in due), "")
    usual = (turns.actor_for(game, game.characters[who]) for who in to_declare(game)[:1])
    return next((actor for actor in (*chosen, *usual) if declarers(game, actor)), "")


def turn(game: Game) -> Turn | None:
    """Who acts next, and at which stage. None once the round is played out."""
    for stage in _PRECEDENCE[turns.fight_of(game).stage]:
        if actor := _next_at(game, stage):
            return Turn(stage, actor)
    return None


def is_acting(game: Game, who: str) -> bool:
    """Whether the combatant has rolled a die, and still has dice to roll or sets to resolve."""
    action, held = game.pools.get(who), held_by(game, who)
    return bool((action and action.roll and action.roll.dice.begun) or (held.sets and held.targets))
