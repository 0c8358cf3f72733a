import signal
import time
from itertools import pairwise
from statistics import median

import pytest

from tests.hardware.wired import BUZZER

pytestmark = pytest.mark.virtual_pi

each_buzzer = pytest.mark.parametrize(
    ("kind", "silent"), [("passive", 0), ("passive", 1), ("active", 0), ("active", 1)]
)
# So that a test cannot be too slow to catch it sounding.
ENDLESS_START = """
from sandless.gamekit.sounds import TUNES, Note, Sound
TUNES[Sound.START] = [Note(2000, 10**12)]
"""


def fit(wire, kind, silent, more=""):
    box = wire(f"buzzer: {{kind: {kind}, active_high: {not silent}}}\n{more}")
    if silent:
        box.pi.resistor(BUZZER)
    return box


def sounding(box, silent, prelude=""):
    box.run("--game articulate", prelude=prelude + ENDLESS_START).catch_up().tap("correct")
    box.until(lambda: box.sounds(silent), "the buzzer")
    return box


@each_buzzer
def test_with_sound_off_there_is_not_one_click_from_start_to_exit(wire, kind, silent):
    box = fit(wire, kind, silent, "sound: off\narticulate: {turn_seconds: 1}")
    box.run("--game articulate").catch_up().play("correct").reach("tally")
    assert box.stop() == 0
    assert box.launch("silence").exit_code() == 0
    assert box.sounds(silent) == []


@each_buzzer
def test_the_timeout_sounds_once_and_leaves_the_buzzer_silent(wire, kind, silent):
    box = fit(wire, kind, silent, "sound: timeout\narticulate: {turn_seconds: 1}")
    box.run("--game articulate").catch_up()
    began = time.monotonic()
    box.play("correct").reach("tally")
    box.until(lambda: box.pi.level(BUZZER) == silent, "silence")
    sounds = box.sounds(silent)
    assert sounds[0][0] >= began + 1
    assert sounds[-1][1] >= began + 1.5
    pulses = [moment for moment, level in box.pi.edges(BUZZER) if level != silent]
    if kind == "active":
        assert len(pulses) == 1
    else:
        assert len(pulses) > 100
        assert median(after - before for before, after in pairwise(pulses)) < 1 / 2000


@each_buzzer
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_in_mid_note_leaves_the_buzzer_silent_and_exits_0(wire, kind, silent, how):
    box = sounding(fit(wire, kind, silent), silent)
    assert box.stop(how) == 0
    assert box.pi.level(BUZZER) == silent
    assert box.log == ""


def test_losing_the_terminal_in_mid_note_leaves_the_buzzer_silent(wire):
    without_nohup = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    box = sounding(fit(wire, "active", 0), 0, without_nohup)
    box.stop(signal.SIGHUP)
    assert box.pi.level(BUZZER) == 0


@pytest.mark.parametrize("silent", [0, 1])
@pytest.mark.parametrize("edit", ["", "sonud: off", "[unreadable"])
def test_silence_ends_the_note_that_a_kill_left_sounding_whatever_the_settings_have_become(
    wire, silent, edit
):
    box = sounding(fit(wire, "active", silent), silent)
    box.stop(signal.SIGKILL)
    assert box.pi.level(BUZZER) != silent
    box.config.write_text(box.config.read_text() + edit)
    assert box.launch("silence").exit_code() == 0
    assert box.pi.level(BUZZER) == silent


def test_a_mistake_elsewhere_does_not_leave_a_low_trigger_module_floating(wire):
    box = wire("buzzer: {active_high: false}\nsonud: off")
    assert box.launch("silence").exit_code() == 0
    assert box.pi.level(BUZZER) == 1
