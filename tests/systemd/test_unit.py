"""What the units must and must not say. `.ci/check-unit` has systemd itself read them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from sandless.cli import main
from tests.hardware.wired import BUZZER
from tests.virtual_pi import DARK

SYSTEMD = Path(__file__).parents[2] / "systemd"


def read_unit(name):
    """A key that is given twice has its first value."""
    return dict(reversed(re.findall(r"^(\w+)=(.*)$", (SYSTEMD / name).read_text(), re.MULTILINE)))


UNIT, WEB, SOCKET = map(read_unit, ["sandless.service", "sandless-web.service", "sandless-web.socket"])


@pytest.mark.parametrize(
    ("key", "value"),
    {
        "Type": "notify",
        "ExecStart": "/opt/sandless/bin/sandless run --keep-going --test-if-new",
        "WatchdogSec": "15",
        "Restart": "on-failure",
        "RestartPreventExitStatus": "2",
        "StartLimitIntervalSec": "0",
        "User": "sandless",
        "SupplementaryGroups": "gpio i2c spi",
        "ConfigurationDirectory": "sandless",
        "StateDirectory": "sandless",
        "StateDirectoryMode": "0700",
        "UMask": "0077",
        "RuntimeDirectory": "sandless",
        "PrivateNetwork": "yes",
        "RestrictAddressFamilies": "AF_UNIX",
        "WantedBy": "multi-user.target",
    }.items(),
)
def test_the_unit_has_what_the_daemon_relies_on(key, value):
    assert UNIT[key] == value


@pytest.mark.parametrize(
    "key",
    [
        "PrivateDevices",
        "DevicePolicy",
        "DeviceAllow",
        "ProtectClock",
        "ProcSubset",
        "DynamicUser",
        "PrivateTmp",
    ],
)
def test_hardening_that_would_break_the_box_stays_out(key):
    assert key not in UNIT


def test_the_box_waits_neither_for_cloud_init_nor_for_its_pages():
    assert UNIT["DefaultDependencies"] == "no"
    assert not {"Requires", "Wants", "BindsTo"} & UNIT.keys()
    assert not re.search("sysinit|basic|network|web|local-fs|udev", UNIT["After"])


def test_the_server_is_confined_like_the_box_apart_from_the_network():
    confining = re.compile("Capability|Lock|NoNew|Private|Protect|Remove|Restrict|SystemCall")
    differing = {key for key in UNIT if confining.match(key) and WEB.get(key) != UNIT[key]}
    assert differing == {"CapabilityBoundingSet", "PrivateNetwork", "RestrictAddressFamilies"}
    assert WEB["CapabilityBoundingSet"] == WEB["AmbientCapabilities"] == "CAP_NET_BIND_SERVICE"
    assert WEB["User"] == "sandless-web"


def test_only_the_box_can_start_the_server_and_it_always_can():
    assert f"SANDLESS_WEB_SOCKET={SOCKET['ListenStream']}" in UNIT["Environment"].split()
    assert (SOCKET["SocketUser"], SOCKET["SocketMode"]) == (UNIT["User"], "0600")
    assert SOCKET["TriggerLimitIntervalSec"] == WEB["StartLimitIntervalSec"] == "0"
    assert "WantedBy" not in WEB


@pytest.mark.parametrize("name", ["report", "wifi"])
def test_only_the_box_can_ask_root_for_something(name):
    socket = read_unit(f"sandless-{name}.socket")
    assert (
        f"SANDLESS_{name.upper()}_SOCKET={socket['ListenStream']}"
        in (SYSTEMD / "sandless.service").read_text()
    )
    assert (socket["SocketUser"], socket["SocketMode"]) == (UNIT["User"], "0600")


def test_a_clone_made_on_windows_has_no_crlf(tmp_path):
    if not (shutil.which("git") and (SYSTEMD.parent / ".git").exists()):
        pytest.skip("this needs git and a clone")
    checkout = ["checkout-index", "--all", f"--prefix={tmp_path.as_posix()}/"]
    subprocess.run(["git", "-C", SYSTEMD.parent, "-c", "core.autocrlf=true", *checkout], check=True)
    for path in [
        *tmp_path.glob("systemd/**/*.*"),
        tmp_path / "systemd/sandless",
        tmp_path / "constraints.txt",
    ]:
        assert b"\r" not in path.read_bytes(), path.name


def test_the_wrapper_uses_the_services_user_and_folders():
    wrapper = (SYSTEMD / "sandless").read_text()
    assert f"--reuid={UNIT['User']} " in wrapper
    assert f"CONFIGURATION_DIRECTORY=/etc/{UNIT['ConfigurationDirectory']}" in wrapper
    assert f"STATE_DIRECTORY=/var/lib/{UNIT['StateDirectory']}" in wrapper
    assert re.search(r"SANDLESS_CARD_SETTINGS=\S+", wrapper)[0] in UNIT["Environment"].split()


def test_polkit_grants_power_off_and_the_hotspot_and_no_more():
    rule = (SYSTEMD / "50-sandless.rules").read_text()
    assert re.findall(r'"(.*?)"', rule) == [
        UNIT["User"],
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
        *(UNIT["User"], "org.freedesktop.systemd1.manage-units", "unit", "sandless-hotspot.service"),
        *("verb", "start", "verb", "stop"),
    ]


def test_the_starter_settings_change_nothing():
    assert yaml.safe_load((SYSTEMD / "box.yaml").read_text()) is None


def test_the_starter_settings_work_once_uncommented(tmp_path, monkeypatch, capsys):
    _, examples = (SYSTEMD / "box.yaml").read_text().split("\n\n", 1)
    (tmp_path / "box.yaml").write_text(re.sub(r"^# ", "", examples, flags=re.MULTILINE))
    monkeypatch.setenv("CONFIGURATION_DIRECTORY", str(tmp_path))  # all that systemd tells the program
    assert main(["check"]) == 0
    assert "ssd1309" in capsys.readouterr().out


def launch(box, key, more=""):
    """Runs the unit's own command line."""
    _, command, *flags = UNIT[key].split()
    return box.launch(command, " ".join([*flags, more]))


