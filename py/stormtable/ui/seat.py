"""The page while it is at a seat: another's table stands in for this browser's own."""

from typing import TYPE_CHECKING

from stormtable.formats import links
from stormtable.formats.saves.codec import move_to_json
from stormtable.game.characters.improvement import Improve
from stormtable.game.characters.specialisations import SetOfType, Specialise
from stormtable.game.core.commands import Move, Undo
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.core.viewer import Viewer, player_of
from stormtable.live.messages import Order
from stormtable.live.orders import checked, choice_on_the_sheet
from stormtable.live.player import PendingOrder, Player
from stormtable.live.player_view import PlayerView
from stormtable.live.proposals import can_be_proposed, is_the_players_own
from stormtable.live.seats import SeatLink
from stormtable.rules.errors import Illegal, Refusal
from stormtable.storage.local import Drafts
from stormtable.ui.nudges import Nudges

if TYPE_CHECKING:
    from stormtable.ui.app import App

_PLAYED_AT_THE_TABLE = ("roll", "pool", "buyoff", "pool-buyoff")
_OF_THE_TABLE = ("seat", "fight", "table", "log", "start")
_OWN_EDIT, _PROPOSAL = "Your change to the sheet", "Your proposal"
_OF_ONE_HERO = ("sheet", "edit", "improve")
_OWN = ("sheet", "cards", "edit", "improve", "reference", "calculators", "more")


class SeatSession:
    def __init__(self, app: "App", link: SeatLink) -> None:
        self._app = app
        self.drafts: Drafts = {}
        self.journal = Journal(Game(Table("seat")))
        self._shown: PlayerView | None = None
        self._is_just_refused = self._is_just_answered = False
        self.player = Player(app.host, link, self._changed, self._answered)
        self.nudges = Nudges(app.host, self.player.views)
        self._adopt()

    @property
    def hero(self) -> str:
        return self._shown.seat.hero if self._shown else ""

    @property
    def viewer(self) -> Viewer:
        return player_of(self.hero)

    @property
    def no_rolls_because(self) -> str:
        return self._shown.seat.no_rolls_because if self._shown else ""

    @property
    def only_watches(self) -> bool:
        return self._shown is not None and not self.hero

    @property
    def home(self) -> str:
        """The sheet, unless something is going on."""
        view = self._shown
        return "seat" if not (view and self.hero) or _is_busy(view) else "sheet"

    @property
    def setting(self) -> dict[str, str]:
        """The table's Cant and rulings, as a calculator's fields."""
        game = self.journal.game
        return {"cant": str(game.cant), **dict(game.table.rulings.changed)}

    def resolved(self, link: links.Link, is_calculator: bool) -> links.Link:
        if link.form == "" or (link.form == "seat" and link.pairs):
            return links.Link(self.home)
        if link.form == "join":
            self._app.say("You have a seat. To join anew, first leave the table, under More.")
            return links.Link(self.home)
        if link.form in _OF_THE_TABLE or (link.form in ("sheet", "edit") and self.only_watches):
            return links.Link("seat")
        if not (is_calculator or link.form in _OWN):
            raise Illegal("You are at a shared table. To use your own tables, leave it first.")
        return link

    def instead_of(self, fragment: str) -> str:
        """Where a view sends the user for dice or a blow, a player goes to the table."""
        return "#fight" if fragment.removeprefix("#") in _PLAYED_AT_THE_TABLE else fragment

    def send(self, move: Move) -> None:
        if self.hero and (is_the_players_own(self.journal.game, move) or can_be_proposed(move)):
            self._send_edit(move)
            return
        choice = choice_on_the_sheet(self.journal.game, self.hero, move) if self.hero else None
        if not (choice or isinstance(move, Undo | Improve | Specialise | SetOfType)):
            raise Illegal("Only the gamemaster can do that.")
        label = choice.label if choice else type(move).__name__
        counts_cards = choice is not None and choice.group == "hand"
        self.player.send(Order(move=move_to_json(move)), label, may_queue=counts_cards)

    def _send_edit(self, move: Move) -> None:
        """It is tried here first, so that a mistake is shown at its field, with the text kept."""
        game = self.journal.game
        label = _OWN_EDIT if is_the_players_own(game, move) else _PROPOSAL
        self.player.send(Order(move=move_to_json(checked(game, move))), label, may_queue=True)

    def play_as(self, hero: str) -> None:
        """Shows another of the seat's heroes."""
        self.player.hero_on_show = hero
        self.drafts.clear()
        self._adopt()
        if self._app.link.form in _OF_ONE_HERO:
            self._app.go("#sheet")

    def _answered(self, waiting: PendingOrder, refusal: str) -> None:
        self._is_just_answered = True
        if refusal:
            self._app.say("")
            self._app.refusal, self._is_just_refused = Refusal(refusal), True
        elif waiting.label == "Undo":
            self._app.say("Undone.")
        elif waiting.label == _OWN_EDIT:
            self._app.say("Saved at the table.")
        elif waiting.label == _PROPOSAL:
            self._app.say("Proposed to the gamemaster.")

    def _adopt(self) -> None:
        self._shown = view = self.player.view
        if view:
            self.journal = Journal(view.game)
        else:
            self.journal = Journal(Game(Table("seat")))

    def _changed(self) -> None:
        app, old = self._app, self._shown
        self._adopt()
        self.nudges.follow(self.player.views, is_own_doing=self._is_just_answered)
        self._is_just_answered = False
        if (new := self._shown) and new is not old:
            if old and _question(old) != _question(new) and not self._is_just_refused:
                app.refusal = None  # It was about something that is over.
            self._is_just_refused = False
            if old and (declined := [e for e in new.seat.declined if e not in old.seat.declined]):
                app.say(f"The gamemaster has declined: {'; '.join(declined)}.")
            is_news = old and new.lines[:1] != old.lines[:1] and new.lines
            app.throws += bool(is_news and new.lines[0][1].dice)
            if old is None and app.link.form == "seat" and self.home != "seat":
                app.show(f"#{self.home}")
            elif app.link.form == "sheet" and _needs_attention(old, new):
                app.go("#fight")
            elif old and (gain := _news_of_a_gain(old, new)):
                app.say(gain)
            elif is_news and app.link.form != "seat" and not app.refusal:
                _, line = new.lines[0]
                app.say(f"Undone: {line.as_a_sentence}" if line.undone else line.as_a_sentence)
        elif old and not new:
            app.show("#seat")
        app.repaint()


def _question(view: PlayerView) -> str:
    return view.seat.prompt.situation if view.seat.prompt else ""


def _is_busy(view: PlayerView) -> bool:
    return bool(view.board.fight or (view.seat.prompt and view.seat.prompt.is_waited_for))


def _needs_attention(old: PlayerView | None, new: PlayerView) -> bool:
    """Whether a fight or a roll has just begun, or the gamemaster has just shown a text."""
    is_new_text = old is not None and new.scene.shown_text not in ("", old.scene.shown_text)
    return is_new_text or (_is_busy(new) and not (old and _is_busy(old)))


def _news_of_a_gain(old: PlayerView, new: PlayerView) -> str:
    """The newest line in which the hero gains Possibilities, even if other new lines follow it."""
    told = {number for number, _ in old.lines}
    own = (line for at, line in new.lines if at not in told and line.who == new.seat.hero)
    return next((line.as_a_sentence for line in own if line.amount > 0 and not line.undone), "")
