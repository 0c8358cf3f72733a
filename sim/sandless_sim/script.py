"""The script's lines, read one at a time. docs/script.md describes them."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from sandless.assembly import Startup
from sandless.backend import SECOND, Button, Control, Key
from sandless.cli.startup import prepare
from sandless.files.mistakes import Findings, Mistake, Where, quoted, suggest
from sandless.files.text import decode, unreadable
from sandless_sim.expectation import COMMENT, Expectation, Unmet
from sandless_sim.player import Player, VirtualBackend
from sandless_sim.restart import prepare_again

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
    "expect": "expect KEY VALUE",
    "restart": "restart",
}
LOOKS = ("show", "shot", "expect")  # these change nothing in the box
KEYS = ("1", "2", "3", "4")
LONGEST_WAIT = 10**9  # seconds


class BadLine(Exception):
    pass


def play(options: Namespace) -> None:
    name = "<stdin>" if options.script == "-" else options.script
    startup = prepare(options, options.state_dir)
    lines = _lines(options.script)  # before the box opens, so a mistyped name does not cost the saved game
    with closing(ScriptedBox(options, startup)) as box:
        for number, line in enumerate(lines, 1):
            try:
                box.obey(line)
            except BadLine as bad:
                raise Mistake(Where(name, number), str(bad)) from None
            except Unmet as unmet:
                raise Unmet(f"{Where(name, number)}: {unmet}") from None


class ScriptedBox:
    """The box that a script plays, through any number of power cuts."""

    def __init__(self, options: Namespace, startup: Startup) -> None:
        self._options, self._startup = options, startup
        self._power, self._temporary = ExitStack(), ExitStack()
        self._unsaved: list[str] = []  # the lines played while there is no store
        self._player = self._switch_on()

    def obey(self, line: str) -> None:
        words = COMMENT.sub("", line).lower().split()
        if words == ["restart"]:
            self._restart()
            return
        obey(self._player, line)
        if words and words[0] not in LOOKS and not self._startup.folder:
            self._unsaved.append(line)

    def close(self) -> None:
        with self._temporary:
            self._power.close()

    def _restart(self) -> None:
        if not self._startup.folder:
            self._fill_temporary_store()
        self._power.close()
        self._startup = prepare_again(self._options, self._startup.folder)
        self._player = self._switch_on()

    def _fill_temporary_store(self) -> None:
        """Plays the script so far again, with a store. A pipe gives no warning that it will need one."""
        from tempfile import TemporaryDirectory  # most scripts are spared this import

        folder = Path(self._temporary.enter_context(TemporaryDirectory(prefix="sandless-")))
        self._power.close()
        self._startup = self._startup._replace(folder=folder)
        player = self._switch_on()
        for line in self._unsaved:
            obey(player, line)

    def _switch_on(self) -> Player:
        backend = VirtualBackend()
        daemon, saver = self._power.enter_context(self._startup.assemble(backend))
        return Player(daemon, backend, saver)


def obey(player: Player, line: str) -> None:
    """Plays any line but `restart`, which needs a ScriptedBox."""
    whole, line = line.strip(), COMMENT.sub("", line).strip()
    match line.lower().split():
        case []:
            pass
        case ["show"]:
            print(json.dumps(player.show()), flush=True)
        case ["shot", _, *_]:
            _shoot(player, line.split(maxsplit=1)[1])
        case ["expect", key, _, *_]:
            _expect(player, key, whole.split(maxsplit=2)[2])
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


def _expect(player: Player, key: str, text: str) -> None:
    try:
        expectation = Expectation.read(text)
    except ValueError:
        raise BadLine(f'{quoted(text)} is not JSON. Write a list as ["start", "correct"].') from None
    shown = player.show() if key == "sounds" else player.peek()
    if key not in shown:
        raise BadLine(f"{quoted(key)} is not a key of show on this screen. {suggest(key, shown)}")
    expectation.check(key, shown[key])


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
