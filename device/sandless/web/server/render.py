"""Views to HTML. Every value that a template writes is escaped, unless it is another template's work."""

import marshal
import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from tornado.escape import xhtml_escape
from tornado.template import Loader

from sandless.decks.reading import counted
from sandless.files.mistakes import all_of
from sandless.gamekit.teams import TEAM_COLOURS

WEB = Path(__file__).parents[1]
TEMPLATES = WEB / "templates"
GAMES = WEB.parent / "games"
SHARED_STYLES = ("base", "sheet", "screen")
SCRIPTS = (
    "page",
    "patch",
    "copies",
    "taps",
    "focus",
    "clock",
    "sound",
    "awake",
    "link",
    "live",
    "import",
    "main",
)
UNSHARED = 2  # the last version of marshal in which equal values always give equal bytes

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
    return _fill(TEMPLATES, name, values)


def fragment(name: str, /, **values: Any) -> str:
    """A template whose values are plain data, so that it is filled only when they change."""
    return _fill_once(None, name, marshal.dumps(values, UNSHARED))


def of_game(game: str, name: str, /, **values: Any) -> str:
    """One of a game's own templates, or nothing if it has none of that name."""
    folder = _folder_with(GAMES, game, name)
    return _fill(folder, name, values | {"own_fragment": partial(_own_fragment, game)}) if folder else ""


def _own_fragment(game: str, name: str, /, **values: Any) -> str:
    return _fill_once(game, name, marshal.dumps(values, UNSHARED))


@cache
def script() -> str:
    """The files of static/script, in one scope."""
    files = (WEB / "static" / "script" / f"{name}.js" for name in SCRIPTS)
    source = "".join(file.read_text("utf-8") for file in files)
    return f'(function () {{\n"use strict";\n{_without_comments(source)}}})();\n'


@cache
def styles() -> str:
    """The shared style sheets, and each game's own, in which & stands for the element that holds the game."""
    shared = [(WEB / "static" / f"{name}.css").read_text("utf-8") for name in SHARED_STYLES]
    own = [
        sheet.read_text("utf-8").replace("&", f".game-{sheet.parents[1].name}")
        for sheet in sorted(GAMES.glob("*/templates/*.css"))
    ]
    return _compact("\n".join(shared + own))


@cache
def form_styles() -> str:
    """The rest, for the pages that do not follow the game."""
    sheets = (each for each in sorted(WEB.glob("static/*.css")) if each.stem not in SHARED_STYLES)
    return _compact("\n".join(sheet.read_text("utf-8") for sheet in sheets))


def _compact(styles: str) -> str:
    return re.sub(r"(?<=[{;,}:>])\s+|;?\s+(?=})|\s+(?=[{>])", "", _without_comments(styles))


def _without_comments(source: str) -> str:
    """Or indentation, to keep a first load small. No string in the source looks like a comment."""
    return re.sub(r"(?m)^\s+", "", re.sub(r"(?s)/\*.*?\*/|(?:^|(?<=\s))//[^\n]*", "", source))


def paint(colour: str) -> str:
    return PAINTS.get(colour) or (colour if colour.isascii() and colour.isalpha() else "silver")


def clock_text(seconds: float) -> str:
    return f"{seconds:g}" if seconds < 100 else f"{seconds // 60:.0f}:{int(seconds % 60):02}"


@lru_cache(maxsize=2)
def qr_path(rows: tuple[str, ...]) -> str:
    """An SVG path, with a line for each dark run."""
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    return "".join(f"M{run.start()} {y}.5H{run.end()}" for y, run in runs)


def grey(why: str | None) -> str:
    """The attributes that grey a button out. It still takes the focus and a tap, so that it can say why."""
    return f' aria-disabled="true" title="{xhtml_escape(why)}"' if why else ""


def _fill(folder: Path, name: str, values: Mapping[str, Any]) -> str:
    return _loader(folder).load(f"{name}.html").generate(**values).decode().strip()


@lru_cache(maxsize=128)
def _fill_once(game: str | None, name: str, packed: bytes) -> str:
    values = marshal.loads(packed)
    return of_game(game, name, **values) if game else page(name, **values)


@cache
def _folder_with(games: Path, game: str, name: str) -> Path | None:
    folder = games / game / "templates"
    return folder if (folder / f"{name}.html").exists() else None


@cache
def _loader(folder: Path) -> Loader:
    helpers = {"paint": paint, "clock_text": clock_text, "qr_path": qr_path, "grey": grey, "all_of": all_of}
    helpers |= {"SHARED": "*", "part": _part, "fragment": fragment, "counted": counted}
    helpers |= {"TEAM_COLOURS": TEAM_COLOURS}
    return Loader(str(folder), namespace=helpers, whitespace="oneline")


def _part(name: str, /, **values: Any) -> str:
    return page(f"parts/{name}", **values)
