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

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from sandless.web.address import Address
from sandless.web.link.stream import Stream
from sandless.web.server.box import Box
from sandless.web.server.limits import LARGEST_UPLOAD
from sandless.web.server.party import Party
from sandless.web.server.routes import application

FROM_SYSTEMD = 3  # the descriptor of the socket that it listens on for us
PATIENCE = 30  # seconds, for a request that trickles in


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the daemon too, and that ends us
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it quotes requests, codes and all
    asyncio.run(_serve(_stream()))


def _stream() -> Stream:
    if os.environ.get("LISTEN_PID") == str(os.getpid()):
        connection, _ = socket.socket(fileno=FROM_SYSTEMD).accept()
        return Stream(connection.makefile("rb"), connection.makefile("wb"), connection.close)
    return Stream(open(0, "rb", closefd=False), open(1, "wb", closefd=False), sys.exit)


async def _serve(stream: Stream) -> None:
    if not (hello := next(iter(stream), None)):
        return
    address = Address(*hello["listen"])
    try:
        sockets = bind_sockets(address.port, address.host or None)
    except OSError as error:
        stream.send({"trouble": _why_not(address, error)})
        return
    box = Box(stream)
    party = Party(
        box, address._replace(port=sockets[0].getsockname()[1]), hello["admissions"], hello["is_silent"]
    )
    await box.first_view()
    server = HTTPServer(
        application(party),
        max_header_size=16 * 1024,
        max_buffer_size=256 * 1024,
        max_body_size=2 * LARGEST_UPLOAD,  # each route keeps far less, and reads on only to refuse politely
        idle_connection_timeout=PATIENCE,
        body_timeout=4 * PATIENCE,
    )
    server.add_sockets(sockets)
    await party.run()


def _why_not(address: Address, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {address.port} is in use. Stop the program that has it, or choose another with --web."
    if error.errno == errno.EACCES:
        return f"Port {address.port} needs root. Choose one above 1023, such as --web 8000."
    return f"Cannot listen on {address.host}:{address.port}: {error.strerror}. Give --web only a port."
