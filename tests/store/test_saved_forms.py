"""A saved game outlives changes to its game: a new form, an older one, or a folder that comes and goes."""

from dataclasses import replace

import pytest

from sandless.backend import Notice
from sandless.gamekit.save_format import Upgrade
from sandless.store import history
from sandless.store.store import SET_ASIDE, Snapshot, Store
from tests.store.party import QUICK, QUIT, SAVE_FORMATS, box_on, finish, load, plain, query

FIRST = SAVE_FORMATS["password"]
GONE = {name: form for name, form in SAVE_FORMATS.items() if name != "password"}


def wrapped(form, key):
    """The next version of a form, which keeps everything under one more key. The cast is no form's own."""

    def wrap(play, _):
        return {key: play} | {each: play[each] for each in ("cast", "teams")}

    upgrade = Upgrade(lambda setup: {key: setup}, wrap)
    return form._replace(
        write_setup=lambda play: {key: form.write_setup(play)},
        read_setup=lambda saved: form.read_setup(saved[key]),
        write_play=lambda play: {key: form.write_play(play)},
        read_play=lambda saved, setup: form.read_play(saved[key], setup),
        upgrades=(*form.upgrades, upgrade),
    )


LATER = {**SAVE_FORMATS, "password": wrapped(wrapped(FIRST, "second"), "third")}
UNRELATED = {
    **SAVE_FORMATS,
    "password": SAVE_FORMATS["timer"]._replace(upgrades=FIRST.upgrades, read_setup=float),
}


def run(folder, forms, change=lambda match: match):
    """Loads and saves with those forms. Gives the match that was loaded, and the notices."""
    notices = []
    store = Store(folder, forms, notices.append)
    records, match, *_ = store.load()
    store.save(Snapshot(records, change(match)))
    store.close()
    return match, notices


@pytest.fixture
def match(tmp_path):
    """Is saved, after one finished game."""
    with box_on(tmp_path, QUICK) as box:
        finish(box, words=2)
        box.play("correct; correct; wait 6; correct; correct")
    return box.state.navigation.match


def test_an_older_form_is_upgraded_and_written_afresh_whole(tmp_path, match):
    assert plain(run(tmp_path, LATER)[0]) == plain(match)
    rows = query(tmp_path, "SELECT json FROM game UNION ALL SELECT json FROM steps")
    assert [text.count('{"third":{"second":') for (text,) in rows] == [1] * (2 + match.past.number)
    assert plain(run(tmp_path, LATER)[0]) == plain(match)
    assert query(tmp_path, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize(
    ("saved_with", "opened_with", "reason"),
    [
        (SAVE_FORMATS, GONE, "its game is not installed"),
        (LATER, SAVE_FORMATS, "it needs a newer release"),
        (SAVE_FORMATS, UNRELATED, "its game cannot read it"),
    ],
)
def test_a_game_that_cannot_be_played_is_set_aside_until_it_can(
    tmp_path, match, saved_with, opened_with, reason, capsys
):
    with box_on(None, "--game timer") as box:
        other = box.state.navigation.match
    records, games = load(tmp_path).records, history.read(tmp_path)
    run(tmp_path, saved_with)

    assert run(tmp_path, opened_with, lambda _: other) == (None, [Notice(SET_ASIDE, reason)])
    (line,) = capsys.readouterr().err.splitlines()
    assert "'password' is set aside" in line
    assert reason in line
    assert (load(tmp_path).records, history.read(tmp_path)) == (records, games)

    assert run(tmp_path, saved_with, lambda _: None) == (other, [])
    for _ in range(2):
        assert plain(run(tmp_path, saved_with)[0]) == plain(match)
    run(tmp_path, saved_with, lambda _: None)
    assert run(tmp_path, saved_with) == (None, [])


def test_a_game_that_was_set_aside_reopens_after_one_left_on_over(tmp_path, match):
    with box_on(None, QUICK) as box:
        finish(box, words=3)
    run(tmp_path, GONE)
    store = Store(tmp_path, SAVE_FORMATS, lambda _: None)
    store.save(Snapshot(match=box.state.navigation.match))
    store.close()
    with box_on(tmp_path) as box:
        assert plain(box.state.navigation.match) == plain(match)
        box.play(f"dispute; {QUIT}")
    records, left, previous, _ = load(tmp_path)
    assert (list(records.with_score(previous and previous.ending).bests.values()), left) == ([6], None)


def newest(step, count):
    """A copy of the chain without its oldest steps."""
    return replace(step, before=newest(step.before, count - 1)) if count else None


def test_steps_that_drop_off_the_chain_drop_out_of_the_store(tmp_path, match):
    last = match.past.number
    run(tmp_path, SAVE_FORMATS, lambda match: match._replace(past=newest(match.past, 2)))
    assert query(tmp_path, "SELECT key FROM steps") == [(last - 1,), (last,)]
    assert plain(load(tmp_path).match) == plain(match._replace(past=newest(match.past, 2)))

    run(tmp_path, SAVE_FORMATS, lambda match: match.undo().undo())
    assert (query(tmp_path, "SELECT key FROM steps"), load(tmp_path).match.past) == ([], None)
