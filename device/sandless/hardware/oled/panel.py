"""The OLED's controller: what it holds, and the commands that make it show a frame."""

import time

from sandless.backend import Brightness, Frame
from sandless.hardware.oled.bus import Bus
from sandless.hardware.oled.drivers import PAGE_BY_PAGE, SET_UP
from sandless.hardware.oled.patches import EVERYTHING, PAGES, Patch, patches
from sandless.wiring import DisplayWiring

DISPLAY_OFF, DISPLAY_ON, CONTRAST = 0xAE, 0xAF, 0x81
COLUMN_RANGE, PAGE_RANGE = 0x21, 0x22
PAGE, COLUMN_LOW, COLUMN_HIGH = 0xB0, 0x00, 0x10
DIMMED_BY = 16

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Panel:
    """Sends the panel what has changed. After a BusError, the next `show` sets it up afresh."""

    def __init__(self, bus: Bus, wiring: DisplayWiring) -> None:
        self._bus, self._wiring = bus, wiring
        self._set_up = SET_UP[wiring.driver]
        self._shown: tuple[bytes, Brightness] | None = None
        self.rewritten_at = time.monotonic()  # when it was last set up and sent a whole picture

        # An SH1106 is always written page by page. So are the others if their columns run past 127.
        self._takes_rectangles = wiring.driver != "sh1106" and not wiring.column_offset
        if wiring.driver != "sh1106" and wiring.column_offset:
            self._set_up += PAGE_BY_PAGE

    def show(self, frame: Frame) -> None:
        shown, self._shown = self._shown, None
        picture = self._as_pages(frame.pixels)
        if shown is None or (shown[1] is Brightness.BLANK and frame.brightness is not Brightness.BLANK):
            self._connect()  # on waking too, as the one time that a reset pulse cannot be seen
            self._rewrite(picture, frame.brightness)
        else:
            for patch in patches(shown[0], picture):
                self._write(picture, patch)
            if frame.brightness is not shown[1]:
                self._light(frame.brightness)
        self._shown = picture, frame.brightness

    def refresh(self) -> None:
        """Send everything again, unseen, in case the panel lost power."""
        if shown := self._shown:
            self._shown = None
            self._rewrite(*shown)
            self._shown = shown

    def _connect(self) -> None:
        self._bus.connect()
        self._bus.command(DISPLAY_OFF)  # its memory is noise until it has been written

    def _rewrite(self, picture: bytes, brightness: Brightness) -> None:
        self._bus.command(*self._set_up)
        self._write(picture, EVERYTHING)
        self._light(brightness)
        self.rewritten_at = time.monotonic()

    def _write(self, picture: bytes, patch: Patch) -> None:
        if self._takes_rectangles:
            self._bus.command(
                COLUMN_RANGE, patch.left, patch.right - 1, PAGE_RANGE, patch.top, patch.bottom - 1
            )
            self._bus.data(b"".join(patch.rows(picture)))
            return
        high, low = divmod(patch.left + self._wiring.column_offset, 16)
        for page, row in enumerate(patch.rows(picture), patch.top):
            self._bus.command(PAGE | page, COLUMN_LOW | low, COLUMN_HIGH | high)
            self._bus.data(row)

    def _light(self, brightness: Brightness) -> None:
        contrast = self._wiring.contrast
        if brightness is Brightness.DIM:
            contrast = -(-contrast // DIMMED_BY)  # rounded up, since some panels go dark at 0
        self._bus.command(CONTRAST, contrast, DISPLAY_OFF if brightness is Brightness.BLANK else DISPLAY_ON)

    def _as_pages(self, columns: bytes) -> bytes:
        if self._wiring.upside_down:  # the controller's own flip would shift a glass that is off-centre
            columns = columns[::-1].translate(_BITS_REVERSED)
        return b"".join(columns[page::PAGES] for page in range(PAGES))
