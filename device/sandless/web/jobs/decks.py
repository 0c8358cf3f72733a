"""Decks that came from a phone. The server has read each one, and sends it as the box's own CSV."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sandless.box.lobby import Games
from sandless.box.requests import ClearWords
from sandless.decks.own_csv import as_csv, read_own
from sandless.decks.shelf import headings_of, why_no_game_plays
from sandless.files import state_files
from sandless.files.mistakes import Mistake, quoted
from sandless.gamekit.cards import MIX
from sandless.gamekit.catalogue import TONIGHT, Source
from sandless.gamekit.options import BOX, NONE, PRINTED
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.jobs.resources import Resources
from sandless.web.link.exchange import checked_name

MOST_DECKS = 50


def listing(box: Resources) -> Json:
    """One from a phone that cannot be read is listed too, so that it can be deleted."""
    readings, uploaded, lobby = box.scan().readings, state_files.decks(box.folder), box.loop.navigation.lobby
    sizes = {name: reading.size for name, (_, reading) in readings.items()}
    sizes |= {name: 0 for name in uploaded if name not in (*sizes, TONIGHT)}
    if words := lobby.records.party.words:
        sizes[TONIGHT] = len({word.text.casefold() for word in words})
    offered = {game.title: lobby.decks(game) for game in lobby.games.values()}
    decks = [
        {
            "name": name,
            "size": size,
            "games": [title for title, names in offered.items() if name in names],
            "is_ours": name in (*uploaded, TONIGHT),
            "can_be_shown": name in readings,
            "is_secret": name == TONIGHT,
        }
        for name, size in sizes.items()
    ]
    return {"decks": decks, "headings": headings_of(lobby.games), "warnings": lobby.catalogue.damage}


def texts(box: Resources) -> dict[str, str]:
    return {name: text_of(box, name) for name in box.scan().readings}


def text_of(box: Resources, name: str) -> str:
    try:
        return as_csv(box.shelf.deck(box.scan().readings[name][0]))
    except (KeyError, Mistake):
        raise Refusal("There is no such deck.") from None


def save(box: Resources, name: str, text: str, replaces: str) -> None:
    """Nothing changes unless a game can play it."""
    name, old = checked(name), state_files.decks(box.folder).get(replaces)
    others = (each for each in box.scan().readings if not (old and each == replaces))
    if name.casefold() in map(str.casefold, others):
        raise Refusal(f"There is a deck called {quoted(name)} already. Choose another name.")
    renamed = old if name != replaces else None
    if renamed:
        _check_unused(box, replaces)
    with drafts(box, {name: text}, box.settings.games, replaces) as written:
        adopt(box, written)
    if renamed:
        renamed.unlink()
    box.scan()


def delete(box: Resources, name: str) -> None:
    if name == TONIGHT:
        box.loop.ask(ClearWords())
    elif path := state_files.decks(box.folder).get(name):
        _check_unused(box, name)
        path.unlink()
        box.scan()


def checked(typed: str) -> str:
    name = checked_name(typed)
    if MIX in name or name.casefold() in (BOX, PRINTED, NONE, TONIGHT):
        raise Refusal(f"A deck cannot be called {quoted(name)}.", MALFORMED)
    return name


@contextmanager
def drafts(
    box: Resources, new: Mapping[str, str], games: Games, replaces: str = ""
) -> Iterator[dict[str, Path]]:
    """Writes the decks beside their places, unless there is one that none of the games can play."""
    if len({*state_files.decks(box.folder).keys() - {replaces}, *new}) > MOST_DECKS:
        raise Refusal(f"The box keeps at most {MOST_DECKS} decks. Delete one first.")
    for name, text in new.items():
        try:
            outline = read_own(text.encode(), name, headings_of(games)).deck.outline()
            if mistake := why_no_game_plays(games, Source(name, outline)):
                raise mistake
        except Mistake as mistake:
            raise Refusal(f"No game can play {quoted(name)}: it {mistake.what}") from None
    with ExitStack() as stack:
        paths = {name: state_files.deck_path(box.folder, name) for name in new}
        yield {name: stack.enter_context(state_files.draft(paths[name], text)) for name, text in new.items()}


def adopt(box: Resources, written: Mapping[str, Path]) -> None:
    for name, draft in written.items():
        state_files.adopt(draft, state_files.deck_path(box.folder, name))


def _check_unused(box: Resources, name: str) -> None:
    """A handicap in the owner's file would stop the box from starting, even if the host has changed it."""
    in_files = {path: entry.value for path, entry in box.settings.from_files.walk()}
    for path, deck in (*in_files.items(), *box.loop.navigation.party.handicaps.items()):
        if path[-1] == "cards" and name in (*str(deck).split(MIX), *str(deck).lower().split(MIX)):
            raise Refusal(
                f"A house rule names {quoted(name)}: {path[-2].title()}'s handicap. Change that first."
            )
