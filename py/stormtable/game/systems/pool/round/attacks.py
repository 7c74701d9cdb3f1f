"""The attacks that a Torglike sheet has ready, each a skill and its tool."""

from stormtable.game.characters import weapon_skills
from stormtable.game.core.state import Game
from stormtable.game.systems import actors
from stormtable.game.systems.pool.action import ARMED_SKILL
from stormtable.game.systems.pool.setup import action_of

_UNARMED_SKILL = "brawling"


def attacks_of(game: Game, who: str) -> list[tuple[str, str]]:
    """The skill and tool for each weapon, then each trained unarmed attack, or else brawling."""
    sheet, habits = game.characters[who], action_of(game, who).habits
    habits = {name: tool for name, tool in habits.items() if weapon_skills.is_attack(name)}
    habits = {name: tool for name, tool in habits.items() if sheet.skill(name)}
    usual = weapon_skills.usual_tool(sheet, weapon_skills.best_attack(sheet), {})
    weapons = (tool for tool in sheet.tools if tool.formula or tool.name == usual)
    armed = [(weapon_skills.skill_for(sheet, tool, habits), tool.name) for tool in weapons]
    trained = (skill.name for skill in sheet.skills if weapon_skills.is_attack(skill.name))
    bare = [(name, "") for name in trained if name != ARMED_SKILL or not armed]
    return armed + bare or [(_UNARMED_SKILL, "")]


def usual_attack(game: Game, who: str) -> tuple[str, str]:
    """The character's last attack, or else their best, with a weapon that works here."""
    sheet, plan = game.characters[who], action_of(game, who).next
    if weapon_skills.is_attack(plan.skill) and sheet.skill(plan.skill):
        skill, tool = plan.skill, plan.tool if sheet.tool(plan.tool) else ""
    else:
        skill, tool = attacks_of(game, who)[0]
    return actors.working_attack(game, who, skill, tool)
