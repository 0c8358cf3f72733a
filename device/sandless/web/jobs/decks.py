"""Decks that came from a phone. The server has read each one, and sends it as the box's own CSV."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain, count
from pathlib import Path

from sandless.box.lobby import suits, why_unplayable
from sandless.box.requests import ClearWords, RenameDeck
from sandless.decks.own_csv import as_csv, read_own
from sandless.decks.reading import LARGEST_DECK
from sandless.decks.shelf import EXTRAS, headings_of, why_no_game_plays
from sandless.files import state_files
from sandless.files.mistakes import Mistake, all_of, quoted
from sandless.files.text import KB, MB, printable, tidy
from sandless.gamekit.cards import MIX
from sandless.gamekit.catalogue import TONIGHT, Source, Sources
from sandless.gamekit.game import Game
from sandless.gamekit.options import BOX, NONE, PRINTED
from sandless.gamekit.party import Handicaps
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.jobs.resources import Resources
from sandless.web.link.exchange import checked_name

MOST_DECKS, LARGEST_TOTAL = 50, 16 * MB  # from a phone
RESERVED = (BOX, PRINTED, NONE, TONIGHT)
MOST_SHOWN = 3  # of a deck's warnings, in the list of decks


def listing(box: Resources) -> Json:
    """One that cannot be played is listed too, so that it can be deleted or looked at."""
    scan, uploaded, lobby = box.scan(), state_files.decks(box.folder), box.loop.navigation.lobby
    sizes = {name: reading.size for name, (_, reading) in scan.readings.items()}
    sizes |= {name: 0 for name in (*uploaded, *scan.skipped) if name not in (*sizes, TONIGHT)}
    if words := lobby.records.party.words:
        sizes[TONIGHT] = len({word.text.casefold() for word in words})
    offered = [(game, lobby.decks(game)) for game in lobby.games.values()]

    def about(name: str) -> Json:
        source, reading = scan.readings.get(name, (None, None))
        games = {
            game: decks.get(name) or decks[BOX]  # a file that the settings name is part of `box`
            for game, decks in offered
            if name in decks or source in decks.get(BOX, ())
        }
        said = [str(scan.skipped[name][1])] if name in scan.skipped else reading.warnings if reading else ()
        return {
            "name": name,
            "size": sizes[name],
            "games": [game.title for game, sources in games.items() if not why_unplayable(game, sources)],
            "plays": _who_plays(games),
            "notes": reading.notes if reading else (),
            "warnings": [_without_file(each) for each in said[:MOST_SHOWN]],
            "more": max(0, len(said) - MOST_SHOWN),
            "is_unclear": name in scan.skipped or bool(reading and reading.is_unsure),
            "is_ours": name in (*uploaded, TONIGHT),
            "can_be_shown": name in scan.readings,
            "is_secret": name == TONIGHT,
        }

    decks = list(map(about, sizes))
    return {"decks": decks, "headings": headings_of(lobby.games), "warnings": lobby.catalogue.damage}


def trial(box: Resources, name: str, outline: str, replaces: str) -> Json:
    """Which games could play a deck, and what saving it under that name would do or why it cannot."""
    games = box.settings.games
    source = Source(name, read_own(outline.encode(), name, headings_of(games)).deck)
    answer = {"plays": _who_plays({game: (source,) for game in games.values() if suits(game, source)})}
    try:
        namesake, wrong = _namesake(box, checked(name), replaces) if name else "", ""
    except Refusal as refused:
        namesake, wrong = "", str(refused)
    outcome = ""
    if namesake and replaces:
        wrong = _taken(namesake)
    elif namesake:
        outcome = f"There is a deck called {quoted(namesake)} already. Saving under that name replaces it."
    elif (shipped := name.strip().casefold()) in EXTRAS and shipped != replaces.casefold():
        outcome = f"The box has a deck called {quoted(shipped)}. Yours replaces it, until you delete yours."
    return answer | {"namesake": namesake, "outcome": outcome, "wrong": wrong}


def _who_plays(games: Mapping[Game, Sources]) -> str:
    short = {game.title: why for game, sources in games.items() if (why := why_unplayable(game, sources))}
    titles = [game.title for game in games if game.title not in short]
    said = [f"{all_of(titles)} can play it."] if titles else []
    said += (
        f"{title} can play it only in a mix: it {why.what.split('. ')[0]}." for title, why in short.items()
    )
    return " ".join(said) or "No game can play it."


def _without_file(message: str) -> str:
    """A page has no use for the path in "/boot/firmware/decks/ours.csv:3: warning: ..."."""
    found = re.match(r".*?(?::(\d+))?: (?:warning: )?", message)
    line, what = (found[1], message[found.end() :]) if found else (None, message)
    return f"Line {line}: {what}" if line else f"The file: {what}"


def _namesake(box: Resources, name: str, replaces: str) -> str:
    """Another deck from a phone that has this name, in any case. Raises a Refusal if a file has it."""
    uploaded = state_files.decks(box.folder)
    for other in (*uploaded, *box.scan().readings):
        if other.casefold() == name.casefold() and not (other == replaces and other in uploaded):
            if other not in uploaded:
                why = f"The deck {quoted(other)} is already a file on the box, which no page changes."
                raise Refusal(f"{why} Choose another name.")
            return other
    return ""


def _taken(name: str) -> str:
    return f"There is a deck called {quoted(name)} already. Choose another name."


def texts(box: Resources) -> Iterator[tuple[str, str]]:
    """Each of the owner's decks, by a name of its own. They are read one at a time."""
    scan, uploaded = box.scan(), set(map(str, state_files.decks(box.folder).values()))
    sources = {source.path: (name, source) for name, source in scan.catalogue.decks.items()}
    for source in chain(*(decks.get(BOX, ()) for decks in scan.catalogue.shipped.values())):
        if source.outline and not source.outline.shipped:  # the settings name it, perhaps as another is named
            sources.setdefault(source.path, (printable(tidy(Path(source.path).stem)), source))
    damaged = {source.path for source, reading in scan.readings.values() if reading.damaged}
    wanted, given = {name.casefold() for name, _ in sources.values()}, set[str]()
    for path, (name, source) in sources.items():
        numbered = (f"{name} {number}" for number in count(2))
        names = chain([name], (each for each in numbered if each.casefold() not in wanted))
        for text in _within_limit(_text(box, source, is_own_csv=path in uploaded and path not in damaged)):
            given.add(own := next(each for each in names if each not in given))
            yield own, text


