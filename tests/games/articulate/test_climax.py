"""What a round still needs, and how reaching it looks and sounds."""

import pytest

from sandless.gamekit.sounds import TUNES, Sound
from tests.moves import ARTICULATE, DEALT_ARTICULATE, TO_ROUND_3, WIN, expect, round_of, turn
from tests.web.direct import open_table


def said(shown):
    return " ".join(" ".join(shown["text"]).split())


@pytest.mark.parametrize("flags", [ARTICULATE, DEALT_ARTICULATE])
def test_the_oled_and_the_pages_count_down_what_the_round_needs(flags):
    with open_table(flags) as table:
        pages = [
            table.open("table"),
            table.open("host", as_host=True),
            table.open(do="seat", value="Player 2"),
        ]
        table.play(turn(5))
        for press, need in ("correct", 3), ("correct", 2), ("dispute", 3), ("correct; correct", 1):
            assert f"Need {need} more" in said(table.play(press))
            assert all(f"Need <b>{need}</b> more" in page.html for page in pages)
        assert "Target reached" in said(table.play("correct"))
        assert all("Target reached" in page.html for page in pages)


@pytest.mark.parametrize("flags", [ARTICULATE, DEALT_ARTICULATE])
def test_the_countdown_changes_no_more_of_the_panel_than_the_card_and_the_count_do(start, flags):
    box = start(flags)
    box.play("correct")
    for _ in range(10):
        before = box.daemon.painter.canvas(box.state).pixels
        box.play("down correct; wait 0.02; up correct; wait 0.02")
        after = box.daemon.painter.canvas(box.state).pixels
        pages = {page for page in range(8) if before[page::8] != after[page::8]}
        assert pages <= ({4, 5} if flags == ARTICULATE else {2, 3, 4, 5, 6})


def test_target_sounds_after_the_correct_that_reaches_it_and_no_other(start):
    box = start(ARTICULATE)
    box.play(turn(6) + "correct")
    assert [box.play("correct")["sounds"] for _ in range(3)] == [
        ["correct"],
        ["correct", "target"],
        ["correct"],
    ]
    assert "target" not in box.play("wait 32; correct;" + turn(2))["sounds"]


def test_targets_tune_opens_with_corrects_since_it_takes_its_place_on_the_buzzer():
    assert TUNES[Sound.TARGET][:1] == TUNES[Sound.CORRECT]


@pytest.mark.parametrize(
    ("script", "sound"),
    [
        (round_of(8), "round_won"),
        (round_of(7), "round_lost"),
        (round_of(8) + "correct;" + round_of(10), "round_won"),
        (round_of(8) + "correct;" + round_of(9), "round_lost"),
        (WIN, "win"),
        (TO_ROUND_3 + round_of(11), "lose"),
    ],
)
def test_each_round_ends_with_one_sound(start, script, sound):
    box = start(ARTICULATE)
    box.play(script.removesuffix("correct;"))
    expect(box.play("correct"), sounds=[sound])


def test_no_two_sounds_have_one_rhythm():
    assert len({tuple(length for _, length in TUNES[sound]) for sound in Sound}) == len(Sound)


@pytest.mark.parametrize(("names", "best"), [("[]", False), ("[Ada, Ben, Cy, Dee]", True)])
def test_only_somebody_with_a_name_is_the_best_describer(tmp_path, names, best):
    (tmp_path / "box.yaml").write_text(f"articulate: {{names: {names}}}")
    with open_table(ARTICULATE, tmp_path / "box.yaml") as table:
        tv, shown = table.open("table"), table.play(TO_ROUND_3 + round_of(17))
        assert ("Best" in said(shown), "Best" in tv.html) == (best, best)
