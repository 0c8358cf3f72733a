"""From the flags to a box that is ready to be assembled, or to the mistakes that forbid it."""

import os
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from sandless.assembly import Files, Startup, has_unfinished_game, load_files
from sandless.backend import Notice
from sandless.cli.arguments import choices, state_folder
from sandless.files.mistakes import Mistake
from sandless.log import log
from sandless.store.folder import claim

SHIPPED_INSTEAD = Notice("Your deck is missing or bad:", "new games use the box's own")
DAMAGED_RULES = Notice("House rules damaged:", "kept what could be read")
MOST_SHOWN = 3


class BrokenSettings(Exception):
    def __init__(self, files: Files) -> None:
        self.files = files
        super().__init__("\n".join(dict.fromkeys([*files.warnings, *map(str, files.mistakes)])))


def sound_files(arguments: Namespace) -> Files:
    files = load_files(arguments.config, state_folder(arguments))
    if files.mistakes:
        raise BrokenSettings(files)
    for warning in files.warnings:
        log(warning)
    return files


def prepare(arguments: Namespace, folder: Path | None, keep_going: bool = False) -> Startup:
    with claim(folder) if folder else nullcontext():  # a second copy must write nothing there
        files = load_files(arguments.config, folder, may_write=True)
    mistakes, notices = files.mistakes, [DAMAGED_RULES] if files.settings.damage else []
    only_decks = mistakes and len(mistakes) == len(files.scan.findings.mistakes)
    # A saved game carries its own cards, so a deck that has since gone must not lock it away.
    if only_decks and folder and not arguments.game and has_unfinished_game(folder):
        lines = [f"{each.where}: warning: {each.what} New games get the shipped deck." for each in mistakes]
        notices.append(SHIPPED_INSTEAD)
    elif mistakes and not keep_going:
        raise BrokenSettings(files)
    else:
        lines = list(map(str, mistakes))
        notices += (each for mistake in mistakes[:MOST_SHOWN] for each in _notices(mistake))
    for line in (*lines, *files.warnings):
        log(line)
    seed = int.from_bytes(os.urandom(8)) if arguments.seed is None else arguments.seed
    chosen = choices(arguments, files.lobby)
    return Startup(
        files, (*notices, *files.scan.notices), seed, arguments.game, chosen, folder, arguments.web
    )


def _notices(mistake: Mistake) -> list[Notice]:
    """Where it is, and what, on as many banners as that takes. They take turns."""
    from textwrap import wrap  # only a mistake pays for this import

    where = mistake.where._replace(file=Path(mistake.where.file).name)
    return [Notice(f"Mend {where}", line) for line in wrap(mistake.what, 30, max_lines=4, placeholder="...")]
