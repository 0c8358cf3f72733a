"""`sandless serve`: the pages' server. It holds no rules and stores nothing.

It opens a port only when the daemon asks, and ends when the daemon hangs up.
"""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from sandless.gamekit.play import Json
from sandless.heap import share_one_heap
from sandless.web.address import Address
from sandless.web.server import league
from sandless.web.server.box import Box
from sandless.web.server.hub import Hub
from sandless.web.server.limits import LARGEST_MESSAGE
from sandless.web.server.routes import application
from sandless.web.stream import Stream

FROM_SYSTEMD = 3  # the descriptor of the socket that it listens on for us
REQUEST_TIMEOUT = 30  # seconds, for a request that trickles in
SHUTDOWN_TIMEOUT = 5  # seconds, once the daemon has hung up


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the daemon too, and that ends us
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it quotes requests, codes and all
    share_one_heap()
    asyncio.run(_serve(_stream()))


def _stream() -> Stream:
    if os.environ.get("LISTEN_PID") == str(os.getpid()):
        connection, _ = socket.socket(fileno=FROM_SYSTEMD).accept()
        return Stream(connection.makefile("rb"), connection.makefile("wb"), connection.close)
    if sys.platform != "win32":
        os.nice(5)  # the game comes first, as it does under the unit
    return Stream(open(0, "rb", closefd=False), open(1, "wb", closefd=False), sys.exit)


async def _serve(stream: Stream) -> None:
    messages = iter(stream)
    if not (hello := next(messages, None)):
        return
    address = Address(*hello["listen"])
    try:
        sockets = bind_sockets(address.port, address.host or None)
    except (OSError, UnicodeError) as error:
        stream.send({"trouble": _why_not(address, error)})
        return
    address = address._replace(port=sockets[0].getsockname()[1])
    stream.send({"listening": address.port})

    box = Box(stream.send)
    hub = Hub(box, address, hello["admissions"], hello["is_silent"])
    serving = asyncio.create_task(_serve_pages(hub, sockets))
    # On a thread, since Windows cannot select on a pipe.
    threading.Thread(target=_listen, args=(messages, box, serving), daemon=True).start()
    with suppress(asyncio.CancelledError):
        await serving


async def _serve_pages(hub: Hub, sockets: list[socket.socket]) -> None:
    await hub.box.has_spoken.wait()
    server = HTTPServer(
        application(hub),
        max_header_size=16 * 1024,
        max_buffer_size=256 * 1024,
        max_body_size=LARGEST_MESSAGE,  # unless a route allows more
        idle_connection_timeout=REQUEST_TIMEOUT,
        body_timeout=4 * REQUEST_TIMEOUT,
    )
    server.add_sockets(sockets)
    await asyncio.gather(hub.run(), hub.announce(), league.work_ahead(hub.box))


def _listen(messages: Iterator[Json], box: Box, serving: asyncio.Task[None]) -> None:
    loop = serving.get_loop()
    for message in messages:
        loop.call_soon_threadsafe(box.take, message, time.monotonic())
    loop.call_soon_threadsafe(serving.cancel)
    time.sleep(SHUTDOWN_TIMEOUT)
    os._exit(1)  # it has hung, and systemd starts no other until it has gone


def _why_not(address: Address, error: OSError | UnicodeError) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {address.port} is in use. Stop the program that has it, or choose another with --web."
    if number == errno.EACCES:
        return f"Port {address.port} needs root. Choose one above 1023, such as --web 8000."
    why = getattr(error, "strerror", "that is not an address")
    return f"Cannot listen on {address.host}:{address.port}: {why}. Give --web only a port."
