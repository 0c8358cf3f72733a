import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.web.direct import open_table
from tests.web.served import LOOPBACK, SCRIPTS, Served


@contextmanager
def simulators(folder):
    """Starts the real simulator with these flags. At the end, none may have printed a traceback."""
    numbers, log = count(), folder / "log"

    def simulate(flags="", state="state", window=False, **options):
        output = folder / f"output{next(numbers)}"
        command = [SCRIPTS / "sandless-sim", *LOOPBACK, "--seed", "1", "--state-dir", folder / state]
        command += [*flags.split(), *([] if window else ["--no-window"])]
        with output.open("w") as stdout, log.open("a") as stderr:
            process = subprocess.Popen(command, stdout=stdout, stderr=stderr, **options)
        stack.callback(process.wait)
        stack.callback(process.kill)
        return Served(process, output)

    with ExitStack() as stack:
        yield simulate
    assert not log.exists() or "Traceback" not in log.read_text()


@pytest.fixture
def simulate(tmp_path):
    with simulators(tmp_path) as simulate:
        yield simulate


@pytest.fixture(scope="module")
def mid_turn(tmp_path_factory):
    """An hour's turn of Articulate, for tests that leave it as it is."""
    folder = tmp_path_factory.mktemp("mid_turn")
    (folder / "box.yaml").touch()
    with simulators(folder) as simulate:
        served = simulate(f"--game articulate --cards box --seconds 3600 --config {folder / 'box.yaml'}")
        assert served.api.press("correct").json["screen"] == "turn"
        yield served


@pytest.fixture
def table_with():
    with ExitStack() as stack:
        yield lambda flags="", config=None, **more: stack.enter_context(open_table(flags, config, **more))


@pytest.fixture
def table_of(tmp_path):
    """Opens a box that saves, whose state folder has this name. Any other that is open is closed first."""
    with ExitStack() as stack:

        def table_of(name="state", flags="", config=None):
            stack.close()
            return stack.enter_context(open_table(flags, config, tmp_path / name))

        yield table_of
