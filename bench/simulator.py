"""Drives `sandless-sim --script -`, to play what would take hours and to read a saved game back."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from typing import Any

from .programs import THIS, Command, Failure, Release, Settings, scratch, settings_file

Shown = dict[str, Any]
LONGEST_GAME = 200  # screens


class Simulator:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def play(self, *lines: str) -> Shown:
        """The state after these lines of script."""
        assert self.process.stdin and self.process.stdout  # noqa: PT018
        print(*lines, "show", sep="\n", file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise Failure(f"the simulator exited with {self.process.wait()}")
        shown: Shown = json.loads(answer)
        return shown

    def play_to(self, screen: str, *lines: str) -> Shown:
        shown = self.play(*lines)
        if shown["screen"] != screen:
            raise Failure(f"expected `{screen}` after {', '.join(lines[-5:])}, but found {shown}")
        return shown

    def finish_game(self, *turn: str) -> Shown:
        """Plays Articulate to `over`, with these lines in each turn and a yes to every question."""
        shown = self.play()
        for _ in range(LONGEST_GAME):
            match shown["screen"]:
                case "over":
                    return shown
                case "ready":
                    shown = self.play("correct", *turn)
                case "turn":
                    shown = self.play(f"wait {shown['remaining'] + 2:.3f}")  # and through `buzzer`
                case _:
                    shown = self.play("correct")
        raise Failure(f"the game does not end: {shown}")


@contextmanager
def simulate(
    state: Path, *arguments: str, settings: Settings | None = None, release: Release = THIS
) -> Iterator[Simulator]:
    """When the block ends so does the script, and everything has been saved."""
    with scratch() as folder:
        files: Command = ["--config", settings_file(folder, settings), "--state-dir", state]
        command = [release.scripts / "sandless-sim", "--script", "-", *arguments, *files]
        with subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, text=True, env=release.environment
        ) as process:
            yield Simulator(process)
