"""`#sheet?who=...`: a character to play from. With no `who`, it is the first hero.

What only a gamemaster may do is in `forms/sheet.html`, under `data-unless="seat"`.
"""

from stormtable.formats.fields import Draft, Number
from stormtable.game.campaign import clock
from stormtable.game.cards import hands
from stormtable.game.characters import healing, improvement, roster
from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.commands import Move
from stormtable.game.core.limits import MOST_POSSIBILITIES
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.systems import readying
from stormtable.game.systems.d20.buyoff import FaceBlow, PlanBuyOff
from stormtable.game.systems.d20.planning import ChooseActor
from stormtable.game.systems.d20.recovery import is_dying
from stormtable.game.systems.d20.turn_taking import TryRecovery
from stormtable.game.systems.pool.buyoff import FacePoolBlow, PlanPoolBuyOff
from stormtable.game.systems.pool.planning import ChoosePoolActor
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.errors import Illegal
from stormtable.ui import card_taps
from stormtable.ui import markup as h
from stormtable.ui.components import fate, playing_cards
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import BACK, View
from stormtable.ui.views.campaign import sheet_fields, sheet_rolls, sheet_state

GAINED = Number("gained", 1, MOST_POSSIBILITIES, 1)
_TO_THE_DICE = (readying.ReadyRoll, ChooseActor, ChoosePoolActor, TryRecovery)
_TO_THE_BLOW = (PlanBuyOff, FaceBlow, PlanPoolBuyOff, FacePoolBlow)


class SheetView(View):
    name, title = "sheet", "Sheet"
    parameters = ("who",)
    inputs = (GAINED,)
    _who = ""
    _shows_unskilled = False

    def enter(self, carried: Draft) -> None:
        self._who, self._shows_unskilled = dict(self.app.link.pairs).get("who", ""), False

    def _found(self) -> Character | None:
        if self._who:
            return self.game.characters.get(self._who)
        return next(iter(self.game.party), None)

    @property
    def character(self) -> Character:
        found = self._found()
        if found is None:
            raise Illegal("That character is not at the table.")
        return found

    def make(self, move: Move) -> None:
        leaves = isinstance(move, (*_TO_THE_DICE, *_TO_THE_BLOW, roster.AddHero))
        self.app.send(move, quiet=leaves or isinstance(move, hands.CountCard))
        if isinstance(move, roster.AddHero):
            self.app.go(f"#edit?who={next(reversed(self.game.characters))}")
        elif leaves:
            back = {BACK: f"#sheet?who={self.character.id}"}
            is_one_job = isinstance(move, (*_TO_THE_BLOW, TryRecovery))
            self.app.go(self._place_for(move), back if is_one_job else None)

    def _place_for(self, move: Move) -> str:
        traits = TRAITS[self.game.table.system]
        if isinstance(move, _TO_THE_BLOW):
            return f"#{traits.buy_off_form}"
        if readying.is_fighting(self.game, self.character.id):
            return "#fight"
        return f"#{traits.roll_form}"

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game, sheet = self.game, self._found()
        screen.put("sheet-title", sheet.name if sheet else "Sheet")
        if sheet is None:
            screen.flag("no-hero", not self._who)
            return
        screen.title = sheet.name
        screen.flag("sheet")
        screen.flag("stormer", sheet.kind != "ord")
        screen.flag("hurt", any(sheet.health + sheet.damage))
        screen.flag("hands", game.table.counts_hands)
        screen.flag("dealt", game.table.deals_cards)
        if dealt := card_taps.of_hero(self.app, sheet.id):
            cards = playing_cards.everything(dealt, game.table.system, self.app.selected_card)
            screen.put("sheet-cards", cards)
        screen.flag("gm-notes", sheet.gm_notes)
        typed = self.app.drafts.get(sheet_fields.draft_name(sheet.id), {})
        screen.flag("unsaved", sheet_fields.unsaved(typed, sheet))
        others = w.button(
            "Hide the unskilled" if self._shows_unskilled else "Roll a skill unskilled",
            self.do_unskilled,
            style="other",
        )
        if seat := self.app.seat:
            menu = sheet_menu(game, sheet.id, seat.viewer, seat.no_rolls_because)
        else:
            menu = sheet_menu(game, sheet.id, GAMEMASTER_VIEW)
        regions = {
            "portrait": h.span(data_accent=accent(sheet.cosm))[portrait(sheet)],
            "about": sheet_state.about(sheet),
            "balance": sheet_state.balance(sheet),
            "harm": sheet_state.harm(game, sheet),
            "waiting": sheet_state.waiting(game, sheet),
            "fate": is_dying(sheet) and not self.app.seat and fate.question(sheet),
            "moves": sheet_state.moves(menu),
            "hand": sheet_state.hand(menu, sheet),
            "tools": sheet_rolls.weapons_and_powers(menu, sheet),
            "skills": sheet_rolls.skills(menu, sheet),
            "unskilled": [others, self._shows_unskilled and sheet_rolls.unskilled(menu, sheet)],
            "attributes": sheet_rolls.attributes(menu, sheet),
            "gear": sheet_rolls.gear(game, sheet),
            "improve": sheet.kind != "ord" and self._within_reach(sheet),
            "notes": bool(sheet.notes) and [h.h2["Notes"], h.p(class_="prose")[sheet.notes]],
            "gm-notes": sheet.gm_notes,
        }
        for name, node in regions.items():
            screen.put(f"sheet-{name}", node)

    def answer(self, screen: Screen) -> Node:
        """All of a sheet is drawn by `controls`. This only refuses one who is not there."""
        if self._who:
            _ = self.character
        return None

    def _within_reach(self, sheet: Character) -> Node:
        levels = improvement.next_levels(self.game, sheet)
        cheap = [
            f"{name} for {cost}"
            for name, _, cost in levels
            if cost is not None and cost <= sheet.possibilities
        ]
        note = f"Within reach: {', '.join(cheap)}" if cheap else "No next level is within reach yet"
        return w.button("Improve", self.do_improve, style="improve", note=note)

    def do_unskilled(self, _: str) -> None:
        self._shows_unskilled = not self._shows_unskilled

    def do_improve(self, _: str) -> None:
        self.app.go("#improve", {"who": self.character.id})

    def do_gain(self, _: str) -> None:
        self.make(ledger.Award(GAINED(self.draft), self.character.id, "from the gamemaster"))
        self.forget(["gained"])

    def do_heal(self, _: str) -> None:
        self.make(healing.Heal(self.character.id))

    def do_wait(self, minutes: str) -> None:
        """With no minutes, it is a round."""
        self.make(clock.PassMinutes(int(minutes)) if minutes else clock.NextRound())

    def do_edit(self, _: str) -> None:
        self.app.go(f"#edit?who={self.character.id}")

    def do_send(self, _: str) -> None:
        self.app.go(f"#send?who={self.character.id}")
