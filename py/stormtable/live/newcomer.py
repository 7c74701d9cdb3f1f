"""A newcomer's side of the invitation: it asks for a seat until the gamemaster has answered."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from stormtable.formats.saves.codec import from_json, to_json
from stormtable.game.characters.character import Character
from stormtable.live import invitation, key_exchange, messages
from stormtable.live.host import LiveHost
from stormtable.live.invitation import Greeting, Knock, Request, RequestStatus
from stormtable.live.line import Letter, RelayLine
from stormtable.live.messages import OTHER_VERSION, SILENCE
from stormtable.live.seats import SeatLink, is_a_key, topic
from stormtable.rules.errors import Malformed, Refusal
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings

_TICK = 0.5
_BETWEEN_KNOCKS = 2.5
"""Seconds."""
_LARGEST_HERO = 30_000
"""Bytes of JSON. It must still fit into a message once it is sealed and spelt out in base 64."""
_AWAY = "The gamemaster's page is closed or not sharing, or this invitation has been withdrawn."


class _StoredRequest(NamedTuple):
    secret: str
    greeting: Greeting | None = None
    request: Request = Request()
    verdict: RequestStatus | None = None
    """The table's last answer to that request."""


def _budget_of(greeting: Greeting) -> Rulings:
    rulings = DEFAULT_RULINGS
    for name, choice in greeting.budget.items():
        rulings = rulings.having(name, choice)
    return rulings


class Newcomer:
    def __init__(
        self,
        host: LiveHost,
        link: SeatLink,
        repaint: Callable[[], None],
        on_welcome: Callable[[SeatLink], None],
    ) -> None:
        self._host, self.link, self._repaint, self._on_welcome = host, link, repaint, on_welcome
        self._name = topic(link.key, "seat")
        self._kept = _StoredRequest(host.new_key())
        with suppress(Refusal):  # Nothing is kept yet.
            self._kept = from_json(_StoredRequest, host.recall(f"{self._name}/newcomer"))
        self._heard, self._knocked = host.clock(), -float("inf")
        self._is_greeted = self._has_other_version = self._is_closed = False
        self._status: object = None
        largest, changed = messages.LARGEST_CALL, self._show_any_change
        self.line = RelayLine(host, link.relay, largest, self._hear, self._letters, changed)
        self.line.listen({self._name: link.key})
        host.call_later(_TICK, self._tick)

    def close(self) -> None:
        """Disconnects, and erases the request that this device has stored."""
        self._is_closed = True
        self.line.close()
        self._host.remember(f"{self._name}/newcomer", "")

    @property
    def greeting(self) -> Greeting | None:
        return self._kept.greeting

    @property
    def budget(self) -> Rulings:
        return _budget_of(self.greeting) if self.greeting else DEFAULT_RULINGS

    @property
    def request(self) -> Request:
        return self._kept.request

    @property
    def verdict(self) -> RequestStatus | None:
        return self._kept.verdict

    @property
    def _expects_an_answer(self) -> bool:
        is_settled = self.verdict is not None and self.verdict.state == "declined"
        return not self._is_greeted or (self.request.number > 0 and not is_settled)

    @property
    def trouble(self) -> str:
        if self._has_other_version:
            return OTHER_VERSION
        is_silent = self._expects_an_answer and self._host.clock() - self._heard > SILENCE
        return self.line.trouble or (_AWAY if is_silent and self.line.is_up else "")

    def ask(self, hero: Character | None = None, claim: str = "") -> None:
        """Sends a request for a seat.

        With neither a hero nor a claim, it withdraws the last one.
        """
        request = Request(self.request.number + 1, hero, claim)
        if len(to_json(request)) > _LARGEST_HERO:
            raise Malformed("This hero is too long to be sent. Shorten the notes.")
        if not self._expects_an_answer:
            self._heard = self._host.clock()
        self._keep(self._kept._replace(request=request, verdict=None))
        self._knocked = -float("inf")
        self.line.send_soon()

    def _keep(self, kept: _StoredRequest) -> None:
        if kept != self._kept:
            self._kept = kept
            self._host.remember(f"{self._name}/newcomer", to_json(kept))

    def _letters(self) -> list[Letter]:
        now, network = self._host.clock(), self.line.network
        if not (network and self._expects_an_answer) or 0 <= now - self._knocked < _BETWEEN_KNOCKS:
            return []
        self._knocked, knock, secret = now, Knock(), self._kept.secret
        if self.greeting and self.request.number:
            key = key_exchange.shared_key(secret, self.greeting.public_key)
            request = invitation.sealed(network, key, self.request)
            knock = Knock(key_exchange.public_key(secret), request)
        data = messages.pack(self._host.version, knock)
        return [Letter(topic(self.link.key, "table"), self.link.key, data)]

    def _tick(self) -> None:
        if not self._is_closed:
            self._host.call_later(_TICK, self._tick)
            if not self.line.is_up:  # Then the silence is not the gamemaster's.
                self._heard = self._host.clock()
            self.line.send_soon()
            self._show_any_change()

    def _show_any_change(self) -> None:
        if (status := (self.trouble, self._kept)) != self._status:
            self._status = status
            self._repaint()

    def _hear(self, _: str, data: bytes) -> None:
        try:
            self._read(messages.unpack(self._host.version, Greeting, data))
        except messages.OtherVersion:
            self._has_other_version = True
        except Refusal:
            return
        self._show_any_change()

    def _read(self, greeting: Greeting) -> None:
        if key_exchange.fingerprint(greeting.public_key) != self.link.key:
            return
        _budget_of(greeting)  # One that cannot be read is refused here, and is not kept.
        self._heard, self._is_greeted, self._has_other_version = self._host.clock(), True, False
        self._keep(self._kept._replace(greeting=greeting._replace(verdicts={})))
        secret, network = self._kept.secret, self.line.network
        text = greeting.verdicts.get(invitation.newcomer_id(key_exchange.public_key(secret)))
        if not (text and network):
            return
        key = key_exchange.shared_key(secret, greeting.public_key)
        verdict = invitation.opened(network, key, RequestStatus, text)
        if verdict.state == "accepted" and is_a_key(verdict.seat_key):
            self._on_welcome(SeatLink(self.link.relay, verdict.seat_key))
        elif verdict.number == self.request.number and self._expects_an_answer:
            self._keep(self._kept._replace(verdict=verdict))
