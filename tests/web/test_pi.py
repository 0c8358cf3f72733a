"""`sandless run` with its pages, on the virtual Pi. A scripted twin says what its glass should show."""

import os
import re
import select
import signal
import socket
import subprocess
from pathlib import Path
from subprocess import PIPE

import pytest

from sandless.backend import Remote
from sandless.box.requests import Request, Sender, TakeSeat
from sandless.box.room import Asking, Room
from sandless.games import GAMES
from sandless.store.store import Store
from sandless.web.server.network import join_code
from tests.hardware.wired import glass_of
from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE, Program
from tests.web.served import SCRIPTS, Served, answers

pytestmark = pytest.mark.virtual_pi

WEB = "--web 127.0.0.1:0"
ON_LOOPBACK = "from sandless.cli import pages; pages.USUAL = ('127.0.0.1', 0)"
TO_THE_ITEM = "; ".join(["pass"] * (len(GAMES) + 1) + ["correct", "pass"])  # under Setup


def serve(box, flags="", **options):
    output = box.state.with_name("output")
    with output.open("w") as stdout:
        box.run(flags, stdout=stdout, **options)
    return lambda: Served(box.program, output)


def tell_twin(box, **room):
    now = box.twin.state.now
    box.twin.daemon.step([Remote(Room(**room), now)], now)


def test_the_menu_turns_the_pages_on_and_off_and_remembers(wire):
    box = wire()
    served = serve(box, prelude=ON_LOOPBACK)
    box.catch_up().play(TO_THE_ITEM).catch_up()
    assert box.state.with_name("output").read_text() == ""
    box.play("correct")
    first = served()
    place = f"127.0.0.1:{first.port}"
    tell_twin(box, address=place, code=first.code, qr=join_code(place, first.code))
    assert first.code in box.catch_up().twin.play()["text"]
    assert box.stop() == 0

    second = serve(box, prelude=ON_LOOPBACK)()
    assert second.code == first.code
    box.catch_up().play(f"{TO_THE_ITEM}; correct; pass").catch_up()
    wait_until(lambda: not second.servers, PATIENCE, "the server to end")
    assert not answers(second.port)
    assert box.stop() == 0
    assert not Store(box.state, {}, lambda _: None).load().records.pages_on
    assert box.log == ""


def test_green_on_the_box_lets_a_host_in(wire):
    box = wire()
    phone = serve(box, WEB)().guest()
    page = phone.open("host")
    page.do(do="ask")
    (number,) = wait_until(lambda: re.findall(r">\s*(\d\d)\s*<", page.html))
    tell_twin(box, here=frozenset([1]), asking=Asking(int(number), "Device 1"))
    box.catch_up()
    assert phone.get("/rules").status == 403

    def is_let_in():  # for a second, no press counts
        box.tap("correct")
        return phone.get("/rules").status == 200

    wait_until(is_let_in, PATIENCE)


def test_the_oled_leaves_out_the_card_that_a_phone_holds(wire):
    box = wire("articulate: {names: [Ada, Ben]}")
    page = serve(box, f"{WEB} --game articulate --cards box --seconds 20")().guest().open("play")
    page.do(do="seat", value="Ada")
    tell_twin(box, here=frozenset([1]), awake=frozenset([1]))
    box.twin.tell(Request(0, TakeSeat("Ada"), Sender(device=1)))
    box.catch_up().play("correct")
    shown = box.twin.play("wait 2")
    page.wait_for(shown["word"])
    assert shown["word"].lower() not in str(shown["text"]).lower()
    expected = glass_of(box.twin.player.picture())
    box.until(lambda: expected in dict(box.pi.frames()).values(), "the clock and the score")


def test_the_buzzer_sounds_while_the_server_hangs(wire):
    box = wire()
    served = serve(box, f"{WEB} --game timer --seconds 1")()
    (server,) = served.servers
    box.catch_up()
    os.kill(server, signal.SIGSTOP)
    try:
        box.play("correct")
        box.until(lambda: any(ended - began > 0.5 for began, ended in box.sounds()), "the buzzer")
    finally:
        os.kill(server, signal.SIGCONT)
    served.api.wait_for("ready")


def port_of(process):
    sockets = {
        os.path.realpath(each).rpartition(":")[2] for each in Path(f"/proc/{process.pid}/fd").iterdir()
    }
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    return next((int(row[1][-4:], 16) for row in rows if row[3] == "0A" and f"[{row[9]}]" in sockets), None)


def test_installed_it_reaches_the_server_by_a_socket_and_logs_no_code(wire, request):
    """The test stands for systemd, which starts the server whenever the box connects."""
    box = wire()
    path = box.pi.folder / "web.sock"
    listener = socket.create_server(str(path), family=socket.AF_UNIX)
    request.addfinalizer(listener.close)

    def activate():
        assert select.select([listener], [], [], PATIENCE)[0]
        script = 'LISTEN_FDS=1 LISTEN_PID=$$ exec "$0" serve 3<&0 </dev/null'
        server = subprocess.Popen(["sh", "-c", script, SCRIPTS / "sandless"], stdin=listener, stderr=PIPE)
        request.addfinalizer(lambda: (server.kill(), server.communicate()))
        return server, wait_until(lambda: port_of(server), PATIENCE, "a port")

    box.launch("run", f"{WEB} --game timer --seconds 3600", env={"SANDLESS_WEB_SOCKET": str(path)})
    server, port = activate()
    saved = box.until(lambda: Store(box.state, {}, lambda _: None).load().records.admissions, "a code")
    api = Program(port, saved["code"])
    assert api.press("correct").json["screen"] == "turn"

    server.kill()
    server, same_port = activate()
    assert (same_port, api.view()["screen"]) == (port, "turn")
    assert box.stop() == server.wait(PATIENCE) == 0
    assert (box.log, server.stderr.read()) == ("", b"")
