"""`#settings`: the table's name and system, and the house rulings."""

from functools import cache
from typing import get_args

from stormtable.formats.fields import Choice, Draft, Flag, Text
from stormtable.game import world
from stormtable.rules.rulings import RULINGS
from stormtable.rules.skills import System
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup, html
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

NAME, TRACK_HANDS = Text("name"), Flag("track-hands")
SYSTEM = Choice[System]("system", get_args(System))


@cache
def _rulings() -> Markup:
    return html(
        h.div(class_="ruling", id=f"ruling-{name}")[
            h.label[
                ruling.title,
                h.select(name=name, aria_describedby=f"why-{name}")[
                    (
                        h.option(value=value)[label, " (default)" * (value == ruling.default)]
                        for value, label in ruling.choices.items()
                    )
                ],
            ],
            h.p(class_="hint", id=f"why-{name}")[ruling.reason],
        ]
        for name, ruling in RULINGS.items()
    )


class SettingsView(View):
    name, title = "settings", "Settings"
    parameters = ("ruling",)
    _typing: str | None = None

    def enter(self, carried: Draft) -> None:
        self._typing = None

    def typed(self, name: str, text: str, finished: bool) -> None:
        draft = {name: text}
        if name == "name":
            self._typing = text
        if not finished:
            return
        if name == "name":
            self.app.send(world.RenameTable(NAME(draft)))
            self._typing = None
        elif name == "system":
            self.app.send(world.SetSystem(SYSTEM(draft)))
        elif name == "track-hands":
            self.app.send(world.TrackHands(TRACK_HANDS(draft)))
        else:
            self.app.send(world.SetRuling(name, text))

    def controls(self, screen: Screen) -> None:
        table = self.game.table
        screen.regions["settings-rulings"] = _rulings()
        screen.values = {name: table.rulings.of(name) for name in RULINGS}
        screen.values["name"] = table.name if self._typing is None else self._typing
        screen.values |= {
            "system": table.system,
            "track-hands": TRACK_HANDS.show(table.track_hands),
        }
        screen.lands_on = dict(self.app.link.pairs).get("ruling", "")
