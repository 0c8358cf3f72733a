import os
import sys
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import settings

from tests.hardware.wired import Wired
from tests.owner import Folder
from tests.scripted import open_box
from tests.virtual_pi import VirtualPi, why_unavailable

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Many containers forbid it, and then each of the hundreds of boxes that are started compiles itself again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Left to `make test-all`, as is every test that needs a browser. Each is the start of a test's id.
SLOW = (
    "tests/case/",
    "tests/doctor/test_doctor_on_a_pi.py",
    "tests/hardware/oled/test_display.py",
    "tests/hardware/test_buzzer.py",
    "tests/hardware/test_faults.py",
    "tests/party/test_laws.py::test_a_broken_law",
    "tests/party/test_laws.py::test_the_laws_hold[PartyMachine]",
    "tests/store/test_damage.py",
    "tests/store/test_kill.py",
    "tests/store/test_power_cut.py",
    "tests/store/test_recovery.py",
    "tests/systemd/test_power_cut.py",
)
# A worker launches its own Chromium, so few share the browser's tests. These files are the longest.
CHROMIUMS = {"test_layout.py": "layout", "test_games.py": "games", "test_host.py": "games"}


@pytest.hookimpl(tryfirst=True)  # before -m and xdist read the marks
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group(CHROMIUMS.get(item.path.name, "browser")))
        elif item.path.name == "test_engines.py":
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("engines"))  # and one other browser at a time
        elif item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_runtest_setup(item):
    if item.get_closest_marker("virtual_pi") and (reason := why_unavailable()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def _away_from_this_machine(tmp_path_factory, monkeypatch):
    """No test may read the developer's settings, write to their saved games or reach their systemd."""
    for name in ("CONFIGURATION_DIRECTORY", "STATE_DIRECTORY", "RUNTIME_DIRECTORY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    for name in (
        "SANDLESS_CARD_SETTINGS",
        *(f"SANDLESS_{each}_SOCKET" for each in ("REPORT", "WEB", "WIFI")),
    ):
        monkeypatch.delenv(name, raising=False)
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("LOCALAPPDATA", str(home))
    (home / "systemctl").write_text("#!/bin/sh\necho 'not in a test' >&2\nexit 1\n")
    (home / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(home), prepend=os.pathsep)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def start(tmp_path):
    """Opens a box with these flags and, if given, this YAML as its settings."""
    with ExitStack() as stack:

        def start(flags="", settings=None, state=None):
            config = None
            if settings is not None:
                config = tmp_path / "box.yaml"
                config.write_text(settings, encoding="utf-8")
            return stack.enter_context(open_box(flags, config, state))

        yield start


@pytest.fixture
def wire(tmp_path):
    """Wires a box with this YAML as its settings, on a virtual Pi with these arguments."""
    numbers = count()
    with ExitStack() as stack:

        def wire(settings="", **board):
            (own := tmp_path / f"box{next(numbers)}").mkdir()
            return Wired(stack.enter_context(VirtualPi(**board)), settings, own, stack)

        yield wire
