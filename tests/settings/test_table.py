"""The table of settings and the shipped files agree, and `check` is made from it."""

import pytest

from sandless.assembly import BOX_SETTINGS
from sandless.cli.printout import in_force
from sandless.gamekit.settings import ANY_NAME
from sandless.games import GAMES
from sandless.settings.rules import table_of

NAMED = [setting for setting in (*BOX_SETTINGS, *table_of(GAMES)) if ANY_NAME not in setting.key]


@pytest.fixture
def files(folder):
    return folder.load("articulate:\n  turn_seconds: 45\n")


def test_every_setting_has_a_shipped_value(files):
    assert {setting.key for setting in NAMED} <= {".".join(path) for path, _ in files.settings.values.walk()}


def test_check_gives_every_setting_with_its_help_and_says_which_are_the_owners(folder, files):
    lines = in_force(files, everything=True).splitlines()
    for setting in NAMED:
        assert any(f"{setting.key.split('.')[-1]}: " in line and setting.help in line for line in lines)
    (own,) = [line for line in lines if "(from " in line]
    assert own.startswith("  turn_seconds: 45 ")
    assert own.endswith(f"(from {folder.path / 'box.yaml'}:2)")
