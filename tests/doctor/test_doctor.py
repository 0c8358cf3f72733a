"""`sandless doctor` in this process, on a clock that jumps. test_doctor_on_a_pi.py runs it for real."""

import re
import shutil

import pytest

from tests.doctor.fake_pi import FakePi
from tests.hardware.wired import BUTTONS, COLUMNS, ROWS, contact

KEYPAD = "keypad: {fitted: true}"


@pytest.fixture
def wire(tmp_path, monkeypatch, capsys):
    pi = FakePi(tmp_path, monkeypatch, capsys)
    yield pi.wire
    shutil.rmtree(pi.folder)


def test_a_slow_bus_is_a_warning_with_its_cure(wire):
    box = wire(i2c_hz=100_000)
    assert box.examine() == set()
    assert re.search(r"WARN.*100 kHz.*\n.*i2c_arm_baudrate=400000", box.log)
    assert re.search("cure above for: .*I2C speed", box.log.splitlines()[-1])


def test_so_is_the_overlay_file_system(wire):
    box = wire()
    (box.folder / "proc/cmdline").write_text("overlayroot=tmpfs rootwait\n")
    assert box.examine() == set()
    assert re.search(r"WARN.*overlay.*\n.*raspi-config", box.log)


def test_unattended_it_leaves_a_running_boxs_pins_alone_and_quotes_no_setting(wire, monkeypatch):
    box = wire("sound: Wombat")
    monkeypatch.setattr("sandless.doctor.checks.service_is_running", lambda: True)
    box.take(BUTTONS["correct"])
    box.unplug_oled()
    assert box.examine(flags=["--unattended"]) == {"Panel"}
    assert "Wombat" not in box.log


def test_an_installed_box_with_no_polkit_is_warned(wire, monkeypatch):
    box = wire()
    monkeypatch.setenv("SANDLESS_CARD_SETTINGS", "absent.yaml")
    monkeypatch.setenv("PATH", "")
    assert box.examine() == set()
    assert re.search(r"WARN +polkit.*Power off.*\n.*apt install polkitd", box.log)


def test_off_a_pi_it_points_to_the_simulator_and_writes_to_no_bus(wire):
    box = wire()
    shutil.rmtree(box.folder / "proc/device-tree")
    (box.folder / "dev/gpiochip0").unlink()
    box.unplug_oled()
    assert box.examine() == {"Model", "GPIO chip"}
    assert "sandless-sim" in box.log
    assert box.unanswered == 0


def test_each_missing_permission_names_its_group(wire):
    box = wire()
    box.forbid("gpiochip0")
    box.forbid("i2c-1")
    assert box.examine() == {"GPIO chip", "Permissions"}
    assert "group gpio" in box.log
    assert "group i2c" in box.log


@pytest.mark.parametrize(("bus", "device"), [("i2c", "i2c-1"), ("spi", "spidev0.0")])
def test_a_bus_that_is_off_is_named_with_the_command_that_turns_it_on(wire, bus, device):
    box = wire(f"display: {{bus: {bus}}}")
    (box.folder / "dev" / device).unlink()
    assert box.examine() == {bus.upper()}
    assert f"raspi-config nonint do_{bus} 0" in box.log


@pytest.mark.parametrize(("named", "real"), [(0x3C, 0x3D), (0x3D, 0x3C)])
def test_a_panel_at_the_other_address_is_found(wire, named, real):
    box = wire(f"display: {{address: {named}}}")
    box.plug_oled(real)
    assert box.examine() == {"Panel"}
    assert f"display: {{address: 0x{real:X}}}" in box.log


def test_with_no_address_in_the_settings_either_will_do(wire):
    box = wire()
    box.plug_oled(0x3D)
    assert box.examine() == set()
    assert "It answers at 0x3D" in box.log


def test_it_goes_on_after_a_failure_and_names_every_busy_pin(wire):
    box = wire("led: {fitted: true}")
    box.take(4)
    box.take(27)
    box.unplug_oled()
    box.state.write_text("a file in the folder's place")
    assert box.examine() == {"Pins", "Panel", "State folder"}
    for fact in (
        "GPIO 4 (header pin 7) for led.blue",
        "GPIO 27 (header pin 13)",
        "1-Wire",
        "stop sandless",
        "SDA",
    ):
        assert fact in box.log


@pytest.mark.parametrize("board", ["zero2", "pi5"])
def test_a_pin_that_a_peripheral_has_is_not_called_free_and_is_not_taken(wire, board):
    box = wire("buttons: {correct: 14}\nbuzzer: {pin: 15, active_high: false}", board=board)
    box.give_to_peripheral("serial@7e201000", 14, 15)
    assert box.examine(finger=box.press) == {"Pins"}
    assert re.search(r"GPIO 14 \(header pin 8\).* serial@7e201000.\n.*serial port off", box.log)
    assert box.claimed.isdisjoint({14, 15})


