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


def in_force(files: Files, everything: bool = False) -> str:
    """The pins, the settings that differ from the shipped ones, and the decks. Or all parts and settings."""
    settings, lobby = files.settings, files.lobby
    sections = parts.listing(settings.wiring)
    if not everything:
        del sections["parts"]
    for (name, *rest), entry in settings.values.walk():
        title, keys = (name, rest) if name in settings.games else ("box", [name, *rest])
        lines = sections.setdefault(title, [])
        if everything or (entry.own and entry.value != entry.shipped):
            lines.append(_line(".".join(keys), entry))
    for name, game in settings.games.items():
        for deck, sources in lobby.decks(game).items():
            sections[name].append(f"{deck} deck: {game.describe_decks(list(map(files.shelf.deck, sources)))}")
    if decks := list(_readings(files)):
        sections["your decks"] = decks
    paragraphs = ("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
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
    rows = ((*_cells(game), *_sides(game)) for game in games)
    safe = ([*map(_as_text, row[:3]), row[3], *map(_as_text, row[4:])] for row in rows)
    headings = [*map(str.lower, HEADINGS), "teams", "winners"]
    csv.writer(file := StringIO(), lineterminator="\n").writerows([headings, *safe])
    return file.getvalue()


def _sides(game: Finished) -> tuple[str, str]:
    """The teams, if it had any, and whoever won."""
    in_teams = [player for player in game.players if "team" in player]
    return _by_team(in_teams), _by_team([player for player in game.players if player.get("won")])


def _by_team(players: Sequence[Mapping[str, object]]) -> str:
    """As "Mums: Ann, Bea | Dads: Cy". A team with no names stands for itself."""
    teams: dict[object, list[str]] = {}
    for player in players:
        teams.setdefault(player.get("team"), []).append(str(player["name"]))
    lists = {team: ", ".join(names) for team, names in teams.items()}
    return printable(" | ".join(it if team in (None, it) else f"{team}: {it}" for team, it in lists.items()))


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
