"""The report on the card, on a scratch root with a stand-in for the journal."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.systemd.scratch import CONFIG, LAUNCHER, SYSTEMD

REPORT, RECORDING = "boot/firmware/sandless-report.txt", "boot/firmware/sandless-recording.jsonl"
NO_PANEL = """\
ok    Model        Raspberry Pi Zero 2 W Rev 1.0
FAIL  Panel        Nothing answers at 0x3C or 0x3D.
                   Check the wires.
                   Or set the bus.
ok    State folder Games can be saved"""
FRAME = [
    "Traceback (most recent call last):",
    '  File "/opt/sandless/a/x.py", line 3, in f',
    "    seat = seats[name]",
]
EARLIER = "sandless.service: Failed with result 'exit-code'."


def logged(pi, *lines):
    entries = [
        {"MESSAGE": line, "__MONOTONIC_TIMESTAMP": "1500000", "_PID": "1" if line == EARLIER else "200"}
        for line in lines
    ]
    pi.stand_in("journalctl", f"printf '%s\\n' {shlex.join(map(json.dumps, entries))}")


def report(pi, occasion, request="", exits=0, **environment):
    done = subprocess.run(
        [sys.executable, "-BS", "-m", "report", occasion],  # with no library but the standard one
        cwd=SYSTEMD,
        env={"PATH": str(pi.commands), "SANDLESS_TEST_ROOT": str(pi.root), **environment},
        input=request,
        capture_output=True,
        text=True,
    )
    assert done.returncode == exits, done.stderr
    return done.stdout


def stop(pi, *lines, result="exit-code", status="1"):
    """Gives the report, on one line, if this stop wrote one."""
    logged(pi, *lines)
    (pi.root / REPORT).unlink(missing_ok=True)
    report(pi, "stopped", SERVICE_RESULT=result, EXIT_STATUS=status)
    return " ".join(pi.read(REPORT).split()) if (pi.root / REPORT).exists() else None


@pytest.fixture
def box(used_pi):
    (used_pi.root / "run/sandless").mkdir(parents=True)
    used_pi.write(LAUNCHER, f'#!/bin/sh\n[ "$1" != doctor ] || echo {shlex.quote(NO_PANEL)}')
    return used_pi


def test_a_healthy_box_writes_nothing(box):
    before = box.contents()
    assert stop(box, result="success", status="0") is None
    assert box.contents() == before


@pytest.mark.parametrize(
    ("lines", "result", "status", "cause", "cure"),
    [
        ([], "exit-code", "203", "The install is broken", "run `sandless card` again"),
        ([], "exit-code", "217", "The install is broken: the box's user", "run `sandless card` again"),
        (
            [*FRAME, "ModuleNotFoundError: No module named 'yaml'"],
            "exit-code",
            "1",
            "The install is broken",
            "card",
        ),
        (
            ["sandless: [Errno 28] No space left on device"],
            "exit-code",
            "1",
            "The card is full",
            "Free some space",
        ),
        (
            ["sandless: GPIO 4 is busy. Choose another."],
            "exit-code",
            "1",
            "The box cannot start: GPIO 4",
            "Choose",
        ),
        (
            ['/boot/firmware/sandless.yaml:7: not "Ann"'],
            "exit-code",
            "2",
            "There is a mistake in /boot",
            "Mend it",
        ),
        ([], "watchdog", "ABRT", "The box hung", "power supply"),
        ([], "oom-kill", "KILL", "The Pi ran out of memory", "largest decks"),
        (
            ["MemoryError", EARLIER, *FRAME, "KeyError: 1"],
            "exit-code",
            "1",
            "The box stopped because of a bug",
            "send",
        ),
    ],
)
def test_it_opens_with_the_cause_and_the_cure(box, lines, result, status, cause, cure):
    text = stop(box, *lines, result=result, status=status)
    assert text.startswith(f"Cause: {cause}")
    assert cure in text.partition("Cure: ")[2].partition("Written")[0]


def test_it_goes_on_with_the_findings_the_versions_and_the_log(box):
    box.write("opt/sandless/a/lib/python3.13/site-packages/sandless-2.0.0.dist-info/METADATA", "")
    text = stop(box, *FRAME, "KeyError: 1")
    parts = [
        "FAIL Panel",
        "sandless: 2.0.0",
        "Pi: Raspberry Pi Zero 2 W",
        "line 3, in f",
        "seats[name]",
        "KeyError",
    ]
    assert sorted(parts, key=text.index) == parts


@pytest.mark.parametrize(
    "lines",
    [
        ['/etc/sandless/box.yaml:3: articulate.names must be a list, not "Wombat".'],
        ["/etc/sandless/box.yaml:9: articulate.handicaps.wombat.seconds must be a number"],
        ["/boot/firmware/decks/Wombat.csv:2: warning: is left out"],
        [*FRAME, "KeyError: 'Wombat'"],
        [*FRAME, "ValueError: no seat for", "Wombat", "    Wombat"],
        [*FRAME, "sandless.gamekit.refusal.Refusal: Pass this phone to Wombat."],
        [*FRAME, "OSError: [Errno 5] Input/output error: '/media/Wombat.csv'"],
        ["could not do as a page asked: [Errno 28] No space: /var/lib/sandless/decks/Wombat.csv"],
        ["Join: http://10.42.0.1/WOMBAT"],
        ["a line that a later release logs about Wombat"],
    ],
)
def test_it_holds_nothing_that_a_person_typed(box, lines):
    assert "wombat" not in stop(box, *lines).lower()


def test_a_box_that_keeps_restarting_says_so_once_and_then_spares_the_card(box):
    texts = [stop(box, status="203") for _ in range(6)]
    assert [text and "keeps restarting" in text for text in texts] == [False, None, True, None, None, None]
    assert stop(box, result="watchdog")


def test_a_missing_panel_gets_the_doctors_cure(box):
    logged(box)
    assert report(box, "serve", "no-panel\n").split() == ["sandless-report.txt"]
    opening = "Cause: No panel was found, so the screen is dark. Panel: Nothing answers at 0x3C or 0x3D."
    assert box.read(REPORT).startswith(f"{opening}\n\nCure: Check the wires. Or set the bus.\n")


@pytest.mark.parametrize("request_", ["no-panel", "asked", "with-game"])
def test_the_recording_goes_beside_it_only_when_asked_for(box, request_):
    box.write(LAUNCHER, '#!/bin/sh\n[ "$1" != recording ] || echo "the game" >"$2"')
    box.stand_in("setpriv", f'shift 3; [ "$1" = cat ] && exec "$@"; shift; exec "{box.root / LAUNCHER}" "$@"')
    said = report(box, "serve", f"{request_}\n")
    assert (
        ("sandless-recording.jsonl" in said) == (box.root / RECORDING).exists() == (request_ == "with-game")
    )


@pytest.mark.parametrize("trouble", ["full", "not mounted"])
def test_a_card_that_cannot_take_it_is_left_as_it_was(box, trouble):
    box.stand_in("mv", "exit 1") if trouble == "full" else (box.root / CONFIG).unlink()
    before = box.contents()
    assert report(box, "serve", "asked\n", exits=1) == ""
    assert box.contents() == before
