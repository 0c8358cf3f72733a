"""A recording replays to what the box showed, and holds nothing that lets anybody in."""

import json
import signal
import stat
from random import Random

import pytest

from sandless import __version__
from sandless.backend import SECOND, Button, Edge
from sandless.box.report import report
from sandless.box.requests import KeepAdmissions, QuitGame, Request
from sandless.box.room import Hotspot, Room
from sandless.cli import main
from sandless.files.mistakes import Mistake
from sandless.files.state_files import RECORDING
from sandless.recording import file, recorder, values
from sandless.recording.replay import Replay
from sandless_sim.glass import image_of
from tests.hardware.wired import glass_of
from tests.store.party import KINDS, box_on, files, play_at_random
from tests.web.served import Served

TURN = "--game articulate --cards box --seconds 3600"


def copied(state):
    copy = state.with_name("copy")
    assert main(["recording", str(copy), "--state-dir", str(state)]) == 0
    return copy


def ending(state):
    replay = Replay.load(copied(state))
    last = replay.state_at(replay.length)
    return report(last.navigation), replay.painter.frame(last)


def seen(box):
    box.play(), box.play()
    return report(box.state.navigation), box.backend.frame


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.mark.parametrize("flags", KINDS)
def test_careless_play_replays_to_the_same_picture_across_restarts(state, flags):
    for run in range(3):
        with box_on(state, "" if run else flags) as box:
            play_at_random(box, Random(run), 25)
            assert seen(box) == ending(state)


def test_the_time_line_runs_on_over_a_restart_and_has_every_moment(state):
    with box_on(state, TURN) as box:
        box.play("correct; wait 9.5; correct")
    with box_on(state) as box:
        box.play("dispute; correct")
    replay = Replay.load(copied(state))
    assert replay.length == pytest.approx(11.5 * SECOND)
    assert [sound.value for each in replay.moments for sound in each.sounds] == [
        "start",
        "correct",
        "correct",
    ]
    assert [each.position for each in replay.moments if each.is_restart] == [pytest.approx(10.5 * SECOND)]
    shown = report(replay.state_at(4 * SECOND).navigation)
    assert (shown["remaining"], shown["words"]) == (3596, 0)


def test_the_last_game_stays_until_another_begins(state):
    with box_on(state, TURN) as box:
        box.play("correct; correct")
        box.tell(Request(1, QuitGame()))
    with box_on(state) as box:
        box.play("pass; pass")
    assert report(Replay.load(copied(state)).state_at(0).navigation)["game"] == "articulate"
    with box_on(state, "--game timer"):
        pass
    assert ending(state)[0]["game"] == "timer"


def test_an_edge_from_before_the_opening_is_replayed_as_it_counted(state):
    with box_on(state) as box:
        box.play("correct; wait 1; correct")
        box.backend.post(Edge(Button.PASS, True, SECOND))
        box.backend.post(Edge(Button.PASS, False, SECOND + SECOND // 10))
        box.play("wait 1; dispute; pass; pass; pass; pass; pass; pass; pass; correct")
        assert seen(box) == ending(state)


def test_it_is_bounded_however_long_the_game(state, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_APPENDED", 5000)
    monkeypatch.setattr(values, "MOST_STEPS", 5)
    sizes = []
    with box_on(state, "--game timer") as box:
        for _ in range(40):
            box.play("correct; correct; pass")
            sizes.append((state / RECORDING).stat().st_size)
        assert seen(box) == ending(state)
    assert max(sizes) < 2.5 * 5000 + sizes[0] < sizes[0] + 40 * (sizes[1] - sizes[0])


def test_it_holds_no_code_key_cookie_or_password(state):
    secrets = (
        Room("box", "SECRET1", ("SECRET2",), ("SECRET3",)),
        Hotspot(True, "box", "SECRET4"),
        Request(1, KeepAdmissions({"host_key": "SECRET5"})),
    )
    with box_on(state, TURN) as box:
        for message in secrets:
            box.tell(message)
        box.tell(Request(2, QuitGame()))
        box.play()
        assert b"SECRET" not in (state / RECORDING).read_bytes()
        box.play("wait 1; correct; correct")  # so they are in an opening too
        assert seen(box) == ending(state)
    assert b"SECRET" not in (state / RECORDING).read_bytes()


def test_a_line_that_a_kill_cut_short_costs_only_itself(state):
    with box_on(state, TURN) as box:
        box.play("correct; correct")
    with (state / RECORDING).open("ab") as recording:
        recording.write(b'0badc0de ["step",')
    assert ending(state)[0]["words"] == 1
    with box_on(state) as box:
        box.play("dispute; correct")
    assert (ending(state)[0]["words"], Replay.load(copied(state)).state_at(0).navigation.match.past) == (
        2,
        None,
    )


def resealed(data, extra):
    data = data[: data.rindex(b"\n", 0, -1) + 1] + extra
    return data + file.line("end", file.crc32(data))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data.replace(json.dumps(__version__).encode(), b'"0.9"', 1), 'made by version "0.9"'),
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: data[: data.rindex(b"\n", 0, -1) + 1], "damaged or cut short"),
        (lambda data: data.replace(b"Nature", b"Mature"), "damaged or cut short"),
        (lambda data: b"", "is not a recording"),
        (lambda data: b"\xff\0[[[", "is not a recording"),
        (lambda data: resealed(data, file.line("step", 1, [["os:system", "true"]])), "cannot be played"),
    ],
)
def test_another_version_or_a_damaged_file_is_refused_with_the_reason(state, spoil, reason):
    with box_on(state, TURN) as box:
        box.play("correct")
    (copy := copied(state)).write_bytes(spoil(copy.read_bytes()))
    with pytest.raises(Mistake, match=reason):
        Replay.load(copy)


