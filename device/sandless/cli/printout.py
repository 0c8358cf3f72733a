"""What `sandless check` and `sandless history` print."""

from collections.abc import Mapping, Sequence

from sandless.assembly import Settings
from sandless.cli import parts
from sandless.files.text import printable
from sandless.gamekit.settings import Entry
from sandless.store.history import Finished


def in_force(settings: Settings) -> str:
    """The parts, the decks, and each row of the settings' table with its value."""
    sections = parts.listing(settings.wiring)
    for key, entry in settings.values.walk():
        name, _, rest = key.partition(".")
        title, key = (name, rest) if name in settings.games else ("box", key)
        sections.setdefault(title, []).append(_line(key, entry))
    for name, game in settings.games.items():
        sections[name] += game.describe_decks()
    paragraphs = ("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items())
    return "\n\n".join([*paragraphs, "The settings are sound."])


def _line(key: str, entry: Entry) -> str:
    source = f" (from {entry.where})" if entry.own else ""
    return printable(f"{f'{key}: {entry.written}':38}  # {entry.setting.help}{source}")


def history(games: Sequence[Finished]) -> str:
    if not games:
        return "No game has been finished yet."
    rows = [("Date", "Game", "Result", "Score", "Options", "Rounds"), *map(_cells, games)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cells(game: Finished) -> tuple[str, ...]:
    date = game.date[: len("2000-01-01T00:00")].replace("T", " ")
    rounds = " | ".join(map(_pairs, game.rounds))
    return date, game.game, game.result, str(game.score), _pairs(game.options), rounds


def _pairs(values: Mapping[str, object]) -> str:
    return printable(", ".join(f"{name} {value}" for name, value in values.items()))
