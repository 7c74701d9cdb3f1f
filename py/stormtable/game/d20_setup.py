"""Works out a d20 action from the place and the sheets."""

from stormtable.game import deeds
from stormtable.game.character import Character
from stormtable.game.play import Action, Aim, Deed, Intent, Numbers
from stormtable.game.state import Game
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.results import Table
from stormtable.rules.d20.roll import Setup
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import reconnection_dn
from stormtable.rules.skills import INTERACTIONS, defences_against


def prepare(
    game: Game, intent: Intent, numbers: Numbers, queue: tuple[str, ...] = (), turn: int = 0
) -> Action:
    """The action, with no dice yet. In a group's attack, `queue` is who is still to act."""
    deed = intent.deed
    who, *waiting = queue or deeds.actors(game, deed)
    actor = game.character(who) if who else None
    deed = deeds.as_meant(deed, actor)
    intent = intent._replace(deed=deed)
    conditions = actor.conditions if actor else ()
    skill = actor.skill(deed.skill) if actor else None
    unskilled = intent.unskilled or "unskilled" in conditions
    value = None
    if actor and skill:
        unskilled = unskilled or (skill.adds == 0 and skill.name != skill.attribute)
        value = actor.attributes[skill.attribute] + (0 if unskilled else skill.adds)
    rulings = game.table.rulings
    if intent.unskilled_dn is not None:
        rulings = rulings.having("unskilled-dn", str(intent.unskilled_dn))
    base = Setup(
        game.cant,
        intent.high_lord or bool(actor and actor.kind == "high-lord"),
        unskilled=unskilled,
        stymied=intent.stymied or "stymied" in conditions,
        defence=intent.defence,
        contradiction=deeds.contradiction_of(game, deed, actor),
        rulings=rulings,
    )
    dice = Dice(up=() if intent.up or "up" in conditions else None)
    aims = _aims(game, intent, actor, turn)
    damage = _damage_value(deed, actor)
    return Action(intent, numbers, base, who, value, damage, aims, dice, 0, 0, turn, tuple(waiting))


def _damage_value(deed: Deed, actor: Character | None) -> int | None:
    if actor is None:
        return None
    tool = actor.tool(deed.tool)
    if tool and (damage := actor.damage_with(tool)) is not None:
        return damage
    return actor.attributes["STR"] if deed.skill == "unarmed combat" else None


def _aims(game: Game, intent: Intent, actor: Character | None, turn: int) -> tuple[Aim, ...]:
    deed = intent.deed
    if deed.reconnect:
        return (Aim(dn=reconnection_dn(actor.cosm, game.zone) if actor else None),)
    targets = [] if intent.defence else [game.character(who) for who in deed.targets]
    if deed.by_group and targets:
        targets = [target for target in targets if target.standing] or targets
        targets = [targets[turn % len(targets)]]
    if len(targets) > MOST_ACTIONS:
        raise Illegal(f"one roll can have at most {MOST_ACTIONS}.", "targets")
    aims = tuple(aim_at(target, deed.skill) for target in targets)
    return aims or (Aim(table=INTERACTIONS.get(deed.skill)),)


def aim_at(target: Character, skill: str) -> Aim:
    """The target's best defence against the skill, with any active defence."""
    dn = max(
        (target.value(defence) or 0) + target.guards.get(defence, target.guards.get("", 0))
        for defence in defences_against(skill)
    )
    table: Table = INTERACTIONS.get(skill) or ("ord" if target.kind == "ord" else "stormer")
    return Aim(target.id, dn, target.armoured_toughness, table)
