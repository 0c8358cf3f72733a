"""Past a limit comes a refusal. Below it, work grows in line with size."""

import sys
import tracemalloc
import unicodedata

import pytest

from sandless.assembly import load_files
from tests.owner import HEADER, lines

KB, MB = 1024, 1024 * 1024


def padded(text, size):
    return text + "\n# ".ljust(size - len(text), "x")


def test_settings_may_be_256_kb_and_no_more(folder):
    assert folder.load(padded("sound: off", 256 * KB)).settings.preferences.volume.value == "off"
    assert "limit of 256 KB" in folder.mistakes(padded("sound: off", 256 * KB + 1))[0]


def test_a_deck_may_be_5_mb_and_no_more(folder):
    assert [*folder.deck(padded("Oak", 5 * MB)).values()] == [("Oak",)]
    (mistake,) = folder.mistakes(folder.naming(padded("Oak", 5 * MB + 1)))
    assert mistake.startswith("box.yaml:2: articulate.deck: deck.csv is larger than the limit of 5 MB.")


@pytest.mark.parametrize("name", ["box.yaml", "deck.csv"])
def test_a_huge_file_is_refused_without_being_read_into_memory(folder, name):
    config = folder.write("box.yaml", folder.naming("Oak"))
    with (folder.path / name).open("r+b") as file:
        file.truncate(200 * MB)
    tracemalloc.start()
    try:
        assert "larger than the limit" in load_files(config).mistakes[0].what
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * MB


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[" * 100_000, "nested more than 20 deep"),
        ("- " * 100_000, "nested more than 20 deep"),
        (lines("- &a0 [x]", *(f"- &a{n + 1} [*a{n}, *a{n}]" for n in range(99))), "limit of 512 KB"),
        ("- &long " + "x" * 50_000 + "\n- *long" * 20, "limit of 512 KB"),
        ("- &self [*self]", "refers to nothing"),
        (f"articulate: {{colours: {[f'c{n}' for n in range(33)]}}}", "at most 32 different colours"),
    ],
    ids=["brackets", "dashes", "doubling aliases", "a long alias", "a loop", "colours"],
)
def test_nesting_and_aliases_are_bounded(folder, text, limit):
    (mistake,) = folder.mistakes(text)
    assert limit in mistake


def numbered(line, count):
    return lines(*(line.format(number) for number in range(count)))


# Each gives the settings, once it has written any decks.
SHAPES = {
    "columns": lambda folder, n: folder.naming(HEADER + numbered('a{0},b{0},"c, {0}",d,e,f', n)),
    "a list": lambda folder, n: folder.naming(numbered("λέξη {}", n)),
    "stray quotes": lambda folder, n: folder.naming(numbered('"word {}', n)),
    "one wide row": lambda folder, n: folder.naming(HEADER + '"a",' * n),
    "a heap of accents": lambda folder, n: folder.naming("Oak\na" + "\u0301\u0316" * 2 * n),
    "unknown keys": lambda _, n: numbered("k{}: 1", n),
    "categories": lambda _, n: "articulate:\n categories:\n" + numbered("  {}: a", n),
    "merges": lambda _, n: f"a: &a\n{numbered(' {}: 1', n // 2)}b: &b {{}}\n<<: [*a{',*b' * n}]",
}


def steps_to_load(config):
    """How many calls and lines of Python it takes, which is the same on any machine, however busy."""
    steps = 0

    def count(*_):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        load_files(config)
    finally:
        sys.settrace(before)
    return steps


@pytest.mark.parametrize("shape", SHAPES)
def test_work_grows_in_line_with_size(folder, shape):
    folder.read(SHAPES[shape](folder, 500))  # so that no import is counted
    small, medium, large = (
        steps_to_load(folder.write("box.yaml", SHAPES[shape](folder, size))) for size in (500, 1000, 2000)
    )
    # The second doubling adds twice what the first did, or four times if the work is quadratic.
    assert large - medium < 2.2 * (medium - small) + 1000


def test_a_heap_of_accents_is_never_normalised(folder, monkeypatch):
    """That takes quadratic time inside one call, where counting steps cannot see it."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    folder.read(folder.naming("Cafe\u0301\na" + "\u0301\u0316" * 5_000))
    assert 0 < max(lengths) <= 1000
