"""What the actions of both systems share: who acts, contradictions, counters, connection."""

from stormtable.game import ledger
from stormtable.game.character import Character, Tool
from stormtable.game.play import GROUP, Deed
from stormtable.game.state import Game
from stormtable.rules.errors import Illegal
from stormtable.rules.reality import Contradiction, ToolUse, tool_use
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import listed


def actors(game: Game, deed: Deed) -> tuple[str, ...]:
    """Who acts, in order: a group's members who still stand, one character, or nobody (`""`)."""
    if not deed.by_group:
        return (deed.who,)
    name = deed.who.removeprefix(GROUP)
    members = tuple(c.id for c in game.characters.values() if c.group == name and c.standing)
    if not members:
        raise Illegal(f"Nobody in the group {name} is still standing.")
    return members


def as_meant(deed: Deed, actor: Character | None) -> Deed:
    """Once reconnected, a character's reality roll is a roll like any other."""
    if deed.reconnect and not (actor and "disconnected" in actor.conditions):
        return deed._replace(reconnect=False)
    return deed


def use_of(game: Game, character: Character, tool: Tool) -> ToolUse | None:
    """What using a tool means here; None if the land's or the user's axioms are not known."""
    if tool.axiom is None:
        return "none"
    home = game.cosm(character.cosm)
    user = home.axiom(tool.axiom) if home else None
    land = user if character.bubble else game.zone.axiom(tool.axiom)
    if land is None or user is None:
        return None
    return tool_use(tool.level, land, user, game.zone.pure)


def contradiction_of(game: Game, deed: Deed, actor: Character | None) -> Contradiction:
    """The action's contradiction. Refuses an action that its actor cannot even try."""
    if actor is None:
        return deed.contradiction or "none"
    if not actor.standing:
        raise Illegal(f"{actor.name} is out of the fight. Change that on the sheet to act.")
    disconnected = "disconnected" in actor.conditions
    if deed.reconnect and actor.tried_reconnecting:
        raise Illegal(f"{actor.name} has tried this round. Start the next round.", "reconnect")
    tool = actor.tool(deed.tool)
    use = deed.contradiction or (tool and use_of(game, actor, tool)) or "none"
    if use == "impossible":
        raise Illegal(f"{deed.tool} is above this pure zone's axiom, and does not work.", "tool")
    if use != "none" and disconnected:
        raise Illegal(f"{actor.name} is disconnected, and cannot create a contradiction.")
    return use


def started(game: Game, deed: Deed, actor: str) -> Game:
    """Uses up what an action uses up."""
    if not actor:
        return game
    old = game.character(actor)
    new = old.refreshed()._replace(tried_reconnecting=old.tried_reconnecting or deed.reconnect)
    return game if new == old else game.with_character(new)


def connection_after(game: Game, deed: Deed, actor: str, lost: bool, succeeded: bool) -> Game:
    """Disconnects or reconnects the actor, if the dice say so."""
    if not actor:
        return game
    character = game.character(actor)
    was = "disconnected" in character.conditions
    now = lost or (was and not (deed.reconnect and succeeded))
    if now == was:
        return game
    game = game.with_character(character.with_condition("disconnected", now))
    return game.say("disconnects" if now else "reconnects", actor)


def pay_counter(game: Game, actor: str, by: str, rulings: Rulings) -> Game:
    if by and by == actor:
        raise Illegal("Nobody counters their own Possibility.")
    if by and not game.character(by).standing:
        raise Illegal(f"{game.character(by).name} is out of the fight.")
    whose = f"{game.character(actor).name}'s" if actor else "the"
    return ledger.spend(game, by, 1, f"counters {whose} Possibility", rulings)


def title(game: Game, deed: Deed, targets: tuple[str, ...]) -> str:
    """`fire combat with pistol at Thug 1`."""
    what = "reconnecting" if deed.reconnect else deed.skill or "Roll"
    tool = f" with {deed.tool}" if deed.tool else ""
    names = listed(game.character(target).name for target in targets if target)
    return what + tool + (f" at {names}" if names else "")
