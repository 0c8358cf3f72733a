"""A picture being drawn, and the parts that every screen shares."""

from functools import lru_cache

from sandless.backend import HEIGHT, WIDTH
from sandless.screens.font import BOLD, FIGURES, PLAIN, SMALL, Ink, Style
from sandless.screens.typeset import Align, Area, Words, nearest, typeset

HEADER = Area(0, 0, WIDTH, 15)
RULE = Area(0, 15, WIDTH, 1)
BODY = Area(0, 16, WIDTH, 40)
CARD = Area(0, 16, WIDTH, 30)  # where an entry of a deck is shown
RESULT, UNDER_RESULT = Area(0, 16, WIDTH, 16), Area(0, 32, WIDTH, 8)  # on `over`; the rest is the box's
FOOTNOTE = Area(0, 48, WIDTH, 8)
LABELS = Area(0, 56, WIDTH, 8)
GAP = 4


def strip(y: int, height: int) -> Area:
    return Area(0, y, WIDTH, height)


@lru_cache(maxsize=128)
def block(area: Area) -> Ink:
    column = (1 << area.height) - 1 << area.y
    return int.from_bytes(column.to_bytes(HEIGHT // 8, "little") * area.width, "little") << area.x * HEIGHT


class Canvas:
    """Writing flips pixels, so it shows on a filled area as well as on a dark one."""

    def __init__(self) -> None:
        self.ink: Ink = 0
        self.words: list[Words] = []
        self.top = HEADER  # what is left of the header for the screen to use

    @property
    def pixels(self) -> bytes:
        return self.ink.to_bytes(WIDTH * HEIGHT // 8, "little")

    @property
    def text(self) -> list[str]:
        return [words.text for words in self.words]

    @property
    def inside_top(self) -> Area:
        return self.top._replace(x=1, width=self.top.width - 2)

    def write(self, text: str, area: Area, style: Style, align: Align = Align.CENTRE) -> int:
        """Gives the width that the text took."""
        if not text:
            return 0
        words = typeset(text, area, style, align)
        self.ink ^= words.ink
        self.words.append(words)
        return words.width

    def flip(self, area: Area) -> None:
        self.ink ^= block(area)

    def outline(self, area: Area) -> None:
        self.flip(area)
        self.flip(Area(area.x + 1, area.y + 1, area.width - 2, area.height - 2))

    def erase(self, area: Area) -> None:
        self.ink &= ~block(area)
        self.words = [words for words in self.words if not words.ink & block(area)]

    def pair(self, left: str, right: str, area: Area, style: Style) -> None:
        """Two texts on a line. The right one may take up to five eighths of it."""
        room = area.width * 5 // 8
        taken = self.write(right, area._replace(x=area.x + area.width - room, width=room), style, Align.RIGHT)
        self.write(left, area._replace(width=area.width - (taken and taken + GAP)), style, Align.LEFT)

    def header(self, left: str, right: str = "", sand: float = 1) -> None:
        self.pair(left, right, self.inside_top, BOLD)
        self.rule(sand)

    def rule(self, sand: float = 1) -> None:
        """The line under the header, which drains during a turn."""
        self.flip(RULE._replace(width=round(WIDTH * sand)))

    def tally(self, count: int, meaning: str, hint: str) -> None:
        """All of `tally` that lies between the header and the labels."""
        self.write(str(count), Area(0, 17, 50, 30), FIGURES)
        self.write(meaning, Area(54, 17, 74, 30), PLAIN, Align.LEFT)
        self.write(hint, FOOTNOTE, SMALL)

    def labels(self, dispute: str = "", pass_: str = "", correct: str = "") -> None:
        """The bottom line names the buttons, dark on light, each above its own.

        If they are too wide, the middle one is cut to its first word, and then they shrink.
        """
        drawn = _labels(dispute, pass_, correct)
        self.ink ^= drawn.ink
        self.words += drawn.words


@lru_cache(maxsize=32)
def _labels(dispute: str, pass_: str, correct: str) -> Canvas:
    canvas = Canvas()
    for font, pass_text in (SMALL[0], pass_), *((font, pass_.partition(" ")[0]) for font in SMALL):
        texts = [nearest(text, font) for text in (dispute, pass_text, correct)]
        left, middle, right = (font.width(text) + GAP if text else 0 for text in texts)
        if left + middle + right + GAP <= WIDTH:
            break
    centre = max(left + 2, min((WIDTH - middle) // 2, WIDTH - right - 2 - middle))
    for text, x, width in zip(texts, (0, centre, WIDTH - right), (left, middle, right), strict=True):
        if text:
            canvas.write(text, area := LABELS._replace(x=x, width=width), (font,))
            canvas.flip(area)
    return canvas
