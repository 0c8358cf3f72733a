"""Keeps a game off the tests' menu until it has a folder here, so that starting one breaks no other's tests.

pyproject.toml loads this before anything else can list the games.
"""

from pathlib import Path

from sandless.games import DEFAULTS, GAMES

for name in list(GAMES):
    if not Path(__file__).with_name(name).is_dir():
        del GAMES[name], DEFAULTS[name]
