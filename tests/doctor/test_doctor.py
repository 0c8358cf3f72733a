"""`sandless doctor` on the virtual Pi, with and without a maker at a terminal."""

import os
import re
import shutil
import signal
import time
from importlib.util import find_spec

import pytest

from tests.hardware.wired import BUTTONS, BUZZER, COLUMNS, LED, ROWS, contact, fake_systemctl
from tests.virtual_pi import DARK

pytestmark = pytest.mark.virtual_pi

KEYPAD = "keypad: {fitted: true}"
BRISK = "from sandless.doctor import maker, tour; tour.A_GOOD_LOOK = tour.A_GLANCE = 0.01"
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


def take_tour(box, terminal, finger=None, prelude=""):
    """Calls `finger` with each button or key that is asked for."""
    finger = finger or (lambda asked: press(box, **contact(asked)))
    box.launch("doctor", stdin=terminal, prelude=f"{BRISK}; {prelude}")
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


def test_a_slow_bus_is_a_warning_with_its_cure(wire):
    box = wire(i2c_hz=100_000)
    assert examine(box) == set()
    assert re.search(r"WARN.*100 kHz.*\n.*i2c_arm_baudrate=400000", box.log)
    assert re.search("cure above for: .*I2C speed", box.log.splitlines()[-1])


def test_so_is_the_overlay_file_system(wire):
    box = wire()
    (box.pi.folder / "proc/cmdline").write_text("overlayroot=tmpfs rootwait\n")
    assert examine(box) == set()
    assert re.search(r"WARN.*overlay.*\n.*raspi-config", box.log)


def test_off_a_pi_it_points_to_the_simulator_and_writes_to_no_bus(wire):
    box = wire()
    shutil.rmtree(box.pi.folder / "proc/device-tree")
    (box.pi.folder / "dev/gpiochip0").unlink()
    box.pi.unplug_oled()
    assert examine(box) == {"Model", "GPIO chip"}
    assert "sandless-sim" in box.log
    assert box.pi.unanswered() == 0


def test_each_missing_permission_names_its_group(wire):
    box = wire()
    box.pi.forbid("gpiochip0")
    box.pi.forbid("i2c-1")
    assert examine(box) == {"GPIO chip", "Permissions"}
    assert "group gpio" in box.log
    assert "group i2c" in box.log


@pytest.mark.parametrize(("bus", "device"), [("i2c", "i2c-1"), ("spi", "spidev0.0")])
def test_a_bus_that_is_off_is_named_with_the_command_that_turns_it_on(wire, bus, device):
    box = wire(f"display: {{bus: {bus}}}", bus=bus)
    (box.pi.folder / "dev" / device).unlink()
    assert examine(box) == {bus.upper()}
    assert f"raspi-config nonint do_{bus} 0" in box.log


@pytest.mark.parametrize(("named", "real"), [(0x3C, 0x3D), (0x3D, 0x3C)])
def test_a_panel_at_the_other_address_is_found(wire, named, real):
    box = wire(f"display: {{address: {named}}}")
    box.pi.plug_oled(real)
    assert examine(box) == {"Panel"}
    assert f"display: {{address: 0x{real:X}}}" in box.log


def test_with_no_address_in_the_settings_either_will_do(wire):
    box = wire()
    box.pi.plug_oled(0x3D)
    assert examine(box) == set()
    assert "It answers at 0x3D" in box.log


def test_a_panel_that_comes_loose_in_the_tour_is_named(wire, terminal):
    box = wire()

    def clumsy(asked):
        box.pi.unplug_oled()
        press(box, **contact(asked))

    assert take_tour(box, terminal, clumsy) == {"Panel"}
    assert box.log.count("stopped answering") == 1


def test_a_panel_with_a_reset_pin_is_let_out_of_reset_first(wire):
    assert examine(wire("display: {reset_pin: 25}", reset_pin=25, needs_reset=True)) == set()


def test_it_goes_on_after_a_failure_and_names_every_busy_pin(wire):
    box = wire("led: {fitted: true}")
    box.pi.take(4)
    box.pi.take(27)
    box.pi.unplug_oled()
    box.state.write_text("a file in the folder's place")
    assert examine(box) == {"Pins", "Panel", "State folder"}
    for fact in (
        "GPIO 4 (header pin 7) for led.blue",
        "GPIO 27 (header pin 13)",
        "1-Wire",
        "stop sandless",
        "SDA",
    ):
        assert fact in box.log


@pytest.mark.parametrize("board", ["zero2", "pi5"])
def test_a_pin_that_a_peripheral_has_is_not_called_free_and_is_not_taken(wire, terminal, board):
    box = wire("buttons: {correct: 14}\nbuzzer: {pin: 15, active_high: false}", board=board)
    box.pi.give_to_peripheral("serial@7e201000", 14, 15)
    assert examine(box, stdin=terminal) == {"Pins"}
    assert re.search(r"GPIO 14 \(header pin 8\).* serial@7e201000.\n.*serial port off", box.log)
    assert box.pi.edges(14) == box.pi.edges(15) == []


def test_a_peripheral_that_is_switched_off_has_no_pins(wire):
    box = wire()
    box.pi.give_to_peripheral("i2s@7e203000", 18, 19, 20, 21)
    (box.pi.folder / "proc/device-tree/soc/i2s@7e203000/status").write_bytes(b"disabled\0")
    assert examine(box) == set()


