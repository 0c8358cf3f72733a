"""The commands' flags, messages and exit codes."""

import json
import os
import re
import signal
import subprocess
import sys
from glob import glob
from typing import NamedTuple

import pytest

from sandless import __version__, cli
from sandless.backend import Button
from sandless.cli.startup import prepare
from sandless_sim import cli as sim_cli
from tests.scripted import box_from, options_for

off_a_pi = pytest.mark.skipif(bool(glob("/dev/gpiochip*")), reason="this machine has real pins")
SANDLESS = [sys.executable, "-c", "import sys, sandless.cli; sys.exit(sandless.cli.main())"]


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder of its own, where `show.txt` is a script."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # pytest keeps its own handlers

    def run(line, settings=None, script="show"):
        program, *flags = line.split()
        (tmp_path / "show.txt").write_text(script)
        if settings is not None:
            (tmp_path / "box.yaml").write_text(settings, encoding="utf-8")
            flags += ["--config", "box.yaml"]
        try:
            code = {"sandless": cli, "sandless-sim": sim_cli}[program].main(flags)
        except SystemExit as exit:
            code = exit.code
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def show(run):
    def show(flags, script="", settings=None):
        ran = run(f"sandless-sim --script show.txt {flags}", settings, script.replace(";", "\n") + "\nshow")
        assert (ran.code, ran.err) == (0, "")
        return json.loads(ran.out)

    return show


def test_check_prints_the_pins_rules_and_deck_sizes_in_force(run, tmp_path):
    (tmp_path / "mine.txt").write_text("Oak\nCup\noak\n")
    ran = run("sandless check --all", "buttons: {pass: 4}\narticulate: {turn_seconds: 45, deck: mine.txt}")
    assert (ran.code, ran.err) == (0, "")
    for fact in (
        "GPIO 4 (header pin 7)    buttons.pass",
        "GPIO 17 (header pin 11)  buttons.correct",
        "turn_seconds: 45 ",
        "4: [8, 18, 30]",
        "any colour 2\n",
        "0x3C",
    ):
        assert fact in ran.out


def test_check_is_short_and_gives_only_what_differs_from_the_shipped_values(run):
    out = run("sandless check", "sound: loud\narticulate: {turn_seconds: 45}").out
    assert [line.split("#")[0].strip() for line in out.splitlines() if "#" in line] == ["turn_seconds: 45"]
    for fact in "GPIO 17 (header pin 11)  buttons.correct", "kids deck: ", "The settings are sound.":
        assert fact in out
    assert "themes: animals, christmas, films" in out
    assert len(out.splitlines()) < 20


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ("display:{driver:sh1106}", 1),
        ("display:{driver: sh1106}", 1),
        ("display: {driver:sh1106}", 1),
        ("display:\n  driver:sh1106", 1),
        ("keypad:\n  fitted:true", 1),
        ("display:{driver:sh1106}\nsound: off", 1),
        ("sound: off\ndisplay:{driver:sh1106}\n", 2),
    ],
)
def test_a_colon_with_no_space_after_it_is_named(run, settings, line):
    ran = run("sandless check", settings)
    assert ran.code == 2
    assert re.fullmatch(rf"box.yaml:{line}: .* Put a space after the colon, .*\n", ran.err)


def test_a_warning_goes_to_standard_error_and_check_still_passes(run):
    ran = run("sandless check", "articulate: {colours: [purple]}")
    assert ran.code == 0
    assert ran.err.startswith("box.yaml:1: warning: ")


@pytest.mark.parametrize(("active_high", "line"), [("true", "gpio=4=op,dl\n"), ("false", "gpio=4=op,dh\n")])
def test_the_boot_config_holds_the_buzzer_silent(run, active_high, line):
    assert run(
        "sandless check --boot-config", f"buzzer: {{pin: 4, active_high: {active_high}}}"
    ).out.endswith(line)


