import os
import signal
import time
from importlib.util import find_spec
from itertools import pairwise
from statistics import median, quantiles

import pytest

from sandless.gamekit.sounds import TUNES, Sound
from tests.hardware.wired import BUZZER, LED, each_library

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


def sounding(box, silent, prelude="", **options):
    box.run("--game articulate", prelude=prelude + ENDLESS_START, **options).catch_up().tap("correct")
    box.until(lambda: box.sounds(silent), "the buzzer")
    return box


@each_buzzer
def test_with_sound_off_there_is_not_one_click_from_start_to_exit(wire, kind, silent):
    box = fit(wire, kind, silent, "sound: off\narticulate: {turn_seconds: 1}")
    box.run("--game articulate", skips=True).catch_up().play("correct").reach("tally")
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
        # On a busy machine there are stalls, and after each lgpio sends what it owes in a burst.
        periods = [after - before for before, after in pairwise(pulses) if 1e-4 < after - before < 1e-3]
        (note,) = TUNES[Sound.TIMEOUT]
        assert quantiles(periods, n=10)[0] < 1 / 2000  # a small buzzer is loud only above that
        assert 1 / median(periods) < 1.03 * note.hertz  # half a semitone
        if find_spec("lgpio"):  # without it a thread makes the tone, which a busy machine flattens
            assert 1 / median(periods) > 0.97 * note.hertz


@each_buzzer
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_in_mid_note_leaves_the_buzzer_silent_and_exits_0(wire, kind, silent, how):
    box = sounding(fit(wire, kind, silent), silent)
    assert box.stop(how) == 0
    assert box.pi.level(BUZZER) == silent
    assert box.log == ""


@pytest.mark.parametrize("how", ["SIGHUP", "SIGQUIT"])  # by name, since Windows has neither
def test_losing_the_terminal_or_quitting_in_mid_note_leaves_the_buzzer_silent(wire, how):
    without_nohup = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
    box = sounding(fit(wire, "active", 0), 0, without_nohup)
    assert box.stop(signal.Signals[how]) == 0
    assert box.pi.level(BUZZER) == 0


@pytest.mark.parametrize("kind", ["active", "passive"])
def test_ctrl_z_in_mid_note_silences_the_buzzer_and_the_game_goes_on_after(wire, kind):
    box = fit(wire, kind, 0, "led: true\narticulate: {colours: [orange], turn_seconds: 600}")
    sounding(box, 0, process_group=0)  # as a shell starts it, or the kernel would not suspend it
    for _ in range(2):
        box.program.send_signal(signal.SIGTSTP)
        assert os.WSTOPSIG(os.waitpid(box.program.pid, os.WUNTRACED)[1]) == signal.SIGTSTP
        assert [box.pi.level(pin) for pin in (BUZZER, *LED)] == [0] * 4
        box.program.send_signal(signal.SIGCONT)
        box.until(lambda: box.pi.level(LED[0]), "the LED to light again")
    assert box.stop() == 0


@each_library
@pytest.mark.parametrize("kind", ["active", "passive"])
def test_a_pin_that_is_held_silent_never_floats_at_start_or_in_silence(wire, kind, only):
    box = fit(wire, kind, 0)
    box.pi.resistor(BUZZER)  # so that a moment afloat shows as high
    assert box.launch("silence", prelude=only).exit_code() == 0
    assert box.run(prelude=only).catch_up().stop() == 0
    assert box.launch("silence", prelude=only).exit_code() == 0
    assert [level for _, level in box.pi.edges(BUZZER)] == [1, 0]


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
