"""Decks that came from a phone. The server has read each one, and sends it as the box's own CSV."""

import time
from collections.abc import Mapping
from pathlib import Path

from sandless.box.remote import Refusal
from sandless.decks.writer import as_csv
from sandless.files import kept
from sandless.files.mistakes import Where, quoted
from sandless.files.text import tidy
from sandless.gamekit.cards import MIX, Deck, distinct
from sandless.gamekit.options import BOX, NONE, PRINTED
from sandless.gamekit.play import Json
from sandless.screens.drawable import why_undrawable
from sandless.web.link.requests import Malformed, checked_name
from sandless.web.services.house import House

TONIGHT = "tonight"  # the guests' own words, which no page shows
MOST_DECKS, MOST_TONIGHT = 50, 1000
A_NIGHT = 12 * 3600  # seconds


def listing(house: House) -> Json:
    settings, uploaded = house.load(None, None), kept.decks(house.folder)
    decks = [
        {
            "name": name,
            "size": reading.size,
            "games": [game.title for game in settings.games.values() if name in game.decks],
            "is_ours": name in uploaded,
            "is_secret": name == TONIGHT,
        }
        for name, reading in settings.library.readings().items()
    ]
    return {"decks": decks, "headings": settings.library.headings}


def texts(house: House) -> dict[str, str]:
    readings = house.load(None, None).library.readings()
    return {name: as_csv(reading.deck) for name, reading in readings.items() if name != TONIGHT}


def text_of(house: House, name: str) -> str:
    if (text := texts(house).get(name)) is None:
        raise Refusal("There is no such deck.")
    return text


def save(house: House, typed: str, text: str, replaces: str) -> str:
    """Gives its name. Nothing changes unless a game can play it."""
    name, uploaded = checked(typed), kept.decks(house.folder)
    others = {
        each.casefold()
        for each in house.load(None, None).library.readings()
        if each != replaces or each not in uploaded
    }
    if name.casefold() in others:
        raise Refusal(f"There is a deck called {quoted(name)} already. Choose another name.")
    if replaces in uploaded and replaces != name:
        _check_unused(house, replaces)
    adopt(house, drafts(house, {name: text}))
    if replaces in uploaded and replaces != name:
        uploaded[replaces].unlink()
    house.apply()
    return name


def checked(typed: str) -> str:
    name = checked_name(typed)
    if MIX in name or name.casefold() in (BOX, PRINTED, NONE, TONIGHT):
        raise Malformed(f"A deck cannot be called {quoted(name)}.")
    return name


def drafts(house: House, new: Mapping[str, str]) -> dict[str, Path]:
    """Writes the decks beside their places, and refuses them all if there is one that no game can play."""
    uploaded = kept.decks(house.folder)
    if len({*uploaded, *new} - {TONIGHT}) > MOST_DECKS:
        raise Refusal(f"The box keeps at most {MOST_DECKS} decks. Delete one first.")
    written = {name: kept.draft(kept.deck_path(house.folder, name), text) for name, text in new.items()}
    library = house.load(None, uploaded | written).library
    for name in written:
        if why := library.why_not_offered(name):
            discard(written)
            raise Refusal(f"No game can play {quoted(name)}: it {why}")
    return written


def adopt(house: House, written: Mapping[str, Path]) -> None:
    for name, draft in written.items():
        kept.adopt(draft, kept.deck_path(house.folder, name))


def discard(written: Mapping[str, Path]) -> None:
    for draft in written.values():
        draft.unlink(missing_ok=True)


def delete(house: House, name: str) -> None:
    if path := kept.decks(house.folder).get(name):
        _check_unused(house, name)
        path.unlink()
        house.apply()


def add_word(house: House, typed: str) -> str:
    """It says the same of a word that is there already, which would otherwise give that away."""
    word, path = tidy(typed), kept.deck_path(house.folder, TONIGHT)
    if why := why_undrawable(word) or (not any(map(str.isalnum, word)) and "it has no letters"):
        raise Malformed(f"That cannot be dealt: {why}.")
    is_fresh = path.exists() and time.time() - path.stat().st_mtime < A_NIGHT
    earlier = house.load(None, None).library.readings().get(TONIGHT) if is_fresh else None
    words = distinct([*(earlier.deck.plain if earlier else ()), word])
    if len(words) > MOST_TONIGHT:
        raise Refusal("Tonight has all the words that it can hold.")
    adopt(house, drafts(house, {TONIGHT: as_csv(Deck.empty(Where(TONIGHT))._replace(plain=list(words)))}))
    house.apply()
    return f"Added. The host can now choose the deck called {TONIGHT}."


def _check_unused(house: House, name: str) -> None:
    """A handicap may name it."""
    others = {each: path for each, path in kept.decks(house.folder).items() if each != name}
    before, after = (house.load(None, decks).values.findings.mistakes for decks in (None, others))
    if len(after) > len(before):
        raise Refusal(f"A house rule names {quoted(name)}. Change that first.")
