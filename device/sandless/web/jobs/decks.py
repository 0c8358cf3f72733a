"""Decks that came from a phone. The server has read each one, and sends it as the box's own CSV."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sandless.box.requests import ClearWords, RenameDeck
from sandless.decks.limits import check_own
from sandless.decks.own_csv import read_own
from sandless.decks.reading import LARGEST_DECK
from sandless.decks.shelf import headings_of, why_no_game_plays
from sandless.files import state_files
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.files.text import KB, MB
from sandless.gamekit.cards import MIX
from sandless.gamekit.catalogue import TONIGHT, Source
from sandless.gamekit.options import BOX, NONE, PRINTED
from sandless.gamekit.party import Handicaps
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.jobs.resources import Resources
from sandless.web.link.exchange import checked_name

MOST_DECKS, LARGEST_TOTAL = 50, 16 * MB  # from a phone
RESERVED = (BOX, PRINTED, NONE, TONIGHT)


def find_namesake(box: Resources, name: str, replaces: str) -> str:
    """Another deck from a phone that has this name, in any case. Raises a Refusal if a file has it."""
    uploaded = state_files.decks(box.folder)
    for other in (*uploaded, *box.scan().readings):
        if other.casefold() == name.casefold() and not (other == replaces and other in uploaded):
            if other not in uploaded:
                why = f"The deck {quoted(other)} is already a file on the box, which no page changes."
                raise Refusal(f"{why} Choose another name.")
            return other
    return ""


def why_taken(name: str) -> str:
    return f"There is a deck called {quoted(name)} already. Choose another name."


def save(box: Resources, name: str, text: str, replaces: str) -> None:
    """Nothing changes unless a game can play it."""
    name, old = checked(name), state_files.decks(box.folder).get(replaces)
    if namesake := find_namesake(box, name, replaces):
        raise Refusal(why_taken(namesake))
    if len(text.encode()) > LARGEST_DECK:
        raise Refusal(
            f"As the box would keep it, that is larger than the limit of {LARGEST_DECK // MB} MB.", 413
        )
    renamed = old if name != replaces else None
    if renamed:
        _check_unused(box, replaces, {})
    _check_room(box, text, old)
    try:
        check_own(text, Where(name))
    except Mistake as mistake:
        raise Refusal(f"The deck {quoted(name)} {mistake.what}", 413) from None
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
