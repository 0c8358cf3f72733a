"""What `sandless check` and `sandless history` print."""

from collections.abc import Iterator, Sequence

from sandless.assembly import Files
from sandless.box.lobby import why_unplayable
from sandless.cli import parts
from sandless.files.mistakes import all_of
from sandless.files.text import printable
from sandless.gamekit.cards import TooFew, WrongGame
from sandless.gamekit.game import Game
from sandless.gamekit.settings import Entry
from sandless.store.history import Finished
from sandless.store.spreadsheet import HEADINGS, cells


def in_force(files: Files, everything: bool = False) -> str:
    """The pins, the settings that differ from the shipped ones, and the decks. Or all parts and settings."""
    settings = files.settings
    sections = parts.listing(settings.wiring)
    if not everything:
        del sections["parts"]
    for (name, *rest), entry in settings.values.walk():
        title, keys = (name, rest) if name in settings.games else ("box", [name, *rest])
        lines = sections.setdefault(title, [])
        if everything or (entry.own and entry.value != entry.shipped):
            lines.append(_line(".".join(keys), entry))
    offered = {name: files.lobby.decks(game) for name, game in settings.games.items()}
    for name, game in settings.games.items():
        first, *others = (each for each in offered if offered[each] == offered[name])
        if offered[name] and name == first:
            sections[name] += [
                *_decks(files, game),
                *([f"these are for {all_of(others)} too"] if others else []),
            ]
    if decks := list(_readings(files)):
        sections["your decks"] = decks
    paragraphs = ("\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines)
    return "\n\n".join([*paragraphs, "The settings are sound."])


def _decks(files: Files, game: Game) -> Iterator[str]:
    """A line for each deck that the game offers, except that the themes share one."""
    themes = []
    for name, sources in files.lobby.decks(game).items():
        decks = list(map(files.shelf.deck, sources))
        if all(deck.shipped and not deck.is_general for deck in decks):
            themes.append(name)
        else:
            yield f"{name} deck: {game.describe_decks(decks)}"
    if themes:
        yield f"themes: {', '.join(themes)}"


def _readings(files: Files) -> Iterator[str]:
    """How each of the owner's files was read."""
    for source, reading in {each[0].path: each for each in files.scan.readings.values()}.values():
        yield printable(source.path)
        yield from (f"  {line}" for line in reading.describe())
        if reading.is_unsure:
            yield "  the box is unsure of that. The host's page, under Decks, shows it and asks"
        for game in files.settings.games.values() if source in files.scan.catalogue.decks.values() else ():
            if (mistake := why_unplayable(game, [source])) and not isinstance(mistake, WrongGame):
                can = "can play it only in a mix" if isinstance(mistake, TooFew) else "cannot play it"
                yield f"  {game.title} {can}: it {mistake.what}"


def _line(key: str, entry: Entry) -> str:
    source = f" (from {entry.where})" if entry.own else ""
    return printable(f"{f'{key}: {entry.written}':38}  # {entry.setting.help}{source}")


def history(games: Sequence[Finished]) -> str:
    if not games:
        return "No game has been finished yet."
    rows = [HEADINGS, *(tuple(map(str, cells(game))) for game in games)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
