"""The gamemaster's end of the line: it hears the seats' calls, and sends each seat its view."""

from collections.abc import Callable, Sequence

from stormtable.live import messages
from stormtable.live.host import Host, Line, Relay
from stormtable.live.messages import Call, Reply
from stormtable.live.player_view import Views
from stormtable.live.seats import SUSPENDED, Sharing, may_watch, topic
from stormtable.live.visitors import Visitor
from stormtable.rules.errors import Refusal
from stormtable.storage import Storage


def described(error: Exception) -> str:
    """For the gamemaster only, since an error's text can hold a secret."""
    return f"{type(error).__name__}: {error}"


class Switchboard:
    def __init__(
        self,
        host: Host,
        storage: Storage,
        on_call: Callable[[str, Call], None],
        on_change: Callable[[], None],
    ) -> None:
        """`on_call` gets each sound call, with the hero whose seat made it."""
        self._host, self._storage = host, storage
        self._on_call, self._on_change = on_call, on_change
        self.line: Line | None = None
        self._relay, self._sharing = Relay(), Sharing()
        self._heroes: dict[str, str] = {}
        """By the topic on which their seats call."""
        self._visitors: dict[str, Visitor] = {}
        """By key."""
        self._views: tuple[int, Views] | None = None

    def serve(self, sharing: Sharing, relay: Relay) -> None:
        """Listens to just these seats, at this relay. With no address, to none."""
        self._sharing, self._views = sharing, None
        if relay != self._relay:
            if self.line:
                self.line.close()
            self.line, self._relay, self._heroes = None, relay, {}
            if relay.address:
                self.line = self._host.connect(relay, self._hear, self._on_change)
        heroes = {topic(seat.key, "table"): hero for hero, seat in sharing.seats.items()}
        if self.line and heroes != self._heroes:
            keys = {name: sharing.seats[hero].key for name, hero in heroes.items()}
            self.line.listen(keys, messages.LARGEST_CALL)
            self._heroes = heroes

    def _visitor(self, hero: str) -> Visitor:
        key = self._sharing.seats[hero].key
        if key not in self._visitors:
            self._visitors[key] = Visitor()
        return self._visitors[key]

    @property
    def present(self) -> list[str]:
        now = self._host.clock()
        return [hero for hero in self._sharing.seats if self._visitor(hero).is_present(now)]

    @property
    def with_another_version(self) -> list[str]:
        return [hero for hero in self._sharing.seats if self._visitor(hero).has_other_version]

    @property
    def faults(self) -> dict[str, str]:
        """By hero, the errors that keep the seats that are connected from having a new view."""
        return {hero: fault for hero in self.present if (fault := self._visitor(hero).fault)}

    def _hear(self, name: str, data: bytes) -> None:
        hero, now = self._heroes.get(name), self._host.clock()
        if hero is None or not self._visitor(hero).may_call(now):
            return
        try:
            call = messages.unpack(self._host.version, Call, data)
        except messages.OtherVersion:
            self._visitor(hero).has_other_version = True
            self._send(hero, Reply(0, 0, {}))
        except Refusal:
            return
        else:
            if self._visitor(hero).is_news(call.nonce, now):
                self._on_call(hero, call)

    def publish(self, heroes: Sequence[str], then: Callable[[], None]) -> None:
        """A seat at a time, since a message leaves only when Python hands back to the browser.

        Sent together, some also lie in Mosquitto for a tenth of a second.
        """
        if not (heroes and self.line):
            then()
            return
        if heroes[0] in self._sharing.seats and (reply := self._refresh(heroes[0])):
            self._send(heroes[0], reply)
        self._host.call_later(0, lambda: self.publish(heroes[1:], then))

    def reply(self, hero: str, call: Call) -> None:
        """With whatever the caller lacks, which may be nothing or the whole view."""
        reply, visitor = self._refresh(hero), self._visitor(hero)
        if call.revision >= visitor.revision:
            reply = Reply(visitor.revision, visitor.revision, {})
        elif not (reply and reply.since == call.revision):
            reply = Reply(visitor.revision, 0, dict(visitor.records))
        self._send(hero, reply._replace(nonce=call.nonce, has_failed=bool(visitor.fault)))

    def _refresh(self, hero: str) -> Reply | None:
        """Brings the seat's view up to what is stored, and gives the difference."""
        revision, visitor = self._storage.stored_revision, self._visitor(hero)
        if revision is None or revision == visitor.revision:
            return None
        try:
            old, new = visitor.records, self._view_for(hero, revision)
        except Exception as error:  # A bug in one seat's view must not cut off the other seats.
            visitor.fault = described(error)
            return Reply(visitor.revision, visitor.revision, {}, has_failed=True)
        visitor.fault = ""
        changed: dict[str, str | None] = dict.fromkeys(old.keys() - new.keys())
        changed |= {key: text for key, text in new.items() if text != old.get(key)}
        since, visitor.revision, visitor.records = visitor.revision, revision, new
        return Reply(revision, since, changed)

    def _view_for(self, hero: str, revision: int) -> dict[str, str]:
        journal = self._storage.journal
        if not may_watch(journal.game, hero):
            return dict(SUSPENDED)
        if self._views is None or self._views[0] != revision:
            self._views = (revision, Views(journal, self._sharing))
        return self._views[1].for_seat(hero)

    def _send(self, hero: str, reply: Reply) -> None:
        key = self._sharing.seats[hero].key
        if self.line:
            self.line.send(topic(key, "seat"), key, messages.pack(self._host.version, reply))
