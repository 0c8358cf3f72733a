"""The programs under measurement, as command lines."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

SCRIPTS = Path(sys.executable).parent
PACKAGES = ("sandless", "sandless_sim", "gpiozero", "colorzero", "luma", "smbus2", "PIL", "yaml")
CORRECT, PASS, DISPUTE, BUZZER = 17, 27, 22, 18  # as shipped, and as the baseline has them

Command = list[str | Path]
Settings = Mapping[str, object]

COMPILE = """
import compileall, importlib.util, sys
for spec in map(importlib.util.find_spec, sys.argv[1:]):
    for folder in (spec and spec.submodule_search_locations) or ():
        compileall.compile_dir(folder, quiet=1)
"""


@dataclass(frozen=True)
class Release:
    name: str  # in the tables, and of its state folders
    scripts: Path

    @property
    def environment(self) -> dict[str, str]:
        """A PYTHONPATH that leads to this checkout would have another release run this one's code."""
        return {**os.environ, **({} if self == THIS else {"PYTHONPATH": ""})}


THIS = Release("sandless", SCRIPTS)
OTHER = "Other release"


@dataclass(frozen=True)
class Program:
    command: Callable[[Path], Command]  # given a scratch folder
    is_baseline: bool = False
    release: Release = THIS


class Failure(Exception):
    """A program did not do what the measurement depends on."""


def baseline(turn_seconds: float = 30) -> Program:
    # -P keeps this folder off its import path.
    command: Command = [sys.executable, "-P", Path(__file__).with_name("plain_timer.py"), str(turn_seconds)]
    return Program(lambda _: command, is_baseline=True)


def sandless(
    *arguments: str,
    settings: Settings | None = None,
    state: Path | None = None,
    decks: Path | None = None,
    release: Release = THIS,
) -> Program:
    """The daemon, always saving: to `state`, or else to a new folder."""

    def command(folder: Path) -> Command:
        if decks:
            (folder / "decks").symlink_to(decks)
        files: Command = [
            "--config",
            settings_file(folder, settings),
            "--state-dir",
            state or folder / "state",
        ]
        return [release.scripts / "sandless", "run", *arguments, *files]

    return Program(command, release=release)


def articulate(cards: str) -> tuple[str, ...]:
    return ("--game", "articulate", "--cards", cards, "--seed", "1")


def settings_file(folder: Path, settings: Settings | None) -> Path:
    """Written even when empty, so that the machine's own settings are never picked up."""
    path = folder / "box.yaml"
    path.write_text(yaml.safe_dump(dict(settings or {})))
    return path


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sandless-bench-") as folder:
        yield Path(folder)


def byte_compile(release: Release) -> None:
    """As an installer does. Otherwise a fresh checkout would be timed compiling itself."""
    command: Command = [release.scripts / "python", "-P", "-c", COMPILE, *PACKAGES]
    subprocess.run(command, env=release.environment, check=True)
