"""`sandless doctor` on the virtual Pi, for what needs the real libraries, a real terminal or a signal."""

import os
import re
import signal
from importlib.util import find_spec

import pytest

from tests.hardware.wired import BUTTONS, BUZZER, LED, contact, fake_systemctl
from tests.virtual_pi import DARK

pytestmark = pytest.mark.virtual_pi

KEYPAD = "keypad: {fitted: true}"
BRISK = "from sandless import doctor; doctor.PATTERN_SECONDS = doctor.outputs.OUTPUT_SECONDS = 0.01"
PROMPT = re.compile(r"^Press (?:row (\d), column (\d)|(\w+))", re.MULTILINE)


@pytest.fixture
def terminal():
    ours, theirs = os.openpty()
    yield theirs
    os.close(ours)
    os.close(theirs)


def examine(box, **options):
    return verdict(box.launch("doctor", **options))


def verdict(box):
    """The subjects that failed."""
    code = box.exit_code()
    failed = {line[6:19].strip() for line in box.log.splitlines() if line.startswith("FAIL")}
    assert "Traceback" not in box.log
    assert code == (1 if failed else 0), box.log
    return failed


def take_tour(box, terminal, finger=None):
    """Calls `finger` with each button or key that is asked for."""
    finger = finger or (lambda asked: press(box, **contact(asked)))
    box.launch("doctor", stdin=terminal, prelude=BRISK)
    box.asked = []
    while True:
        box.until(
            lambda: PROMPT.findall(box.log)[len(box.asked) :] or box.program.poll() is not None, "a prompt"
        )
        if not (prompts := PROMPT.findall(box.log)[len(box.asked) :]):
            return verdict(box)
        row, column, button = prompts[0]
        box.asked.append(button.lower() or f"key {row} {column}")
        finger(box.asked[-1])


def press(box, **contact):
    box.pi.tap(**contact, seconds=0.15)


@pytest.mark.parametrize(
    ("board", "model", "chip"), [("zero2", "Zero 2", 0), ("pi4", "4 Model", 0), ("pi5", "5 Model", 15)]
)
def test_a_sound_box_passes_in_silence_and_nothing_is_left_behind(wire, board, model, chip):
    box = wire(f"{KEYPAD}\nled: {{fitted: true}}\nbuzzer: {{active_high: false}}", board=board)
    box.pi.resistor(BUZZER)
    assert examine(box) == set()
    for fact in (model, f"gpiochip{chip}", "400 kHz", "0x3C", str(box.state)):
        assert fact in box.log
    assert ("WARN" in box.log) == (find_spec("lgpio") is None)
    assert box.log.endswith("No check failed.\n") == ("WARN" not in box.log)
    assert "Press" not in box.log
    assert box.sounds(silent=1) == []
    assert not box.state.exists()


def test_a_panel_that_comes_loose_in_the_tour_is_named(wire, terminal):
    box = wire()

    def clumsy(asked):
        box.pi.unplug_oled()
        press(box, **contact(asked))

    assert take_tour(box, terminal, clumsy) == {"Panel"}
    assert box.log.count("stopped answering") == 1


def test_a_button_on_a_spare_pin_is_named_with_the_setting_that_mends_it(wire, terminal):
    box, really = wire(), BUTTONS | {"correct": 4}
    assert take_tour(box, terminal, lambda asked: press(box, pin=really[asked])) == {"Buttons"}
    assert re.search(r"Correct is on GPIO 4 \(header pin 7\).*\n.*buttons: \{correct: 4\}", box.log)


def test_a_panel_with_a_reset_pin_is_let_out_of_reset_first(wire):
    assert examine(wire("display: {reset_pin: 25}", reset_pin=25, needs_reset=True)) == set()


def test_its_own_service_is_named_and_not_disturbed(wire, tmp_path):
    box = wire().run().catch_up()
    active = fake_systemctl(tmp_path, '[ "$*" = "is-active sandless" ]')
    assert examine(box, env=active) == {"Pins"}
    assert re.search("service is running.*sudo systemctl stop sandless", box.log)
    assert len(box.pi.frames()) == 2
    box.play("pass").catch_up()


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_the_tour_shows_the_border_sounds_the_buzzer_lights_the_led_and_asks_for_everything(
    wire, terminal, bus
):
    box = wire(f"{KEYPAD}\nled: {{fitted: true}}\nbuzzer: {{kind: active}}\ndisplay: {{bus: {bus}}}", bus=bus)
    assert take_tour(box, terminal) == set()
    assert box.asked == [*BUTTONS, *(f"key {row} {column}" for row in "1234" for column in "1234")]

    pattern = box.pi.frames()[1][1]
    assert set(pattern[::128] + pattern[127::128]) == {0xFF}
    assert all(
        top & 0x01 and bottom & 0x80 for top, bottom in zip(pattern[:128], pattern[-128:], strict=True)
    )
    assert [level for _, level in box.pi.edges(BUZZER)] == [1, 0] * 4
    lit = sorted((moment, pin, level) for pin in LED for moment, level in box.pi.edges(pin))
    assert [(pin, level) for _, pin, level in lit] == [(pin, level) for pin in LED for level in (1, 0)]
    assert box.pi.glass() == DARK
    assert "Only you can judge: Picture, Buzzer, LED." in box.log.splitlines()[-1]


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])  # Windows has only some
def test_an_interrupted_tour_leaves_the_buzzer_silent(wire, terminal, how):
    box = wire("buzzer: {kind: active}")
    endless = "doctor.outputs.TUNES[doctor.outputs.Sound.WIN] = [Note(2000, 10**12)]"
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    box.launch(
        "doctor",
        stdin=terminal,
        prelude=f"{BRISK}; {heeding}; from sandless.gamekit.sounds import Note; {endless}",
    )
    box.until(box.sounds, "the buzzer")
    assert box.stop(signal.Signals[how]) == 130
    assert box.pi.level(BUZZER) == 0
