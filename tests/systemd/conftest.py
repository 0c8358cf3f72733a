import shutil
import sys

import pytest

from tests.systemd.scratch import GAMES, SETTINGS, ScratchPi


@pytest.fixture
def pi(tmp_path):
    if sys.platform != "linux" or not shutil.which("bash"):
        pytest.skip("the installer needs Linux and bash")
    return ScratchPi(tmp_path)


@pytest.fixture
def used_pi(pi):
    """Installed, rebooted, set up and played on."""
    pi.install()
    pi.write("dev/i2c-1", "")
    pi.write(SETTINGS, "keypad: {fitted: true}\n")
    pi.write(GAMES, "won")
    pi.write("boot/firmware/decks/ours.csv", "word")
    return pi
