"""A stand-in for a free public relay: a proxy on loopback, in front of a test's own broker.

It takes MQTT over WebSocket and passes it on over TCP. It limits, delays and drops messages as the
operators of such relays are said to, and notes what each client does.
"""

import asyncio
import random
import threading
import time
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

_PUBLISH, _SUBACK = 3, 9
_MOST_A_SECOND = 7
_LARGEST = 64_000


def _split(stream):
    """The whole MQTT packets at the start of the bytes, and the rest."""
    packets = []
    while True:
        length, at = 0, 1
        while at < len(stream) and stream[at] & 0x80:
            length, at = length + ((stream[at] & 0x7F) << 7 * (at - 1)), at + 1
        if at >= len(stream):
            return packets, stream
        end = at + 1 + length + (stream[at] << 7 * (at - 1))
        if end > len(stream):
            return packets, stream
        packets.append(stream[:end])
        stream = stream[end:]


class PublicRelay:
    def __init__(self, broker_port, loss=0.0, lag=0.0, handshake=0.0, is_down=False):
        self.broker_port, self.loss, self.lag = broker_port, loss, lag
        self.handshake, self.is_down, self.refuses_topics = handshake, is_down, False
        self.tries = []
        """When each connection was asked for."""
        self.clients = []
        """For each connection, the time and size of each message that it published."""
        self._luck, self._loop = random.Random(1), asyncio.new_event_loop()

    def __enter__(self):
        async def start():
            options = {"subprotocols": ["mqtt"], "process_request": self._greet}
            return await serve(self._carry, "127.0.0.1", 0, open_timeout=None, **options)

        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = asyncio.run_coroutine_threadsafe(start(), self._loop).result()
        self.address = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/mqtt"
        return self

    def __exit__(self, *_):
        async def stop():
            self._server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.wait_closed(), 3)

        asyncio.run_coroutine_threadsafe(stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def most_in(self, seconds):
        """The most messages that any one client has published within so many seconds."""
        return max(
            sum(start <= at < start + seconds for at, _ in sent)
            for sent in self.clients
            for start, _ in sent
        )

    @property
    def largest(self):
        return max(size for sent in self.clients for _, size in sent)

    async def _greet(self, socket, _request):
        self.tries.append(time.monotonic())
        await asyncio.sleep(self.handshake)
        return socket.respond(503, "Down\n") if self.is_down else None

    async def _carry(self, socket):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.broker_port)
        queue = asyncio.Queue()
        jobs = (self._up(socket, writer), self._down(reader, queue), self._deliver(queue, socket))
        tasks = [asyncio.create_task(each) for each in jobs]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        writer.close()

    async def _up(self, socket, writer):
        sent, rest = [], b""
        self.clients.append(sent)
        with suppress(ConnectionClosed):
            async for frame in socket:
                packets, rest = _split(rest + frame)
                for packet in packets:
                    if packet[0] >> 4 != _PUBLISH or self._passes(sent, len(packet)):
                        writer.write(packet)

    def _passes(self, sent, size):
        now = time.monotonic()
        sent.append((now, size))
        is_too_fast = len(sent) > _MOST_A_SECOND and now - sent[-_MOST_A_SECOND - 1][0] < 1
        return not (is_too_fast or size > _LARGEST or self._luck.random() < self.loss)

    async def _down(self, reader, queue):
        rest = b""
        while data := await reader.read(65536):
            packets, rest = _split(rest + data)
            for packet in packets:
                is_refused = self.refuses_topics and packet[0] >> 4 == _SUBACK
                answer = packet[:4] + b"\x80" * (len(packet) - 4) if is_refused else packet
                queue.put_nowait((time.monotonic() + self.lag, answer))
        await queue.join()

    async def _deliver(self, queue, socket):
        while True:
            due, packet = await queue.get()
            await asyncio.sleep(max(0, due - time.monotonic()))
            await socket.send(packet)
            queue.task_done()
