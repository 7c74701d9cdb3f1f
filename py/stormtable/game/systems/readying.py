"""From a skill, weapon or power on a sheet to its dice, in either system and in any fight."""

from typing import NamedTuple

from stormtable.game.characters import weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.fight import turns
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.d20 import setup as d20_setup
from stormtable.game.systems.d20.rolling import EndAction
from stormtable.game.systems.d20.turn_taking import TakeTurn
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool import hits
from stormtable.game.systems.pool import setup as pool_setup
from stormtable.game.systems.pool.rolling import EndPool
from stormtable.game.systems.pool.round.declaring import Declare
from stormtable.game.systems.pool.round.state import NO_TARGET, Intent
from stormtable.rules.errors import Illegal, Refusal, quoted
from stormtable.rules.skills import INTERACTIONS

_DEFENCES = ("dodge", pool.DEFENDING_SKILL)


def is_fighting(game: Game, who: str) -> bool:
    return bool(game.fight) and turns.is_present(game, who)


def has_open_roll(game: Game, sheet: Character) -> bool:
    """Whether a die, a blow or a result is still to come."""
    if sheet.system == "pool":
        return hits.is_open(game, sheet.id)
    roll = d20_setup.action_of(game, sheet.id).roll
    return bool(roll and (roll.is_open or roll.counts_when_ended))


def usual_tools_of(game: Game, sheet: Character) -> dict[str, str]:
    if sheet.system == "pool":
        return pool_setup.action_of(game, sheet.id).habits
    return d20_setup.action_of(game, sheet.id).habits


def value_now(game: Game, sheet: Character, skill: str, tool: str = "") -> int | None:
    """The value, or the number of dice, after wounds and conditions."""
    try:
        if sheet.system == "pool":
            return pool_setup.prepare(game, sheet.id, pool.Plan(skill, tool)).size
        return d20_setup.prepare(game, sheet.id, d20.Plan(skill, tool)).value
    except Refusal:
        return sheet.value(skill, tool)


class ReadyRoll(NamedTuple):
    """Sets a fresh action up. In a fight the character takes the turn, or declares."""

    who: str
    skill: str
    tool: str = ""

    def apply(self, game: Game, supply: Supply) -> Game:
        sheet = game.character(self.who)
        if sheet.skill(self.skill) is None:
            raise Illegal(f"{sheet.name} has no skill called {quoted(self.skill)}.")
        if self.tool and sheet.tool(self.tool) is None:
            raise Illegal(f"{sheet.name} has no tool called {quoted(self.tool)}.")
        if has_open_roll(game, sheet):
            raise Illegal(f"{sheet.name} has a roll under way. Finish it first, or clear it.")
        if sheet.system == "d20":
            return self._d20(game, sheet, supply)
        if is_fighting(game, self.who):
            return self._declare(game, sheet, supply)
        return self._pool(game, sheet, supply)

    def _is_aimed(self, sheet: Character) -> bool:
        tool = sheet.tool(self.tool)
        if tool and (tool.power or tool.skill):
            return bool(tool.numbers["damage"])
        return weapon_skills.is_attack(self.skill) or self.skill in INTERACTIONS or bool(tool)

    def _habits(self, game: Game, sheet: Character) -> dict[str, str]:
        return usual_tools_of(game, sheet) | ({self.skill: self.tool} if self.tool else {})

    def _d20(self, game: Game, sheet: Character, supply: Supply) -> Game:
        who, fights = self.who, is_fighting(game, self.who)
        if d20_setup.action_of(game, who).roll:
            game = EndAction(who).apply(game, supply)
        plan = d20.Plan(
            self.skill,
            self.tool,
            d20_setup.plan_of(game, who).targets if self._is_aimed(sheet) else (),
            defence=fights and self.skill in _DEFENCES and not self.tool,
        )
        d20_setup.prepare(game, who, plan)
        game = TakeTurn(who).apply(game, supply) if fights else game
        action = d20_setup.action_of(game, who)
        action = action._replace(next=plan, retargets=True, habits=self._habits(game, sheet))
        return d20_setup.put(game, who, action)

    def _pool(self, game: Game, sheet: Character, supply: Supply) -> Game:
        who = self.who
        if pool_setup.action_of(game, who).roll:
            game = EndPool(who).apply(game, supply)
        targets = pool_setup.plan_of(game, who).targets if self._is_aimed(sheet) else ()
        least = pool_setup.least_height(sheet, self.tool)
        plan = pool.Plan(self.skill, self.tool, targets, difficulty=least)
        pool_setup.prepare(game, who, plan)
        action = pool_setup.action_of(game, who)
        action = action._replace(next=plan, retargets=True, habits=self._habits(game, sheet))
        return pool_setup.put(game, who, action)

    def _declare(self, game: Game, sheet: Character, supply: Supply) -> Game:
        """An attack is declared once it has its target, and anything else at once."""
        pool_setup.prepare(game, self.who, pool.Plan(self.skill, self.tool))
        if self._is_aimed(sheet):
            move = Declare(self.who, Intent(self.skill, self.tool), is_made=False)
        elif self.skill in _DEFENCES and not self.tool:
            move = Declare(self.who, Intent(self.skill, actions=0, defends=True))
        else:
            move = Declare(self.who, Intent(self.skill, self.tool, (NO_TARGET,)))
        return move.apply(game, supply)


def with_skill(game: Game, sheet: Character, skill: str) -> ReadyRoll:
    """The move that readies a skill. An attack gets its usual weapon, but never a power."""
    tool = weapon_skills.usual_tool(sheet, skill, usual_tools_of(game, sheet))
    is_in_hand = weapon_skills.is_attack(skill) and sheet.tool(tool) and not sheet.power(tool)
    return ReadyRoll(sheet.id, skill, tool if is_in_hand else "")


def usual_weapons_of(game: Game, sheet: Character) -> dict[str, str]:
    habits = usual_tools_of(game, sheet).items()
    return {
        name: tool for name, tool in habits if weapon_skills.is_attack(name) and sheet.skill(name)
    }


def with_tools(game: Game, sheet: Character) -> list[ReadyRoll]:
    """A move to ready each weapon and power, and any other tool that has been given a skill."""
    habits = usual_weapons_of(game, sheet)
    usable = (tool for tool in sheet.tools if tool.power or tool.skill or tool.numbers["damage"])
    return [ReadyRoll(sheet.id, weapon_skills.skill_for(sheet, t, habits), t.name) for t in usable]
