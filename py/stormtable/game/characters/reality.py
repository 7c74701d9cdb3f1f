"""A character against the local reality: contradictions, disconnection, and the bubble."""

from typing import NamedTuple

from stormtable.game.characters.character import Character, Tool
from stormtable.game.core import ledger
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import BubbleRaised, ConnectionChanged
from stormtable.game.systems.action import AnyPlan, AnyRoll, Costs
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import BUBBLE_SECONDS, Contradiction, ToolUse, is_home, use_in

RECONNECTING_SKILL = "reality"


def use_of(game: Game, character: Character, tool: Tool) -> ToolUse | None:
    """What using a tool means here; None if the land's or the user's axioms are not known."""
    if tool.axiom is None:
        return "none"
    home = game.cosm(character.cosm)
    return use_in(game.zone, tool.axiom, tool.level, home, bool(character.bubble))


def is_unjudged(game: Game, who: str, plan: AnyPlan) -> bool:
    """Whether the gamemaster must say if the tool is a contradiction, since axioms are missing."""
    actor = game.characters.get(who)
    tool = actor.tool(plan.tool) if actor else None
    return bool(actor and tool and not plan.contradiction and not use_of(game, actor, tool))


def is_reconnecting(actor: Character | None, plan: AnyPlan) -> bool:
    """Any reality roll of a disconnected character is an attempt to reconnect."""
    return bool(actor and plan.skill == RECONNECTING_SKILL and "disconnected" in actor.conditions)


def contradiction_of(game: Game, actor: Character | None, plan: AnyPlan) -> Contradiction:
    """The action's contradiction. Refuses an action that its actor cannot even try."""
    if actor is None:
        return plan.contradiction or "none"
    if not actor.standing:
        raise Illegal(f"{actor.name} is out of the fight. Change that on the sheet to act.")
    if is_reconnecting(actor, plan) and actor.tried_reconnecting:
        raise Illegal(f"{actor.name} has tried this round to reconnect. Start the next round.")
    tool = actor.tool(plan.tool)
    use = plan.contradiction or (tool and use_of(game, actor, tool)) or "none"
    if use == "impossible":
        raise Illegal(f"{plan.tool} is above this pure zone's axiom, and does not work.", "tool")
    if use != "none" and "disconnected" in actor.conditions:
        raise Illegal(f"{actor.name} is disconnected, and cannot create a contradiction.")
    return use


def connection_after(
    game: Game, roll: AnyRoll, disconnects: bool, succeeds: bool
) -> tuple[Game, Costs]:
    """Disconnects or reconnects the character as the roll requires, also after a correction."""
    costs = roll.costs._replace(
        connection="lost" if disconnects else "regained" if roll.reconnects and succeeds else "kept"
    )
    if not roll.who or costs == roll.costs:
        return game, costs
    is_disconnected = disconnects or (roll.reconnects and not succeeds)
    game = game.with_character(
        game.character(roll.who).with_condition("disconnected", is_disconnected)
    )
    return game.record(ConnectionChanged(not is_disconnected), roll.who), costs


class RaiseBubble(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        character = game.character(self.who)
        if is_home(game.zone, character.cosm):
            raise Illegal(f"{character.name} is at home here, so a bubble would do nothing.")
        if character.bubble == BUBBLE_SECONDS:
            raise Illegal(f"{character.name} has only just raised a bubble.")
        game = ledger.spend(game, self.who, 1, BubbleRaised(), about="bubble")
        return game.with_character(game.character(self.who)._replace(bubble=BUBBLE_SECONDS))
