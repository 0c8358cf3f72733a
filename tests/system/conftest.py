"""`make system-test`: the installed box on a real kernel. docs/install.md says what it needs and shows."""

import os
import shutil
from contextlib import ExitStack

import pytest

from tests.system import images
from tests.system.guest import Guest
from tests.system.table import table_for

collect_ignore_glob = [] if os.environ.get("SANDLESS_SYSTEM_TEST") else ["test_*.py"]


@pytest.fixture(scope="module")
def new_guest(tmp_path_factory):
    """Makes a guest whose card lasts for the module. With `copied`, the project is at /srv/copied."""
    if reason := images.why_unavailable():
        pytest.fail(reason)
    with ExitStack() as stack:

        def new_guest(system, copied=True):
            folder = tmp_path_factory.mktemp("guest")
            images.make_copied_disk(folder / "copied.img", empty=not copied)
            guest = Guest(folder, system / "root.img", folder / "copied.img")
            if (system / "config.txt").exists():  # as its installer left it
                with guest.boot_partition() as boot:
                    shutil.copy(system / "config.txt", boot)
            stack.callback((folder / "root.img").unlink)
            stack.callback(guest.cut_power)
            return guest

        yield new_guest


@pytest.fixture(scope="module")
def table(pi, tmp_path_factory):
    """For the module's own `pi`."""
    with table_for(pi, tmp_path_factory.mktemp("table")) as table:
        yield table
