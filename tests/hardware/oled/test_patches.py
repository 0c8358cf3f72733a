from hypothesis import given
from hypothesis import strategies as st

from sandless.hardware.oled.patches import Patch, patches

DARK = bytes(1024)


def lit(*places):
    return bytes(divmod(index, 128) in places for index in range(1024))


@given(st.dictionaries(st.integers(0, 1023), st.integers(1, 255), max_size=200))
def test_patches_turn_the_old_picture_into_the_new(changes):
    new, panel = bytes(changes.get(index, 0) for index in range(1024)), bytearray(DARK)
    for patch in patches(DARK, new):
        for page, row in enumerate(patch.rows(new), patch.top):
            panel[page * 128 + patch.left : page * 128 + patch.right] = row
    assert panel == new


def test_an_unchanged_picture_needs_none():
    assert patches(lit((3, 9)), lit((3, 9))) == []


def test_a_figure_across_two_pages_is_one_patch():
    assert patches(DARK, lit((4, 90), (4, 99), (5, 91), (5, 100))) == [Patch(4, 6, 90, 101)]


def test_changes_far_apart_are_sent_apart():
    assert patches(DARK, lit((0, 0), (0, 127), (7, 64))) == [
        Patch(0, 1, 0, 1),
        Patch(0, 1, 127, 128),
        Patch(7, 8, 64, 65),
    ]
