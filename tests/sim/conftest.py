from collections.abc import Iterator

import pytest

from sandless_sim.window import Window


@pytest.fixture(autouse=True)
def dummy_drivers(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def window() -> Iterator[Window]:
    with Window() as window:
        yield window
