"""Finds each of a backup's decks its name on this box."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

from sandless.files.text import is_legible, tidy
from sandless.gamekit.settings import LONGEST_NAME
from sandless.web.backup_content import fingerprint, stretches_of
from sandless.web.jobs import deck_texts, decks
from sandless.web.jobs.resources import Resources

LONGEST_IN_BYTES = 116  # a file's name has it in hexadecimal, and needs room for the mark of a damaged copy


def place(
    box: Resources, saved: Mapping[str, Iterable[str]], rewritten: Mapping[str, str]
) -> tuple[dict[str, str], list[str]]:
    """Gives each deck's name here, by its name in the backup, and those that the box does not have yet.

    One that differs from the box's own of that name is kept beside it. `rewritten` has each deck's
    fingerprint as this release would write it, which may not be as the backup's did.
    """
    here = {
        name.casefold(): (name, fingerprint(stretches_of(text)))
        for name, text in (deck_texts.texts(box) if saved else ())
    }
    wanted, names, new = set(map(str.casefold, saved)), {}, []
    for name, text in saved.items():
        own = fingerprint(text)
        for each in _names_like(name):
            if (folded := each.casefold()) in here:
                if here[folded][1] in (own, rewritten.get(name)):
                    break
            elif _can_be_kept(each) and (each == name or folded not in wanted):
                here[folded] = each, own
                new.append(name)
                break
        names[name] = here[folded][0]
    return names, new


def _names_like(name: str) -> Iterator[str]:
    """A deck that was a file on the other box may have any name."""
    fitted = tidy(name).encode()[:LONGEST_IN_BYTES].decode(errors="ignore").strip()
    fitted = fitted if is_legible(fitted) else "deck"
    stem = fitted[: LONGEST_NAME - 4].strip()
    stem = stem if _can_be_kept(f"{stem} 2") else "deck"
    return chain([name, fitted], (f"{stem} {number}" for number in count(2)))


def _can_be_kept(name: str) -> bool:
    is_plain = name == tidy(name) and is_legible(name)
    return is_plain and len(name.encode()) <= LONGEST_IN_BYTES and name.casefold() not in decks.RESERVED
