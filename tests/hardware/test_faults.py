import shutil

import pytest

from sandless.wiring import pin_name
from tests.hardware.wired import BUTTONS, BUZZER, contact, each_library, without
from tests.virtual_pi import DARK

pytestmark = pytest.mark.virtual_pi

EVERYTHING = "keypad: {fitted: true}\nled: {fitted: true}\ndisplay: {reset_pin: 25}"


def refusal(box, code, **options):
    assert box.launch("run", **options).exit_code() == code
    assert "Traceback" not in box.log
    return box.log


@pytest.mark.parametrize(
    ("pin", "part"),
    [(17, "buttons.correct"), (18, "buzzer"), (6, "keypad.rows"), (4, "led.blue"), (25, "display.reset_pin")],
)
def test_a_busy_pin_exits_1_naming_it_and_its_part(wire, pin, part):
    box = wire(EVERYTHING)
    box.pi.take(pin)
    assert f"{pin_name(pin)} for {part}" in refusal(box, 1)
    assert "busy" in box.log


@pytest.mark.parametrize("as_a_service", [True, False])
def test_only_the_service_puts_a_busy_pin_on_the_oled(wire, tmp_path, as_a_service):
    box = wire()
    box.pi.take(17)
    box.launch("run", env={"NOTIFY_SOCKET": str(tmp_path / "socket")} if as_a_service else {})
    assert box.exit_code() == 1
    assert (box.pi.glass() != DARK) == as_a_service


def test_a_second_box_is_told_to_stop_the_service_and_leaves_the_first_playing(wire, tmp_path):
    box = wire().run().catch_up()
    assert "another sandless is using" in refusal(box, 1)
    box.state = tmp_path / "its own"
    assert "systemctl stop sandless" in refusal(box, 1)
    box.play("pass").catch_up()


def test_an_impossible_pin_exits_2_naming_it_and_its_part(wire):
    log = refusal(wire("buttons: {pass: 41}"), 2)
    assert "41" in log
    assert "buttons.pass" in log


def test_off_a_pi_it_exits_1_and_points_to_the_simulator(wire):
    box = wire()
    shutil.rmtree(box.pi.folder / "dev")
    assert "sandless-sim" in refusal(box, 1)


def test_a_chip_with_an_unknown_label_is_used_only_when_it_is_named(wire):
    box = wire()
    (box.pi.folder / "dev/gpiochip0").write_text("pinctrl-future")
    assert "gpio_chip" in refusal(box, 1)
    box.config.write_text("gpio_chip: 0")
    box.run().catch_up()


@pytest.mark.parametrize("chip", [1, 7])
def test_naming_the_wrong_chip_says_so(wire, chip):
    assert "gpio_chip" in refusal(wire(f"gpio_chip: {chip}", board="pi4"), 1)


def test_a_chip_that_may_not_be_opened_names_the_group(wire):
    box = wire()
    box.pi.forbid("gpiochip0")
    assert "group gpio" in refusal(box, 1)


@pytest.mark.parametrize("stand_in", ["None", "type(sys)('lgpio')"], ids=["missing", "empty"])
def test_with_neither_library_it_says_how_to_get_one(wire, stand_in):
    prelude = f"{without('gpiod')}sys.modules['lgpio'] = {stand_in}"
    assert "python3-lgpio" in refusal(wire(), 1, prelude=prelude)


@each_library
def test_either_library_alone_finds_a_pin_busy(wire, only):
    box = wire()
    box.pi.take(17)
    assert "GPIO 17 (header pin 11) for buttons.correct is busy" in refusal(box, 1, prelude=only)


def test_lgpio_leaves_nothing_behind_and_a_relative_state_folder_stays_where_it_was_meant(wire, tmp_path):
    (here := tmp_path / "here").mkdir()
    (runtime := tmp_path / "runtime").mkdir()
    box = wire()
    box.state = "games"
    box.run("--game articulate", cwd=here, env={"RUNTIME_DIRECTORY": str(runtime)}).catch_up().stop()
    assert [path.name for path in (*here.iterdir(), *runtime.iterdir())] == ["games"]


