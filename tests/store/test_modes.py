"""Only the box's user can read what it writes, and it changes the mode of nothing else."""

import os
import stat
import sys
from unittest.mock import patch

import pytest

from sandless.files import state_files
from sandless.store.database import FILE
from tests.store.party import QUICK, box_on, finish, saving_only_when_shown

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="has no such modes")


def modes(folder):
    return {str(path.relative_to(folder)): stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


def readable_to_all(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).parent.chmod(0o755)
        (folder / name).touch()
        (folder / name).chmod(0o644)


@pytest.mark.parametrize(
    ("umask", "chmod"), [(0, lambda *_, **__: None), (0o022, os.chmod), (0o277, os.chmod)]
)
def test_everything_is_private_from_the_moment_that_it_is_made(tmp_path, umask, chmod):
    folder, usual = tmp_path / "data" / "state", os.umask(umask)
    try:
        with patch("os.chmod", chmod), saving_only_when_shown(), box_on(folder, QUICK) as box:
            finish(box)
            box.play()
            state_files.write(folder / state_files.HOUSE_RULES, "")
            state_files.write(state_files.deck_path(folder, "ours"), "Yak")
            found = modes(tmp_path)
    finally:
        os.umask(usual)
    assert {f"data/state/{FILE}{suffix}" for suffix in ("", "-wal", "-shm")} < found.keys()
    assert found == {name: 0o600 if "." in name else 0o700 for name in found}


def test_a_repair_leaves_only_private_files(tmp_path):
    readable_to_all(tmp_path, FILE)
    (tmp_path / FILE).write_text("noise")
    with box_on(tmp_path):
        pass
    assert "sandless.damaged-1.sqlite3" in modes(tmp_path)
    assert set(modes(tmp_path).values()) == {0o600}


def test_an_older_releases_files_are_made_private_at_start_up(tmp_path):
    own = FILE, "sandless.damaged-12.sqlite3-wal", "house-rules.yaml", "learnt.yaml", "decks/6f757273.csv"
    readable_to_all(tmp_path, *own)
    with box_on(tmp_path):
        pass
    assert modes(tmp_path).items() >= {"decks": 0o700, **dict.fromkeys(own, 0o600)}.items()


@pytest.mark.parametrize("decks_are_linked", [False, True])
def test_the_owners_folders_and_files_and_the_targets_of_links_keep_their_modes(tmp_path, decks_are_linked):
    folder = tmp_path / "state"
    readable_to_all(tmp_path, "state/box.yaml", "state/sandless.txt", "other/6f.csv")
    (folder / "learnt.yaml").symlink_to(tmp_path / "other/6f.csv")
    if decks_are_linked:
        (folder / "decks").symlink_to(tmp_path / "other")
    else:
        readable_to_all(folder, "decks/mine.csv")
        (folder / "decks/6f.csv").symlink_to(tmp_path / "other/6f.csv")
    before = modes(tmp_path)
    with box_on(folder):
        pass
    assert modes(tmp_path).items() >= before.items()


@pytest.mark.parametrize("content", ["Zoë\n", "Zoë\n".encode(), ["Zo", "ë\n"]])
def test_a_file_is_written_from_text_bytes_or_chunks_and_never_through_a_stale_draft(tmp_path, content):
    readable_to_all(tmp_path, "other")
    (tmp_path / "learnt.new").symlink_to(tmp_path / "other")
    state_files.write(tmp_path / "learnt.yaml", content)
    assert (tmp_path / "learnt.yaml").read_text(encoding="utf-8") == "Zoë\n"
    assert modes(tmp_path) == {"other": 0o644, "learnt.yaml": 0o600}
