"""On the Roll and Pool forms: who may counter, and the button for the one who is picked."""

from stormtable.menus.model import Menu
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.screen import Screen


def paint(screen: Screen, menu: Menu, picked: str | None = None) -> None:
    """With nobody picked, it is the likeliest."""
    offered = menu.options("counter", "spend-and-counter")
    by_payer = {each.choice.id.removeprefix("counter:"): each for each in offered}
    if not by_payer:
        return
    payer = picked if picked is not None and picked in by_payer else next(iter(by_payer))
    screen.flag("counter")
    screen.put(f"{screen.view}-counter", move_button(by_payer[payer]))
    if menu.game.characters:
        names = tuple((who, menu.game.name_of(who) or "Someone elsewhere") for who in by_payer)
        screen.regions[f"{screen.view}-counter-by"] = w.options(names)
        screen.values["counter-by"] = payer
