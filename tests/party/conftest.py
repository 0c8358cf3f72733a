from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from sandless.assembly import SAVE_FORMATS
from sandless.games import DEFAULTS, GAMES
from sandless.web.server import render
from tests.party import relay
from tests.party.evening import EASY, Evening


@pytest.fixture
def evening_with(tmp_path):
    """Opens a party on a new box. Any other that is open is closed first."""
    numbers = count()
    with ExitStack() as stack:

        def evening_with(settings=EASY, **more):
            stack.close()
            return stack.enter_context(Evening(tmp_path / str(next(numbers)), settings, **more))

        yield evening_with


@pytest.fixture
def evening(evening_with):
    return evening_with()


@pytest.fixture
def with_relay(tmp_path, monkeypatch):
    """As if its folder were among the games. test_third_game.py also puts it there in earnest."""
    monkeypatch.setitem(GAMES, "relay", relay.GAME)
    monkeypatch.setitem(DEFAULTS, "relay", Path(relay.__file__).with_name("defaults.yaml"))
    monkeypatch.setitem(SAVE_FORMATS, "relay", relay.GAME.save_format)
    (games := tmp_path / "games").mkdir()
    for name, defaults in DEFAULTS.items():
        (games / name).symlink_to(defaults.parent)
    monkeypatch.setattr(render, "GAMES", games)