def test_with_no_game_there_is_nothing_to_copy(state, capsys):
    with box_on(state):
        pass
    assert main(["recording", str(state / "copy"), "--state-dir", str(state)]) == 1
    assert "there is no recording" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["sandless.sqlite3", RECORDING, "no/folder"])
def test_a_copy_replaces_nothing_but_an_earlier_copy(state, name):
    with box_on(state, TURN) as box:
        box.play("correct")
    before = files(state)
    assert main(["recording", str(state / name), "--state-dir", str(state)]) == 2
    assert files(state) == before
    assert copied(state) == copied(state)
    assert stat.S_IMODE(copied(state).stat().st_mode) == 0o600


def test_damage_in_the_middle_is_named_as_the_sound_part_is_copied(state, capsys):
    with box_on(state, TURN) as box:
        box.play("correct; correct")
    path = state / RECORDING
    path.write_bytes(path.read_bytes().replace(b'["step"', b'["stop"', 1))
    assert ending(state)[0]["screen"] == "ready"
    assert f"{RECORDING}:3: warning: this line is damaged" in capsys.readouterr().err


@pytest.mark.virtual_pi
def test_a_game_on_the_pi_with_bounce_a_phone_an_undo_and_a_kill_replays_to_the_same_picture(wire):
    box = wire()

    def start(flags):
        with (output := box.state.with_name(f"output{len(flags)}")).open("w") as stdout:
            box.launch("run", f"--web 127.0.0.1:0 {flags}", stdout=stdout)
        served = Served(box.program, output)
        box.until(box.pi.frames, "the first picture")
        return served

    def is_replayed():
        replay = Replay.load(copied(box.state))
        return glass_of(image_of(replay.painter.frame(replay.state_at(replay.length)))) == box.pi.glass()

    served = start(TURN)
    phone, host = served.guest().open("play"), served.host().open("host")
    phone.do(do="seat", value="Player 1")
    phone.do(do="name", name="Ann")
    box.tap("correct", bounces=3)
    served.api.wait_for("turn")
    while served.api.view()["words"] < 2:  # a press that closely follows the start is ignored
        box.tap("correct", bounces=3)
    phone.do(press="correct")
    host.do(do="undo")
    box.until(
        lambda: (box.state / RECORDING).exists() and ending(box.state)[0]["screen"] == "paused", "the save"
    )
    box.stop(signal.SIGKILL)

    served = start("")
    box.tap("pass", bounces=3)
    box.until(lambda: served.api.view()["selected"] == "Undo", "the press")
    box.until(is_replayed, "the recording to end on the picture")
    replay = Replay.load(copied(box.state))
    assert sum(each.is_restart for each in replay.moments) == 1
    assert sum(isinstance(event, Edge) for each in replay.moments for event in each.events) > 4 * 2
    assert ending(box.state)[0]["players"][0] == "Ann"
