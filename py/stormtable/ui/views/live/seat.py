"""`#seat`: the table as a player sees it, over their hero's prompt. With no hero it fills a TV."""

from stormtable.game.state import Entry
from stormtable.live.messages import Order
from stormtable.live.player import Player
from stormtable.live.player_view import Lines, PlayerView
from stormtable.live.prompts.prompt import ROLL, Choice, Place, Prompt
from stormtable.rules.d20.conflict import SIDES
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.sets import Set, read_sets
from stormtable.rules.words import counted, listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import pool_steps, round_line, rows, set_pad, tray
from stormtable.ui.components import widgets as w
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

_LINES_ON_A_PHONE = 3
_KEYS = {"Spend a Possibility": "p", "Counter it": "c", "Take all of it": "t", ROLL: "r"}


class SeatView(View):
    name, title = "seat", "The table"
    parameters = ("relay", "user", "password", "key")
    inputs = (tray.DIE,)

    @property
    def player(self) -> Player:
        if self.app.seat is None:
            raise Illegal("To take a seat, open the link that your gamemaster gave you.")
        return self.app.seat.player

    @property
    def prompt(self) -> Prompt:
        view = self.player.view
        return (view and view.seat.prompt) or Prompt()

    def answer(self, screen: Screen) -> Node:
        view = self.player.view
        if view is None and self.player.trouble:
            return w.headline("Waiting for the table", "waiting")
        if view is None:
            return [w.headline("Joining the table", "waiting"), w.hint("This takes a moment.")]
        screen.flag("arena")
        screen.flag("no-foes", not any(each.side == "foes" for each in view.board.figures))
        self._paint_board(screen, view)
        prompt, panel = view.seat.prompt, self.draft.get("panel")
        screen.put("seat-latest", [self._own_pool(view), map(_line, self._latest(view))])
        said = (prompt.title, prompt.headline or prompt.aside) if prompt and prompt.calls else ()
        screen.put("announcement", ". ".join((*(str(e) for _, e in view.lines[:1]), *said)))
        if prompt is None:
            return None
        if panel == prompt.about:
            width = "whole" if prompt.is_question else "wide"
            return c.panel(
                prompt.title or "More",
                h.div(class_=f"choices grid {width}")[self._buttons("more", "choices")],
                not self.app.wide and h.ol(class_="log")[map(_line, view.lines)],
            )
        return self._sheet(screen, prompt)

    def _latest(self, view: PlayerView) -> Lines:
        """A phone's prompt needs most of the room, and tells of the hero's own roll itself."""
        prompt = view.seat.prompt
        if self.app.wide or prompt is None:
            return view.lines
        if prompt.about == self.draft.get("panel"):
            return ()
        lines = view.lines[: 1 if prompt.pad or prompt.dice else _LINES_ON_A_PHONE]
        return tuple(each for each in lines if not (prompt.dice and each[1].who == view.seat.hero))

    def _own_pool(self, view: PlayerView) -> Node:
        """The dice that the hero has just rolled, until the seat has a question or a pad."""
        own = next((entry for _, entry in view.lines if entry.who == view.seat.hero), None)
        if not (own and view.seat.hero) or self.prompt.pad or self.prompt.calls:
            return None
        faces = view.board.stage != "declare" and pool_steps.fallen([own], own.who)
        return faces and h.li(class_="thrown")[faces]

    def _paint_board(self, screen: Screen, view: PlayerView) -> None:
        board, prompt, hero = view.board, self.prompt, view.seat.hero
        if fight := board.fight:
            is_d20 = view.game.table.system == "d20"
            about = round_line.about(fight) if is_d20 else sentence(board.stage)
            screen.put("seat-bar", h.p[h.b[f"Round {fight.round}"], " ", about])
            screen.put("seat-task", round_line.task_strip(fight))
        else:
            screen.put("seat-bar", h.p[h.b[view.game.table.name]])
        tappable = {each.label for each in prompt.choices if each.place == "target"}
        targets = (*prompt.targets, *board.targets)
        figures = sorted(board.figures, key=lambda each: each.id != hero)
        for side in SIDES:
            lit = rows.Lit(board.acting, targets, hero)
            screen.regions[f"seat-{side}"] = rows.side(figures, side, lit, tappable)

    def _buttons(self, *places: Place) -> list[Node]:
        choices = self.prompt.choices
        return [_button(each) for place in places for each in choices if each.place == place]

    def _sheet(self, screen: Screen, prompt: Prompt) -> Node:
        player, aside = self.player, prompt.aside
        if prompt.is_paused:
            aside = "Your dice fall in a moment" if player.waiting else "It may be countered"
        elif player.is_late:
            aside = f"Waiting: {player.waiting[0].label}"
        screen.flag("takes-dice", prompt.pad)
        steps, others = self._buttons("steps"), len(self._buttons("more"))
        other_ways = bool(others) and counted(others, "way")
        return [
            (prompt.title or aside)
            and h.div(class_="turn-head")[h.p[h.b[prompt.title]], h.span(class_="needs")[aside]],
            prompt.headline
            and h.div(class_="verdict")[
                w.headline(prompt.headline, prompt.tone),
                prompt.dice and h.p(class_="dice")[map(w.thrown, prompt.dice)],
            ],
            prompt.working and h.p(class_="working")[prompt.working],
            steps and w.buttons(steps, style="steps"),
            h.div(class_="turn-choices")[
                h.div(class_="scroller")[self._buttons("choices")],
                c.opens("More", prompt.about, note=prompt.is_question and other_ways, key="o"),
            ],
            prompt.pad and self._pad(prompt),
        ]

    def _pad(self, prompt: Prompt) -> Node:
        def entering(label: str, sets: tuple[Set, ...], style: str = "", key: str = "") -> Node:
            return c.does(label, "sets", " ".join(map(str, sets)), style, key=key)

        roll = c.does(ROLL, "roll", style="primary", key="r")
        if prompt.pad == "sets":
            return set_pad.pad(
                prompt.pool, prompt.sides, prompt.actions, self.draft, entering, roll
            )
        face = h.button(type="button", data_do="face", data_repeats="apart")
        faces = (face(data_arg=each)[each] for each in range(1, prompt.sides + 1))
        label = f"The face of a real d{prompt.sides}"
        return h.div(class_="pad", role="group", aria_label=label)[faces, roll]

    def _order(self, label: str, order: Order) -> None:
        self.player.send(order._replace(about=self.prompt.about), label)
        self.keep({})

    def do_choose(self, key: str) -> None:
        for choice in (each for each in self.prompt.choices if each.key == key):
            if choice.barred:
                raise Illegal(choice.barred)
            self._order(
                "The target" if choice.place == "target" else choice.label, Order(choice=key)
            )

    def do_row(self, tapped: str) -> None:
        view = self.player.view
        mob = rows.members_of(view.board.figures, tapped) if view else []
        self.do_choose(next((each.id for each in mob if each.is_standing), tapped))

    def do_roll(self, _: str) -> None:
        self.do_choose(ROLL)

    def do_face(self, face: str) -> None:
        self._order(f"Your {face}", Order(faces=(int(face),)))

    def do_sets(self, text: str) -> None:
        sets = read_sets(text) if text else ()
        self._order(listed(sets) or "No set", Order(sets=sets))

    def do_typed_faces(self, _: str) -> None:
        sets = tray.typed_sets(self.draft) if self.prompt.pad == "sets" else None
        faces = tray.typed_faces(self.draft) if sets is None else ()
        self._order("Your dice", Order(faces=faces, sets=sets))

    def do_panel(self, name: str) -> None:
        self.fill({"panel": name})

    def do_pad(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill({field: value})


def _line(line: tuple[int, Entry]) -> Node:
    return log_line(*line, says_whose_dice=True)


def _button(choice: Choice) -> Node:
    if choice.barred:
        barred = h.button(
            type="button", data_do="choose", data_arg=choice.key, aria_disabled="true"
        )
        return barred[choice.label, " ", h.small[choice.barred]]
    key = _KEYS.get(choice.label, "")
    return c.does(choice.label, "choose", choice.key, choice.style, choice.note, key, choice.is_on)
