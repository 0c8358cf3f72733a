"""The script's lines, read one at a time. docs/script.md describes them."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sandless.assembly import Startup
from sandless.backend import SECOND, Button, Control, Key
from sandless.files.mistakes import Findings, Mistake, Where, quoted, suggest
from sandless.files.text import decode, unreadable
from sandless_sim.player import Player, VirtualBackend

BUTTONS = [button.value for button in Button]
USAGE = {
    **{button: button for button in BUTTONS},
    "key": "key ROW COLUMN",
    "hold": "hold BUTTON",
    "down": "down BUTTON",
    "up": "up BUTTON",
    "wait": "wait SECONDS",
    "show": "show",
    "shot": "shot FILE",
}
KEYS = ("1", "2", "3", "4")
LONGEST_WAIT = 10**9  # seconds


class BadLine(Exception):
    pass


def play(startup: Startup, file: str) -> None:
    name = "<stdin>" if file == "-" else file
    lines = _lines(file)  # first, so that a mistyped name does not cost the saved game
    backend = VirtualBackend()
    with startup.assemble(backend) as (daemon, saver):
        player = Player(daemon, backend, saver)
        for number, line in enumerate(lines, 1):
            try:
                obey(player, line)
            except BadLine as bad:
                raise Mistake(Where(name, number), str(bad)) from None


def obey(player: Player, line: str) -> None:
    line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0].strip()
    match line.lower().split():
        case []:
            pass
        case ["show"]:
            print(json.dumps(player.show()), flush=True)
        case ["shot", _, *_]:
            _shoot(player, line.split(maxsplit=1)[1])
        case ["wait", seconds]:
            player.wait(_duration(seconds))
        case ["hold", *control] if control:
            player.hold(_control(control))
        case [("down" | "up") as direction, *control] if control:
            player.edge(_control(control), down=direction == "down")
        case ["correct" | "pass" | "dispute"] | ["key", _, _] as control:
            player.tap(_control(control))
        case [command, *_] if command in USAGE:
            raise BadLine(f'{quoted(line)} should be "{USAGE[command]}".')
        case [command, *_]:
            raise BadLine(f"{quoted(command)} is not a command. {suggest(command, USAGE)}")


def _control(words: list[str]) -> Control:
    match words:
        case [button] if button in BUTTONS:
            return Button(button)
        case ["key", row, column] if row in KEYS and column in KEYS:
            return Key(KEYS.index(row), KEYS.index(column))
        case ["key", *_]:
            raise BadLine(f"{quoted(' '.join(words))} is not a key. Rows and columns go from 1 to 4.")
    name = " ".join(words)
    raise BadLine(f"{quoted(name)} is not a button. {suggest(name, BUTTONS)}")


def _duration(text: str) -> int:
    with suppress(ValueError):
        if 0 <= float(text) <= LONGEST_WAIT:
            return round(float(text) * SECOND)
    raise BadLine(f"wait needs a number of seconds from 0 to {LONGEST_WAIT:,}, not {quoted(text)}.")


def _shoot(player: Player, file: str) -> None:
    try:
        player.picture().save(file, "PNG")
    except OSError as error:
        cure = "Check that its folder exists."
        raise BadLine(f"cannot save {quoted(file)}: {error.strerror}. {cure}") from None


def _lines(file: str) -> Iterable[str]:
    """A file is read whole, so that it may be in any encoding. A pipe is played as it is written."""
    if file == "-":
        return _arriving(sys.stdin.buffer) if sys.stdin else ()
    path = Path(file)
    try:
        if path.is_file():
            findings = Findings()
            text = decode(path.read_bytes(), Where(file), findings)
            for warning in findings.warnings:
                print(warning, file=sys.stderr)
            return text.split("\n")
        return _arriving(path.open("rb"))
    except OSError as error:
        raise unreadable(Where(file), error) from None


def _arriving(pipe: BinaryIO) -> Iterator[str]:
    with pipe:
        for line in pipe:
            yield from line.decode("utf-8-sig", "replace").replace("\0", "?").splitlines() or [""]
