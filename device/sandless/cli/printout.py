"""What `sandless check` and `sandless history` print."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from sandless.assembly import Files
from sandless.box.lobby import why_unplayable
from sandless.cli import parts
from sandless.files.text import printable
from sandless.gamekit.cards import WrongGame
from sandless.gamekit.settings import Entry
from sandless.store.history import Finished

HEADINGS = ("Date", "Game", "Result", "Score", "Options", "Rounds", "Players")


def in_force(files: Files) -> str:
    """The parts, the decks, and each row of the settings' table with its value."""
    settings, lobby = files.settings, files.lobby
    sections = parts.listing(settings.wiring)
    for (name, *rest), entry in settings.values.walk():
        title, keys = (name, rest) if name in settings.games else ("box", [name, *rest])
        sections.setdefault(title, []).append(_line(".".join(keys), entry))
    for name, game in settings.games.items():
        for deck, sources in lobby.decks(game).items():
            sections[name].append(f"{deck} deck: {game.describe_decks(list(map(files.shelf.deck, sources)))}")
    if decks := list(_readings(files)):
        sections["your decks"] = decks
    paragraphs = ("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items())
    return "\n\n".join([*paragraphs, "The settings are sound."])


def _readings(files: Files) -> Iterator[str]:
    """How each of the owner's files was read."""
    for source, reading in {each[0].path: each for each in files.scan.readings.values()}.values():
        yield printable(source.path)
        yield from (f"  {line}" for line in reading.describe())
        for game in files.settings.games.values() if source in files.scan.catalogue.decks.values() else ():
            if (mistake := why_unplayable(game, [source])) and not isinstance(mistake, WrongGame):
                yield f"  not offered for one game: it {mistake.what}"


def _line(key: str, entry: Entry) -> str:
    source = f" (from {entry.where})" if entry.own else ""
    return printable(f"{f'{key}: {entry.written}':38}  # {entry.setting.help}{source}")


def history(games: Sequence[Finished]) -> str:
    if not games:
        return "No game has been finished yet."
    rows = [HEADINGS, *map(_cells, games)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def history_csv(games: Sequence[Finished]) -> str:
    rows = ([*map(_as_text, cells[:3]), cells[3], *map(_as_text, cells[4:])] for cells in map(_cells, games))
    csv.writer(file := StringIO(), lineterminator="\n").writerows([map(str.lower, HEADINGS), *rows])
    return file.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe goes before whatever could begin a formula, wherever a spreadsheet may split the cell."""
    return re.sub(r"(^|[,;])([ \"]*)(?=[-=+@])", r"\1\2'", cell)


def _cells(game: Finished) -> tuple[str, ...]:
    date = game.date[: len("2000-01-01T00:00")].replace("T", " ")
    rounds = " | ".join(map(_pairs, game.rounds))
    players = printable(", ".join(str(player["name"]) for player in game.players))
    return date, game.game, game.result, str(game.score), _pairs(game.options), rounds, players


def _pairs(values: Mapping[str, object]) -> str:
    return printable(", ".join(f"{name} {value}" for name, value in values.items()))
