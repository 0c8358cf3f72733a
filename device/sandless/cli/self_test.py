"""When `sandless run` begins with the self-test, and how the box starts again after one."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from sandless.assembly import Startup, has_unfinished_game, load_settings
from sandless.cli.arguments import state_folder
from sandless.files import state_files
from sandless.files.state_files import LEARNT, SELF_TEST_DUE
from sandless.settings.rules import Settings
from sandless.store import history
from sandless.store.database import FILE, Unusable

if TYPE_CHECKING:
    from sandless.hardware.pi import Pi

# Set in the environment, or a stuck button would start one self-test after another.
JUST_TESTED = "SANDLESS_JUST_TESTED"


def is_due(pi: "Pi", startup: Startup, options: Namespace) -> bool:
    """Whether the box is new or a button is held, and there is a panel on which to ask.

    Call it before the store is opened and the first frame is shown.
    """
    if JUST_TESTED in os.environ or startup.game:
        return False
    is_new = options.test_if_new and is_first_boot(state_folder(options))
    return (is_new or bool(pi.buttons.held_steadily())) and pi.panel_answers()


def is_first_boot(folder: Path) -> bool:
    """Whether the box has neither been through the self-test nor played.

    Every run of every release leaves a store. So a folder with none is marked, and the mark outlasts a
    power cut, or a boot with no panel or nobody there. Where no mark can be kept, no boot counts as first.
    """
    mark = folder / SELF_TEST_DUE
    with suppress(OSError, *Unusable):
        if not (folder / FILE).exists():
            state_files.write(mark, "")
        if mark.exists() and os.access(folder, os.W_OK):
            if not ((folder / LEARNT).exists() or has_unfinished_game(folder) or history.read(folder)):
                return True
            mark.unlink()
    return False


def run(pi: "Pi", settings: Settings, options: Namespace) -> None:
    from sandless.doctor.self_test import SelfTest

    folder = state_folder(options)
    test = SelfTest(pi, settings, folder / LEARNT, lambda: load_settings(options.config, folder).wiring)
    if not test.run():
        return  # an install takes minutes, so nobody may have been watching. The next boot asks again
    with suppress(OSError):
        (folder / SELF_TEST_DUE).unlink()
        state_files.sync_folder(folder)


def start_again() -> NoReturn:
    """Frees every pin and reads what was learnt, as the same process, so that systemd sees no stop."""
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, JUST_TESTED: "1"})
