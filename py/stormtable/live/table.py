"""The gamemaster's side: it applies a seat's order, saves, and only then answers.

An order's receipt is saved in the transaction of its move, and two tabs cannot both commit on one
revision. So whichever tab takes an order, and whenever it is reloaded, the order counts once.
"""

from collections.abc import Callable
from contextlib import suppress

from stormtable.formats.saves.codec import move_from_json, move_to_json, to_json
from stormtable.game.core.commands import GAMEMASTER, Move, new_command
from stormtable.game.core.journal import Change
from stormtable.game.core.moves import rollers_of
from stormtable.live import orders, pauses, proposals
from stormtable.live.attendance import Attendance, attendance_by_hero
from stormtable.live.host import LiveHost
from stormtable.live.line import RelayLine
from stormtable.live.messages import Order, SeatCall
from stormtable.live.relays import Relays
from stormtable.live.seat_menu import CounterAnswer
from stormtable.live.seats import RECEIPTS_KEPT, WATCHER, Receipt, Seat, Sharing, read_sharing
from stormtable.live.switchboard import Switchboard, described
from stormtable.rules.errors import Illegal, Refusal
from stormtable.storage import Storage

_TICK = 0.5
"""Seconds."""
_NEWCOMERS_KEPT = 20
_ORDER_FAILED = "That was not done: Stormtable has met an error. The gamemaster has been told."


