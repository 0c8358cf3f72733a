import re
from pathlib import Path

import pytest
from PIL import Image

from sandless.hardware.oled.display import REFRESH
from tests.hardware.wired import BUZZER, glass_of
from tests.virtual_pi import DARK

pytestmark = pytest.mark.virtual_pi

DRIVERS = ["ssd1306", "ssd1309", "sh1106"]
HURRIED = "from sandless.hardware.oled import display; display.REFRESH = 0.2; display.RETRY = 0.002"
NEVER_REFRESHED = "from sandless.hardware.oled import display; display.REFRESH = 1000"
GONE, BACK = "does not answer", "is back"


@pytest.mark.parametrize(
    ("settings", "board"),
    [
        *((f"driver: {driver}", {"controller": driver}) for driver in DRIVERS),
        *(
            (f"driver: {driver}, bus: spi", {"controller": driver, "bus": "spi", "reset_pin": 25})
            for driver in DRIVERS
        ),
        (
            "bus: spi, chip_select: 1, dc_pin: 0, reset_pin: none",
            {"bus": "spi", "chip_select": 1, "dc_pin": 0},
        ),
        ("bus: spi", {"board": "pi5", "bus": "spi", "reset_pin": 25, "needs_reset": True}),
        ("driver: ssd1309, reset_pin: 4", {"controller": "ssd1309", "reset_pin": 4, "needs_reset": True}),
        ("driver: sh1106, column_offset: 0", {"controller": "sh1106", "column_offset": 0}),
        ("bus: i2c", {"i2c_hz": 100_000}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_panel_shows_what_shot_saves_and_follows_a_press(wire, settings, board):
    box = wire(f"display: {{{settings}}}", **board).run().catch_up()
    assert len(box.pi.frames()) == 2  # dark, then whole: the noise in its memory was never lit
    box.play("pass").catch_up()
    assert box.log == ""


def test_a_reset_is_as_long_as_the_slowest_panels_need(wire):
    box = wire("display: {reset_pin: 25}", reset_pin=25, needs_reset=True).run().catch_up()
    (fell, _), (rose, _) = box.pi.edges(25)[-2:]
    assert rose - fell >= 0.1
    assert box.pi.frames()[1][0] - rose >= 0.15


@pytest.mark.parametrize("settings", ["", "display: {address: 0x3D}"])
def test_a_panel_can_be_at_the_other_address(wire, settings):
    box = wire(settings)
    box.pi.plug_oled(0x3D)
    box.run().catch_up()
    assert (box.log, box.sounds()) == ("", [])


def test_with_no_panel_it_beeps_its_pattern_and_then_finds_one_at_either_address(wire):
    box = wire("buzzer: {kind: active}")
    box.pi.unplug_oled()
    box.run().until(lambda: len(box.pi.edges(BUZZER)) == 12, "six beeps")
    assert [ended - began >= 0.6 for began, ended in box.sounds()][::3] == [True, True]
    box.pi.plug_oled(0x3D)
    box.catch_up().pi.unplug_oled()
    box.play("pass").until(lambda: box.log.count(GONE) == 2, "the log")
    box.pi.plug_oled(0x3C)
    box.catch_up()
    assert len(box.sounds()) == 6  # a panel that has been seen is not beeped for


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106"])
def test_an_upside_down_panel_shows_the_picture_turned_round(wire, tmp_path, driver):
    box = wire(f"display: {{driver: {driver}, upside_down: true}}", controller=driver).run()
    box.twin.play(f"shot {tmp_path / 'shot.png'}")
    turned = glass_of(Image.open(tmp_path / "shot.png").rotate(180))
    box.until(lambda: box.pi.glass() == turned, "the picture, turned round")


def test_a_press_sends_only_what_changed(wire):
    box = wire().run(prelude=NEVER_REFRESHED).catch_up()
    before, sent = box.pi.glass(), box.pi.pixels_sent()
    box.play("dispute").settle()
    assert box.pi.pixels_sent() == sent
    box.play("pass").catch_up()
    changed = [place for place in range(1024) if before[place] != box.pi.glass()[place]]
    pages = [[place for place in changed if place // 128 == page] for page in range(8)]
    spans = sum(page[-1] - page[0] + 1 for page in pages if page)
    assert len(changed) <= box.pi.pixels_sent() - sent <= spans < 1024


@pytest.mark.parametrize("driver", DRIVERS)
def test_setting_the_panel_up_afresh_cannot_be_seen(wire, driver):
    box = wire(f"display: {{driver: {driver}}}", controller=driver).run(prelude=HURRIED).catch_up()
    box.until(lambda: box.pi.pixels_sent() > 3 * 1024, "two refreshes")
    assert len(box.pi.frames()) == 2


def test_an_idle_screen_dims_from_its_own_contrast_and_a_press_brightens_it(wire):
    box = wire("display: {contrast: 160}\nidle: {dim_minutes: 1}").run(skips=True).catch_up()
    box.wait(60).until(lambda: 0 < box.pi.contrast() < 80, "the panel to dim")
    box.tap("dispute")
    box.until(lambda: box.pi.contrast() == 160, "the panel to brighten")


def test_an_idle_screen_blanks_and_the_press_that_wakes_it_does_nothing_else(wire):
    box = wire("idle: {dim_minutes: 1, blank_minutes: 2}").run(skips=True).catch_up()
    box.wait(120).until(lambda: not box.pi.is_on(), "the panel to be switched off")
    box.tap("pass")
    box.catch_up()


def test_the_panel_is_switched_off_at_exit(wire):
    box = wire().run().catch_up()
    box.stop()
    assert not box.pi.is_on()


def test_a_panel_missing_at_start_stops_nothing_and_is_logged_once(wire):
    box = wire("buzzer: {kind: active}\nsound: timeout\narticulate: {turn_seconds: 1}")
    box.pi.unplug_oled()
    box.run("--game articulate").until(lambda: GONE in box.log, "the log")
    box.play("correct").until(box.sounds, "the timeout")
    box.pi.plug_oled()
    box.reach("tally").until(lambda: BACK in box.log, "the log")
    assert box.log.count(GONE) == 1


def test_a_panel_unplugged_in_a_turn_is_back_in_that_turn(wire):
    box = wire("articulate: {turn_seconds: 600}").run("--game articulate", skips=True)
    box.catch_up().play("correct").settle()
    box.pi.unplug_oled()
    box.play("correct; correct").settle().until(lambda: GONE in box.log, "the log")
    box.pi.plug_oled()
    box.until(lambda: box.pi.glass() != DARK, "the picture")
    assert box.log.count(GONE) == 1


def test_a_bus_that_is_off_stops_nothing(wire):
    box = wire()
    (device := box.pi.folder / "dev/i2c-1").unlink()
    box.run().until(lambda: GONE in box.log, "the log")
    box.play("pass")
    device.touch()
    box.catch_up()


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_a_drop_that_raised_no_error_mends_itself(wire, bus):
    assert REFRESH < 10
    box = wire(f"display: {{bus: {bus}}}", bus=bus).run(prelude=HURRIED).catch_up()
    with box.frozen():
        box.pi.unplug_oled()
        box.pi.plug_oled()
        assert box.pi.glass() == DARK
    box.catch_up()


def test_a_replugged_panel_that_needs_a_reset_gets_one_on_waking(wire):
    settings = "display: {bus: spi}\nidle: {dim_minutes: 1, blank_minutes: 2}"
    box = wire(settings, bus="spi", reset_pin=25, needs_reset=True).run(skips=True).catch_up()
    box.wait(120).until(lambda: not box.pi.is_on(), "the panel to be switched off")
    box.pi.unplug_oled()
    box.pi.plug_oled()
    box.tap("pass")
    box.catch_up()


def test_hundreds_of_tries_at_a_missing_panel_leak_nothing(wire):
    box = wire()
    box.pi.unplug_oled()
    box.run(prelude=HURRIED).until(lambda: GONE in box.log, "the log")
    process = Path("/proc", str(box.program.pid))

    def kilobytes_after(tries):
        box.until(lambda: box.pi.unanswered() > tries, "more tries")
        return int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1])

    early = kilobytes_after(200)
    assert kilobytes_after(box.pi.unanswered() + 500) - early < 1024
    assert len(list((process / "fd").iterdir())) < 50
    assert box.log.count(GONE) == 1
