"""A deck that has been seen is not read again."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import patch
from zlib import crc32

import pytest

from sandless.decks import cache
from sandless.decks.cache import DeckCache
from sandless.decks.entries import BATCH
from sandless.decks.own_csv import read_own
from sandless.decks.reader import read_deck
from sandless.files.mistakes import Mistake
from tests.decks.reading import HEADINGS, WITH_FILMS
from tests.decks.workbooks import zipped
from tests.owner import lines

TABLE = lines(
    "Our words",
    "Nature,Object,Films,word,hint,subject,answers",
    *(f"Tree {n},,Film {n},Zoë {n} [UK],Clue {n},Topic {n},Cat,Dog {n}" for n in range(40)),
    "---,,,,,topic 1,Eel",
)
LARGE = lines("word", *(f"Word {number}" for number in range(BATCH + 1)), "\0")


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "ours.csv").write_text(TABLE, encoding="utf-8")
    return path


def entries(folder):
    return list((folder / cache.FOLDER).glob("*"))


def is_kept(decks, path, headings, is_own):
    """Whether it can be had without a reader. A miss is cut short, and so leaves no entry."""
    with patch.object(cache, "_read", side_effect=LookupError) as read, suppress(LookupError, Mistake):
        decks.outline(path, headings, is_own)
    return not read.called


@pytest.mark.parametrize(("text", "read"), [(TABLE, read_deck), (LARGE, read_own)], ids=["table", "own"])
def test_a_hit_gives_what_the_reader_does_under_the_present_name(tmp_path, path, monkeypatch, text, read):
    path.write_text(text, encoding="utf-8")
    how = HEADINGS, read is read_own
    assert not is_kept(DeckCache(tmp_path), path, *how)
    for _ in ("a miss", "a hit"):
        decks, whole = DeckCache(tmp_path), read(path.read_bytes(), str(path), HEADINGS)
        outline = decks.outline(path, *how)
        assert outline == whole._replace(deck=whole.deck.outline())
        assert (outline.describe(), bool(outline.warnings)) == (whole.describe(), True)
        assert (decks.deck(path, *how), is_kept(decks, path, *how)) == (whole.deck, True)
        monkeypatch.setattr(cache, "_read", None)
        path = path.rename(tmp_path / "renamed.csv")


def test_other_bytes_headings_or_reader_are_a_miss(tmp_path, path, monkeypatch):
    (decks := DeckCache(tmp_path)).outline(path, HEADINGS, False)
    assert not is_kept(decks, path, WITH_FILMS, False)
    with monkeypatch.context() as patch:
        patch.setattr(cache, "READER_VERSION", 0)
        assert not is_kept(decks, path, HEADINGS, False)
    path.write_text(TABLE.replace("Cat", "Bat"), encoding="utf-8")
    assert not is_kept(decks, path, HEADINGS, False)


def test_a_refusal_is_kept_too(tmp_path, path):
    path.write_text("<html></html>")
    for ask in (DeckCache(tmp_path).outline, DeckCache(tmp_path).deck):
        with pytest.raises(Mistake) as refusal:
            ask(path, HEADINGS, False)
        assert refusal.value.where == (str(path), 1)
        path = path.rename(tmp_path / "renamed.csv")
        assert is_kept(DeckCache(tmp_path), path, HEADINGS, False)


def test_a_refusal_that_installing_a_library_would_cure_is_not_kept(tmp_path, path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sandless.decks.xlsx", None)
    path.write_bytes(zipped({"a": ""}))
    with pytest.raises(Mistake, match="Install the box again"):
        DeckCache(tmp_path).outline(path, HEADINGS, False)
    assert entries(tmp_path) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:50],
        lambda data: data[: data.rindex(b"\n", 0, -1) + 1],
        lambda data: data.replace(b"Tree 1", b"Tref 1", 1),
        lambda data: data.replace(b"Tree 39", b"Tref 39"),
        lambda data: b"\xff" * len(data),
    ],
)
def test_a_damaged_entry_is_a_miss_and_is_mended(tmp_path, path, damage):
    deck = (decks := DeckCache(tmp_path)).deck(path, HEADINGS, False)
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(sound := entry.read_bytes()))
    assert decks.outline(path, HEADINGS, False).deck == deck.outline()
    assert (decks.deck(path, HEADINGS, False), entry.read_bytes()) == (deck, sound)


def test_with_nowhere_to_write_it_just_reads(tmp_path, path):
    for decks in (DeckCache(None), DeckCache(tmp_path, may_write=False), DeckCache(path / "no folder")):
        assert len(decks.deck(path, HEADINGS, False).words[""]) == 40
        assert not is_kept(decks, path, HEADINGS, False)
        decks.sweep()
    assert list(tmp_path.iterdir()) == [path]


def test_a_small_file_of_the_boxs_own_needs_no_entry(tmp_path, path):
    path.write_text("word\nOak\n")
    assert (DeckCache(tmp_path).outline(path, HEADINGS, True).size, entries(tmp_path)) == (1, [])


def test_a_sweep_keeps_only_what_was_asked_for(tmp_path, path):
    for headings in (HEADINGS, WITH_FILMS):
        DeckCache(tmp_path).outline(path, headings, False)
    DeckCache(tmp_path, may_write=False).sweep()
    (decks := DeckCache(tmp_path)).outline(path, HEADINGS, False)
    decks.sweep()
    assert [is_kept(decks, path, each, False) for each in (HEADINGS, WITH_FILMS)] == [True, False]


def test_two_threads_may_ask_for_one_deck(tmp_path, path):
    decks = DeckCache(tmp_path)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: decks.deck(path, HEADINGS, False), range(2))
    assert (first, len(entries(tmp_path)), is_kept(decks, path, HEADINGS, False)) == (second, 1, True)


def test_a_hit_imports_no_reader(tmp_path, path):
    DeckCache(tmp_path).outline(path, HEADINGS, False)
    script = f"""
import sys
from pathlib import Path
from sandless.decks.cache import DeckCache, Headings
DeckCache(Path({str(tmp_path)!r})).deck(Path({str(path)!r}), {HEADINGS!r}, False)
print(*sys.modules)"""
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"charset_normalizer", "sandless.decks.reader", "sandless.decks.own_csv"} & set(modules)


def test_the_readers_version_changes_with_what_is_kept(tmp_path, path):
    """If this fails, raise READER_VERSION, and then put both new figures here."""
    samples = [
        TABLE,
        "• Oak\n• 🐈 Cat\n• oak\n• '=1\n• -----\n",
        "Nature: Fern, Vole\nFilms:\nJaws\n",
        "Sheet1\nEntry\nFern\n",
        "oak, kettle, nurse",
        "category;word;notes\nred;1984;x\nNatrue;Elm;y\n",
        "id,text\n1,Igloo\n2,Comet\n",
        '[1984, {"subject": "Pets", "answers": ["Cat"]}]',
    ]
    for text, is_own in [*((text, False) for text in samples), (LARGE, True)]:
        path.write_bytes(text.encode())
        DeckCache(tmp_path).outline(path, HEADINGS, is_own)
    kept = "".join(sorted(entry.read_text() for entry in entries(tmp_path)))
    assert (cache.READER_VERSION, crc32(kept.encode())) == (7, 3454112781)
