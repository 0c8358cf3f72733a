"""The two promises about time, on a clock that no busy machine can disturb."""

from itertools import pairwise

from sandless.backend import SECOND
from sandless.store.saver import AFTER_THE_FRAME
from tests.store.party import box_on, load

FOR_THE_DISK = 0.2  # seconds of each promise that our own waiting must leave to a slow card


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


def test_a_press_waits_for_its_frame_but_leaves_the_disk_most_of_a_quarter_second():
    assert AFTER_THE_FRAME + FOR_THE_DISK <= 0.25
