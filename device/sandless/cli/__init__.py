"""The `sandless` command, and the one place where errors become messages and exit codes."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from sandless import __version__
from sandless.backend import Fault
from sandless.cli import arguments, commands, parts
from sandless.cli.startup import BrokenSettings
from sandless.files.mistakes import Mistake
from sandless.log import log

FAILED, MISTAKEN, INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    return exit_code(lambda: options.command(options), 0 if options.command is commands.run else INTERRUPTED)


def exit_code(command: Callable[[], None], if_interrupted: int = 0) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that either signal tidies up
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be in any alphabet
    try:
        command()
        print(end="", flush=True)  # so that a failure to write is met here, and not on the way out
    except (Mistake, BrokenSettings) as mistake:
        log(str(mistake))
        return MISTAKEN
    except Fault as fault:
        log(f"sandless: {fault}")
        return FAILED
    except KeyboardInterrupt:
        return if_interrupted
    except BrokenPipeError:  # the reader has had enough, as `head` does
        _drop_output()
    except OSError as error:  # such as a full disk under the output
        log(f"sandless: {error}")
        _drop_output()
        return FAILED
    return 0


def _drop_output() -> None:
    """Closes the output, or Python would try once more to write it at exit, and complain."""
    with suppress(OSError):
        sys.stdout.close()


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="sandless", description="The box that replaces the sand timer.")
    parser.add_argument("--version", action="version", version=f"sandless {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Callable[[Namespace], None], meaning: str) -> ArgumentParser:
        subparser = subparsers.add_parser(command.__name__, help=meaning, description=meaning)
        subparser.set_defaults(command=command)
        if command not in (commands.run, parts.card):
            arguments.add_config(subparser)
            arguments.add_state_dir(subparser)
        return subparser

    arguments.add_play(run := add(commands.run, "play on the Pi's buttons, OLED and buzzer"))
    run.add_argument("--keep-going", action="store_true", help="show a mistake in the settings, and play")
    run.add_argument("--test-if-new", action="store_true", help="begin a first boot with the self-test")
    check = add(commands.check, "check the settings and decks, without hardware")
    check.add_argument("--all", action="store_true", help="print the parts and every setting too")
    check.add_argument("--boot-config", action="store_true", help="print every line that config.txt needs")
    doctor = add(parts.doctor, "check the Pi, and walk through each wired part")
    doctor.add_argument("--unattended", action="store_true", help="ask nothing, and disturb no running box")
    history = add(commands.history, "list finished games, newest first").add_mutually_exclusive_group()
    history.add_argument("--csv", action="store_true", help="print CSV instead of a table")
    history.add_argument("--json", action="store_true", help="print JSON instead of a table")
    recording = add(commands.recording, "copy out the recording of the game under way, or of the last one")
    recording.add_argument("file", type=Path, metavar="FILE", help="where to put it")
    add(commands.serve, "the pages' server, which the box starts by itself")
    add(parts.silence, "switch the buzzer off after a crash")
    card = add(parts.card, "make a newly written Raspberry Pi OS card install the box by itself")
    folder = "the card's boot partition, called bootfs (default: find it, and ask)"
    card.add_argument("folder", type=Path, nargs="?", metavar="FOLDER", help=folder)
    card.add_argument("--country", metavar="XX", help="for Wi-Fi, such as GB, if Imager was not told")
    machine = "the processor to fetch wheels for (default: a Pi's)"
    card.add_argument("--machine", choices=["aarch64", "x86_64"], default="aarch64", help=machine)
    return parser
