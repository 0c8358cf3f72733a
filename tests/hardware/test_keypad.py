"""The keypad alone, since a game shows which keys it heard only in a turn, against the clock."""

import time

import pytest

from tests.hardware.wired import COLUMNS, ROWS, contact, each_library, glass_of

pytestmark = pytest.mark.virtual_pi

KEYS = [f"key {row} {column}" for row in range(1, 5) for column in range(1, 5)]
# Logs each edge that the keypad gives the box, and each scan.
TELLING = """
from sandless.hardware import keypad
from sandless.log import log
def edge(key, down, at, real=keypad.Edge):
    log(f"{'down' if down else 'up'} key {key.row + 1} {key.column + 1}")
    return real(key, down, at)
def scan(self, real=keypad.Keypad._scan):
    log("scan")
    return real(self)
keypad.Edge, keypad.Keypad._scan = edge, scan
"""


@pytest.fixture
def box(wire):
    return wire("keypad: {fitted: true}").run(prelude=TELLING).catch_up()


def heard(box):
    return [line for line in box.log.splitlines() if line != "scan"]


def move(box, *edges):
    """Makes each edge, as in "down key 1 2", once the last has been heard."""
    for edge in edges:
        direction, key = edge.split(maxsplit=1)
        box.pi.chatter(**contact(key), closed=direction == "down", bounces=2)
        box.until(lambda edge=edge: heard(box)[-1:] == [edge], edge)


def test_every_key_is_heard_once_and_scanning_stops_with_the_last(box):
    edges = [f"{direction} {key}" for key in KEYS for direction in ("down", "up")]
    began = time.monotonic()
    move(box, *edges)
    assert heard(box) == edges
    assert box.log.count("scan") <= (time.monotonic() - began) * 100
    log = box.log
    box.play("pass").catch_up().wait(0.4)
    assert box.log == log


@pytest.mark.parametrize("second", ["key 1 3", "key 3 1", "key 4 4"])
def test_two_keys_at_once_are_both_heard_and_short_nothing(box, second):
    edges = ["down key 1 1", f"down {second}", "up key 1 1", f"up {second}"]
    move(box, *edges)
    assert heard(box) == edges
    assert box.pi.shorts() == []


def test_spikes_on_a_column_are_not_keys(box):
    for _ in range(50):
        box.pi.spike(ROWS[0], 0.0005, to=COLUMNS[0])
        time.sleep(0.005)
    move(box, "down key 2 2")
    assert heard(box) == ["down key 2 2"]


def test_a_column_shorted_to_ground_leaves_the_others_working(box):
    box.pi.switch(COLUMNS[0], True)
    move(box, "down key 2 2", "up key 2 2")
    assert len(heard(box)) == 2


@each_library
def test_a_key_places_a_token_in_password(wire, only):
    box = wire("keypad: {fitted: true}\npassword: {turn_seconds: 600}")
    box.run("--game password", prelude=only, skips=True).catch_up().play("correct")
    box.wait(6).until(box.sounds, "the turn to start")
    box.twin.play("wait 7")
    box.play("key 2 3; pass", seconds=0.3)
    ended = glass_of(box.twin.player.picture())
    box.until(lambda: ended in (glass for _, glass in box.pi.frames()), "the turn to end with that token")
    assert box.twin.play()["rows"][1]["tokens"][2]
