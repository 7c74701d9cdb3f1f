"""A combatant at a glance: all that their row shows, with a foe's numbers or without them."""

from functools import lru_cache
from typing import Literal, NamedTuple

from stormtable.game.cards import hands, holdings
from stormtable.game.characters.character import Character, Emblem
from stormtable.game.core.secrecy import SHOCK_IN_QUARTERS, shock_in_quarters
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.fight.state import Combatant
from stormtable.game.systems.d20 import recovery
from stormtable.game.systems.system import system_named
from stormtable.rules.d20.conflict import Side
from stormtable.rules.deck import name_of
from stormtable.rules.rulings import Rulings

PIPS = 3
"""Three wounds are mortal, and three killing damage put out of action."""
Badge = tuple[str, Literal["good", "bad"]]


class Harm(NamedTuple):
    shock: int
    """Shock as a percentage of what would knock the character out."""
    shock_words: str
    pips: int
    """Wounds, or killing damage."""
    pip_words: str


class CombatantFigure(NamedTuple):
    id: str
    name: str
    side: Side
    mob: str
    cosm: str
    emblem: Emblem
    picture: str
    is_standing: bool
    harm: Harm
    marks: tuple[Badge, ...]
    numbers: tuple[tuple[str, str], ...]
    possibilities: int | None
    has_acted: bool
    declared_against: tuple[str, ...] = ()
    """In a Torglike round, the names of the targets that are still to be resolved."""
    pool: tuple[str, ...] = ()
    """The names of the cards in the hero's pool, which are face up."""


def shock_of(sheet: Character) -> tuple[int, int]:
    """The shock that the character has taken, and the shock that would knock them out."""
    injuries = sheet.injuries
    return injuries.shock, injuries.knockout_at


def harm_of(sheet: Character, is_exact: bool = True) -> Harm:
    """Shock as an exact share would give a Toughness away, so players get it in quarters."""
    pips, pip_words = system_named(sheet.system).lasting_damage(sheet)
    taken, most = shock_of(sheet)
    share, words = min(100, 100 * taken // max(1, most)), f"{taken} of {most} shock"
    if not is_exact:
        quarters = shock_in_quarters(taken, most)
        share, words = 25 * quarters, SHOCK_IN_QUARTERS[quarters]
    return Harm(share, words, min(pips, PIPS), pip_words)


def _round_badges(combatant: Combatant) -> list[str]:
    """The badges for a Torglike round: "ready" before the dice, and then the sets that are left."""
    if not (combatant.declared and combatant.declared.is_made):
        return []
    held = combatant.declared.held
    if held is None:
        return [] if any(combatant.declared.intent.targets) else ["ready"]
    to_resolve = held.sets if held.targets else ()
    return [*map(str, to_resolve), *(f"{each} defends" for each in held.guards)]


def _badges(sheet: Character, combatant: Combatant, is_shown: bool) -> tuple[Badge, ...]:
    health = sheet.health
    if health.dead:
        return (("dead", "bad"),)
    bad: dict[str, bool] = {
        "out": not sheet.standing,
        "bleeding": recovery.bleeds(sheet),
        "K": health.k,
        "down": health.knocked_down and sheet.standing,
        "exposed": combatant.is_exposed,
        **{str(each): each != "up" for each in sheet.conditions},
    }
    good = {
        "up": "up" in sheet.conditions,
        "aimed": combatant.has_aimed,
        "defending": bool(sheet.guards),
        "bubble": bool(sheet.bubble),
        "waits": bool(combatant.waits and not combatant.acted),
        f"cover {combatant.cover}" if is_shown else "cover": bool(combatant.cover),
        f"{combatant.range} range": combatant.range != "short",
    }
    good |= dict.fromkeys(_round_badges(combatant) if sheet.standing else (), True)
    marks: list[Badge] = [(name, "bad") for name, is_on in bad.items() if is_on]
    return (*marks, *((name, "good") for name, is_on in good.items() if is_on))


@lru_cache(maxsize=512)
def _figure(
    sheet: Character,
    combatant: Combatant,
    has_acted: bool,
    hand_size: int | None,
    pool: tuple[str, ...],
    rulings: Rulings,
    for_players: bool,
    declared_against: tuple[str, ...],
) -> CombatantFigure:
    is_fully_known = sheet.is_hero or not for_players
    is_shown = is_fully_known or combatant.is_shown
    holds_cards = is_fully_known and hand_size is not None and (sheet.is_hero or any(sheet.hand))
    return CombatantFigure(
        sheet.id,
        sheet.public_name if for_players else sheet.name,
        combatant.side,
        (sheet.group if turns.is_in_a_mob(sheet) else ""),
        sheet.cosm,
        sheet.shown_emblem,
        "" if for_players else sheet.picture,
        sheet.standing,
        harm_of(sheet, is_shown),
        _badges(sheet, combatant, is_shown),
        ((("cards", str(hand_size)),) if holds_cards else ())
        + (system_named(sheet.system).defences(sheet, rulings) if is_shown else ()),
        sheet.possibilities if is_fully_known and sheet.kind != "ord" else None,
        has_acted,
        declared_against,
        tuple(map(name_of, pool)),
    )


def _declared_against(game: Game, who: str, for_players: bool) -> tuple[str, ...]:
    declared = game.combatants[who].declared
    if not (declared and declared.is_made and game.characters[who].standing):
        return ()
    held = declared.held
    targets = declared.intent.targets if held is None else held.targets[: len(held.sets)]
    present = (each for each in dict.fromkeys(targets) if turns.is_present(game, each))
    sheets = (game.characters[each] for each in present)
    return tuple(sheet.public_name if for_players else sheet.name for sheet in sheets)


def figures_of(game: Game, for_players: bool = False) -> tuple[CombatantFigure, ...]:
    """A figure for everyone who is present in the fight, or between fights for the party."""
    combatants = game.combatants if game.fight else {c.id: Combatant("heroes") for c in game.party}
    return tuple(
        _figure(
            game.characters[who],
            combatant,
            bool(combatant.acted) and not turns.actions_left(game, who),
            hands.size_of(game, game.characters[who]),
            holdings.of(game, who).pool,
            game.table.rulings,
            for_players,
            _declared_against(game, who, for_players) if combatant.declared else (),
        )
        for who, combatant in combatants.items()
        if combatant.presence == "present"
    )
