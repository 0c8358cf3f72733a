"""An owner's own words, by the thousand."""

import subprocess
import sys
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from ..plan import Plan, alternate
from ..programs import SCRIPTS, Failure, scratch, settings_file
from ..tables import Comparison, compare

SMALL, LARGE = 2_000, 20_000
CATEGORIES = ("Nature", "Object", "Action", "World", "Person", "Random")
# A child's peak memory starts from its parent's, so a parent far smaller than the bench runs the check.
METER = """
import os, sys, time
began = time.monotonic()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.monotonic() - began, 1024 * used.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def measure(plan: Plan) -> str:
    """`sandless check` from launch to exit. Ten times the entries may cost ten times as much at most."""
    with scratch() as large_folder, scratch() as small_folder:
        settings = _settings_with_deck(large_folder, LARGE), _settings_with_deck(small_folder, SMALL)
        results = alternate(plan.count(5, quick=2), _check, settings)
    (large_time, large_memory), (small_time, small_memory) = (zip(*each, strict=True) for each in results)
    rows = [
        Comparison("Time", large_time, small_time, LARGE / SMALL),
        Comparison("Peak memory", large_memory, small_memory, LARGE / SMALL, unit="MiB"),
    ]
    return compare(rows, f"{LARGE:,} entries", f"{SMALL:,} entries")


def write_deck(path: Path, entries: int) -> None:
    # All different, and of two words, so that none is dropped and each has to be fitted to the screen.
    endings = ("".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), entries))
    rows = (
        f"{CATEGORIES[number % len(CATEGORIES)]},Paper {ending}ing" for number, ending in enumerate(endings)
    )
    path.write_text("\n".join(["category,word", *rows]))


def _settings_with_deck(folder: Path, entries: int) -> Path:
    write_deck(folder / "words.csv", entries)
    return settings_file(folder, {"articulate": {"deck": "words.csv"}})


def _check(settings: Path) -> tuple[float, float]:
    check = [str(SCRIPTS / "sandless"), "check", "--config", str(settings)]
    done = subprocess.run([sys.executable, "-S", "-c", METER, *check], capture_output=True, text=True)
    if done.returncode or done.stderr:
        raise Failure(f"`sandless check` did not take the whole deck: {done.stderr[:500]}")
    seconds, peak_bytes = map(float, done.stdout.splitlines()[-1].split())
    return seconds, peak_bytes