def test_a_kernel_driver_at_the_panels_address_is_not_blamed_on_the_wires(wire):
    box = wire()
    box.pi.bind_driver(0x3C)
    assert examine(box) == {"Panel"}
    assert re.search(r"kernel driver holds 0x3C.*\n.*dtoverlay", box.log)
    assert "SDA" not in box.log


def test_its_own_service_is_named_and_not_disturbed(wire, tmp_path):
    box = wire().run().catch_up()
    active = fake_systemctl(tmp_path, '[ "$*" = "is-active sandless" ]')
    assert examine(box, env=active) == {"Pins"}
    assert re.search("service is running.*sudo systemctl stop sandless", box.log)
    assert len(box.pi.frames()) == 2
    box.play("pass").catch_up()


def test_a_store_that_cannot_be_read_fails_and_is_left_alone(wire):
    box = wire()
    box.state.mkdir()
    (store := box.state / "sandless.sqlite3").write_text("not a database" * 100)
    assert examine(box) == {"State folder"}
    assert list(box.state.iterdir()) == [store]


def test_a_stuck_button_is_found_without_a_terminal(wire):
    box = wire()
    box.pi.switch(BUTTONS["pass"], True)
    assert examine(box) == {"Buttons"}
    assert "Pass on GPIO 27 (header pin 13) is stuck" in box.log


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


def test_swapped_buttons_are_named_with_the_settings_that_mend_them(wire, terminal):
    box, really = wire(), {"dispute": 17, "pass": 27, "correct": 22}
    assert take_tour(box, terminal, lambda asked: press(box, pin=really[asked])) == {"Buttons"}
    assert re.search("Dispute is swapped.*Correct", box.log)
    box.config.write_text(re.search(r"buttons: \{.*\}", box.log)[0])
    assert take_tour(box, terminal, lambda asked: press(box, pin=really[asked])) == set()


def test_a_button_that_is_stuck_is_not_asked_for_and_the_rest_are(wire, terminal):
    box = wire(KEYPAD)
    box.pi.switch(BUTTONS["dispute"], True)
    box.pi.switch(**contact("key 4 4"), closed=True)
    assert take_tour(box, terminal, prelude="maker.TO_LET_GO = 2") == {"Buttons", "Keypad"}
    assert "Dispute on GPIO 22 (header pin 15) is stuck" in box.log
    assert re.search("Stuck.*row 4, column 4", box.log)
    assert len(box.asked) == 2 + 15
    assert box.log.count("FAIL") == 2


def test_a_button_that_is_down_a_little_early_is_not_called_stuck(wire, terminal):
    box = wire()

    def eager(asked):
        if asked == "dispute":
            box.pi.switch(BUTTONS["dispute"], True)
            time.sleep(0.1)
            box.pi.switch(BUTTONS["pass"], True)
            box.pi.switch(BUTTONS["dispute"], False)
            box.pi.tap(BUTTONS["pass"], 1)
        else:
            press(box, **contact(asked))

    assert take_tour(box, terminal, eager) == set()


def test_a_button_that_sticks_as_it_is_pressed_is_named(wire, terminal):
    box = wire()
    failed = take_tour(
        box, terminal, lambda asked: box.pi.switch(BUTTONS[asked], True), "maker.TO_LET_GO = 0.1"
    )
    assert failed == {"Buttons"}
    assert box.log.count("is stuck") == 3
    assert "works" not in box.log


def test_with_nobody_there_or_only_noise_it_names_the_dead_and_ends(wire, terminal):
    box = wire(KEYPAD)
    box.pi.unplug_oled()
    failed = take_tour(box, terminal, lambda _: box.pi.spike(17, 0.0005), "tour.TO_PRESS = 0.2")
    assert failed == {"Panel", "Buttons", "Keypad"}
    assert box.log.count("is dead") == 3
    assert len(box.asked) < 3 + 16


def test_a_reversed_tail_is_given_its_settings(wire, terminal):
    box, tail = wire(KEYPAD), (*ROWS, *COLUMNS)
    reversed_ = dict(zip(tail, reversed(tail), strict=True))

    def finger(asked):
        press(box, **{end: reversed_.get(pin, pin) for end, pin in contact(asked).items()})

    assert take_tour(box, terminal, finger) == {"Keypad"}
    assert "keypad: {rows: [21, 20, 16, 12], columns: [19, 13, 6, 5]}" in box.log


def test_a_row_of_keys_that_are_skipped_points_to_its_wire(wire, terminal):
    box = wire(KEYPAD)

    def finger(asked):
        press(box, **contact("pass" if asked.startswith("key 2") else asked))

    assert take_tour(box, terminal, finger) == {"Keypad"}
    assert re.findall(r"wire of (.*)\.", box.log) == ["row 2, on GPIO 6 (header pin 31)"]


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])  # Windows has only some
def test_an_interrupted_tour_leaves_the_buzzer_silent(wire, terminal, how):
    box = wire("buzzer: {kind: active}")
    endless = "tour.TUNES[tour.Sound.WIN] = [Note(2000, 10**12)]"
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    box.launch(
        "doctor",
        stdin=terminal,
        prelude=f"{BRISK}; {heeding}; from sandless.gamekit.sounds import Note; {endless}",
    )
    box.until(box.sounds, "the buzzer")
    assert box.stop(signal.Signals[how]) == 130
    assert box.pi.level(BUZZER) == 0
