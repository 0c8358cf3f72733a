"""Past a limit comes a refusal. Below it, work grows in line with size."""

import time
import tracemalloc

import pytest

from sandless.assembly import load_settings
from tests.owner import HEADER, lines

KB, MB = 1024, 1024 * 1024


def padded(text, size):
    return text + "\n# ".ljust(size - len(text), "x")


def test_settings_may_be_256_kb_and_no_more(folder):
    assert folder.load(padded("sound: off", 256 * KB)).preferences.volume.value == "off"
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
        assert "larger than the limit" in load_settings(config).mistakes[0].what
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


@pytest.mark.parametrize("shape", SHAPES)
def test_time_grows_in_line_with_size(folder, shape):
    def cost(size):
        config = folder.write("box.yaml", SHAPES[shape](folder, size))
        began = time.process_time()  # not the wall clock, which other work on the machine would move
        load_settings(config)
        return time.process_time() - began

    # Ten times the size would cost a hundred times as much if anything were quadratic.
    assert any(cost(20_000) < 25 * cost(2_000) for _ in range(3))
