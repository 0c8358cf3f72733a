"""Where the server listens."""

from typing import NamedTuple


class Address(NamedTuple):
    host: str  # empty for every interface
    port: int
