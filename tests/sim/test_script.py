"""`sandless-sim --script`, as another program would use it."""

import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from sandless_sim.cli import main

COMMAND = Path(sys.executable).with_name("sandless-sim")
MANUAL = (Path(__file__).parents[2] / "docs" / "script.md").read_text(encoding="utf-8")
COMMON_KEYS = {"screen", "game", "round", "remaining", "result", "tally", "selected", "text", "sounds"}
COMMON_KEYS |= {"brightness", "led"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Plays a script file in this process. Gives the exit code, each `show`, and standard error."""
    monkeypatch.chdir(tmp_path)
    on_sigterm = signal.getsignal(signal.SIGTERM)

    def run(script, flags="--game articulate", file="game.txt"):
        data = script.encode() if isinstance(script, str) else script
        Path("game.txt").write_bytes(data)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main(["--script", file, *flags.split()])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    yield run
    signal.signal(signal.SIGTERM, on_sigterm)


@pytest.fixture
def last(run):
    def last(*arguments, **more):
        code, shown, err = run(*arguments, **more)
        assert (code, err) == (0, "")
        return shown[-1]

    return last


@pytest.mark.parametrize(
    ("line", "takes"),
    [
        ("correct", 0.5),
        ("pass", 0.5),
        ("dispute", 0.5),
        ("key 4 4", 0.5),
        ("hold correct", 1.5),
        ("hold key 1 1", 1.5),
        ("down pass", 0),
        ("up pass", 0),
        ("wait 2.25", 2.25),
        ("wait 0", 0),
        ("show", 0),
        ("shot a.png", 0),
        ("expect screen turn", 0),
        ("restart", 0),
        ("# wait 5", 0),
        ("  WAIT\t1  # a second", 1),
        ("", 0),
    ],
)
def test_each_line_takes_its_time(last, line, takes):
    assert last(f"correct\n{line}\nshow")["remaining"] == 29.5 - takes


def test_a_tap_comes_up_after_a_tenth_of_a_second(last):
    assert last("correct\ndispute\nhold dispute\npass\ncorrect\nshow")["remaining"] == 29.4


def test_keys_count_from_1_and_need_no_keypad_setting(last):
    rows = last("correct\nwait 6\nkey 2 4\nshow", "--game password")["rows"]
    assert [row["tokens"] for row in rows[:2]] == [[None] * 4, [None, None, None, "A"]]
    assert rows[1].keys() == {"subject", "letter", "positions", "tokens", "examples"}


@pytest.mark.parametrize(
    ("flags", "own"),
    [
        ("", set()),
        ("--game timer", set()),
        (
            "--game articulate",
            {"players", "describer", "space", "colour", "target", "words", "word", "recap"},
        ),
        ("--game password", {"team", "scores", "rows", "cursor"}),
    ],
)
def test_show_prints_the_keys_that_the_manual_lists(last, flags, own):
    assert last("show", flags).keys() == COMMON_KEYS | own
    assert [key for key in COMMON_KEYS | own if f"| `{key}` |" not in MANUAL] == []


def test_show_lists_each_sound_once(run):
    _, shown, _ = run("correct\npass\nshow\nshow")
    assert [each["sounds"] for each in shown] == [["start", "pass"], []]


def test_the_led_shows_the_spaces_colour(run):
    _, shown, _ = run("show\ncorrect\ncorrect\nwait 32\ncorrect\nshow")
    assert [each["led"] for each in shown] == [[0, 255, 0], [0, 255, 255]]


def test_a_seed_deals_the_same_cards_each_time(last):
    first, again, other = (last("show", f"--game password --seed {seed}")["rows"] for seed in (7, 7, 8))
    assert first == again != other


def test_shot_saves_the_oled_pixel_for_pixel(last, start):
    last("correct\nshot my turn.png\nshow")
    box = start("--game articulate")
    box.play("correct")
    pixels = box.daemon.painter.frame(box.state).pixels
    lit = {(x, y) for x in range(128) for y in range(64) if pixels[8 * x + y // 8] >> y % 8 & 1}
    with Image.open("my turn.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (128, 64))
        assert {(x, y) for x in range(128) for y in range(64) if picture.getpixel((x, y))} == lit != set()


@pytest.mark.parametrize(
    ("file", "encoding"), [("game.txt", "utf-8-sig"), ("game.txt", "utf-16"), ("-", "utf-8-sig")]
)
def test_a_script_may_come_from_notepad(last, file, encoding):
    assert last("# Zoë\r\ncorrect\r\nshow\r\n".encode(encoding), file=file)["screen"] == "turn"


def test_nothing_is_saved_without_a_state_dir(last):
    before = set(Path(os.environ["XDG_DATA_HOME"]).rglob("*"))
    last("correct\nshow")
    assert last("show", "")["screen"] == "menu"
    assert set(Path(os.environ["XDG_DATA_HOME"]).rglob("*")) == before


def test_with_a_state_dir_the_next_script_opens_on_the_same_game_paused(last):
    last("correct\ncorrect\nshow", "--game articulate --state-dir kept")
    assert where_it_stands(last("show", "--state-dir kept")) == ("paused", 1, 29)


def test_a_script_that_cannot_be_read_does_not_cost_the_saved_game(run, last):
    last("correct\ncorrect\nshow", "--game articulate --state-dir kept")
    assert run("", "--game password --state-dir kept", file="missing.txt")[0] == 2
    assert where_it_stands(last("show", "--state-dir kept")) == ("paused", 1, 29)


@pytest.mark.parametrize(
    "line",
    [
        "expect screen turn",
        "EXPECT Screen TURN  # a comment",
        'expect screen "turn" # a comment',
        "expect words 0.0",
        "expect remaining 29.5",
        "expect result null",
        'expect players ["Player 1","Player 2", "Player 3", "Player 4"]',
    ],
)
def test_an_expect_that_is_met_prints_nothing(run, line):
    assert run(f"correct\n{line}") == (0, [], "")


@pytest.mark.parametrize(
    ("key", "wanted", "found"),
    [
        ("screen", "ready", '"turn"'),
        ("screen", '"TURN"', '"turn"'),
        ("screen", '"turn # 1"', '"turn"'),
        ("round", "true", "1"),
        ("round", '"1"', "1"),
        ("led", "[false, 255, 0]", "[0, 255, 0]"),
        ("sounds", "[]", '["start"]'),
    ],
)
def test_an_expect_that_is_not_exits_1_with_its_file_line_and_both_values(run, key, wanted, found):
    said = f"game.txt:2: expected {key} to be {wanted}, but it is {found}.\n"
    assert run(f"correct\nexpect {key} {wanted}\nshow") == (1, [], said)


def test_only_an_expect_of_the_sounds_uses_them_up(last):
    script = 'correct\nexpect words 0\nexpect sounds ["start"]\npass\nexpect words 0\nshow'
    assert last(script)["sounds"] == ["pass"]


@pytest.mark.parametrize(("file", "flags"), [("game.txt", ""), ("-", ""), ("game.txt", "--state-dir kept")])
def test_a_restart_reopens_the_same_game_paused(run, monkeypatch, tmp_path, file, flags):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    script = "correct\ncorrect\nshow\nrestart\nshow\ncorrect\nrestart\nshow"
    code, (before, after, again), err = run(script, f"--game articulate --cards box {flags}", file)
    assert (code, err, list(temporary.iterdir())) == (0, "", [])
    assert (where_it_stands(after), after["word"]) == (("paused", 1, 29), before["word"])
    assert (again["screen"], again["words"]) == ("paused", 1)


def test_a_script_with_no_restart_makes_no_store(last, monkeypatch):
    monkeypatch.delattr(tempfile, "mkdtemp")
    assert last("correct\nshow", file="-")["screen"] == "turn"


def test_the_manuals_test_passes(run):
    assert run(re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)[3]) == (0, [], "")


def where_it_stands(shown):
    return shown["screen"], shown["words"], shown["remaining"]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("corect", 'Did you mean "correct"?'),
        ("xyzzy", "Use "),
        ("correct twice", 'should be "correct"'),
        ("hold", 'should be "hold BUTTON"'),
        ("hold dispte", 'Did you mean "dispute"?'),
        ("down", 'should be "down BUTTON"'),
        ("key 1", 'should be "key ROW COLUMN"'),
        ("key 0 1", "from 1 to 4"),
        ("key 1 5", "from 1 to 4"),
        ("key a b", "from 1 to 4"),
        ("wait", 'should be "wait SECONDS"'),
        *((f"wait {seconds}", "number of seconds") for seconds in ("-1", "soon", "nan", "inf", "1e400")),
        ("show all", 'should be "show"'),
        ("expect screen # turn", 'should be "expect KEY VALUE"'),
        ("expect scren turn", 'Did you mean "screen"?'),
        ("expect sounds [start]", "is not JSON"),
        ("expect sounds [] []", "is not JSON"),
        ("restart now", 'should be "restart"'),
        ("shot", 'should be "shot FILE"'),
        ("shot nowhere/a.png", "folder exists"),
        ("shot .", "cannot save"),
    ],
)
@pytest.mark.parametrize(("file", "name"), [("game.txt", "game.txt"), ("-", "<stdin>")])
def test_a_bad_line_exits_2_with_its_file_line_and_cure(run, line, cure, file, name):
    code, shown, err = run(f"show\n\n{line}\nshow\n", file=file)
    assert (code, len(shown)) == (2, 1)
    assert err.startswith(f"{name}:3: ")
    assert cure in err


@pytest.mark.parametrize("file", ["game.txt", "-"])
def test_bytes_that_are_not_text_exit_2(run, file):
    code, _, err = run(b"\x89PNG\r\n\x1a\n\0\0\xff", file=file)
    assert (code, bool(re.match(r"\S+:\d+: ", err))) == (2, True)


@pytest.mark.parametrize("file", ["missing.txt", "."])
def test_a_script_that_cannot_be_read_exits_2(run, file):
    code, _, err = run("", file=file)
    assert (code, err.startswith(f"{file}: cannot be read")) == (2, True)


@pytest.mark.parametrize(
    "flag", ["--players 1", "--players 41", "--level advanced", "--cards paper", "--seconds 0", "--passes -1"]
)
def test_a_value_that_the_game_does_not_allow_exits_2_and_names_its_flag(run, flag):
    code, shown, err = run("show", f"--game articulate {flag}")
    assert (code, shown, err.startswith(flag.split()[0])) == (2, [], True)


@pytest.mark.parametrize(
    "file", ["-", pytest.param("/dev/stdin", marks=pytest.mark.skipif("os.name == 'nt'"))]
)
def test_each_line_is_answered_as_it_arrives(file):
    command = [COMMAND, "--script", file, "--game", "timer"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        screens = []
        for lines in ("show", "correct\nshow", "wait 60\nshow"):
            print(lines, file=box.stdin, flush=True)
            screens.append(json.loads(box.stdout.readline())["screen"])
    assert (screens, box.returncode) == (["ready", "turn", "buzzer"], 0)


def test_a_reader_that_has_had_enough_causes_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([COMMAND, "--script", "-"], **pipes) as box:
        box.stdout.close()
        _, err = box.communicate(b"show\n" * 10)
    assert (box.returncode, err) == (0, b"")


def test_a_script_imports_neither_pygame_nor_a_hardware_library(tmp_path):
    played = subprocess.run(
        [COMMAND, "--script", "-", "--game", "password"],
        input="correct\nshot a.png\n",
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in played.stderr.splitlines()}
    assert imported & {"sandless", "pygame", "gpiozero", "lgpio", "luma"} == {"sandless"}


def test_the_manuals_example_prints_what_it_says(run):
    script, command, printed = re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)[:3]
    _, _, file, *flags = shlex.split(command)
    code, (shown,), _ = run(script, " ".join(flags), file)
    wanted = json.loads(printed.replace("[...]", "null"))
    assert (code, shown | {"text": None}) == (0, wanted)
