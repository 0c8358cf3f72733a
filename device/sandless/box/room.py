"""What the box knows of the room: how to join it, the devices that have, and its own Wi-Fi."""

from typing import NamedTuple

from sandless.gamekit.play import Play

SHARED = "*"  # the seat of a phone that is passed round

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
    devices: int = 0
    seats: frozenset[str] = frozenset()  # those whose phones are there
    asking: Asking | None = None

    def card_holder(self, play: Play) -> str | None:
        """A phone that is passed round gets only the cards that no phone of their own is there for."""
        seats = (play.card_seat, SHARED) if play.card_seat else ()
        return next((seat for seat in seats if seat in self.seats), None)


class Hotspot(NamedTuple):
    """The box's own Wi-Fi. It is on once it has a name, and the pages then come on too."""

    wanted: bool = False
    name: str | None = None
    password: str = ""
    trouble: str | None = None
