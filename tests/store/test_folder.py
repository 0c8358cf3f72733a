from pathlib import Path

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from sandless.store.folder import usual_folder


@pytest.mark.parametrize(
    ("platform", "variables", "folder"),
    [
        (Unix, {"STATE_DIRECTORY": "/var/lib/sandless", "XDG_DATA_HOME": "/data"}, "/var/lib/sandless"),
        (Unix, {"XDG_DATA_HOME": "/data"}, "/data/sandless"),
        (Unix, {}, "~/.local/share/sandless"),
        (MacOS, {"XDG_DATA_HOME": "/data"}, "/data/sandless"),
        (MacOS, {}, "~/Library/Application Support/sandless"),
        (Windows, {}, "/local/sandless"),
    ],
)
def test_the_usual_folder_is_the_services_or_else_the_users(monkeypatch, platform, variables, folder):
    monkeypatch.delenv("XDG_DATA_HOME")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("platformdirs.PlatformDirs", platform)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", {"CSIDL_LOCAL_APPDATA": "/local"}.get)
    assert usual_folder() == Path(folder).expanduser()
