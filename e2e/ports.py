"""Ports for servers that a test starts as a process, and must therefore name beforehand.

The system hands out ports from 32768 up, also to outgoing connections, so one of those may be
taken before the server binds it. These lie below, and each test worker has a block of its own.
"""

import os
import socket
from contextlib import suppress
from itertools import cycle, islice

_PAIRS = 250
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_FIRST = 20_000 + 2 * _PAIRS * _WORKER
_IN_TURN = cycle(range(_FIRST, _FIRST + 2 * _PAIRS, 2))


def free_port():
    """A free port with a free one after it, where `stormtable serve` puts its relay."""
    for port in islice(_IN_TURN, _PAIRS):
        with suppress(OSError):
            for each in (port, port + 1):
                socket.create_server(("127.0.0.1", each)).close()
            return port
    raise OSError(f"No pair of ports from {_FIRST} on is free")
