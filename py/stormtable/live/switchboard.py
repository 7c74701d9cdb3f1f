"""The gamemaster's end of the connection: it receives the seats' calls, and sends their views."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from stormtable.live import hero_records, messages, packets
from stormtable.live.host import LiveHost
from stormtable.live.line import Letter, RelayLine
from stormtable.live.messages import BEAT, Reply, SeatCall
from stormtable.live.player_view import Views, is_waited_for
from stormtable.live.reception import Reception
from stormtable.live.relays import Relays
from stormtable.live.seats import SUSPENDED, Sharing, channel_of, may_watch, topic
from stormtable.live.visitors import Visitor
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage


def described(error: Exception) -> str:
    """The error as text for the gamemaster. It can contain a secret, so no seat gets it."""
    return f"{type(error).__name__}: {error}"


class Switchboard:
    def __init__(
        self,
        host: LiveHost,
        storage: Storage,
        on_call: Callable[[str, SeatCall], None],
        on_change: Callable[[], None],
    ) -> None:
        """`on_call` gets each new and valid call, with the hero whose seat made it."""
        self._host, self._storage = host, storage
        self._on_call, self._on_change = on_call, on_change
        self.line: RelayLine | None = None
        self.reception = Reception(host, lambda: storage.journal.game)
        self.leads = True
        """Of the gamemaster's tabs, only the one that last changed the table answers the seats."""
        self._relays, self._sharing = Relays(), Sharing()
        self._heroes: dict[str, str] = {}
        """By the topic on which their seats call."""
        self._visitors: dict[str, Visitor] = {}
        """By key."""
        self._views: tuple[int, Views] | None = None
        self._made: dict[str, dict[str, str]] = {}
        """By hero, the records that `_views` has made."""
        self._awaited: dict[str, bool] = {}
        """By hero, whether the last view that was made for them waits for them."""
        self._last_beat = -float("inf")

    def serve(self, sharing: Sharing, relays: Relays) -> None:
        """Listens to just these seats, at these relays. If they have no address, it disconnects."""
        if sharing.era != self._sharing.era:
            self._visitors = {}
        self._sharing, self._views = sharing, None
        invitation = self.reception.serve(sharing if relays.address else Sharing())
        if relays != self._relays:
            if self.line:
                self.line.close()
            self.line, self._relays = None, relays
            if relays.address:
                largest, hear = messages.LARGEST_CALL, self._hear
                self.line = RelayLine(
                    self._host, relays, largest, hear, self._letters, self._on_change
                )
        if self.line:
            self._heroes = {topic(seat.key, "table"): hero for hero, seat in sharing.seats.items()}
            keys = {name: sharing.seats[hero].key for name, hero in self._heroes.items()}
            self.line.listen(keys | invitation)

    def visitor(self, hero: str) -> Visitor:
        key = self._sharing.seats[hero].key
        if key not in self._visitors:
            self._visitors[key] = Visitor()
        return self._visitors[key]

    @property
    def present(self) -> list[str]:
        """The seats that have called in the last few seconds."""
        now = self._host.clock()
        return [hero for hero in self._sharing.seats if self.visitor(hero).is_present(now)]

    @property
    def faults(self) -> dict[str, str]:
        """By hero, the errors that keep the seats that are connected from having a new view."""
        return {hero: fault for hero in self.present if (fault := self.visitor(hero).fault)}

    @property
    def _channel(self) -> str:
        return channel_of(self._storage.journal.game.table.id)

    def _hear(self, name: str, data: bytes) -> None:
        if name in self._heroes:
            self._hear_a_seat(self._heroes[name], data)
        elif self.line and self.line.network:
            self.reception.hear(self.line.network, data)
        self.send_soon()

    def _hear_a_seat(self, hero: str, data: bytes) -> None:
        visitor, now = self.visitor(hero), self._host.clock()
        try:
            call = messages.unpack(self._host.version, SeatCall, data)
        except messages.OtherVersion:
            visitor.has_other_version = visitor.wants_an_answer = True
            visitor.knows_the_channel = False
        except Refusal:
            return
        else:
            if not visitor.note_call(call, now):
                return
            visitor.note_revision(call.revision if call.era == self._sharing.era else 0, now)
            if call.channel != self._channel:
                visitor.knows_the_channel, visitor.wants_an_answer = False, True
            self.leads |= call.is_repeat  # The tab that led may have been closed.
            self._on_call(hero, call)

    def send_soon(self) -> None:
        if self.line:
            self.line.send_soon()

    def _letters(self) -> Iterator[Letter]:
        """A message for each seat that is out of date, and a regular keep-alive for all."""
        if not (self.line and self.line.network):
            return
        if self._storage.stored_revision is not None:  # Nobody gets a key that is not yet saved.
            yield from self.reception.letters(self.line.network)
        if not self.leads:
            return
        now = self._host.clock()
        is_beat = not 0 <= now - self._last_beat < BEAT
        if is_beat:
            self._last_beat = now
        for hero, seat in self._sharing.seats.items():
            visitor = self.visitor(hero)
            if not (visitor.is_listening(now) or visitor.wants_an_answer):
                continue
            if self.line.is_sending_to(topic(seat.key, "seat")):
                continue
            visitor.note_all_sent(now)
            if visitor.has_called and (is_beat or not visitor.fault):
                self._refresh(hero)
            if is_beat or visitor.wants_an_answer or visitor.is_behind:
                yield from self._replies(visitor, seat.key)

    def _replies(self, visitor: Visitor, key: str) -> Iterator[Letter]:
        version, name = self._host.version, topic(key, "seat")
        channel = self._channel if visitor.knows_the_channel else ""
        reply = Reply(visitor.revision, era=self._sharing.era, has_failed=bool(visitor.fault))
        sign_of_life = reply._replace(heard=visitor.last_calls)
        if not channel:
            sign_of_life = sign_of_life._replace(channel=self._channel)
        visitor.wants_an_answer, visitor.knows_the_channel = False, True
        if not visitor.is_behind:
            yield Letter(name, key, messages.pack(version, sign_of_life), channel)
            return
        since, records = visitor.catch_up()
        data = messages.pack(version, sign_of_life._replace(since=since, records=records))
        if len(packets.parts_of(data)) > 1:
            visitor.large_view_is_queued()
            # The view goes by itself, so that if it must be sent again its parts are the same.
            yield Letter(name, key, messages.pack(version, sign_of_life), channel)
            data = messages.pack(version, reply._replace(since=since, records=records))
        yield Letter(name, key, data, channel)

    def _refresh(self, hero: str) -> None:
        """Brings the seat's view up to what is stored."""
        revision, visitor = self._storage.stored_revision, self.visitor(hero)
        if revision is None or revision == visitor.revision:
            return
        try:
            visitor.update(revision, messages.check_size(self._view_for(hero, revision)))
            visitor.fault = ""
        except Exception as error:  # A bug in one seat's view must not cut off the other seats.
            visitor.fault, visitor.wants_an_answer = described(error), True

    def _view_for(self, seat: str, revision: int) -> dict[str, str]:
        game = self._storage.journal.game
        if not may_watch(game, seat):
            return dict(SUSPENDED)
        others = self._sharing.heroes_at(game, seat)[1:]
        records = {hero: self._records_for(hero, revision) for hero in others}
        return hero_records.joined(self._records_for(seat, revision), records)

    def _records_for(self, hero: str, revision: int) -> dict[str, str]:
        if self._views is None or self._views[0] != revision:
            self._views, self._made = (revision, Views(self._storage.journal, self._sharing)), {}
        if hero not in self._made:
            self._made[hero] = self._views[1].for_seat(hero)
            self._awaited[hero] = is_waited_for(self._made[hero])
        return self._made[hero]

    def is_waited_for(self, hero: str) -> bool:
        """Whether the table, as last stored, is waiting for this hero."""
        if (revision := self._storage.stored_revision) and not self.visitor(hero).fault:
            with suppress(Exception):  # `_refresh` reports it.
                self._records_for(hero, revision)
        return self._awaited.get(hero, False)
