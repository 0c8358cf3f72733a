"""From the flags to a box that is ready to be assembled, or to the mistakes that forbid it."""

import os
from argparse import Namespace
from pathlib import Path

from sandless.assembly import Settings, Startup, has_unfinished_game, load_settings
from sandless.backend import Notice
from sandless.cli.arguments import choices, state_folder
from sandless.files.mistakes import Mistake
from sandless.log import log

SHIPPED_INSTEAD = Notice("Your deck is missing or bad:", "new games use the box's own")
MOST_SHOWN = 3


class BrokenSettings(Exception):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        super().__init__("\n".join(dict.fromkeys([*settings.warnings, *map(str, settings.mistakes)])))


def sound_settings(arguments: Namespace) -> Settings:
    return _accept(load_settings(arguments.config, state_folder(arguments)))


def prepare(arguments: Namespace, folder: Path | None, keep_going: bool = False) -> Startup:
    settings = load_settings(arguments.config, folder)
    only_decks = settings.mistakes and len(settings.mistakes) == len(settings.library.unusable)
    # A saved game carries its own cards, so a deck that has since gone must not lock it away.
    if only_decks and folder and not arguments.game and has_unfinished_game(folder):
        for mistake in settings.mistakes:
            log(f"{mistake.where}: warning: {mistake.what} New games get the shipped deck.")
        settings = settings._replace(mistakes=(), notices=(SHIPPED_INSTEAD, *settings.notices))
    elif settings.mistakes and keep_going:
        for mistake in settings.mistakes:
            log(str(mistake))
        notices = (each for mistake in settings.mistakes[:MOST_SHOWN] for each in _notices(mistake))
        settings = settings._replace(mistakes=(), notices=(*notices, *settings.notices))
    _accept(settings)
    seed = int.from_bytes(os.urandom(8)) if arguments.seed is None else arguments.seed
    return Startup(
        settings,
        seed,
        arguments.game,
        choices(arguments, settings.games),
        folder,
        arguments.config,
        arguments.web,
    )


def _notices(mistake: Mistake) -> list[Notice]:
    """Where it is, and what, on as many banners as that takes. They take turns."""
    from textwrap import wrap  # only a mistake pays for this import

    where = mistake.where._replace(file=Path(mistake.where.file).name)
    return [Notice(f"Mend {where}", line) for line in wrap(mistake.what, 30, max_lines=4, placeholder="...")]


def _accept(settings: Settings) -> Settings:
    if settings.mistakes:
        raise BrokenSettings(settings)
    for warning in settings.warnings:
        log(warning)
    return settings
