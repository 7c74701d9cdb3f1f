"""Plays a move while the finger is still on its button, so that the answer is ready as it lifts.

The move runs on copies of the shell's state, and all is put back before anything else can run.
Until `perform`, nothing has happened: nothing is spent, shown or stored.
"""

from collections.abc import Coroutine
from typing import Any

from stormtable.ui.host import Host
from stormtable.ui.shell import Shell

MOVES = frozenset(
    (
        *("roll", "face", "spend", "card", "counter", "boost", "clear", "deal", "blow"),
        *("take", "take-all", "undo", "redo"),
    )
)
"""The commands of a fight. They need no more than `_Offstage` offers, and change in place only
the lists and dicts that a stateful part holds directly."""

_State = dict[str, Any]


class _Offstage:
    """A host that answers questions, and holds back all that would be noticed outside."""

    def __init__(self, host: Host) -> None:
        self.now, self.local_time, self.roll = host.now, host.local_time, host.roll
        self.address, self.can_share = host.address, host.can_share
        self.work: list[Coroutine[Any, Any, None]] = []
        self.fragments: list[str] = []
        self.spawn, self.go = self.work.append, self.fragments.append


def _copied(state: _State) -> _State:
    return {k: v.copy() if isinstance(v, (list, dict)) else v for k, v in state.items()}


def _with_host(state: _State, old: object, new: object) -> _State:
    return {name: new if value is old else value for name, value in state.items()}


class Rehearsal:
    def __init__(self, shell: Shell, command: str, argument: str) -> None:
        self._press = (command, argument)
        self._host, self._parts = host, parts = shell.app.host, shell.stateful_parts
        self._offstage = offstage = _Offstage(host)
        real = [vars(part) for part in parts]
        self._before = [_copied(state) for state in real]
        try:
            self._assume([_with_host(_copied(state), host, offstage) for state in real])
            shell.press(command, argument)
            self.screen = shell.screen()
            self._after = [_with_host(vars(part), offstage, host) for part in parts]
        except Exception:
            self.drop()
            raise
        finally:
            self._assume(real)

    def _assume(self, states: list[_State]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.__dict__ = state

    def perform(self, command: str, argument: str) -> bool:
        """Makes the move, if it is the one that was played and nothing has changed since."""
        if (command, argument) != self._press or list(map(vars, self._parts)) != self._before:
            return False
        self._assume(self._after)
        while self._offstage.work:
            self._host.spawn(self._offstage.work.pop(0))
        for fragment in self._offstage.fragments:
            self._host.go(fragment)
        self.drop()
        return True

    def drop(self) -> None:
        """After this, it cannot be performed."""
        self._before = []
        while self._offstage.work:
            self._offstage.work.pop().close()


def rehearse(shell: Shell, command: str, argument: str) -> Rehearsal | None:
    """None where the press must wait for the finger to lift."""
    if command not in MOVES or not shell.app.shelf.is_saved:
        return None
    try:
        return Rehearsal(shell, command, argument)
    except Exception:
        return None  # The press itself will meet this fault, and report it.
