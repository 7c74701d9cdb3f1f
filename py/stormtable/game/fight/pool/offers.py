"""What may be done in a Torglike round. No move that is listed here is refused."""

from stormtable.game import actors, armoury, spending
from stormtable.game.character import Character
from stormtable.game.commands import GameMove
from stormtable.game.fight import turns
from stormtable.game.fight.offers import Use, live
from stormtable.game.fight.pool import attacks, order, resolving, rolling
from stormtable.game.fight.pool.declaring import Declare, GoTo
from stormtable.game.fight.pool.positions import SetRange
from stormtable.game.fight.pool.state import NO_TARGET, Intent
from stormtable.game.pool import threats
from stormtable.game.pool.rolling import CounterPool
from stormtable.game.pool.setup import action_of
from stormtable.game.reality import RECONNECTING_SKILL
from stormtable.game.state import Game
from stormtable.rules.pool.threat import RANGE_THREATS, Range


def intent_of(game: Game, actor: str) -> Intent:
    """What the actor is choosing. One who declares again chooses the targets again."""
    declared = order.declaration_of(game, order.declarers(game, actor)[0].id)
    intent = declared.intent
    if declared.is_made and not armoury.is_attack(intent.skill):
        return Intent(*uses_of(game, actor)[0])
    targets = () if declared.is_made else intent.targets
    there = tuple(who for who in targets if order.is_fighting(game, who))
    return intent._replace(targets=there, actions=max(1, intent.actions))


def uses_of(game: Game, actor: str) -> list[Use]:
    return [Use(*each) for each in attacks.attacks_of(game, order.declarers(game, actor)[0].id)]


def choosing(game: Game, actor: str, use: Use) -> Declare:
    return Declare(actor, intent_of(game, actor)._replace(skill=use.skill, tool=use.tool), False)


def aiming(game: Game, actor: str, target: str) -> Declare:
    """The last target makes the declaration. A mob takes any number until it is done."""
    intent = intent_of(game, actor)
    if actors.is_mob(actor):
        targets = actors.toggled(intent.targets, target, replaces=False)
        return Declare(actor, intent._replace(targets=targets), False)
    targets = (*intent.targets[: intent.actions - 1], target)
    return Declare(actor, intent._replace(targets=targets), len(targets) == intent.actions)


def range_of(game: Game, actor: str) -> Range:
    return game.combatants[order.declarers(game, actor)[0].id].range


def next_range(game: Game, actor: str) -> SetRange | None:
    """Steps from short to medium to long and back, for one who declares with a ranged weapon."""
    who, tool = order.declarers(game, actor)[0].id, intent_of(game, actor).tool
    if not threats.is_in_use(game) or threats.attack_kind(game, who, tool) == "melee":
        return None
    ranges = list(RANGE_THREATS)
    return SetRange(actor, ranges[(ranges.index(range_of(game, actor)) + 1) % len(ranges)])


def defence(game: Game, actor: str) -> Declare:
    """And nothing else. The weapon stays in hand for the next round."""
    return Declare(actor, intent_of(game, actor)._replace(targets=(), actions=0, defends=True))


def defences(game: Game, targets: list[str]) -> list[Declare]:
    """By those under attack who have not declared."""
    open_to_it = (who for who in targets if who in game.combatants)
    moves = (defence(game, who) for who in open_to_it if order.must_declare(game, who))
    return live(game, moves)


def under_attack(game: Game) -> list[str]:
    declared = (order.declaration_of(game, who) for who in order.to_roll(game))
    return [*dict.fromkeys(who for each in declared for who in each.intent.targets)]


def other_skills(sheet: Character) -> list[str]:
    """The skills and stats that are used against nobody."""
    skills = [skill.name for skill in sheet.skills if not armoury.is_attack(skill.name)]
    reconnecting = [RECONNECTING_SKILL] * ("disconnected" in sheet.conditions)
    return [*dict.fromkeys((*reconnecting, *skills, *sheet.attributes))]


def other_deed(game: Game, actor: str, skill: str) -> Declare:
    return Declare(actor, Intent(skill, "", (NO_TARGET,), 1, intent_of(game, actor).defends))


def other_deeds(game: Game, actor: str) -> list[Declare]:
    skills = other_skills(order.declarers(game, actor)[0])
    return live(game, (other_deed(game, actor, skill) for skill in skills))


def counters(game: Game, who: str) -> list[CounterPool]:
    """Of a Possibility that is spent, by each opponent who can pay: the targets first."""
    roll, side = action_of(game, who).roll, game.combatants[who].side
    if roll is None:
        return []
    rivals = [each.id for each in spending.counterers(game, roll)]
    rivals = [each for each in rivals if turns.side_of(game, each) != side]
    moves = (CounterPool(who, by) for by in sorted(rivals, key=lambda by: by not in roll.targets))
    return live(game, moves)


def app_rolls(game: Game, who: str) -> rolling.RollDeclared:
    """For the combatant, and the rest of their mob."""
    mob = turns.behind(game, turns.actor_for(game, game.characters[who]))
    others = (each.id for each in mob if each.id != who and order.must_roll(game, each.id))
    together = rolling.RollDeclared((who, *others))
    return together if live(game, [together]) else rolling.RollDeclared((who,))


def _going_next(game: Game, tapped: str, standing: list[Character]) -> list[GameMove]:
    rollers = [GoTo("roll", each.id) for each in standing if order.must_roll(game, each.id)]
    now = order.turn(game)
    is_declaring = now is not None and now.stage == "declare"
    return (
        [GoTo("declare", tapped), *rollers] if is_declaring else [*rollers, GoTo("declare", tapped)]
    )


def for_row(game: Game, tapped: str) -> GameMove | None:
    """A tap on a combatant or a mob: an opponent is the target, and anyone else goes next."""
    now, standing = order.turn(game), turns.behind(game, tapped)
    if not standing:
        return None
    moves, target = _going_next(game, tapped, standing), standing[0].id
    if now and turns.side_of(game, now.actor) != turns.side_of(game, tapped):
        if now.stage == "declare":
            moves = [aiming(game, now.actor, target)]
        elif now.stage == "resolve" and not order.is_fighting(game, order.attempts(game)[0].target):
            moves = [resolving.Redirect(now.actor, target)]
    return next((move for move in moves if live(game, [move])), None)