@pytest.mark.parametrize(
    ("settings", "board"),
    [
        ("buttons: {corect: 17}", {}),
        ("[unreadable", {}),
        ("articulate: {deck: missing.csv}", {}),
        ("display: {driver: sh1106, bus: spi}\nsonud: off", {"controller": "sh1106", "bus": "spi"}),
    ],
)
def test_broken_settings_stay_on_the_oled_after_exit_2(wire, settings, board):
    box = wire(settings, **board)
    assert "box.yaml" in refusal(box, 2)
    assert box.pi.glass() != DARK


def test_broken_settings_exit_2_with_no_panel_to_show_them(wire):
    box = wire("sonud: off")
    box.pi.unplug_oled()
    assert "sonud" in refusal(box, 2)


@pytest.mark.parametrize("display", ["reset_pin: 18", "bus: spi, dc_pin: 18"])
def test_showing_broken_settings_never_drives_a_pin_that_another_part_has_too(wire, display):
    box = wire(f"display: {{{display}}}")
    refusal(box, 2)
    assert box.pi.edges(BUZZER) == []


@pytest.mark.parametrize(
    "settings", ["buzzer: {pin: 17}", "led: {red: 17}", "keypad: {rows: [17, 6, 13, 19]}"]
)
def test_playing_on_with_a_clash_the_button_wins_and_is_never_shorted(wire, settings):
    box = wire(f"{settings}\nlights: {{green: [255, 255, 255]}}")
    box.launch("run", "--keep-going --game articulate").until(lambda: box.pi.glass() != DARK, "a picture")
    under_the_notice = box.pi.glass()[256:]
    box.tap("correct", seconds=0.5)
    box.until(lambda: box.pi.glass()[256:] != under_the_notice, "the turn to start")
    assert box.stop() == 0
    assert box.pi.shorts() == []


def test_playing_on_with_unreadable_settings_does_not_set_off_a_low_trigger_module(wire):
    box = wire("buzzer: {kind: active, active_high: false}\n[unreadable")
    box.pi.resistor(BUZZER)
    box.launch("run", "--keep-going").until(lambda: box.pi.glass() != DARK, "a picture")
    assert box.stop() == 0
    assert box.sounds(silent=1) == []


def test_the_shipped_buzzer_still_sounds_then(wire):
    box = wire("[unreadable")
    box.launch("run", "--keep-going --game articulate").until(lambda: box.pi.glass() != DARK, "a picture")
    box.tap("correct")
    box.until(lambda: len(box.pi.edges(BUZZER)) > 20, "a tone")


def bug_in(module, method, when="True"):
    return f"""
import os, sandless.{module} as module
from sandless.gamekit.sounds import TUNES, Note, Sound
TUNES[Sound.START] = [Note(2000, 10**12)]
def buggy(*arguments, real=module.{method}):
    return 1 / 0 if {when} else real(*arguments)
module.{method} = buggy
"""


@pytest.mark.parametrize(
    ("module", "method"),
    [
        ("hardware.buttons", "Buttons._on_edge"),
        ("hardware.keypad", "Keypad._scan"),
        ("hardware.oled.panel", "Panel.show"),
        ("store.store", "Store.save"),
        ("daemon", "Daemon.step"),
    ],
)
def test_a_bug_in_any_thread_ends_the_process_with_the_buzzer_off(wire, module, method):
    box = wire("buzzer: {kind: active}\nkeypad: {fitted: true}")
    box.run("--game articulate", prelude=bug_in(module, method, "os.path.exists('now')"))
    box.catch_up().play("correct").until(box.sounds, "the buzzer")
    (box.pi.folder / "now").touch()
    box.pi.spike(BUTTONS["pass"], 0.0005)  # wakes the callbacks, without changing the note
    box.pi.switch(**contact("key 1 1"), closed=True)
    assert box.exit_code() == 1
    assert "ZeroDivisionError" in box.log
    assert box.pi.level(BUZZER) == 0


def test_so_does_a_bug_in_a_thread_that_has_only_just_started(wire):
    slow_start = "\nimport time, sandless.store.store as s\nload = s.Store.load\n"
    slow_start += "s.Store.load = lambda self: time.sleep(0.3) or load(self)"
    box = wire("keypad: {fitted: true}")
    assert box.launch("run", prelude=bug_in("hardware.keypad", "Keypad._run") + slow_start).exit_code() == 1
