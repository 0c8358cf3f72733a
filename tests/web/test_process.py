"""The server as a process: how it starts, stops, dies and hangs."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

import pytest

from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE, Device
from tests.web.served import LINES, SCRIPTS, answers

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the server in /proc")


def run(*flags):
    command = [SCRIPTS / "sandless-sim", "--no-window", *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_it_prints_two_lines_and_closes_its_port_when_it_stops(simulate, tmp_path):
    served = simulate()
    served.guest().open("table")
    assert served.stop() == 0
    assert LINES.fullmatch(served.printed)
    assert (tmp_path / "log").read_text() == ""
    assert not answers(served.port)


def test_a_port_in_use_is_named_with_the_cure():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("--web", f"127.0.0.1:{port}")
    assert (done.returncode, done.stdout) == (1, "")
    cure = "Stop the program that has it, or choose another with --web."
    assert done.stderr == f"sandless: Port {port} is in use. {cure}\n"


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        ([], 2, "Add --web 8000"),
        (["--web", "70000"], 2, "a port from 0 to 65535"),
        (["--web", "a..b:0"], 1, "that is not an address"),
    ],
)
def test_a_wrong_flag_is_explained(flags, code, said):
    done = run(*flags)
    assert done.returncode == code
    assert said in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(not find_spec("pygame"), reason="needs pygame")
def test_the_pages_work_with_the_window_which_then_makes_the_sounds(simulate):
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    served = simulate("--game timer --seconds 3600", window=True, env=unseen)
    assert served.api.press("correct").json["screen"] == "turn"
    assert 'data-sound="0"' in served.guest().get("/table").text
    assert served.stop() == 0
    assert LINES.fullmatch(served.printed)


def test_a_box_that_is_killed_at_once_still_knows_its_code_and_its_devices(simulate):
    first = simulate()
    guest, host = first.guest(), first.host()
    first.process.kill()
    wait_until(lambda: not answers(first.port), PATIENCE, "the server to follow its box")

    second = simulate()
    assert second.links[0][1:] == first.links[0][1:]
    assert Device(second.port, guest.cookie).get("/play").status == 200
    assert Device(second.port, host.cookie).get("/rules").status == 200


def test_a_phone_comes_back_to_its_seat_after_a_restart(simulate):
    first = simulate("--game password")
    phone = first.guest()
    page = phone.open("play")
    unseated = page.html
    page.do(do="seat", value="B")
    phone.get("/play")  # which waits for the saving
    first.stop()
    back = Device(simulate().port, phone.cookie).open("play")
    assert "take your seat" in unseated
    assert "take your seat" not in back.html


@on_linux
def test_a_server_that_dies_is_started_again_on_its_port_and_the_turn_goes_on(simulate):
    served = simulate("--game timer --seconds 3600")
    guest, left = served.guest(), served.api.press("correct").json["remaining"]
    (server,) = served.servers
    os.kill(server, signal.SIGKILL)
    wait_until(lambda: served.servers not in ([], [server]) and answers(served.port), PATIENCE)
    view = served.api.view()
    assert view["screen"] == "turn"
    assert view["remaining"] < left - 1
    assert guest.get("/play").status == 200
    assert len(served.links) == 1


@on_linux
def test_the_box_can_stop_while_its_server_hangs(simulate):
    served = simulate()
    (server,) = served.servers
    os.kill(server, signal.SIGSTOP)
    try:
        assert served.stop() == 0
        assert not os.path.exists(f"/proc/{server}")
    finally:
        if served.process.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(server, signal.SIGKILL)


def test_a_device_that_never_reads_holds_up_no_other_and_is_dropped(simulate):
    served = simulate("--game timer --seconds 3600")
    slow, host = served.guest(), served.host().open("host")
    with socket.create_connection(("127.0.0.1", served.port), PATIENCE) as connection:
        upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        key = f"Sec-WebSocket-Key: {'A' * 22}==\r\nCookie: {slow.cookie}\r\n"
        connection.sendall(f"GET /socket/table HTTP/1.1\r\nHost: box\r\n{upgrade}{key}\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 101"
        host.do(press="pause")
        host.wait_for("Resume")
        while connection.recv(4096)[-2:] not in (b"", b"\x88\x00"):  # it answers no ping, and is closed
            pass
    assert not host.is_closed


def test_the_daemon_loads_no_pages_until_they_are_on_and_the_server_loads_no_box():
    def loaded(module):
        script = f"import sys, {module}; print(*sys.modules)"
        return subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert [name for name in loaded("sandless.cli") if name.startswith(("sandless.web", "tornado"))] == []
    assert {"sandless.box.state", "sqlite3", "yaml"}.isdisjoint(loaded("sandless.web.server"))
