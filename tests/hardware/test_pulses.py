"""lgpio's pulses: never stopped in the way that hangs them, and noticed if they hang all the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.backend import Fault
from sandless.hardware.pins.lgpio_pulses import HUNG_AFTER, LgpioPulses
from tests.hardware.wired import BUZZER, LED, needs_lgpio


class Lgpio:
    """Its list of records, with a thread that runs only when the test says so."""

    TX_PWM, QUEUE = 0, 10

    def __init__(self):
        self.duties, self.levels, self.queued = {}, {}, set()

    def gpiochip_open(self, chip):
        return 0

    def gpio_write(self, handle, pin, level):
        self.levels[pin] = level

    def tx_pwm(self, handle, pin, hertz, duty):
        if hertz:
            self.queued |= {pin} & self.duties.keys()
            self.duties[pin] = duty
        else:
            assert list(self.duties) == [pin] or pin != list(self.duties)[-1], "the newest stopped too soon"
            del self.duties[pin]
            self.queued.discard(pin)
        return self.tx_room(handle, pin, self.TX_PWM)

    def tx_room(self, handle, pin, kind):
        return self.QUEUE - (pin in self.duties) - (pin in self.queued)

    def run_thread(self):
        self.queued.clear()


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0, 0.5, 1]))))
def test_every_pin_does_as_told_and_pulses_stop_only_when_none_is_needed(changes):
    pulses, wanted = LgpioPulses(lgpio := Lgpio(), 0), {}
    for pin, share in changes:
        wanted[pin] = share
        if share == 0.5:
            pulses.pulse(pin, 200, share)
        else:
            pulses.hold(pin, bool(share))
        assert lgpio.levels | {pin: duty / 100 for pin, duty in lgpio.duties.items()} == wanted
        assert bool(lgpio.duties) == (0.5 in wanted.values())


def test_a_thread_that_is_only_ever_a_change_behind_has_not_hung():
    pulses = LgpioPulses(lgpio := Lgpio(), 0)
    for hertz in range(1000, 1000 + 10 * HUNG_AFTER):
        pulses.pulse(18, hertz, 0.5)
        pulses.check()
        lgpio.run_thread()
    pulses.check()
    assert pulses.due is None


def test_one_that_takes_no_change_has_however_many_more_come():
    pulses = LgpioPulses(Lgpio(), 0)
    for hertz in range(1001, 1000 + HUNG_AFTER):
        pulses.pulse(18, hertz, 0.5)
        pulses.check()
    with pytest.raises(Fault, match="hung"):
        pulses.check()


@needs_lgpio
@pytest.mark.virtual_pi
def test_a_hang_ends_the_box_with_everything_off_so_that_systemd_restarts_it(wire):
    box = wire("led: true\narticulate: {colours: [orange]}").run("--game articulate").catch_up()
    box.until(lambda: len(box.pi.edges(LED[1])) > 20, "orange")
    box.pi.hang_pulses()
    box.tap("correct")
    assert box.exit_code() == 1
    assert "pulses have hung" in box.log
    assert [box.pi.level(pin) for pin in (BUZZER, *LED)] == [0] * 4
