"""What the host is told of the decks: those that the box has, and one that is about to be saved."""

import re
from collections.abc import Mapping

from sandless.box.lobby import suits, why_unplayable
from sandless.decks.own_csv import read_own
from sandless.decks.shelf import headings_of
from sandless.files import state_files
from sandless.files.mistakes import all_of, quoted
from sandless.gamekit.catalogue import TONIGHT, Source, Sources
from sandless.gamekit.game import Game
from sandless.gamekit.options import BOX
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.jobs.decks import checked, find_namesake, why_taken
from sandless.web.jobs.resources import Resources

MOST_SHOWN = 3  # of a deck's warnings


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
        games = {game: sources for game, decks in offered if (sources := _played_as(name, source, decks))}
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
    suited = {game: (source,) for game in games.values() if suits(game, source)}
    shipped = box.loop.navigation.lobby.catalogue.shipped
    hideable = {deck for game in suited for deck in shipped.get(game.name, ()) if deck != BOX}
    try:
        namesake, wrong = find_namesake(box, checked(name), replaces) if name else "", ""
    except Refusal as refused:
        namesake, wrong = "", str(refused)
    outcome = ""
    if namesake and replaces:
        wrong = why_taken(namesake)
    elif namesake:
        outcome = f"There is a deck called {quoted(namesake)} already. Saving under that name replaces it."
    elif (hidden := name.strip().casefold()) in hideable and hidden != replaces.casefold():
        outcome = f"The box has a deck called {quoted(hidden)}. Yours replaces it, until you delete yours."
    return {"plays": _who_plays(suited), "namesake": namesake, "outcome": outcome, "wrong": wrong}


def _played_as(name: str, source: Source | None, decks: Mapping[str, Sources]) -> Sources:
    """What a game deals that deck from, if at all. A shipped namesake is another deck."""
    if name == TONIGHT or source in decks.get(name, ()):
        return decks.get(name, ())
    return decks[BOX] if source in decks.get(BOX, ()) else ()  # the settings name it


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
