"""One game's decks. A shipped file is read when a game begins with it, so that it does not slow launch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from sandless.decks.shipped import read_shipped
from sandless.gamekit.cards import MIX, Deck

FIRST_ROWS = 24  # of a shipped file: enough for a game to tell whether it can play with it

T = TypeVar("T")
Stack = Callable[[Sequence[Deck]], T]
Source = Deck | Path  # an owner's file as it was read, or a shipped one


class Offered(Mapping[str, T]):
    def __init__(self, stack: Stack[T]) -> None:
        self._stack = stack
        self._sources: dict[str, Sequence[Source]] = {}
        self._made: dict[str, T] = {}

    def add(self, name: str, sources: Sequence[Source]) -> None:
        """Raises the game's Mistake if it cannot play with them."""
        made = self._make(sources, FIRST_ROWS)
        self._sources[name] = sources
        if not any(isinstance(source, Path) for source in sources):
            self._made[name] = made

    def add_untried(self, name: str, shipped: Path) -> None:
        self._sources[name] = [shipped]

    def __getitem__(self, name: str) -> T:
        if name not in self._sources:
            parts = dict.fromkeys(name.split(MIX))
            return self._make([source for part in parts for source in self._sources[part]])
        if name not in self._made:
            self._made[name] = self._make(self._sources[name])
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._sources or (isinstance(name, str) and set(name.split(MIX)) <= set(self._sources))

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def _make(self, sources: Sequence[Source], most_rows: int | None = None) -> T:
        return self._stack([read_shipped(it, most_rows) if isinstance(it, Path) else it for it in sources])
