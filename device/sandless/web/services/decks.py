"""Decks that came from a phone. The server has read each one, and sends it as the box's own CSV."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sandless.box.remote import Refusal
from sandless.decks.own_csv import as_csv
from sandless.files import state_files
from sandless.files.mistakes import quoted
from sandless.files.state_files import TONIGHT
from sandless.gamekit.cards import MIX
from sandless.gamekit.options import BOX, NONE, PRINTED
from sandless.gamekit.play import Json
from sandless.web.link.requests import Malformed, checked_name
from sandless.web.services.house import House

MOST_DECKS = 50


def listing(house: House) -> Json:
    settings, uploaded = house.settings(), state_files.decks(house.folder)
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
    readings = house.settings().library.readings()
    return {name: as_csv(reading.deck) for name, reading in readings.items() if name != TONIGHT}


def text_of(house: House, name: str) -> str:
    if (text := texts(house).get(name)) is None:
        raise Refusal("There is no such deck.")
    return text


def save(house: House, name: str, text: str, replaces: str) -> None:
    """Nothing changes unless a game can play it."""
    name, old = checked(name), state_files.decks(house.folder).get(replaces)
    others = (each for each in house.settings().library.readings() if not (old and each == replaces))
    if name.casefold() in map(str.casefold, others):
        raise Refusal(f"There is a deck called {quoted(name)} already. Choose another name.")
    renamed = old if name != replaces else None
    if renamed:
        _check_unused(house, replaces)
    with drafts(house, {name: text}, replaces) as written:
        adopt(house, written)
    if renamed:
        renamed.unlink()
    house.apply()


def delete(house: House, name: str) -> None:
    if path := state_files.decks(house.folder).get(name):
        _check_unused(house, name)
        path.unlink()
        house.apply()


def checked(typed: str) -> str:
    name = checked_name(typed)
    if MIX in name or name.casefold() in (BOX, PRINTED, NONE, TONIGHT):
        raise Malformed(f"A deck cannot be called {quoted(name)}.")
    return name


@contextmanager
def drafts(house: House, new: Mapping[str, str], replaces: str = "") -> Iterator[dict[str, Path]]:
    """Writes the decks beside their places, and refuses them all if there is one that no game can play."""
    uploaded = state_files.decks(house.folder)
    if len({*uploaded.keys() - {replaces, TONIGHT}, *new}) > MOST_DECKS:
        raise Refusal(f"The box keeps at most {MOST_DECKS} decks. Delete one first.")
    with ExitStack() as stack:
        written = {
            name: stack.enter_context(state_files.draft(state_files.deck_path(house.folder, name), text))
            for name, text in new.items()
        }
        library = house.load(None, uploaded | written).library
        for name in written:
            if why := library.why_not_offered(name):
                raise Refusal(f"No game can play {quoted(name)}: it {why}")
        yield written


def adopt(house: House, written: Mapping[str, Path]) -> None:
    for name, draft in written.items():
        state_files.adopt(draft, state_files.deck_path(house.folder, name))


def _check_unused(house: House, name: str) -> None:
    """A handicap may name it."""
    others = {each: path for each, path in state_files.decks(house.folder).items() if each != name}
    before, after = (house.load(None, decks).values.findings.mistakes for decks in (None, others))
    if len(after) > len(before):
        raise Refusal(f"A house rule names {quoted(name)}. Change that first.")
