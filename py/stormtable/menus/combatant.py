"""What the gamemaster can do with one combatant, apart from playing their action."""

from collections.abc import Iterator

from stormtable.game.characters import roster
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight import lifecycle, turns
from stormtable.game.fight.showing import RevealName, ShowDefences
from stormtable.menus import fill_combatant
from stormtable.menus.model import Menu, Option, legal, option
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.d20.conflict import opposite

FROM_THE_SHEET = ("spend-one", "award-one", "bubble", "heal")


def combatant_menu(game: Game, who: str, has_seats: bool) -> Menu:
    menu = Menu(game, who, GAMEMASTER_VIEW)
    fill_combatant(menu)
    on_the_sheet = sheet_menu(game, who, GAMEMASTER_VIEW).options("sheet")
    usable = (each for each in on_the_sheet if not each.choice.reason)
    menu.include("other", (each for each in usable if each.choice.id in FROM_THE_SHEET))
    menu.include("other", _presence(game, who, has_seats))
    return menu


def _presence(game: Game, who: str, has_seats: bool) -> Iterator[Option]:
    sheet, combatant = game.characters[who], game.combatants[who]
    if has_seats and not sheet.is_hero:
        label = "Hide defences from players" if combatant.is_shown else "Show defences to players"
        yield option("show-defences", label, ShowDefences(who, not combatant.is_shown))
    if sheet.alias and not sheet.is_hero:
        note = f"The players know them as {sheet.alias}"
        yield option("reveal-name", "Reveal the real name", RevealName(who), note)
    if combatant.presence != "present":
        yield option("reveal", "Reveal", lifecycle.SetPresence((who,), "present"))
    elif not sheet.health.dead:
        yield option("flee", "Flee or give up", lifecycle.SetPresence((who,), "fled"))
        mob = tuple(each.id for each in turns.members_of(game, turns.actor_for(game, sheet)))
        if len(mob) > 1:
            yield option("all-flee", f"All {len(mob)} flee", lifecycle.SetPresence(mob, "fled"))
        yield option("hide", "Hide", lifecycle.SetPresence((who,), "hidden"))
    if not sheet.health.dead:
        side = opposite(combatant.side)
        yield option("change-side", f"Join the {side}", lifecycle.ChangeSide(who, side))
    if not sheet.is_hero:
        yield from legal(game, option("remove", "Remove", roster.RemoveCharacter(who)))