def text_of(box: Resources, name: str) -> str:
    try:
        return as_csv(box.shelf.deck(box.scan().readings[name][0]))
    except (KeyError, Mistake):
        raise Refusal("There is no such deck.") from None


def save(box: Resources, name: str, text: str, replaces: str) -> None:
    """Nothing changes unless a game can play it."""
    name, old = checked(name), state_files.decks(box.folder).get(replaces)
    if namesake := _namesake(box, name, replaces):
        raise Refusal(_taken(namesake))
    if len(text.encode()) > LARGEST_DECK:
        raise Refusal(
            f"As the box would keep it, that is larger than the limit of {LARGEST_DECK // MB} MB.", 413
        )
    renamed = old if name != replaces else None
    if renamed:
        _check_unused(box, replaces, {})
    _check_room(box, text, old)
    _check_playable(box, name, text)
    with drafts(box, {name: text}) as written:
        adopt(box, written)
    if renamed:
        box.scan()
        box.loop.ask(RenameDeck(replaces, name))
        renamed.unlink()
    box.scan()


def delete(box: Resources, name: str) -> None:
    if name == TONIGHT:
        box.loop.ask(ClearWords())
    elif path := state_files.decks(box.folder).get(name):
        _check_unused(box, name, box.loop.navigation.party.handicaps)
        path.unlink()
        box.scan()


def checked(typed: str) -> str:
    name = checked_name(typed)
    if MIX in name:
        cure = f"Try {quoted(name.replace(MIX, '&'))}."
        raise Refusal(
            f'A deck\'s name cannot have "{MIX}", which joins the decks of a mix. {cure}', MALFORMED
        )
    if name.casefold() in RESERVED:
        raise Refusal(
            f"A deck cannot be called {quoted(name)}, which means something else under Cards.", MALFORMED
        )
    return name


@contextmanager
def drafts(box: Resources, new: Mapping[str, state_files.Content]) -> Iterator[dict[str, Path]]:
    """Writes the decks beside their places."""
    with ExitStack() as stack:
        paths = {name: state_files.deck_path(box.folder, name) for name in new}
        yield {name: stack.enter_context(state_files.draft(paths[name], text)) for name, text in new.items()}


def adopt(box: Resources, written: Mapping[str, Path]) -> None:
    for name, draft in written.items():
        state_files.adopt(draft, state_files.deck_path(box.folder, name))


def _check_unused(box: Resources, name: str, handicaps: Handicaps) -> None:
    """A handicap in the owner's file would stop the box from starting, even if the host has changed it."""
    in_files = {path: entry.value for path, entry in box.settings.from_files.walk()}
    for path, deck in (*in_files.items(), *handicaps.items()):
        if path[-1] == "cards" and name in (*str(deck).split(MIX), *str(deck).lower().split(MIX)):
            raise Refusal(
                f"A house rule names {quoted(name)}: {path[-2].title()}'s handicap. Change that first."
            )


def _check_room(box: Resources, text: str, old: Path | None) -> None:
    """A restore may have left the box past a limit. Then a deck can still be edited, if it barely grows."""
    paths, size = state_files.decks(box.folder).values(), len(text.encode())
    if not old and len(paths) >= MOST_DECKS:
        raise Refusal(f"The box keeps at most {MOST_DECKS} decks. Delete one first.")
    growth = size - (old.stat().st_size if old else 0)
    if sum(path.stat().st_size for path in paths) + growth > LARGEST_TOTAL and (not old or growth > KB):
        raise Refusal(
            f"The box keeps at most {LARGEST_TOTAL // MB} MB of decks, so that they fit in its backup. "
            "Delete or shorten one first."
        )


def _check_playable(box: Resources, name: str, text: str) -> None:
    games = box.settings.games
    try:
        outline = read_own(text.encode(), name, headings_of(games)).deck.outline()
        if mistake := why_no_game_plays(games, Source(name, outline)):
            raise mistake
    except Mistake as mistake:
        raise Refusal(f"No game can play {quoted(name)}: it {mistake.what}") from None


def _text(box: Resources, source: Source, is_own_csv: bool) -> bytes:
    try:
        return Path(source.path).read_bytes() if is_own_csv else as_csv(box.shelf.deck(source)).encode()
    except (OSError, Mistake):
        raise Refusal(f"{quoted(Path(source.path).name)} can no longer be read. Try again.") from None


def _within_limit(data: bytes) -> Iterator[str]:
    """A file can grow as it is written as CSV. Then it is cut into decks that each have its first line."""
    header = data[: data.find(b"\n") + 1]
    start, room = len(header), LARGEST_DECK - len(header)
    while len(data) - start > room and (end := data.rfind(b"\n", start, start + room) + 1):
        yield (header + data[start:end]).decode()
        start = end
    yield (header + data[start:]).decode()
