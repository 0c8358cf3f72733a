"""A box whose program cannot run still shows that, or beeps."""

import sys

import pytest

from tests.hardware.wired import BUZZER
from tests.systemd.alarm import glass_of_alarm
from tests.systemd.scratch import SYSTEMD
from tools import alarm_picture


def sound_the_alarm(box, code):
    program = box.pi.start([sys.executable, "-BSc", f"from report import alarm\n{code}"], cwd=SYSTEMD)
    assert program.wait(60) == 0


def test_the_picture_is_up_to_date():
    assert alarm_picture.PATH.read_text() == alarm_picture.picture()


@pytest.mark.virtual_pi
@pytest.mark.parametrize(("controller", "shift"), [("ssd1306", 0), ("ssd1309", 0), ("sh1106", 2)])
def test_every_controller_shows_it(wire, controller, shift):
    box = wire(controller=controller)
    sound_the_alarm(box, "assert alarm.show(keep_picture=False)")
    assert box.pi.glass() == glass_of_alarm()[shift:] + bytes(shift)


@pytest.mark.virtual_pi
@pytest.mark.parametrize(("silent", "level"), [("dl", 0), ("dh", 1)])
def test_with_no_panel_it_beeps_three_times_and_falls_silent(wire, silent, level):
    box = wire(board="pi5")
    box.pi.unplug_oled()
    config = f"# BEGIN sandless\\ngpio={BUZZER}=op,{silent}\\n# END sandless"
    short = f"alarm.BEEPS, alarm.GAP, alarm.read = [0.01] * 3, 0, lambda _: '{config}'"
    sound_the_alarm(box, f"{short}\nassert not alarm.show(keep_picture=False)\nalarm.beep()")
    assert sum(each != level for _, each in box.pi.edges(BUZZER)) == 3 * 20
    assert box.pi.level(BUZZER) == level
