"""What the gamemaster can do with one combatant, apart from playing their action."""

from collections.abc import Iterator

from stormtable.game.characters import roster
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight import lifecycle, turns
from stormtable.game.fight.showing import RevealName, ShowDefences
from stormtable.game.systems import actors
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.round.positions import SetCover, SetRange
from stormtable.menus import turn_overrides
from stormtable.menus.model import Menu, Option, legal, option
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.d20.conflict import opposite
from stormtable.rules.pool.threat import RANGE_THREATS
from stormtable.rules.words import sentence

_COVERS = (0, *range(4, 11))
FROM_THE_SHEET = ("spend-one", "award-one", "bubble", "heal")


def combatant_menu(game: Game, who: str, has_seats: bool) -> Menu:
    menu = Menu(game, who, GAMEMASTER_VIEW)
    menu.add("other", *legal(game, *turn_overrides(game, who)))
    on_the_sheet = sheet_menu(game, who, GAMEMASTER_VIEW).options("sheet")
    usable = (each for each in on_the_sheet if not each.choice.reason)
    menu.include("other", (each for each in usable if each.choice.id in FROM_THE_SHEET))
    menu.include("other", _presence(game, who, has_seats))
    if threats.is_in_use(game):
        menu.include("cover", _covers(game, who))
        menu.include("range", _ranges(game, who))
    return menu


def _presence(game: Game, who: str, has_seats: bool) -> Iterator[Option]:
    sheet, part = game.characters[who], game.combatants[who]
    if has_seats and not sheet.is_hero:
        label = "Hide defences from players" if part.is_shown else "Show defences to players"
        yield option("show-defences", label, ShowDefences(who, not part.is_shown))
    if sheet.alias and not sheet.is_hero:
        note = f"The players know them as {sheet.alias}"
        yield option("reveal-name", "Reveal the real name", RevealName(who), note)
    if part.presence == "present":
        yield option("flee", "Flee", lifecycle.SetPresence((who,), "fled"))
        yield option("hide", "Hide", lifecycle.SetPresence((who,), "hidden"))
    else:
        yield option("reveal", "Reveal", lifecycle.SetPresence((who,), "present"))
    other_side = opposite(part.side)
    yield option("change-side", f"Join the {other_side}", lifecycle.ChangeSide(who, other_side))
    if not sheet.is_hero:
        yield from legal(game, option("remove", "Remove", roster.RemoveCharacter(who)))


def _covers(game: Game, who: str) -> Iterator[Option]:
    """A mob's member can pass their cover on to the rest."""
    cover, mob = game.combatants[who].cover, turns.actor_for(game, game.characters[who])
    for each in _COVERS:
        label = str(each or "None")
        yield option(f"cover:{each}", label, SetCover(who, each), is_selected=each == cover)
    if any(game.combatants[each.id].cover != cover for each in turns.members_of(game, mob)):
        yield option("cover:mob", f"{actors.name_of(game, mob)} too", SetCover(mob, cover))


def _ranges(game: Game, who: str) -> Iterator[Option]:
    for each in RANGE_THREATS:
        is_now = each == game.combatants[who].range
        yield option(f"range:{each}", sentence(each), SetRange(who, each), is_selected=is_now)
