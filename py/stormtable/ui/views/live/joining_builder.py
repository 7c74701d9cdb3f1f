"""`#build` for a newcomer: the hero is made for the table that has invited them."""

from stormtable.calculators import build
from stormtable.formats import links
from stormtable.formats.fields import Draft
from stormtable.game.characters.character import Character
from stormtable.rules.errors import Illegal
from stormtable.ui.hero_builder.view import HeroBuilder, Setting


class JoiningBuilder(HeroBuilder):
    finish_label = "Send to the gamemaster"
    parameters = tuple(each.name for each in build.CALCULATOR.own_fields)
    keeps_the_draft = True  # The gamemaster may ask for changes.

    @property
    def draft_name(self) -> str:
        return "build to join"

    def enter(self, carried: Draft) -> None:
        """A `#build` link that is opened or pasted now is a hero for that table too."""
        if self.app.link.pairs:
            self.keep(links.fill(self.app.link, self.fields).draft)

    def setting(self) -> Setting:
        newcomer = self.app.newcomer
        if not (newcomer and newcomer.greeting):
            return Setting()
        return Setting(newcomer.greeting.system, is_system_fixed=True, rulings=newcomer.budget)

    def deliver(self, hero: Character) -> None:
        if self.app.newcomer is None:
            raise Illegal("Open the invitation again.")
        self.app.newcomer.ask(hero)
        self.app.go("#join")
