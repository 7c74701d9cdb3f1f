"""An MQTT broker beside the page, for a table in one room. It needs the extra `relay`."""

import asyncio
import logging
import threading
from collections.abc import Sequence

from amqtt.broker import Broker


class _ForgetfulBroker(Broker):
    """It passes each message to those who are connected, and keeps none. amqtt has no setting."""

    async def retain_message(self, *message: object, **details: object) -> None:
        """Drops a message or a last will that asks to be retained."""

    async def _retain_broadcast_message(self, *message: object) -> None:
        """Drops a message for a subscriber who is away."""


async def _started(hosts: Sequence[str], port: int) -> Broker:
    first, *others = ({"type": "ws", "bind": f"{host}:{port}"} for host in hosts)
    listeners = {"default": first} | {f"also-{at}": each for at, each in enumerate(others)}
    anyone = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
    broker = _ForgetfulBroker(
        {"listeners": listeners, "plugins": anyone, "session_expiry_interval": 60}
    )
    await broker.start()
    return broker


def start(hosts: Sequence[str], port: int) -> None:
    """It runs until the process ends."""
    # They log each phone that leaves as an error.
    for library in ("amqtt", "transitions", "websockets", "asyncio"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    asyncio.run_coroutine_threadsafe(_started(hosts, port), loop).result()
