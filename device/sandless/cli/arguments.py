"""The flags that `sandless` and `sandless-sim` share."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sandless.files.mistakes import Mistake, Where, one_of, quoted
from sandless.gamekit.options import Choices, Option, Value, as_number
from sandless.gamekit.play import Listing
from sandless.games import GAMES
from sandless.log import log
from sandless.store.folder import usual_folder

# Each is an option of at least one game, which knows the values that it allows.
OPTION_FLAGS = {
    "players": ("N", "Articulate: 2 to 8 (default: 4)"),
    "level": ("LEVEL", "Articulate: standard, harder or difficult. Password: basic or advanced"),
    "cards": ("CARDS", "printed, box, or the name of a deck in a decks folder"),
    "seconds": ("N", "the length of a turn"),
    "passes": ("N", "Articulate: passes per turn, 0 to 999 or unlimited"),
}


def add_config(parser: ArgumentParser) -> None:
    """systemd names the service's folder of settings, and so does the installed `sandless` command."""
    folder = os.environ.get("CONFIGURATION_DIRECTORY")
    usual = Path(folder, "box.yaml") if folder else None
    parser.add_argument(
        "--config",
        type=Path,
        default=usual if usual and os.path.exists(usual) else None,
        metavar="FILE",
        help="settings that differ from the shipped ones",
    )


def add_state_dir(parser: ArgumentParser) -> None:
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where games and history are kept")


def state_folder(arguments: Namespace) -> Path:
    folder: Path = arguments.state_dir or usual_folder()
    return folder.absolute()


def add_play(parser: ArgumentParser) -> None:
    add_config(parser)
    add_state_dir(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="shuffle the same way each time")
    group = parser.add_argument_group("a new game")
    group.add_argument("--game", type=str.lower, choices=list(GAMES), help="skip the menu and any saved game")
    for name, (metavar, meaning) in OPTION_FLAGS.items():
        group.add_argument(f"--{name}", metavar=metavar, help=meaning)


def choices(arguments: Namespace, listings: Sequence[Listing]) -> Choices:
    """The options that the flags choose for `--game`. A value that its game does not allow is a mistake."""
    chosen = {}
    for name in OPTION_FLAGS:
        if (text := getattr(arguments, name)) is None:
            continue
        options = {
            listing.name: option
            for listing in listings
            for option in listing.offer.options
            if option.name == name
        }
        if arguments.game in options:
            chosen[name] = _value(text, [options[arguments.game]])
        else:
            _value(text, list(options.values()))
            log(f"warning: --{name} is ignored without --game {one_of(options)}.")
    return chosen


def _value(text: str, options: Sequence[Option]) -> Value:
    readings: list[Value] = [text, text.lower()]
    with suppress(ValueError):
        readings.append(as_number(text))
    for value in readings:
        if any(option.allows(value) for option in options):
            return value
    raise Mistake(Where(f"--{options[0].name}"), f"must be {_allowed(options)}, not {quoted(text)}.")


def _allowed(options: Sequence[Option]) -> str:
    values = dict.fromkeys(value for option in options for value in option.values)
    if span := options[0].span:
        return ", or ".join([str(span), *(value for value in values if isinstance(value, str))])
    return one_of(values)
