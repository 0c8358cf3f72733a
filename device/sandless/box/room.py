"""What the box knows of the room: how to join it, the devices that have, and its own Wi-Fi."""

from typing import NamedTuple

QrCode = tuple[str, ...]  # rows of "1" for dark and "0" for light


class Asking(NamedTuple):
    """A device wants to be a host. It shows the same number."""

    number: int
    name: str


class Room(NamedTuple):
    """As the pages' server last said. With no server, it is empty."""

    address: str | None = None
    code: str = ""
    qr: QrCode = ()
    wifi_qr: QrCode = ()
    trouble: str | None = None  # why nobody can join, and what to do
    known: frozenset[int] | None = None  # the number of each device that has joined, if there is a server
    here: frozenset[int] = frozenset()  # those on which any page is open
    awake: frozenset[int] = frozenset()  # those on which the player's page is open, and in view
    asking: Asking | None = None


class Hotspot(NamedTuple):
    """The box's own Wi-Fi. It is on once it has a name, and the pages then come on too."""

    wanted: bool = False
    name: str | None = None
    password: str = ""
    trouble: str | None = None


class Joined(NamedTuple):
    """The box has moved to the network that a host chose, and so has left its own."""
