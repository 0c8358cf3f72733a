"""Whole games on the real daemon."""

import json
import time
from pathlib import Path

import pytest

from tests.hardware.wired import BUZZER, needs_gpiod

pytestmark = pytest.mark.virtual_pi

SHORT = """
buzzer: {kind: active}
sound: timeout
articulate: {turn_seconds: 1, targets: {standard: {4: [1, 2, 3]}}}
password: {turn_seconds: 1}
"""


@pytest.mark.parametrize("flags", ["--game articulate", "--game password --cards printed"])
def test_a_whole_game_is_drawn_as_the_script_draws_it_and_buzzes_at_every_timeout(wire, flags):
    box = wire(SHORT).run(flags, skips=True)
    timeouts = 0

    def buzzes():
        return sum(level for _, level in box.pi.edges(BUZZER))

    while (screen := (shown := box.twin.play())["screen"]) != "over":
        if screen in ("turn", "buzzer"):
            timeouts += box.twin.play("wait 0.5")["sounds"].count("timeout")
            box.settle().wait(0.5).until(lambda due=timeouts: buzzes() >= due, "the buzzer")
        else:
            box.catch_up().play("pass; correct" if screen == "tally" else "correct")
    box.catch_up()

    assert timeouts >= 8
    assert buzzes() == timeouts
    assert box.stop() == 0
    assert box.log == ""
    assert box.launch("history", "--json").exit_code() == 0
    assert [game["result"] for game in json.loads(box.log)] == [shown["result"]]


@pytest.mark.parametrize("board", ["zero2", "pi4", "pi5"])
def test_each_board_hears_its_buttons(wire, board):
    box = wire(board=board).run(skips=True).catch_up()
    box.play("pass; correct").catch_up().play("dispute").catch_up()
    assert box.stop() == 0


@needs_gpiod
def test_with_an_active_buzzer_and_no_led_neither_lgpio_nor_pillow_is_loaded(wire):
    box = wire("buzzer: {kind: active}\nkeypad: true").run().catch_up()
    loaded = Path(f"/proc/{box.program.pid}/maps").read_text()
    assert "gpiod" in loaded
    assert "lgpio" not in loaded
    assert "_imaging" not in loaded


def test_a_game_is_there_again_after_a_restart(wire):
    box = wire().run("--game articulate").catch_up()
    assert box.stop() == 0
    box.launch("run").twin.play("hold dispute")
    box.catch_up()


def test_an_impatient_hail_of_signals_still_exits_0(wire):
    box = wire().run().catch_up()
    while box.program.poll() is None:
        box.program.terminate()
        time.sleep(0.002)
    assert (box.exit_code(), box.log) == (0, "")


def test_a_signal_that_comes_while_it_is_suspended_stops_it(wire):
    box = wire().run().catch_up().play("pass")
    with box.frozen():
        box.program.terminate()
    assert box.exit_code() == 0
