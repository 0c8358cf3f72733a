"""What comes back after a restart: the game, and what the box remembers."""

import time
from random import Random

import pytest

from sandless.box.records import Chosen
from sandless.cli.startup import BrokenSettings
from sandless.gamekit.sounds import Volume
from sandless.store import history
from tests.scripted import gather, open_box
from tests.store.party import (
    KINDS,
    NEXT_SOUND,
    PAUSE,
    QUICK,
    QUIT,
    box_on,
    finish,
    load,
    plain,
    play_at_random,
    press,
)

ANIMALS = ["Otter", "Badger", "Heron", "Lizard", "Walrus", "Beetle", "Falcon", "Salmon"]
ANIMALS += [f"Baby {animal}" for animal in ANIMALS] + [f"Giant {animal}" for animal in ANIMALS]


def settings_with_deck(folder, more=""):
    (folder / "animals.csv").write_text("\n".join(["word", *ANIMALS]))
    (folder / "box.yaml").write_text(f"articulate: {{deck: animals.csv{more}}}")
    return folder / "box.yaml"


def test_a_box_reopens_paused_and_one_press_from_playing_on(tmp_path):
    with box_on(tmp_path, "--game articulate --cards box") as box:
        before = box.play("correct; correct; wait 1; dispute; correct; wait 6")
    with box_on(tmp_path) as box:
        shown = box.play("wait 100")
        assert (shown["screen"], shown["selected"]) == ("paused", "Resume")
        assert shown["remaining"] == before["remaining"] == 21
        shown = box.play("correct")
        assert (shown["screen"], shown["words"], shown["word"]) == ("turn", 2, before["word"])
        assert box.play("wait 30")["screen"] == "verdict"


def test_undo_goes_back_to_the_first_ready_after_a_restart(tmp_path):
    with box_on(tmp_path, "--game articulate") as box:
        box.play("correct; correct; correct; wait 32; correct")
    with box_on(tmp_path) as box:
        assert box.play("pass; correct")["tally"] == 2
        assert box.play("correct")["words"] == 1
    with box_on(tmp_path) as box:
        shown = box.play("pass; correct; correct; dispute")
        assert (shown["screen"], shown["describer"], shown["space"]) == ("ready", 1, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_played_over_many_restarts_is_saved_whole_each_time(tmp_path, kind):
    chance = Random(2)
    for flags in [kind, *[""] * 5]:
        with box_on(tmp_path, flags) as box:
            play_at_random(box, chance, 5)
        assert plain(load(tmp_path).match) == plain(box.state.navigation.match)


def test_a_game_that_was_quit_does_not_reopen(tmp_path):
    with box_on(tmp_path, QUICK) as box:
        box.play("correct")
    with box_on(tmp_path) as box:
        box.play("choose Quit; correct")
    with box_on(tmp_path) as box:
        assert box.play()["screen"] == "menu"


def test_a_saved_game_keeps_its_settings_and_cards_when_the_files_have_gone(tmp_path):
    config = settings_with_deck(tmp_path, ", turn_seconds: 9, colours: [red, blue], passes_per_turn: 0")
    with open_box("--game articulate --cards box", config, tmp_path / "state") as box:
        box.play()
    config.unlink()
    (tmp_path / "animals.csv").unlink()
    with box_on(tmp_path / "state") as box:
        shown = box.play("correct; correct; pass")
        assert (shown["remaining"], shown["colour"], shown["sounds"][-1]) == (8, "red", "refused")
        assert shown["word"] in ANIMALS


def test_a_deck_that_has_gone_is_a_mistake_unless_a_saved_game_is_waiting(tmp_path, capsys):
    config, state = settings_with_deck(tmp_path, ""), tmp_path / "state"
    with open_box("--game articulate --cards box", config, state) as box:
        word = box.play("correct")["word"]
    (tmp_path / "animals.csv").unlink()

    for flags, folder in ("--game articulate", state), ("", tmp_path / "other"), ("", None):
        with pytest.raises(BrokenSettings):
            gather(flags, config, folder)
    with open_box("", config, state) as box:
        assert "Your deck is missing or bad:" in box.play()["text"]
        assert box.play("correct")["word"] == word
    assert "animals.csv" in capsys.readouterr().err


def test_the_sound_and_the_last_options_are_remembered(tmp_path):
    with box_on(tmp_path, "--game articulate --players 7 --level harder") as box:
        box.play(f"{NEXT_SOUND}; {QUIT}")
        chosen = box.state.navigation.volume
    with box_on(tmp_path) as box:
        assert box.state.navigation.volume is chosen is not next(iter(Volume))
        options = {"players": Chosen(7, default=4), "level": Chosen("harder", default="standard")}
        assert box.state.navigation.records.choices == {"articulate": options}


def test_no_word_comes_again_across_games_and_restarts_until_all_are_used(tmp_path):
    config, words = settings_with_deck(tmp_path), []
    for ending in ["", QUIT, f"{PAUSE}; pass; correct; correct"] * 4:
        with open_box("--game articulate --cards box", config, tmp_path / "state") as box:
            words += [box.play("correct")["word"] for _ in range(4)]
            box.play(ending)
    assert sorted(words[:24]) == sorted(words[24:]) == sorted(ANIMALS)


def test_no_subject_comes_again_across_restarts(tmp_path):
    subjects = []
    for _ in range(8):
        with box_on(tmp_path, QUICK) as box:
            subjects += [row["subject"] for row in box.play("correct; wait 7")["rows"]]
    assert len(set(subjects)) == 32


@pytest.mark.parametrize(("words", "highest"), [(1, False), (2, False), (3, True)])
def test_a_score_is_compared_with_one_from_before_a_restart(tmp_path, words, highest):
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=2)
    with box_on(tmp_path, QUICK) as box:
        finish(box, words)
        assert box.state.navigation.records.is_record(box.state.navigation.match.ending) is highest


@pytest.mark.parametrize("days", [-9000, 9000])
def test_the_date_changes_neither_a_turn_nor_the_order_of_history(tmp_path, monkeypatch, days):
    real = time.time
    with box_on(tmp_path, QUICK) as box:
        finish(box)
        remaining = press(box, "correct; correct; wait 6.5")["remaining"]
    monkeypatch.setattr(time, "time", lambda: real() + days * 24 * 3600)
    with box_on(tmp_path) as box:
        assert box.play()["remaining"] == remaining == 2
        finish(box, words=1)
    assert [game.result for game in history.read(tmp_path)] == ["A", "draw"]
