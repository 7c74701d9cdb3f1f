"""A player's changes to their own sheet. Some are made at once, and the rest are proposed."""

from typing import NamedTuple, cast

from stormtable.formats.saves.codec import move_from_json, move_to_json
from stormtable.game.characters import sheet
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.differences import sheet_differences
from stormtable.game.core.state import Game
from stormtable.game.core.trial import game_after
from stormtable.live.seats import Proposal, Sharing
from stormtable.rules.errors import Illegal, Refusal

_MOST_FOR_A_HERO = 12
_OWN_TEXTS = ("notes", "picture")
_PROPOSED_TEXTS = ("name", "cosm")


class Proposed(NamedTuple):
    """A move from a seat that the gamemaster has to approve first."""

    move: Move


def is_the_players_own(game: Game, move: Move) -> bool:
    """Whether a player may make this change unasked: to gear, notes or the portrait, but not
    powers.
    """
    if isinstance(move, sheet.SaveTool):
        old = game.character(move.who).tool(move.was or (move.tool.name if move.tool else ""))
        return not any(each and each.power for each in (old, move.tool))
    if isinstance(move, sheet.SetText):
        return move.part in _OWN_TEXTS
    return isinstance(move, sheet.SetEmblem)


def _subject(move: Move) -> tuple[str, ...]:
    """The part of the sheet that the move changes. It is empty if the move cannot be proposed."""
    match move:
        case sheet.SetText() if move.part in _PROPOSED_TEXTS:
            return ("text", move.part)
        case sheet.SetCount():
            return ("count", move.part)
        case sheet.SetMark():
            return ("mark", move.mark)
        case sheet.SetScore() | sheet.SetMaximum():
            return (type(move).__name__, move.attribute)
        case sheet.SaveSkill():
            return ("skill", move.was or (move.skill.name if move.skill else ""))
        case sheet.SaveTool():
            return ("tool", move.was or (move.tool.name if move.tool else ""))
    return ()


def can_be_proposed(move: Move) -> bool:
    return bool(_subject(move))


def move_of(proposal: Proposal) -> GameMove:
    move = move_from_json(proposal.move)
    if not can_be_proposed(move):
        raise Illegal("That change cannot be proposed.")
    return cast(GameMove, move)


def effect_of(game: Game, proposal: Proposal) -> str:
    """What it would change now, in words. It is empty once the proposal has become pointless."""
    try:
        old, after = game.character(proposal.hero), game_after(game, move_of(proposal))
    except Refusal:
        return ""
    return "; ".join(sheet_differences(old, after.character(proposal.hero)))


def waiting(game: Game, sharing: Sharing) -> dict[Proposal, str]:
    """The proposals that the gamemaster has yet to answer, each with its effect in words."""
    unanswered = (each for each in sharing.proposals if not each.is_declined)
    return {each: effect for each in unanswered if (effect := effect_of(game, each))}


def effects_for(game: Game, sharing: Sharing, hero: str, is_declined: bool) -> tuple[str, ...]:
    own = (
        each for each in sharing.proposals if (each.hero, each.is_declined) == (hero, is_declined)
    )
    return tuple(filter(None, (effect_of(game, each) for each in own)))


def with_proposal(game: Game, sharing: Sharing, id: str, hero: str, move: Move) -> Sharing:
    """Adds a proposal in place of any about the same part, and clears the hero's declined ones."""
    declined = (each for each in sharing.proposals if each.is_declined and each.hero != hero)
    kept = [
        each
        for each in waiting(game, sharing)
        if each.hero != hero or _subject(move_of(each)) != _subject(move)
    ]
    if sum(each.hero == hero for each in kept) >= _MOST_FOR_A_HERO:
        raise Illegal(f"{_MOST_FOR_A_HERO} of your changes are waiting for the gamemaster already.")
    return sharing._replace(proposals=(*declined, *kept, Proposal(id, hero, move_to_json(move))))


def answered(sharing: Sharing, id: str, is_accepted: bool) -> Sharing:
    """Removes an accepted proposal.

    A declined one is kept and marked, so that its player is told.
    """
    kept = (each for each in sharing.proposals if not (is_accepted and each.id == id))
    marked = (each._replace(is_declined=True) if each.id == id else each for each in kept)
    return sharing._replace(proposals=tuple(marked))