class SharedTable:
    def __init__(
        self,
        host: LiveHost,
        storage: Storage,
        repaint: Callable[[], None],
        on_move: Callable[[Change], None],
        is_at_a_seat: Callable[[], bool],
    ) -> None:
        """`on_move` hears of each move that is made here: a player's, or dice that were held.

        A tab that `is_at_a_seat` does not answer as the table, though its browser holds one.
        """
        self._is_at_a_seat = is_at_a_seat
        self._host, self._storage, self._repaint, self._on_move = host, storage, repaint, on_move
        self.sharing, self._text = Sharing(), ""
        self.switchboard = Switchboard(host, storage, self._on_call, repaint)
        self.attendance: dict[str, Attendance] = {}
        """By hero, and for the seat that watches."""
        self._pause_starts: dict[str, float] = {}
        """The time at which each spend's pause began."""
        self._journal, self._slot = storage.journal, storage.slot
        self._left_slot = ""
        self.failed_orders: dict[str, str] = {}
        """By hero, the error that an order met, until the gamemaster has closed the notice."""
        self.later_era = 0
        """The era of another computer that has taken over the seats, if one has."""
        self._status: object = None
        self._is_ticking = False
        storage.after_each_write(self._on_stored)
        self.reload()

    # The seats

    def reload(self, by_another_tab: bool = False) -> None:
        """Reads the sharing settings that are stored with the table that is open now."""
        text, slot = self._storage.sharing, self._storage.slot
        if slot == self._left_slot:
            self._left_slot = ""
        if slot != self._slot and self.line and self.switchboard.present:
            self._left_slot = self._slot
        self._slot = slot
        if self._storage.journal is not self._journal:
            self._journal, self.switchboard.leads = self._storage.journal, not by_another_tab
        if text != self._text:
            self.sharing, self._text = read_sharing(text), text
        self._connect()
        # A restore can bring new heroes, and a table from an earlier version has no invitation.
        if self.line and (self._unseated(self.sharing) or not self.sharing.invitation):
            self._update(self.sharing)

    @property
    def left_waiting(self) -> str:
        """The slot of a table still in play, whose players were connected when it was left."""
        in_play = (slot.name for slot in self._storage.slots if not slot.kept)
        return self._left_slot if self._left_slot in in_play else ""

    def let_players_wait(self) -> None:
        self._left_slot = ""

    def start(self, relays: Relays, page: str) -> None:
        era = max(self._host.now(), self.sharing.era + 1, self.later_era + 1)
        self.later_era = 0
        self._update(self.sharing._replace(is_on=True, relay=relays, page=page, era=era))

    def stop(self) -> None:
        """The seats are kept, so their links work again when sharing starts again."""
        self._update(self.sharing._replace(is_on=False))

    def withdraw(self, hero: str) -> None:
        """The seat gets a new key, and so a new link."""
        seats = self.sharing.seats | {hero: Seat(self._host.new_key())}
        self._update(self.sharing._replace(seats=seats))

    def withdraw_invitation(self) -> None:
        self._update(self.sharing._replace(invitation=self._host.new_key(), declined={}))

    def admit(self, newcomer: str, hero: str) -> None:
        """The newcomer is told the key of that hero's seat."""
        if hero not in self.sharing.seats:
            raise Illegal("That hero has no seat.")
        seat = self.sharing.seats[hero]
        seat = seat._replace(newcomers=(*seat.newcomers, newcomer)[-_NEWCOMERS_KEPT:])
        self._update(self.sharing._replace(seats=self.sharing.seats | {hero: seat}))
        self.switchboard.reception.answer_soon(newcomer)

    def decline(self, newcomer: str, request: int) -> None:
        declined = [*self.sharing.declined.items(), (newcomer, request)][-_NEWCOMERS_KEPT:]
        self._update(self.sharing._replace(declined=dict(declined)))
        self.switchboard.reception.answer_soon(newcomer)

    def answer_proposal(self, id: str, is_accepted: bool) -> None:
        self._update(proposals.answered(self.sharing, id, is_accepted))

    def lend(self, hero: str, seat: str) -> None:
        """Lets another hero's seat play this one too. With no seat, takes the hero back."""
        lent = {each: to for each, to in self.sharing.lent.items() if each != hero}
        if seat and seat != hero:
            lent[hero] = seat
        self._update(self.sharing._replace(lent=lent))

    @property
    def played_heroes(self) -> list[str]:
        """Those whom a player who is present can act for."""
        game, seats = self._storage.journal.game, self.switchboard.present
        return [hero for seat in seats for hero in self.sharing.heroes_at(game, seat)]

    @property
    def relays(self) -> Relays:
        own = self.sharing.relay
        return own._replace(address=own.address or self._host.relay_address)

    @property
    def line(self) -> RelayLine | None:
        return self.switchboard.line

    def _unseated(self, sharing: Sharing) -> list[str]:
        wanted = (WATCHER, *(each.id for each in self._storage.journal.game.party))
        return [who for who in wanted if who not in sharing.seats]

    def _update(self, sharing: Sharing, author: str = GAMEMASTER) -> None:
        """Stores the settings, with a seat for each hero and a pause for each open spend."""
        game = self._storage.journal.game
        if sharing.is_on:
            new = {who: Seat(self._host.new_key()) for who in self._unseated(sharing)}
            invitation = sharing.invitation or self._host.new_key()
            sharing = sharing._replace(seats=sharing.seats | new, invitation=invitation)
        sharing = pauses.update_for_open_spends(sharing, game, self.played_heroes, author)
        self.switchboard.leads = True
        if sharing != self.sharing:
            self.sharing, self._text = sharing, to_json(sharing)
            self._storage.sharing = self._text
            self._connect()

    def _connect(self) -> None:
        sharing, now = self.sharing, self._host.clock()
        self._pause_starts = {spend: self._pause_starts.get(spend, now) for spend in sharing.pauses}
        is_serving = sharing.is_on and not self._is_at_a_seat()
        self.switchboard.serve(sharing, self.relays if is_serving else Relays())
        if self.line and not self._is_ticking:
            self._is_ticking = True
            self._host.call_later(_TICK, self._tick)

    def _tick(self) -> None:
        self._is_ticking = self.line is not None
        if self._is_ticking:
            self._host.call_later(_TICK, self._tick)
            self.switchboard.send_soon()
            self._check_timeouts()

    def _check_timeouts(self) -> None:
        """Ends the pauses that have run out, and updates the attendance.

        This also runs on each call, since a browser slows the timers of a hidden tab.
        """
        longest = pauses.SECONDS * (1 if self.switchboard.leads else 2)
        for spend, began in self._pause_starts.items():
            pause = self.sharing.pauses.get(spend)
            if pause and pause.awaited != pause.holding and self._host.clock() - began > longest:
                self._update(pauses.end_pause(self.sharing, spend, but_for_holders=True))
                self._apply_held_dice()
        self.attendance = attendance_by_hero(
            self.switchboard, self._storage.journal.game, self.sharing
        )
        board = self.switchboard
        status = (self.attendance, board.faults, board.reception.requests, self.sharing)
        if status != self._status:
            self._status = status
            self._repaint()

    # The gamemaster's own moves

    def moved(self) -> None:
        if self.sharing.is_on or self.sharing.held:
            self._update(self.sharing._replace(held="", held_for=()))

    def holds(self, move: Move) -> bool:
        """Holds the gamemaster's dice back if a player may still counter, and says whether it did.

        They are applied automatically when the pause ends.
        """
        awaited = pauses.awaited_by(self.sharing, self._storage.journal.game, rollers_of(move))
        if not (self.line and set(awaited) - {GAMEMASTER}):
            return False
        held, spends = move_to_json(move), tuple(self.sharing.pauses)
        self._update(self.sharing._replace(held=held, held_for=spends))
        return True

    def answer(self, word: pauses.CounterWord, spend: str = "") -> None:
        self._update(pauses.with_reply(self.sharing, GAMEMASTER, word, spend))

    def go_on(self, spend: str) -> None:
        if spend in self.sharing.pauses:
            self._update(pauses.end_pause(self.sharing, spend))
            self._apply_held_dice()

    def _apply_held_dice(self) -> None:
        sharing = self.sharing
        if not sharing.held:
            return
        self._update(sharing._replace(held="", held_for=()))
        is_countered = any(spend not in sharing.pauses for spend in sharing.held_for)
        try:
            move = move_from_json(sharing.held)
        except Refusal:  # Another version of the page held them.
            return
        if not is_countered and not self.holds(move):
            with suppress(Refusal):
                change = self._apply(move, GAMEMASTER)
                self._update(self.sharing)
                if change:
                    self._on_move(change)

    def _apply(self, move: Move, author: str) -> Change | None:
        host, storage = self._host, self._storage
        storage.check_may_move()
        command = new_command(storage.journal.game, author, move, host)
        if change := storage.journal.apply(command, host.now()):
            storage.save(change)
        return change

    # The players' orders

    def _on_call(self, hero: str, call: SeatCall) -> None:
        """Handles a seat's call. An order in it is answered only once it has been stored."""
        if call.era > self.sharing.era:
            self.later_era = call.era
            self.stop()
            self._repaint()
            return
        # An order from an earlier era may be one that was recorded, and is played again.
        order = call.order if call.era == self.sharing.era and self.switchboard.leads else None
        if not (order and self._take_order(hero, order)):
            self._check_timeouts()

    def _take_order(self, own_hero: str, order: Order) -> bool:
        """Applies the order if it is the seat's next, and returns whether it has a receipt."""
        storage, sharing, refusal = self._storage, self.sharing, ""
        seat, hero = sharing.seats[own_hero], own_hero
        last = seat.receipts[-1].serial if seat.receipts else 0
        if order.serial != last + 1 or any(each.order == order.id for each in seat.receipts):
            return False
        if storage.trouble or not self.switchboard.visitor(hero).may_order(self._host.clock()):
            return False
        change = None
        try:
            hero = orders.hero_for(storage.journal.game, sharing, own_hero, order)
            move = orders.move_for(storage.journal, sharing, hero, order)
            if isinstance(move, CounterAnswer):
                sharing = pauses.with_reply(sharing, hero, move.word, move.spend)
            elif isinstance(move, proposals.Proposed):
                game, id = storage.journal.game, self._host.new_id()
                proposed = orders.checked(game, move.move)
                sharing = proposals.with_proposal(game, sharing, id, hero, proposed)
            else:
                change = self._apply(orders.checked(storage.journal.game, move), hero)
        except orders.MustWait:
            return False
        except Refusal as error:
            refusal = error.sentence
        except Exception as error:  # Without a receipt, the seat would send the order for ever.
            refusal, self.failed_orders[hero] = _ORDER_FAILED, described(error)
        receipts = (*seat.receipts, Receipt(order.serial, order.id[:32], refusal))[-RECEIPTS_KEPT:]
        seats = sharing.seats | {own_hero: seat._replace(receipts=receipts)}
        self._update(sharing._replace(seats=seats), hero)
        if change:
            self._on_move(change)
        self._apply_held_dice()
        return True

    def _on_stored(self) -> None:
        """Sends the change to the seats first, and repaints the gamemaster's screen afterwards."""
        self._slot = self._storage.slot  # An upgrade stores the table in a new slot.
        self.switchboard.send_soon()
        if self.line:  # A message leaves only when Python hands back to the browser.
            self._host.call_later(0, self._check_timeouts)
