"""The flags that `sandless` and `sandless-sim` share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from sandless.box.lobby import Lobby
from sandless.files.mistakes import Mistake, Where, one_of, quoted
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.game import title_of
from sandless.gamekit.options import Choices, Flag, Option, Value
from sandless.games import GAMES
from sandless.log import log
from sandless.store.folder import usual_folder

OPTIONS = list(dict.fromkeys(name for game in GAMES.values() for name in game.flags))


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
    parser.add_argument("--web", type=_address, metavar="[HOST:]PORT", help="serve pages for a TV and phones")
    group = parser.add_argument_group("a new game")
    group.add_argument("--game", type=str.lower, choices=list(GAMES), help="begin it, and set aside another")
    for name in OPTIONS:
        flags = {game: each.flags[name] for game, each in GAMES.items() if name in each.flags}
        group.add_argument(f"--{name}", metavar=next(iter(flags.values())).metavar, help=_help(flags))


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isascii() and port.isdecimal() and len(port) < 6 and int(port) < 2**16):
        raise ArgumentTypeError(f"must be PORT or HOST:PORT, with a port from 0 to 65535, not {quoted(text)}")
    return host.strip("[]"), int(port)


def _help(flags: Mapping[str, Flag]) -> str:
    """What one flag means in each game that has it."""
    titles: dict[str, list[str]] = {}
    for game, flag in flags.items():
        titles.setdefault(flag.help, []).append(title_of(game))
    return ". ".join(f"{', '.join(games)}: {meaning}" for meaning, games in titles.items())


def choices(arguments: Namespace, lobby: Lobby) -> Choices:
    """The options that the flags choose for `--game`. A value that its game does not allow is a mistake."""
    chosen = {}
    for name in OPTIONS:
        if (text := getattr(arguments, name)) is None:
            continue
        options = {
            game.name: option
            for game in lobby.games.values()
            for option in lobby.options(game)
            if option.name == name
        }
        if arguments.game in options:
            chosen[name] = _value(text, [_with_tonight(options[arguments.game], text)])
        else:
            _value(text, list(options.values()))
            log(f"warning: --{name} is ignored without --game {one_of(options)}.")
    return chosen


def _with_tonight(option: Option, text: str) -> Option:
    """The guests' words are in the store, which has not been opened yet."""
    return (
        option._replace(values=(*option.values, TONIGHT))
        if option.mixes and TONIGHT in text.lower()
        else option
    )


def _value(text: str, options: Sequence[Option]) -> Value:
    for option in options:
        if (value := option.read(text)) is not None:
            return value
    raise Mistake(Where(f"--{options[0].name}"), f"must be {_allowed(options)}, not {quoted(text)}.")


def _allowed(options: Sequence[Option]) -> str:
    values = dict.fromkeys(value for option in options for value in option.values)
    if span := options[0].span:
        return ", or ".join([str(span), *(value for value in values if isinstance(value, str))])
    numbers = sorted(value for value in values if isinstance(value, int))
    if len(numbers) == len(values) > 8 and numbers[-1] - numbers[0] == len(numbers) - 1:  # a long run
        return f"from {numbers[0]} to {numbers[-1]}"
    return one_of(values)
