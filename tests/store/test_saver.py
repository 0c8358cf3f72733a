"""The two promises about time, on a clock that no busy machine can disturb."""

import threading
from itertools import pairwise
from unittest.mock import Mock

from sandless.backend import SECOND
from sandless.box.state import Step
from sandless.store.saver import AFTER_THE_FRAME, Saver
from sandless.store.store import Store
from sandless.wall_clock import WallClock
from tests.store.party import SAVE_FORMATS, box_on, load, press
from tests.virtual_pi import wait_until

FOR_THE_DISK = 0.2  # seconds of each promise that our own waiting must leave to a slow card


def saver_for(folder, box):
    return Saver(Store(folder, SAVE_FORMATS, lambda _: None), box.backend, WallClock(), box.state)


def show(saver, box, navigation):
    """As the loop does after each step."""
    saver.watch(Mock(Step, state=box.state._replace(navigation=navigation)))


def test_a_running_clock_is_saved_often_enough_to_gain_less_than_a_second(tmp_path):
    with box_on(tmp_path, "--game articulate --seconds 5") as box:
        box.play("correct")
        saved = [load(tmp_path).match.turn_left]
        while saved[-1] > SECOND:
            box.player.wait(box.daemon.timeline.wake - box.state.now)
            box.play()
            saved.append(load(tmp_path).match.turn_left)
            assert saved[-1] == box.state.navigation.match.turn_left
    longest = max(earlier - later for earlier, later in pairwise(saved)) / SECOND
    assert longest + AFTER_THE_FRAME + FOR_THE_DISK <= 1


def test_a_press_is_written_unasked_after_a_wait_that_leaves_the_disk_its_time(tmp_path):
    waits = []

    class Hurried(threading.Event):
        def wait(self, timeout=None):
            waits.append(timeout)
            return self.is_set()

    with box_on(None, "--game articulate") as box:
        press(box, "correct; correct")
    pressed = box.state.navigation
    saver = saver_for(tmp_path, box)
    saver._closing = Hurried()
    with saver:
        show(saver, box, pressed)
        wait_until(lambda: load(tmp_path).match, what="the write")
        assert 0 < sum(waits) <= 0.25 - FOR_THE_DISK
        assert load(tmp_path).match.past.number == pressed.match.past.number


def test_a_button_coming_up_does_not_wake_the_thread_but_half_a_second_does(tmp_path):
    with box_on(None, "--game articulate") as box:
        press(box, "correct")
    pressed, woken = box.state.navigation, []
    saver = saver_for(tmp_path, box)
    for later in 0, 0, SECOND // 10, SECOND // 2:
        show(saver, box, pressed.go(pressed.match._replace(clock=pressed.match.clock + later)))
        woken.append(saver._changed.is_set())
        saver._changed.clear()
    assert woken == [True, False, False, True]
