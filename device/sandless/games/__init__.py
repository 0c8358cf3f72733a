"""Each folder here is a game, and gives it its name. docs/add-a-game.md shows how to add one."""

from importlib import import_module
from pathlib import Path

from sandless.gamekit.game import Game

DEFAULTS = {path.parent.name: path for path in sorted(Path(__file__).parent.glob("*/defaults.yaml"))}
_FOUND: dict[str, type[Game]] = {name: import_module(f"{__name__}.{name}").GAME for name in DEFAULTS}
GAMES = dict(sorted(_FOUND.items(), key=lambda named: named[1].rank))
