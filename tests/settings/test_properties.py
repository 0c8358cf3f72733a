"""Whatever is in a file, reading it gives a result or a located mistake."""

import csv
import io
import re
from itertools import zip_longest

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.owner import CATEGORIES, HEADER, shipped_settings
from tests.scripted import open_box

# Each example overwrites the same files, so they can share a folder.
examples = settings(max_examples=70, suppress_health_check=list(HealthCheck))

DEFAULTS = shipped_settings()
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])


def keys(section, above=()):
    for key, value in section.items():
        yield (*above, key)
        if isinstance(value, dict):
            yield from keys(value, (*above, key))


def made_of(*pieces):
    text = st.lists(st.sampled_from(pieces) | st.characters(), max_size=40).map("".join)
    return st.builds(lambda text, encoding: text.encode(encoding, "replace"), text, ENCODINGS)


YAML_LIKE = made_of(
    *"\n\n\t:,[]{}'\"\\#?|>%", ": ", "- ", "  ", "&a ", "*a", "<<", "!!", "---", "17", "buttons", "articulate"
)
DECK_LIKE = made_of(
    *'\n\n\r,,;\t"" ', HEADER, "a,b,c,d,e,f\n", "category,word\n", "subject", "Nature", "red", "# ", "é"
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


def is_sound(folder, text):
    """If it is not, then each mistake must say where."""
    mistakes = folder.read(text).mistakes
    for mistake in mistakes:
        assert mistake.where.file.startswith(str(folder.path))
        assert mistake.where.line or "Save As" in mistake.what  # a workbook has no lines
    return not mistakes


def plays_if_sound(folder, text, games=("articulate", "password")):
    if is_sound(folder, text):
        for game in games:
            with open_box(f"--game {game} --cards box", folder.path / "box.yaml") as box:
                assert box.play("correct; wait 7; correct; wait 33")["game"] == game


@examples
@given(st.binary(max_size=200) | YAML_LIKE)
def test_any_bytes_as_settings(folder, data):
    is_sound(folder, data)


@examples
@given(st.integers(0, len(DEFAULTS)), st.integers(0, 12), st.text("\n :-[]{}#\"'*&x7", max_size=2))
def test_the_shipped_settings_with_a_slip_of_the_hand(folder, at, deleted, typed):
    is_sound(folder, DEFAULTS[:at] + typed + DEFAULTS[at + deleted :])


@examples
@given(st.sampled_from(list(keys(yaml.safe_load(DEFAULTS)))), VALUES)
def test_any_value_for_any_setting(folder, path, value):
    for key in reversed(path):
        value = {key: value}
    plays_if_sound(folder, yaml.safe_dump(value))


@pytest.mark.parametrize("game", ["articulate", "password"])
@examples
@given(data=st.binary(max_size=200) | DECK_LIKE)
def test_any_bytes_as_a_deck(folder, game, data):
    plays_if_sound(folder, folder.naming(data, game), [game])


ENTRIES = st.text('abé1 ,;"', min_size=1, max_size=8).map(lambda text: re.sub(" +", " ", f"x{text}").strip())


@examples
@given(
    columns=st.lists(st.lists(ENTRIES, min_size=1, max_size=4, unique=True), min_size=6, max_size=6),
    names=st.permutations(CATEGORIES),
    in_pairs=st.booleans(),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=ENCODINGS,
)
def test_what_a_spreadsheet_writes_is_read_back(
    folder, columns, names, in_pairs, delimiter, quoting, encoding
):
    deck = dict(zip(names, map(tuple, columns), strict=True))
    if in_pairs:
        rows = [("category", "word"), *((name, word) for name in deck for word in deck[name])]
    else:
        rows = [names, *zip_longest(*columns)]
    csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    assert folder.deck(file.getvalue().encode(encoding)) == deck
