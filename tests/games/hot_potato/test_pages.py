"""Hot potato with a TV and phones: who sees the word, and who may settle what."""

from html import escape

import pytest

from tests.party.evening import Evening

FOUL = "wait 1; dispute; wait 3"


@pytest.fixture(params=[True], ids=["box"])
def evening(tmp_path, request):
    with Evening(tmp_path, has_box=request.param) as evening:
        yield evening


def begin(evening, **options):
    evening.do("begin", game="hot_potato", **options)
    evening.play("wait 1")


def tap(evening, page, label):
    status = page.tap(label)
    evening.play("wait 1")
    return status


def readers(evening, word):
    pages = [page for page in evening.pages if page in page.device.pages and f">{escape(word)}<" in page.html]
    return pages + ["the box"] * (evening.has_box and any(word in text for text in evening.play()["text"]))


def test_the_word_stays_off_the_pages_until_the_guess_is_judged(evening):
    ann, ben = evening.phones("Ann", "Ben")
    begin(evening)
    word = evening.play("correct")["word"]
    for script, screens in ("", ["the box"]), ("wait 1; dispute", []), ("wait 2", ["the box"]):
        evening.play(script)
        assert readers(evening, word) == screens
        assert word not in str(evening.table.server.view["game"]) + str(evening.table.server.shown)
    evening.play("dispute")
    assert readers(evening, word) == [evening.host, evening.tv, ann, ben, "the box"]


@pytest.mark.parametrize("evening", [True, False], ids=["box", "laptop"], indirect=True)
def test_one_guests_phone_plays_a_whole_game_for_both_teams(evening):
    ann, _ = evening.phones("Ann", "Ben")
    begin(evening, points="3")
    assert ann.send(do="seat", value="*") == 200
    for greens, verdict in (0, "Wrong"), (1, "Right"), (1, "Right"):
        for label in "Start", *["Got it"] * greens, "Skip":
            assert tap(evening, ann, label) == 200
            assert readers(evening, evening.play()["word"]) == [ann]
        assert tap(evening, ann, "Foul") == 200
        assert readers(evening, evening.play("wait 2")["word"]) == [ann]
        assert tap(evening, ann, verdict) == 200
    assert evening.play()["scores"] == {"A": 2, "B": 3}
    assert evening.league() == {"Ann": (1, 1), "Ben": (0, 1)}


def test_a_teams_phone_can_give_a_point_away_but_not_take_one(evening):
    second, first = evening.phones("Ann", "Ben")
    begin(evening)
    evening.play("correct; wait 1")
    assert [second.send(press=press) for press in ("correct", "pass", "dispute")] == [409] * 3
    assert first.send(press="dispute") == 200
    assert "Ben (Team A) called a foul on Team A." in evening.tv.html
    evening.play("wait 3")
    assert (tap(evening, second, "Right"), tap(evening, first, "Wrong")) == (409, 409)
    assert tap(evening, first, "Right") == 200
    assert evening.play()["scores"] == {"A": 0, "B": 2}


def test_no_phone_can_sit_down_to_read_the_word_before_the_guess(evening):
    begin(evening)
    word = evening.play(f"correct; {FOUL}")["word"]
    evening.open(do="seat", value="*")
    assert readers(evening, word) == ["the box"]


@pytest.mark.parametrize("evening", [False], ids=["laptop"], indirect=True)
def test_the_round_waits_for_a_phone_and_for_another_if_that_drops_out(evening):
    ann, ben = evening.phones("Ann", "Ben")
    begin(evening)
    assert evening.tv.send(press="correct") == 409
    assert (tap(evening, ann, "Pass this phone to Team A"), tap(evening, ann, "Start")) == (200, 200)
    ann.drop()
    assert evening.play("wait 1")["screen"] == "paused"
    assert "s left" not in evening.tv.html
    assert (tap(evening, ben, "Pass this phone to Team A"), tap(evening, ben, "Resume")) == (200, 200)
    assert readers(evening, evening.play()["word"]) == [ben]


def test_a_word_that_the_box_cannot_draw_comes_only_on_a_phone(evening):
    (ann,) = evening.phones("Ann")
    for word in "寿司", "Gran":
        ann.send(do="add_word", word=word)
    assert "Left out on the box" in evening.do("begin", game="hot_potato", cards="tonight")
    assert {evening.play("wait 1; correct")["word"] for _ in range(4)} == {"Gran"}
    evening.play(f"{FOUL}; dispute")
    ann.send(do="seat", value="*")
    assert evening.play("wait 1; correct")["word"] == "寿司"
    ann.drop()
    assert evening.play("wait 1; dispute")["word"] == "Gran"