@pytest.mark.virtual_pi
@pytest.mark.parametrize("settings", ["", "buzer: {}"], ids=["sound", "broken"])
def test_the_units_command_plays_whatever_the_settings(wire, settings):
    box = launch(wire(settings), "ExecStart", "--game timer")
    box.until(lambda: box.pi.glass() != DARK or box.program.poll() is not None, "a picture")
    assert box.program.poll() is None, box.log
    box.tap("correct")
    box.until(lambda: box.sounds() or box.program.poll() is not None, "the turn to start")
    assert box.stop() == 0, box.log


@pytest.mark.virtual_pi
def test_the_units_last_command_silences_the_buzzer(wire):
    box = wire()
    box.pi.resistor(BUZZER)  # so that it sounds until the pin is driven
    assert launch(box, "ExecStopPost").exit_code() == 0, box.log
    assert box.pi.level(BUZZER) == 0


@pytest.mark.virtual_pi
def test_a_mistake_that_cannot_be_played_through_exits_with_the_status_that_stops_the_restarts(wire):
    box = launch(wire(), "ExecStart", "--game timer --seconds never")
    assert box.exit_code() == int(UNIT["RestartPreventExitStatus"])
    assert box.log.startswith("--seconds")  # argparse, too, exits with 2


@pytest.mark.virtual_pi
def test_a_fault_that_may_pass_exits_with_a_status_that_is_restarted(wire):
    box = wire()
    box.pi.take(BUZZER)
    assert launch(box, "ExecStart").exit_code() not in (0, int(UNIT["RestartPreventExitStatus"]))


def test_broken_settings_fail_the_check_with_that_same_status(tmp_path, monkeypatch):
    (tmp_path / "box.yaml").write_text("buzer: {}")
    monkeypatch.setenv("CONFIGURATION_DIRECTORY", str(tmp_path))
    assert main(["check"]) == int(UNIT["RestartPreventExitStatus"])
