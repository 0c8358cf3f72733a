"""A panel driven so that only the right driver gives a clean picture, for the self-test to choose by."""

from sandless.hardware.oled.bus import Bus
from sandless.hardware.oled.drivers import PAGE_BY_PAGE
from sandless.hardware.oled.panel import COLUMN_HIGH, COLUMN_LOW, PAGE, PAGE_RANGE, Panel
from sandless.hardware.oled.patches import EVERYTHING
from sandless.wiring import DisplayWiring

OFF_THE_GLASS = bytes(4)  # an SH1106 has 132 columns
# An SSD1306 then writes everything to its first page. An SH1106 has neither command.
FIRST_PAGE_ONLY = (0x20, 0x00, PAGE_RANGE, 0, 0)


class TrialPanel(Panel):
    """Covers the last driver's picture with a backdrop, which only the right driver can draw over.

    It also keeps an SSD1306 from drawing an SH1106's picture, as it otherwise could.
    """

    def __init__(self, backdrop: bytes, bus: Bus, wiring: DisplayWiring) -> None:
        super().__init__(bus, wiring)
        self._backdrop = self._as_pages(backdrop)
        if wiring.driver == "sh1106":
            self._set_up += FIRST_PAGE_ONLY

    def _connect(self) -> None:
        super()._connect()
        self._bus.command(*PAGE_BY_PAGE)
        for page, row in enumerate(EVERYTHING.rows(self._backdrop)):
            self._bus.command(PAGE | page, COLUMN_LOW, COLUMN_HIGH)
            self._bus.data(row + OFF_THE_GLASS)
