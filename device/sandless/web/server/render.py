"""Views to HTML. Every value that a template writes is escaped, unless it is another template's work."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tornado.template import Loader

WEB = Path(__file__).parents[1]
GAMES = WEB.parent / "games"

# An LED's colours would glare from a TV. Any other name is left to the browser, which knows most.
PAINTS = {
    "green": "#3ecf72",
    "cyan": "#3fd4e6",
    "orange": "#ff9838",
    "blue": "#6ba2ff",
    "yellow": "#ffdd4a",
    "red": "#ff6b6b",
    "purple": "#bd8cff",
    "pink": "#ff9ccd",
    "white": "#f4f4f4",
}


def page(name: str, /, **values: Any) -> str:
    return _fill(WEB / "templates", name, **values)


def of_game(game: str, name: str, /, **values: Any) -> str:
    """One of a game's own templates."""
    return _fill(GAMES / game / "templates", name, **values)


@cache
def styles() -> str:
    """The shared style sheets, and each game's own, in which & stands for the element that holds the game."""
    first = [WEB / "static" / f"{name}.css" for name in ("base", "sheet", "screen")]
    shared = [
        sheet.read_text("utf-8") for sheet in dict.fromkeys([*first, *sorted(WEB.glob("static/*.css"))])
    ]
    own = [
        sheet.read_text("utf-8").replace("&", f".game-{sheet.parents[1].name}")
        for sheet in sorted(GAMES.glob("*/templates/*.css"))
    ]
    return "\n".join(shared + own)


def paint(colour: str) -> str:
    return PAINTS.get(colour) or (colour if colour.isascii() and colour.isalpha() else "silver")


def clock_text(seconds: float) -> str:
    return f"{seconds:g}" if seconds < 100 else f"{seconds // 60:.0f}:{int(seconds % 60):02}"


@lru_cache(maxsize=2)
def qr_path(rows: tuple[str, ...]) -> str:
    """An SVG path, with a line for each dark run."""
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    return "".join(f"M{run.start()} {y}.5H{run.end()}" for y, run in runs)


def _fill(folder: Path, name: str, /, **values: Any) -> str:
    return _loader(folder).load(f"{name}.html").generate(**values).decode().strip()


@cache
def _loader(folder: Path) -> Loader:
    helpers = {"paint": paint, "clock_text": clock_text, "qr_path": qr_path, "SHARED": "*", "part": _part}
    return Loader(str(folder), namespace=helpers, whitespace="oneline")


def _part(name: str, /, **values: Any) -> str:
    return page(f"parts/{name}", **values)
