"""The table's side of the invitation: it greets newcomers, and keeps their requests."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from stormtable.game.characters.character import Character
from stormtable.game.characters.roster import check_system
from stormtable.game.core.limits import check_character, check_name
from stormtable.game.core.state import Game
from stormtable.live import invitation, key_exchange, messages
from stormtable.live.host import LiveHost, Network
from stormtable.live.invitation import Greeting, Knock, Request, RequestStatus
from stormtable.live.line import Letter
from stormtable.live.seats import Sharing, topic
from stormtable.rules.errors import Refusal
from stormtable.rules.rulings import BUDGET_RULINGS

MOST_WAITING = 12
_NEWCOMERS_KEPT = 60
_BETWEEN_GREETINGS = 0.5
"""Seconds. One greeting answers all who have knocked, so that guests cannot crowd out the seats."""
_FULL = "Too many requests are waiting for the gamemaster. Try again in a moment."


class _Newcomer(NamedTuple):
    key: str
    request: Request
    refusal: str = ""
    """Why the request was not even shown to the gamemaster."""


def _as_a_new_hero(sheet: Character) -> Character:
    """The sheet with the fields reset that only the gamemaster may set."""
    return sheet._replace(id="", kind="hero", group="", alias="", gm_notes="", is_benched=False)


def _checked(game: Game, request: Request) -> Request:
    if request.hero is None:
        return request._replace(claim=request.claim and check_name(request.claim))
    hero = check_character(_as_a_new_hero(request.hero))
    check_system(game, hero)
    return Request(request.number, hero)


class Reception:
    def __init__(self, host: LiveHost, game: Callable[[], Game]) -> None:
        self._host, self._game = host, game
        self._sharing = Sharing()
        self._newcomers: dict[str, _Newcomer] = {}
        self._unanswered: set[str] = set()
        """Those who have knocked since the last greeting. One who has no key yet is `""`."""
        self._last_greeting = -float("inf")

    def serve(self, sharing: Sharing) -> dict[str, str]:
        """Returns the topic to listen to, with its key."""
        if sharing.invitation != self._sharing.invitation:
            self._newcomers, self._unanswered = {}, set()
        self._sharing = sharing
        return {topic(self.key, "table"): self.key} if sharing.invitation else {}

    @property
    def key(self) -> str:
        return invitation.key_of(self._sharing.invitation)

    @property
    def requests(self) -> dict[str, Request]:
        """The requests that wait for the gamemaster, by newcomer."""
        waiting = (who for who in self._newcomers if self._verdict(who).state == "waiting")
        return {who: self._newcomers[who].request for who in waiting}

    def _verdict(self, who: str) -> RequestStatus:
        _, request, refusal = self._newcomers[who]
        for seat in self._sharing.seats.values():
            if who in seat.newcomers:
                return RequestStatus(request.number, "accepted", seat.key)
        if refusal or not request.asks or self._sharing.declined.get(who, 0) >= request.number:
            return RequestStatus(request.number, "declined", reason=refusal)
        return RequestStatus(request.number, "waiting")

    def hear(self, network: Network, data: bytes) -> None:
        with suppress(Refusal):
            try:
                knock = messages.unpack(self._host.version, Knock, data)
            except messages.OtherVersion:
                knock = Knock()  # The greeting tells them that the versions differ.
            self._unanswered.add(self._note(network, knock) if knock.public_key else "")

    def _note(self, network: Network, knock: Knock) -> str:
        who = invitation.newcomer_id(knock.public_key)
        key = key_exchange.shared_key(self._sharing.invitation, knock.public_key)
        request = invitation.opened(network, key, Request, knock.request)
        if who in self._newcomers and request.number <= self._newcomers[who].request.number:
            return who
        self._newcomers.pop(who, None)
        waiting = self.requests
        try:
            refusal = _FULL if len(waiting) >= MOST_WAITING else ""
            self._newcomers[who] = _Newcomer(key, _checked(self._game(), request), refusal)
        except Refusal as error:
            self._newcomers[who] = _Newcomer(key, Request(request.number), error.sentence)
        if len(self._newcomers) > _NEWCOMERS_KEPT:
            del self._newcomers[next(each for each in self._newcomers if each not in waiting)]
        return who

    def answer_soon(self, who: str) -> None:
        self._unanswered.add(who)

    def letters(self, network: Network) -> Iterator[Letter]:
        now = self._host.clock()
        if not self._unanswered or 0 <= now - self._last_greeting < _BETWEEN_GREETINGS:
            return
        verdicts = {
            who: invitation.sealed(network, self._newcomers[who].key, self._verdict(who))
            for who in sorted(self._unanswered & self._newcomers.keys())
        }
        self._unanswered, self._last_greeting = set(), now
        table = self._game().table
        budget = {name: choice for name, choice in table.rulings.changed if name in BUDGET_RULINGS}
        public_key = key_exchange.public_key(self._sharing.invitation)
        data = messages.pack(
            self._host.version, Greeting(public_key, table.system, budget, verdicts)
        )
        yield Letter(topic(self.key, "seat"), self.key, data)
