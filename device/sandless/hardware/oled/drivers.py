"""Each controller's set-up commands, for a 128x64 glass.

A test holds them to what luma.oled's devices send, but for one argument. Those send them only from a
constructor, which leaks if it is retried, and importing them would add a twentieth to the box's start-up.
"""

from luma.oled.const import sh1106, ssd1306

# An SH1106 has no other mode, and takes this for two harmless commands. In place of the 2 luma sends 0x10,
# which an SSD1306 reads as horizontal.
PAGE_BY_PAGE = (0x20, 0x02)

_SSD1306 = (
    *(ssd1306.SETDISPLAYCLOCKDIV, 0x80),
    *(ssd1306.SETMULTIPLEX, 63),
    *(ssd1306.SETDISPLAYOFFSET, 0),
    ssd1306.SETSTARTLINE,
    *(ssd1306.CHARGEPUMP, 0x14),
    *(ssd1306.MEMORYMODE, 0),
    ssd1306.SETSEGMENTREMAP,
    ssd1306.COMSCANDEC,
    *(ssd1306.SETCOMPINS, 0x12),
    *(ssd1306.SETPRECHARGE, 0xF1),
    *(ssd1306.SETVCOMDETECT, 0x40),
    ssd1306.DISPLAYALLON_RESUME,
    ssd1306.NORMALDISPLAY,
)
_SH1106 = (
    *PAGE_BY_PAGE,
    *(0xB0, 0xC8),  # the first page, and rows from the bottom
    *(sh1106.SETLOWCOLUMN, 0x10),
    0x40,  # the first line
    sh1106.SETSEGMENTREMAP,
    sh1106.NORMALDISPLAY,
    *(sh1106.SETMULTIPLEX, 63),
    sh1106.DISPLAYALLON_RESUME,
    *(sh1106.SETDISPLAYOFFSET, 0),
    *(sh1106.SETDISPLAYCLOCKDIV, 0xF0),
    *(sh1106.SETPRECHARGE, 0x22),
    *(sh1106.SETCOMPINS, 0x12),
    *(sh1106.SETVCOMDETECT, 0x20),
    *(sh1106.CHARGEPUMP, 0x14),
)

SET_UP: dict[str, tuple[int, ...]] = {"ssd1306": _SSD1306, "ssd1309": _SSD1306, "sh1106": _SH1106}