@pytest.mark.parametrize(
    "line", ["sandless check", pytest.param("sandless run", marks=off_a_pi), "sandless-sim --script show.txt"]
)
def test_every_command_refuses_broken_settings_in_the_same_words(run, line):
    assert run(line, "buttons:\n  corect: 4\nsound: 11\n") == (
        2,
        "",
        'box.yaml:2: buttons.corect is not a setting. Did you mean "correct"?\n'
        'box.yaml:3: sound must be loud, timeout or off, not "11".\n',
    )


def test_a_missing_settings_file_is_a_mistake(run):
    ran = run("sandless check --config gone.yaml")
    assert ran.code == 2
    assert ran.err.startswith("gone.yaml: cannot be read")


def test_the_service_s_folder_supplies_settings_unless_a_flag_does(run, tmp_path, monkeypatch):
    monkeypatch.setenv("CONFIGURATION_DIRECTORY", str(tmp_path / "etc"))
    assert run("sandless check --boot-config").out.endswith("gpio=18=op,dl\n")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc" / "box.yaml").write_text("buzzer: {pin: 4}")
    assert run("sandless check --boot-config").out.endswith("gpio=4=op,dl\n")
    assert run("sandless check --boot-config", "buzzer: {pin: 5}").out.endswith("gpio=5=op,dl\n")


@off_a_pi
def test_run_off_a_pi_fails_and_points_to_the_simulator():
    ran = subprocess.run([*SANDLESS, "run"], capture_output=True, text=True, timeout=60)
    assert ran.returncode == 1
    assert "sandless-sim" in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize("command", ["sandless run", "sandless-sim --script show.txt"])
@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ("--game chess", "articulate"),
        ("--game articulate --players 1", "--players: must be from 2 to 40"),
        ("--game articulate --players 2.5", "--players"),
        ("--game articulate --level basic", "standard, harder, difficult or matched"),
        ("--game password --level harder", "basic or advanced"),
        ("--game password --cards paper", "printed or box"),
        ("--game timer --seconds 0", "from 0.5 to 3600"),
        ("--game timer --seconds nan", "from 0.5 to 3600"),
        ("--game timer --seconds soon", "from 0.5 to 3600"),
        ("--game password --players 41", "--players"),
        ("--level easy", "--level"),
        ("--seed x", "--seed"),
        ("--colour red", "--colour"),
    ],
)
def test_a_mistaken_flag_exits_2_before_any_hardware_is_touched(run, command, flags, cure):
    ran = run(f"{command} {flags}")
    assert (ran.code, ran.out) == (2, "")
    assert cure in ran.err


@pytest.mark.parametrize(
    ("flags", "screen"), [("--game password --players 5", "ready"), ("--players 5", "menu")]
)
def test_a_flag_that_does_not_apply_is_a_warning(run, flags, screen):
    ran = run(f"sandless-sim --script show.txt {flags}")
    assert (ran.code, json.loads(ran.out)["screen"]) == (0, screen)
    assert "--players is ignored" in ran.err


def test_articulate_defaults_to_four_players_at_standard_with_printed_cards(show):
    shown = show("--game articulate", "correct")
    assert (shown["target"], shown["word"]) == (8, None)


def test_flags_choose_the_options_in_any_case_and_overrule_the_settings(show):
    flags = "--game Articulate --players 7 --level HARDER --cards Box --seconds 10 --passes 0"
    shown = show(flags, "correct; pass", "articulate: {turn_seconds: 45}")
    assert (shown["target"], shown["remaining"], shown["sounds"]) == (17, 9, ["start", "refused"])
    assert shown["word"]


@pytest.mark.parametrize(("passes", "allowed"), [("5", 5), ("999", 7), ("unlimited", 7)])
def test_the_passes_flag_takes_whatever_the_setting_does(show, passes, allowed):
    shown = show(f"--game articulate --passes {passes}", "correct;" + "pass;" * 7)
    assert shown["sounds"].count("pass") == allowed


