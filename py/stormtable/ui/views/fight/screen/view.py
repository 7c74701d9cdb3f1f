"""`#fight` in either system: the rows, the menu, and the time between fights.

The draft holds which panel is open, and what is being chosen in it.
"""

from collections.abc import Iterable
from itertools import islice
from typing import ClassVar, TypeVar

from stormtable.formats.fields import Draft, FieldList, Flag, Text
from stormtable.game import actors
from stormtable.game.commands import GameMove, Move, Redo, Undo
from stormtable.game.d20 import planning
from stormtable.game.fight import encounters, lifecycle, spotlight, turns
from stormtable.game.fight.offers import Use
from stormtable.game.figures import figures_of
from stormtable.game.state import Game
from stormtable.rules.d20.conflict import SIDES
from stormtable.ui.components import controls as c
from stormtable.ui.components import rows, tray
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.markup import Node, html
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.fight.screen import between, panels

T = TypeVar("T")
TITLE, DRAMATIC = Text("title"), Flag("dramatic")
_LATEST_LINES = 6
_TAUGHT_TURNS = 2


class FightView(View):
    name, title = "fight", "Fight"
    inputs: ClassVar[FieldList] = (tray.DIE, TITLE, DRAMATIC)
    _news: tuple[Game | None, str] = None, ""
    """What the last move made here has logged, and the game that it led to."""

    def enter(self, carried: Draft) -> None:
        if "panel" in carried:
            self.do_panel(carried["panel"])

    def make(self, move: Move) -> None:
        """What a move did is told beside the action, so no message floats over the rows."""
        had_fight = self.game.fight is not None
        is_told = had_fight or isinstance(move, lifecycle.StartFight | encounters.StartEncounter)
        is_quiet, told = is_told and not isinstance(move, Undo | Redo), len(self.app.journal.log)
        self.app.send(move, quiet=is_quiet)
        entries = self.app.journal.log[told:] if is_quiet else ()
        self._news = self.game, "".join(f"{str(each).rstrip('.')}. " for each in entries)
        if had_fight != (self.game.fight is not None):
            self.app.reveals = "top"
        if not isinstance(move, planning.PlanAction):
            self.forget(["panel"])

    def answer(self, screen: Screen) -> Node:
        sheet = None
        if self.game.fight is None:
            between.paint(screen, self.game, self.draft)
        else:
            sheet = self._arena(screen)
        # A screen reader hears what happened first, and then what the sheet asks for.
        game, news = self._news
        asked = screen.regions.get("announcement", "")
        screen.regions["announcement"] = str(html(news if game is self.game else None)) + str(asked)
        return sheet

    def _arena(self, screen: Screen) -> Node:
        screen.flag("arena")
        seated = self.app.shared.switchboard.present if self.app.shared else ()
        screen.put("fight-latecomers", panels.latecomers(self.game, seated))
        screen.put("fight-absent", panels.absent(self.game))
        figures, lit = figures_of(self.game), self.lit()
        for side in SIDES:
            screen.regions[f"fight-{side}"] = rows.side(figures, side, lit)
        return self.turn(screen)

    def lit(self) -> rows.Lit:
        return rows.Lit(*spotlight.of(self.game)[:2])

    def turn(self, screen: Screen) -> Node:
        """The sheet between the two sides."""
        raise NotImplementedError

    def latest(self, shows_a_roll: bool) -> Node:
        """A phone has room for one line, and only while the sheet has nothing more to tell."""
        log, lines = self.app.journal.log, _LATEST_LINES if self.app.wide else 1
        if not self.app.wide and (shows_a_roll or self.teaches):
            return None
        in_force = (at for at in reversed(range(len(log))) if not log[at].undone)
        return [log_line(at, log[at], "", self.app.is_sharing) for at in islice(in_force, lines)]

    def panel(self, screen: Screen) -> Node:
        game, (name, _, who) = self.game, self.draft.get("panel", "").partition(":")
        screen.flag(f"panel-{name}")
        if name == "who" and who in game.combatants:
            return panels.combatant(game, who, self.app.is_sharing)
        return c.panel("Keys") if name == "keys" else name == "menu" and panels.menu(game)

    @property
    def teaches(self) -> bool:
        """Through the first turns of a fight to try."""
        fight, parts = turns.fight_of(self.game), self.game.combatants.values()
        return fight.teaches and fight.round == 1 and sum(p.acted for p in parts) <= _TAUGHT_TURNS

    def for_row(self, tapped: str) -> GameMove | None:
        raise NotImplementedError

    def uses(self) -> tuple[Use, dict[Use, GameMove]]:
        """The weapon or skill in hand, and the move that takes up each of the actor's."""
        raise NotImplementedError

    def do_next_use(self, _: str) -> None:
        now, moves = self.uses()
        for use in ring(moves, now, "1")[:1]:
            self.make(moves[use])

    def do_panel(self, name: str) -> None:
        self.fill({"panel": name})

    def do_put_off(self, answer: str) -> None:
        self.fill({"put-off": answer})

    def do_row(self, tapped: str) -> None:
        if move := self.for_row(tapped):
            self.make(move)
        else:
            self.do_panel("menu" if actors.is_mob(tapped) else f"who:{tapped}")

    def do_start(self, _: str) -> None:
        who, draft = between.chosen(self.game, self.draft), self.draft
        self.make(lifecycle.StartFight(who, TITLE(draft) or "The fight", DRAMATIC(draft)))
        self.keep({})

    def do_join(self, how: str) -> None:
        game = self.game
        outside = [each.id for each in panels.outsiders(game)]
        who = self.draft["joiner"] if self.draft.get("joiner") in outside else outside[0]
        self.make(
            lifecycle.Join(who, lifecycle.usual_part(game.characters[who]).side, how == "hidden")
        )


def ring(items: Iterable[T], now: T, step: str) -> list[T]:
    """Each once, going round from `now`: forwards for a step of 1, and backwards for -1."""
    each = [*dict.fromkeys(items)][:: int(step)]
    at = each.index(now) + 1 if now in each else 0
    return each[at:] + each[:at]
