import sys

import pytest

from tests.wifi.air import Air


@pytest.fixture
def air(tmp_path, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only a Pi changes its Wi-Fi")
    return Air(tmp_path, monkeypatch)
