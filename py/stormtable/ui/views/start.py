"""`#start`: what a first visit sees. All that it shows is in `forms/start.html`."""

from typing import get_args

from stormtable.formats.fields import OneOf
from stormtable.rules.skills import System
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

SYSTEM = OneOf[System]("system", get_args(System))


class StartView(View):
    name, title = "start", "Welcome"

    def typed(self, name: str, text: str, finished: bool) -> None:
        from stormtable.game.campaign import world

        self.app.send(world.SetSystem(SYSTEM({name: text})), quiet=True)

    def controls(self, screen: Screen) -> None:
        screen.values["system"] = self.game.table.system