def test_a_peripheral_that_is_switched_off_has_no_pins(wire):
    box = wire()
    box.give_to_peripheral("i2s@7e203000", 18, 19, 20, 21)
    (box.folder / "proc/device-tree/soc/i2s@7e203000/status").write_bytes(b"disabled\0")
    assert box.examine() == set()


def test_a_kernel_driver_at_the_panels_address_is_not_blamed_on_the_wires(wire):
    box = wire()
    box.bind_driver(0x3C)
    assert box.examine() == {"Panel"}
    assert re.search(r"kernel driver holds 0x3C.*\n.*dtoverlay", box.log)
    assert "SDA" not in box.log


def test_a_store_that_cannot_be_read_fails_and_is_left_alone(wire):
    box = wire()
    box.state.mkdir()
    (store := box.state / "sandless.sqlite3").write_text("not a database" * 100)
    assert box.examine() == {"State folder"}
    assert list(box.state.iterdir()) == [store]


def test_a_stuck_button_is_found_without_a_terminal(wire):
    box = wire()
    box.switch(BUTTONS["pass"], True)
    assert box.examine() == {"Buttons"}
    assert "Pass on GPIO 27 (header pin 13) is stuck" in box.log


def test_swapped_buttons_are_named_with_the_settings_that_mend_them(wire):
    box, really = wire(), {"dispute": 17, "pass": 27, "correct": 22}
    assert box.examine(lambda asked: box.tap(really[asked])) == {"Buttons"}
    assert re.search("Dispute is swapped.*Correct", box.log)
    box.config.write_text(re.search(r"buttons: \{.*\}", box.log)[0])
    assert box.examine(lambda asked: box.tap(really[asked])) == set()


def test_a_button_that_is_stuck_is_not_asked_for_and_the_rest_are(wire):
    box = wire(KEYPAD)
    box.switch(BUTTONS["dispute"], True)
    box.switch(**contact("key 4 4"), closed=True)
    assert box.examine(box.press) == {"Buttons", "Keypad"}
    assert "Dispute on GPIO 22 (header pin 15) is stuck" in box.log
    assert re.search("Stuck.*row 4, column 4", box.log)
    assert len(box.asked) == 2 + 15
    assert box.log.count("FAIL") == 2


def test_a_button_that_is_down_a_little_early_is_not_called_stuck(wire):
    box = wire()

    def eager(asked):
        if asked == "dispute":
            box.switch(BUTTONS["dispute"], True)
            box.switch(BUTTONS["pass"], True, after=0.1)
            box.switch(BUTTONS["dispute"], False, after=0.1)
            box.switch(BUTTONS["pass"], False, after=1.1)
        else:
            box.tap(**contact(asked))

    assert box.examine(eager) == set()


def test_a_button_that_sticks_as_it_is_pressed_is_named(wire):
    box = wire()
    failed = box.examine(lambda asked: box.switch(BUTTONS[asked], True))
    assert failed == {"Buttons"}
    assert box.log.count("is stuck") == 3
    assert "works" not in box.log


def test_with_nobody_there_or_only_noise_it_names_the_dead_and_ends(wire):
    box = wire(KEYPAD)
    box.unplug_oled()
    failed = box.examine(lambda _: box.tap(17, seconds=0.0005))
    assert failed == {"Panel", "Buttons", "Keypad"}
    assert box.log.count("is dead") == 3
    assert len(box.asked) < 3 + 16


def test_a_reversed_tail_is_given_its_settings(wire):
    box, tail = wire(KEYPAD), (*ROWS, *COLUMNS)
    reversed_ = dict(zip(tail, reversed(tail), strict=True))

    def finger(asked):
        box.tap(**{end: reversed_.get(pin, pin) for end, pin in contact(asked).items()})

    assert box.examine(finger) == {"Keypad"}
    assert "keypad: {rows: [21, 20, 16, 12], columns: [19, 13, 6, 5]}" in box.log


def test_a_row_of_keys_that_are_skipped_points_to_its_wire(wire):
    box = wire(KEYPAD)

    def finger(asked):
        box.tap(**contact("pass" if asked.startswith("key 2") else asked))

    assert box.examine(finger) == {"Keypad"}
    assert re.findall(r"wire of (.*)\.", box.log) == ["row 2, on GPIO 6 (header pin 31)"]
