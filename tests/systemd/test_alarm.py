"""A box whose program cannot run still shows that, or beeps."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from sandless.assembly import load_settings
from sandless.files.state_files import PANEL
from sandless.hardware import reporting
from sandless.screens import font
from systemd.report import causes, panel, picture
from tests.hardware.wired import BUZZER
from tests.systemd.alarm import glass_of_alarm
from tests.systemd.scratch import SYSTEMD
from tests.virtual_pi.panel import BITS_REVERSED, DARK

GLASS = glass_of_alarm("Broken install")
SPI = {"bus": "spi", "reset_pin": 25, "needs_reset": True}


@pytest.fixture
def note(monkeypatch):
    """Leaves the note that an installed box would."""
    monkeypatch.setenv(reporting.SOCKET, "nowhere")
    return lambda box: reporting.note_panel(load_settings(box.config).wiring, box.state)


def sound_the_alarm(box, code):
    """With no library but the standard one."""
    start = f"""
from report import alarm, causes, panel
panel.NOTE, panel.RESET_PULSE, panel.RESET_RECOVERY = {str(box.state / PANEL)!r}, 0.001, 0
cause = causes.BROKEN_INSTALL
"""
    assert box.pi.start([sys.executable, "-BSc", start + code], cwd=SYSTEMD).wait(60) == 0


def test_its_font_is_the_boxs_own():
    own = (Path(font.__file__).with_name("fonts") / "fixed-10.txt").read_text("utf-8").split("\n")[1:]
    assert picture.FONT.read_text().splitlines() == [line for line in own if line and line.isascii()]


def test_each_cause_has_words_of_its_own_and_every_line_fits():
    logs = ["", "Traceback", "sandless: It cannot."]
    found = [*causes.BY_ENDING.values(), *(causes.of_failure(log, "", "1") for log in logs)]
    headlines = {cause.headline for cause in (*found, causes.of_failed_install(""))}
    assert len(set(map(glass_of_alarm, headlines))) == 9
    for line in (*headlines, picture.TITLE, *picture.ADVICE):
        assert 0 < len(picture.written(line)) <= picture.WIDTH - 2 * picture.MARGIN, line


@pytest.mark.virtual_pi
@pytest.mark.parametrize(("controller", "shift"), [("ssd1306", 0), ("ssd1309", 0), ("sh1106", 2)])
def test_with_no_note_every_controller_shows_it_on_i2c(wire, controller, shift):
    box = wire(controller=controller)
    sound_the_alarm(box, "assert alarm.show(cause)")
    assert box.pi.glass() == GLASS[shift:] + bytes(shift)


@pytest.mark.virtual_pi
@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize(
    ("display", "board"),
    [
        ("driver: sh1106", {"controller": "sh1106"}),
        ("reset_pin: 25", {"reset_pin": 25, "needs_reset": True}),
        ("bus: spi", SPI),
        (
            "bus: spi, driver: sh1106, chip_select: 1, dc_pin: 5",
            SPI | {"controller": "sh1106", "chip_select": 1, "dc_pin": 5, "board": "pi5"},
        ),
    ],
)
def test_it_is_drawn_as_the_box_last_drove_the_panel(wire, note, display, board, upside_down):
    note(box := wire(f"display: {{{display}, upside_down: {upside_down}}}", **board))
    sound_the_alarm(box, f"assert alarm.show(cause) == {'bus' not in board}")
    assert box.pi.glass() == (GLASS[::-1].translate(BITS_REVERSED) if upside_down else GLASS)


@pytest.mark.virtual_pi
def test_an_installed_box_leaves_the_note_and_what_it_has_shown_itself_is_left_alone(wire):
    box = wire("display: {upside_down: true}")
    box.pi.take(BUZZER)
    installed = {reporting.SOCKET: "nowhere", "NOTIFY_SOCKET": "nowhere"}
    assert box.launch("run", env=installed).exit_code() == 1
    own = box.pi.glass()
    sound_the_alarm(box, "assert alarm.show(cause._replace(is_on_panel=True))")
    assert box.pi.glass() == own != DARK
    sound_the_alarm(box, "alarm.show(cause)")
    assert box.pi.glass() == GLASS[::-1].translate(BITS_REVERSED)


def test_the_note_is_written_only_when_it_changes_and_names_no_pin_of_a_buttons(tmp_path, note, monkeypatch):
    box = SimpleNamespace(config=tmp_path / "box.yaml", state=tmp_path)
    monkeypatch.setattr(panel, "NOTE", tmp_path / PANEL)
    box.config.write_text("display: {bus: spi, dc_pin: 17}")
    note(box)
    os.utime(panel.NOTE, (0, 0))
    note(box)
    assert panel.NOTE.stat().st_mtime == 0
    assert panel.Panel.noted() == panel.Panel(i2c_port=None, dc_pin=None, reset_pin=25)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"new": 1}', '{"i2c_port": "1/../sda"}', '{"dc_pin": -1}', "link", "pipe"]
)
def test_a_note_that_is_not_the_boxs_is_passed_over(tmp_path, monkeypatch, text):
    monkeypatch.setattr(panel, "NOTE", path := tmp_path / PANEL)
    (tmp_path / "other").write_text('{"upside_down": true}')
    {"link": lambda: path.symlink_to("other"), "pipe": lambda: os.mkfifo(path)}.get(
        text, lambda: path.write_text(text)
    )()
    assert panel.Panel.noted() == panel.Panel()


@pytest.mark.virtual_pi
@pytest.mark.parametrize(("silent", "level"), [("dl", 0), ("dh", 1)])
def test_with_no_panel_it_beeps_three_times_and_falls_silent(wire, silent, level):
    box = wire(board="pi5")
    box.pi.unplug_oled()
    config = f"# BEGIN sandless\\ngpio={BUZZER}=op,{silent}\\n# END sandless"
    short = f"alarm.BEEPS, alarm.GAP, alarm.read = [0.01] * 3, 0, lambda _: '{config}'"
    sound_the_alarm(box, f"{short}\nassert not alarm.show(cause)\nalarm.beep()")
    assert sum(each != level for _, each in box.pi.edges(BUZZER)) == 3 * 20
    assert box.pi.level(BUZZER) == level
