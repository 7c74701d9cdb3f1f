"""`#settings`: the table's name and system, and the house rulings."""

from functools import cache
from typing import get_args

from stormtable.formats.fields import Draft, Flag, Number, OneOf, Text
from stormtable.game.campaign import world
from stormtable.game.cards.management import UseDealtCards
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.systems.d20.house_options import SetOption
from stormtable.rules.d20.options import OPTIONS, Edge, edge_of
from stormtable.rules.rulings import BUDGET_RULINGS, PLAY_RULINGS, RULINGS
from stormtable.rules.skills import System
from stormtable.ui import markup as h
from stormtable.ui.components.rulings import ruling_field
from stormtable.ui.markup import Markup, html
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

NAME, TRACK_HANDS, REAL_CARDS = Text("name"), Flag("track-hands"), Flag("real-cards")
SYSTEM = OneOf[System]("system", get_args(System))


@cache
def _options() -> Markup:
    return html(
        h.fieldset(class_="fields three")[
            h.legend[option.title],
            h.label["To hit", h.input(name=f"attack:{name}", inputmode="numeric", data_keys="-")],
            h.label["Damage", h.input(name=f"damage:{name}", inputmode="numeric", data_keys="-")],
        ]
        for name, option in OPTIONS.items()
    )


class SettingsView(View):
    name, title = "settings", "Settings"
    parameters = ("ruling",)
    _typing: tuple[str, str] | None = None
    """The field that is being typed in, and its text."""

    def enter(self, carried: Draft) -> None:
        self._typing = None

    def typed(self, name: str, text: str, finished: bool) -> None:
        draft = {name: text}
        part, _, option = name.partition(":")
        if name == "name" or option:
            self._typing = name, text
        if not finished:
            return
        if name == "name":
            self.app.send(world.RenameTable(NAME(draft)))
            self._typing = None
        elif option:
            edge = edge_of((option,), self.game.table.options)._asdict()
            edge[part] = Number(name, -HIGHEST_SCORE, HIGHEST_SCORE, 0)(draft)
            self.app.send(SetOption(option, Edge(**edge)))
            self._typing = None
        elif name == "awake":
            self.fill(draft)  # It is this device's, and no part of the table.
        elif name == "system":
            self.app.send(world.SetSystem(SYSTEM(draft)))
        elif name == REAL_CARDS.name:
            self.app.send(UseDealtCards(not REAL_CARDS(draft)))
        elif name == "track-hands":
            self.app.send(world.TrackHands(TRACK_HANDS(draft)))
        else:
            self.app.send(world.SetRuling(name, text))

    def controls(self, screen: Screen) -> None:
        table = self.game.table
        screen.flag("dealt", table.deals_cards)
        screen.put("settings-rulings", [ruling_field(self.name, name) for name in PLAY_RULINGS])
        screen.put("settings-budget", [ruling_field(self.name, name) for name in BUDGET_RULINGS])
        screen.values = {name: table.rulings.of(name) for name in RULINGS}
        screen.regions["settings-options"] = _options()
        for option in OPTIONS:
            for part, number in edge_of((option,), table.options)._asdict().items():
                screen.values[f"{part}:{option}"] = str(number)
        screen.values |= {
            "name": table.name,
            "awake": self.draft.get("awake", "no"),
            "system": table.system,
            REAL_CARDS.name: REAL_CARDS.show(not table.deals_cards),
            "track-hands": TRACK_HANDS.show(table.track_hands),
        }
        screen.values.update([self._typing] if self._typing else [])
        screen.lands_on = dict(self.app.link.pairs).get("ruling", "")
