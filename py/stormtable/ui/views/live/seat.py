"""`#seat`: the table as a player sees it, over their hero's menu. With no hero it fills a TV."""

from stormtable.game.systems.traits import TRAITS
from stormtable.live.messages import Order
from stormtable.live.player import Player
from stormtable.live.player_view import Lines, PlayerView
from stormtable.live.public_scene import PublicScene
from stormtable.menus.model import Choice, Group, Prompt, Selection
from stormtable.rules.d20.conflict import SIDES
from stormtable.rules.errors import Illegal
from stormtable.rules.words import listed
from stormtable.ui import markup as h
from stormtable.ui.components import playing_cards, pool_steps, prompt, round_line, rows
from stormtable.ui.components import widgets as w
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.components.task_track import task_track
from stormtable.ui.markup import Node
from stormtable.ui.menu_view import MenuView
from stormtable.ui.screen import Screen
from stormtable.wording.events import Line

_LINES_ON_A_PHONE = 3
_KEEP_THE_PANEL_OPEN = ("options", "also", "also-target")


class SeatView(MenuView):
    name, title = "seat", "The table"
    parameters = ("relay", "user", "password", "key")

    @property
    def player(self) -> Player:
        if self.app.seat is None:
            raise Illegal("To take a seat, open the link that your gamemaster gave you.")
        return self.app.seat.player

    @property
    def prompt(self) -> Prompt:
        view = self.player.view
        return (view and view.seat.prompt) or Prompt()

    @property
    def _choices(self) -> tuple[Choice, ...]:
        return self.player.view.choices if self.player.view else ()

    def _choices_in(self, group: Group) -> list[Choice]:
        return [each for each in self._choices if each.group == group]

    @property
    def _put_away(self) -> tuple[Group, ...]:
        """While a player waits, a phone gives the room of their weapons to their hand."""
        has_a_hand = bool(self.player.view and self.player.view.cards)
        is_cramped = has_a_hand and self.prompt.stage == "wait" and not self.app.wide
        return ("attack", "unskilled") if is_cramped else ()

    @property
    def _is_panel_open(self) -> bool:
        """It closes by itself when the table moves on."""
        return self.draft.get("panel") == f"more {self.prompt.situation}"

    def answer(self, screen: Screen) -> Node:
        view = self.player.view
        if view is None:
            return [w.headline("Joining the table", "waiting"), w.hint("This takes a moment.")]
        screen.flag("arena")
        screen.flag("no-foes", not any(each.side == "foes" for each in view.board.figures))
        self._paint_board(screen, view)
        shown = view.seat.prompt
        screen.put("seat-latest", [self._own_pool(view), map(_line, self._latest(view))])
        news = "".join(f"{entry.as_a_sentence} " for _, entry in view.lines[:1])
        asked = prompt.announcement(shown) if shown and shown.is_waited_for else ""
        screen.put("announcement", news + asked)
        if shown is None:
            return None
        if self._is_panel_open:
            log = not self.app.wide and h.ol(class_="log")[map(_line, view.lines)]
            return prompt.more(shown, self._choices_in, log, also=self._put_away)
        screen.put("seat-cards", self._own_cards(view, shown))
        return self._play(screen, shown)

    def _own_cards(self, view: PlayerView, shown: Prompt) -> Node:
        """A phone shows the hand while the player waits. Otherwise its room goes to the action."""
        own = next((each for each in view.cards if each.who == view.seat.hero), None)
        if own is None:
            return None
        is_busy = shown.pad or shown.dice or shown.is_a_question or shown.stage == "resolve"
        system, selected = view.game.table.system, self.app.selected_card
        if shown.is_waited_for and not (is_busy or self.app.wide):
            hand = playing_cards.discarding(own) or playing_cards.after_an_action(own)
        else:
            has_room = self.app.wide or not is_busy
            hand = has_room and playing_cards.hand_in_a_fight(own, system, selected)
        return [playing_cards.waiting_choices(own), hand]

    def _latest(self, view: PlayerView) -> Lines:
        """A phone's menu needs most of the room, and tells of the hero's own roll itself."""
        shown = view.seat.prompt
        if self.app.wide or shown is None:
            return view.lines
        if self._is_panel_open:
            return ()
        lines = view.lines[: 1 if shown.pad or shown.dice or view.cards else _LINES_ON_A_PHONE]
        return tuple(each for each in lines if not (shown.dice and each[1].who == view.seat.hero))

    def _own_pool(self, view: PlayerView) -> Node:
        """The dice that the hero has just rolled, until the seat has a question or a pad."""
        own = next((entry for _, entry in view.lines if entry.who == view.seat.hero), None)
        if not (own and view.seat.hero) or self.prompt.pad or self.prompt.is_waited_for:
            return None
        faces = view.board.stage != "declare" and pool_steps.fallen([own], own.who)
        return faces and h.li(class_="thrown")[faces]

    def _paint_board(self, screen: Screen, view: PlayerView) -> None:
        board, hero = view.board, view.seat.hero
        scene = view.scene._replace(met_earlier=()) if board.fight else view.scene
        screen.put("seat-scene", _scene(scene))
        if fight := board.fight:
            has_initiative = TRAITS[view.game.table.system].has_initiative
            screen.put("seat-bar", round_line.card(fight, has_initiative, board.stage))
            screen.put("seat-task", task_track(fight))
        else:
            screen.put("seat-bar", h.p[h.b[view.game.table.name]])
        tappable = {each.id.removeprefix("target:") for each in self._choices_in("target")}
        if hero:
            others = () if hero in board.acting else board.targets
            lit = rows.Lit(board.acting, self.prompt.targets, hero, others)
        else:
            lit = rows.Lit(board.acting, board.targets)
        figures = sorted(board.figures, key=lambda each: each.id != hero)
        for side in SIDES:
            screen.regions[f"seat-{side}"] = rows.side(figures, side, lit, tappable)

    def _play(self, screen: Screen, shown: Prompt) -> Node:
        player = self.player
        if any(not each.order.selection.is_dice for each in player.waiting):
            # The answer may change the roll, so the pad and the skill on show would be wrong.
            shown = shown._replace(pad=None, doing="", aside=f"Sending: {player.waiting[0].label}")
        elif shown.is_paused:
            aside = "Your dice fall in a moment" if player.waiting else "It may be countered"
            shown = shown._replace(aside=aside)
        elif player.is_late:
            shown = shown._replace(aside=f"Waiting: {player.waiting[0].label}")
        screen.flag("needs-damage", shown.asks_for_damage)
        if shown.pad:
            screen.flag("takes-dice")
            prompt.paint_pad(screen, shown.pad, self._choices_in, self.draft)
        return prompt.body(shown, self._choices_in, put_away=self._put_away)

    def select(self, selection: Selection) -> None:
        chosen = next((each for each in self._choices if each.id == selection.choice), None)
        if selection.choice and chosen is None:
            return
        if chosen and chosen.reason:
            raise Illegal(chosen.reason)
        self.player.send(Order.of(selection), chosen.label if chosen else _entered(selection))
        if not (chosen and chosen.group in _KEEP_THE_PANEL_OPEN):
            self.forget(["panel"])

    def do_row(self, tapped: str) -> None:
        view = self.player.view
        mob = rows.members_of(view.board.figures, tapped) if view else []
        self.do_choose(f"target:{next((each.id for each in mob if each.is_standing), tapped)}")

    def do_panel(self, name: str) -> None:
        super().do_panel(f"{name} {self.prompt.situation}" if name else "")


def _scene(scene: PublicScene) -> Node:
    people = {"With you: ": scene.people, "Met earlier: ": scene.met_earlier}
    return [
        scene.shown_text and h.blockquote[scene.shown_text],
        (h.p[h.small[title], h.b[listed(names)]] for title, names in people.items() if names),
    ]


def _entered(selection: Selection) -> str:
    if selection.sets is not None:
        return listed(selection.sets) or "No set"
    return f"Your {listed(selection.faces)}" if selection.faces else "The damage value"


def _line(line: tuple[int, Line]) -> Node:
    return log_line(*line, says_whose_dice=True)
