"""Text that is held compressed, since a long history or a large deck would fill a small Pi's memory."""

import marshal
import zlib
from collections.abc import Iterable, Iterator

BATCH = 64 * 1024  # bytes that are compressed together


class Packed:
    """A list of strings that can only be added to, and read in order."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._batches, self._latest, self._size = list[bytes](), list[bytes](), 0
        self.extend(texts)

    def __iter__(self) -> Iterator[str]:
        for batch in self._batches:
            yield from map(bytes.decode, marshal.loads(zlib.decompress(batch)))
        yield from map(bytes.decode, self._latest)

    def append(self, text: str) -> None:
        self._latest.append(data := text.encode())
        self._size += len(data)
        if self._size >= BATCH:
            self._batches.append(zlib.compress(marshal.dumps(self._latest), 1))
            self._latest, self._size = [], 0

    def extend(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.append(text)
