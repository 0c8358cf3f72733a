"""A list of entries in one buffer, since a million separate strings would fill a small Pi's memory."""

from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import accumulate, chain, compress, islice
from operator import eq
from typing import Any

from sandless.gamekit.cards import Part

BATCH = 10_000  # entries that one call may work on, since the loop cannot run until it returns


class Entries(MutableSequence[str]):
    """No entry may have a line break. A slice is a plain list, and has no step."""

    __slots__ = "_starts", "_text"

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self._text = bytearray(b"\n")  # and then each entry, with a line break after it
        self._starts = array("I", [1])  # of each entry, and of the next to be added
        self.extend(entries)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self[start : start + BATCH] for start in range(0, len(self), BATCH))

    def __getitem__(self, at: int | slice) -> Any:
        start, stop = self._span(at)
        text = self._text[self._starts[start] : self._starts[stop]].decode()
        return text.split("\n")[:-1] if isinstance(at, slice) else text[:-1]

    def __setitem__(self, at: int | slice, new: Any) -> None:
        (start, stop), added = self._span(at), Entries(new if isinstance(at, slice) else [new])
        first, last = self._starts[start], self._starts[stop]
        self._text[first:last] = added._text[1:]
        growth = len(added._text) - 1 - (last - first)
        later = array("I", map(growth.__add__, self._starts[stop + 1 :]))
        self._starts[start:] = array("I", (first - 1 + it for it in added._starts)) + later

    def __delitem__(self, at: int | slice) -> None:
        self[slice(*self._span(at))] = ()

    def __contains__(self, entry: object) -> bool:
        return f"\n{entry}\n".encode() in self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        return repr(self[:])

    def index(self, value: str, start: int = 0, stop: int = 0) -> int:
        return bisect_right(self._starts, self._text.index(f"\n{value}\n".encode()))

    def insert(self, index: int, value: str) -> None:
        self[index:index] = [value]

    def append(self, value: str) -> None:
        self._text += f"{value}\n".encode()
        self._starts.append(len(self._text))

    def extend(self, values: Iterable[str]) -> None:
        values = iter(values)
        while batch := [f"{value}\n".encode() for value in islice(values, BATCH)]:
            self._starts[-1:] = array("I", accumulate(map(len, batch), initial=len(self._text)))
            self._text += b"".join(batch)

    def _span(self, at: int | slice) -> tuple[int, int]:
        places = range(len(self._starts) - 1)[at]
        return (places, places + 1) if isinstance(places, int) else (places.start, places.start + len(places))


def repeats(entries: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The index of each entry that has come before, in any case, and the index at which it first came.

    They are compared in groups, since one set of a large deck would double its memory and stall the loop.
    """
    hashes = array("q", map(hash, map(str.casefold, entries)))
    groups = [array("I") for _ in range(0, len(entries), BATCH)]
    for index, each in enumerate(hashes):
        groups[each % len(groups)].append(index)
    for group in groups:
        counts, firsts = Counter(map(hashes.__getitem__, group)), dict[str, int]()
        for index in (it for it in group if counts[hashes[it]] > 1) if len(counts) < len(group) else ():
            if (first := firsts.setdefault(entries[index].casefold(), index)) != index:
                yield index, first


def without_repeats(entries: Part, found: Iterable[tuple[int, int]] | None = None) -> Part:
    """With each entry's first spelling. `found` is what `repeats` gives, if the caller has a use for that."""
    is_kept = bytearray(b"\1") * len(entries)
    for index, _ in repeats(entries) if found is None else found:
        is_kept[index] = False
    return Entries(compress(entries, is_kept)) if False in is_kept else entries
