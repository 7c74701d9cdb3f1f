"""`#roll?...`: a link's d20 action, which can be played on."""

from stormtable import menus
from stormtable.calculators import result
from stormtable.calculators import roll as calculator
from stormtable.formats.fields import UNROLLED, Draft
from stormtable.game.core.commands import GameMove
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20 import rolling
from stormtable.game.systems.d20.setup import roll_of
from stormtable.ui.components import counter_form, tray
from stormtable.ui.components.d20_answer import RollDisplay
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.scratch import Scratch


class RollScratch(Scratch):
    name, title, link_form = "roll", "Roll", calculator.CALCULATOR
    inputs = (tray.DIE, tray.EXTRA)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "is-up":
            name, text = "up", UNROLLED if text == "yes" else ""
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["is-up"] = "yes" if self.draft.get("up", "").strip() else "no"
        screen.regions["roll-go"] = "Roll"
        screen.flag("can-clear")

    def draw(self, screen: Screen) -> Node:
        menu = menus.roll_menu(calculator.game_of(self.draft), NOBODY, "d20")
        counter_form.paint(screen, menu)
        return RollDisplay(menu).paint(screen)

    def link_draft(self) -> Draft:
        return calculator.write(calculator.read(self.draft))

    def play(self, move: GameMove) -> None:
        before = self.link_draft()
        after = calculator.write(roll_of(self.played(calculator.game_of(self.draft), move), NOBODY))
        self.fill({name: text for name, text in after.items() if text != before[name]})
        self.app.reveals = "counter" if isinstance(move, rolling.SpendOnDie) else "answer"

    def do_roll(self, _: str) -> None:
        self.play(rolling.RollD20(NOBODY))

    def do_face(self, face: str) -> None:
        self.play(rolling.ThrowD20(NOBODY, (int(face),)))

    def do_typed_faces(self, _: str) -> None:
        self.play(rolling.ThrowD20(NOBODY, tray.typed_faces(self.draft)))
        self.forget(["die"])

    def do_boost(self, what: str) -> None:
        self.play(rolling.Boost(NOBODY, tray.EXTRA(self.draft), what == "damage"))

    def do_clear(self, _: str) -> None:
        """Also where the link's dice cannot be read."""
        is_up = self.draft.get("up")
        self.forget(field.name for field in calculator.DICE)
        self.fill({"up": UNROLLED} if is_up else {})

    def do_damage(self, place: str) -> None:
        hit = result.write_hit(calculator.read(self.draft), int(place))
        self.lead_to(result.CALCULATOR, hit)
