"""`#build`: making a hero for this browser's table, or from a link."""

from stormtable.calculators import build
from stormtable.formats.fields import Draft
from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import Arrival, BringIn
from stormtable.ui.app import App
from stormtable.ui.hero_builder.view import HeroBuilder, Setting
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.scratch import Scratch


def _add_to_the_table(app: App, hero: Character) -> None:
    app.send(BringIn((Arrival(hero),), "the builder"))
    app.go(f"#sheet?who={next(reversed(app.game.characters))}")


def _names_at_the_table(app: App) -> tuple[str, ...]:
    return tuple(each.name for each in app.game.characters.values())


class BuildView(HeroBuilder):
    def setting(self) -> Setting:
        game, table = self.game, self.game.table
        is_fixed = bool(game.characters or game.bestiary)
        names = _names_at_the_table(self.app)
        return Setting(table.system, is_fixed, game.cosms, table.rulings, names)

    def enter(self, carried: Draft) -> None:
        if carried:
            self.keep(dict(carried))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.flag("own-budget")

    def deliver(self, hero: Character) -> None:
        _add_to_the_table(self.app, hero)


class BuildScratch(HeroBuilder, Scratch):
    link_form = build.CALCULATOR

    def controls(self, screen: Screen) -> None:
        self.finish_label = "" if self.app.seat else HeroBuilder.finish_label
        super().controls(screen)

    def setting(self) -> Setting:
        return Setting(taken_names=() if self.app.seat else _names_at_the_table(self.app))

    def deliver(self, hero: Character) -> None:
        _add_to_the_table(self.app, hero)
