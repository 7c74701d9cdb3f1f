"""A target's Threat, from their sheet, the attacker's weapon, and where both stand in a fight."""

from stormtable.game.characters import weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.systems.pool.action import ARMED_SKILL, DEFENDING_SKILL, Plan, Roll
from stormtable.rules.pool.threat import ATTACK_KINDS, AttackKind, Range, Threat, ThreatFactors
from stormtable.rules.skills import CONTESTS


def is_in_use(game: Game) -> bool:
    return game.table.system == "pool" and game.table.rulings.of("pool-threat") == "yes"


def as_target(sheet: Character, cover: int = 0) -> ThreatFactors:
    levels = {skill.name: skill.adds for skill in sheet.skills}
    return ThreatFactors(
        body=sheet.attributes["Body"],
        coordination=sheet.attributes["Coordination"],
        weaponskill=levels.get(ARMED_SKILL, 0),
        dodge=levels.get(DEFENDING_SKILL, 0),
        armour=sheet.armour,
        cover=cover,
        knocked_down=sheet.health.knocked_down,
    )


def own_threats(sheet: Character) -> dict[AttackKind, int]:
    """The character's Threat against each kind of attack, before cover and range."""
    return {kind: as_target(sheet).own_threat(kind) for kind in ATTACK_KINDS}


def cover_of(game: Game, who: str) -> int:
    return game.combatants[who].cover if who in game.combatants else 0


def is_defending(game: Game, who: str) -> bool:
    declared = game.combatants[who].declared if who in game.combatants else None
    return declared is not None and declared.is_made and declared.intent.defends


def attack_kind(game: Game, who: str, tool: str) -> AttackKind:
    weapon = game.characters[who].tool(tool) if who else None
    return weapon.attack_kind if weapon else "melee"


def range_of(game: Game, who: str, plan: Plan) -> Range:
    return plan.range or (game.combatants[who].range if who in game.combatants else "short")


def threat_against(game: Game, who: str, plan: Plan, target: str) -> Threat:
    """What an attack by `who` must get past. An action against nobody meets no Threat."""
    if not (target and is_in_use(game)):
        return Threat()
    numbers = as_target(game.character(target), cover_of(game, target))
    height = numbers.threat(attack_kind(game, who, plan.tool), range_of(game, who, plan))
    return Threat(height, is_defending(game, target))


def is_attack(game: Game, roll: Roll) -> bool:
    """Whether the roll must beat a Threat.

    A skill such as persuasion has a target, but need not.
    """
    plan = roll.plan
    if plan.contest in ("race", "defend"):
        return False
    if plan.skill.lower() in CONTESTS:  # Even with a weapon in hand.
        return not weapon_skills.is_harmless(
            game.characters.get(roll.who), plan.skill.lower(), plan.tool
        )
    tool = game.characters[roll.who].tool(plan.tool) if roll.who else None
    is_armed = tool is not None and (tool.formula is not None or tool.power is None)
    return is_armed or not plan.skill or weapon_skills.is_attack(plan.skill)


def aimed(game: Game, roll: Roll) -> Roll:
    """The roll with the Threats that its targets have now."""
    targets = roll.targets if is_attack(game, roll) else ()
    threats = (threat_against(game, roll.who, roll.plan, target) for target in targets)
    return roll._replace(sheet_threats=tuple(threats))