@pytest.mark.parametrize("passes", ["-1", "1000", "2.5", "nan", "many"])
def test_the_passes_flag_refuses_the_rest_and_says_what_will_do(run, passes):
    ran = run(f"sandless-sim --script show.txt --game articulate --passes {passes}")
    assert ran == (2, "", f'--passes: must be a whole number from 0 to 999, or unlimited, not "{passes}".\n')


def test_the_game_flag_does_not_use_remembered_options(show):
    show("--state-dir saved --game articulate --players 8")
    assert show("--state-dir saved --game articulate")["target"] == 8


def test_a_seed_deals_the_same_rows_again(show):
    first, again, other = (show(f"--game password --seed {seed}")["rows"] for seed in (0, 0, 1))
    assert first == again != other


def test_history_starts_empty_and_then_lists_a_finished_game(run, show):
    assert json.loads(run("sandless history --json --state-dir saved").out) == []
    four_rounds = "correct; wait 6; pass; wait 2; pass; wait 2; correct;" * 4
    assert show("--game password --state-dir saved", four_rounds)["result"] == "draw"
    (game,) = json.loads(run("sandless history --json --state-dir saved").out)
    assert (game["game"], game["result"]) == ("password", "draw")
    _, row = run("sandless history --state-dir saved").out.splitlines()
    assert row.split()[2:4] == ["password", "draw"]


@pytest.mark.parametrize("line", ["sandless", "sandless play", "sandless check --players 4"])
def test_a_mistaken_command_exits_2_with_the_usage(run, line):
    ran = run(line)
    assert ran.code == 2
    assert ran.err.startswith("usage: sandless")


def test_the_version_is_printed(run):
    assert run("sandless --version") == (0, f"sandless {__version__}\n", "")


def test_a_reader_that_has_gone_is_no_failure():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        ran = subprocess.run([*SANDLESS, "check"], stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_fails_without_a_traceback():
    with open("/dev/full", "wb") as full:
        ran = subprocess.run([*SANDLESS, "check"], stdout=full, stderr=subprocess.PIPE, text=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (1, "sandless: [Errno 28] No space left on device\n")


def test_with_keep_going_a_mistake_is_shown_and_every_sound_setting_is_kept(folder, capsys):
    config = folder.write(
        "box.yaml", "buttons: {correct: 4}\nbuzer: {}\ntimer: {turn_seconds: soon}\nsound: off\n"
    )
    startup = prepare(options_for("--game timer", config), None, keep_going=True)
    assert startup.files.settings.wiring.buttons[Button.CORRECT] == 4
    assert capsys.readouterr().err.count("box.yaml:") == 2
    with box_from(startup) as box:
        assert {"Mend box.yaml:2", "buzer is not a setting. Did"} <= set(box.play()["text"])
        shown = box.play("correct")
    assert (shown["remaining"], shown["sounds"]) == (59.5, [])


def test_the_cards_file_overrules_the_owners_and_both_what_the_self_test_learnt(run, folder, monkeypatch):
    folder.write("state/learnt.yaml", "display: {driver: sh1106, contrast: 1, upside_down: true}")
    monkeypatch.setenv("SANDLESS_CARD_SETTINGS", str(folder.write("sandless.yaml", "display: {contrast: 3}")))
    out = run("sandless check --state-dir state", "display: {driver: ssd1309, contrast: 2}").out
    sources = dict(re.findall(r"display\.(\w+: \w+) .*from .*?([\w.]+):1", out))
    assert sources == {
        "driver: ssd1309": "box.yaml",
        "contrast: 3": "sandless.yaml",
        "upside_down: true": "learnt.yaml",
    }


@pytest.mark.parametrize(
    ("name", "warning"),
    [
        ("learnt.yaml", "warning: egg is not a setting"),
        ("house-rules.yaml", "house-rules.yaml was damaged at line 1. Its other lines hold."),
    ],
)
def test_a_mistake_in_a_file_that_the_box_wrote_itself_is_only_a_warning(run, folder, name, warning):
    folder.write(f"state/{name}", "egg: {turn_seconds: 5}\n")
    ran = run("sandless check --state-dir state")
    assert (ran.code, warning in ran.err) == (0, True)
