import os
import socket

import pytest

from tests.hardware.wired import DEAF, PATIENCE, fake_systemctl

pytestmark = pytest.mark.virtual_pi


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """A socket of the test's own, and the environment that names it."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    name = "notify" if request.param == "path" else f"@sandless-test-{os.urandom(8).hex()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.settimeout(PATIENCE)
        yield listener, {"cwd": tmp_path, "env": {"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "300000"}}


def test_it_is_ready_without_a_panel_and_then_feeds_the_watchdog_while_idle(wire, systemd):
    listener, service = systemd
    box = wire()
    box.pi.unplug_oled()
    box.run(**service)
    assert [listener.recv(100) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]


@pytest.mark.parametrize("systemd", ["abstract"], indirect=True)
def test_a_loop_that_hangs_starves_the_watchdog(wire, systemd):
    listener, service = systemd
    hang = """
import time, sandless.hardware.pi as board, sandless.log as log
board.Pi.play = lambda *_: log.log("hung") or time.sleep(1000)
"""
    box = wire().run("--game articulate", prelude=hang, **service).catch_up()
    box.play("correct").until(lambda: "hung" in box.log, "the loop to hang")
    listener.settimeout(0.5)
    with pytest.raises(TimeoutError):
        [listener.recv(100) for _ in range(1000)]


def test_a_socket_that_has_gone_stops_nothing(wire, tmp_path):
    box = wire().run(env={"NOTIFY_SOCKET": str(tmp_path / "gone"), "WATCHDOG_USEC": "300000"})
    box.catch_up().play("pass").catch_up()


def ask_to_power_off(box):
    box.catch_up()
    while box.twin.play()["selected"] != "Power off":
        box.twin.play("pass")
        box.tap("pass", seconds=0.05)
        box.catch_up()
    return box.play("correct").catch_up()


def test_power_off_asks_first_and_then_tells_systemd_once(wire, tmp_path):
    asked = tmp_path / "asked"
    box = ask_to_power_off(wire().run(env=fake_systemctl(tmp_path, f'echo "$@" >> {asked}'), skips=True))
    box.play("dispute; correct").catch_up()
    assert not asked.exists()
    box.play("correct; correct").catch_up().until(asked.exists, "systemctl")
    assert box.wait(2).stop() == 0  # the goodbye is shown for that long
    assert asked.read_text() == "poweroff\n"


def test_a_refusal_to_power_off_is_logged_and_the_menu_works_again(wire, tmp_path):
    refusing = fake_systemctl(tmp_path, "echo Access denied >&2; exit 1")
    box = ask_to_power_off(wire().run(env=refusing, skips=True))
    box.tap("correct")
    box.until(lambda: "Access denied" in box.log, "the log")
    box.twin.play("dispute")
    box.wait(DEAF).play("pass").catch_up()
