"""The walker reads what `json.loads` does, wherever its windows and stretches happen to end."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.web.server.json_walker import FIRST_WINDOW, Excess, Walker

LONG_TEXT = st.builds(
    lambda start, text, times: start + text * times, st.text(), st.text(), st.integers(0, 3000)
)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | LONG_TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)


def walk(walker, like):
    match like:
        case dict():
            return {key: walk(walker, like[key]) for key in walker.keys()}  # noqa: SIM118
        case list():
            return [walker.value(10**7) for _ in walker.items()]
        case str():
            stretches = list(walker.stretches())
            assert all(stretch.encode() for stretch in stretches)  # so no surrogate pair is cut
            return "".join(stretches)
    return walker.value(10**7)


@given(VALUES, st.booleans(), st.sampled_from([None, 2]))
def test_any_json_is_read_as_it_was_written(value, ensure_ascii, indent):
    walker = Walker(json.dumps(value, ensure_ascii=ensure_ascii, indent=indent).encode())
    assert walk(walker, value) == value
    walker.end()


def test_a_number_is_not_cut_by_the_window():
    assert Walker(b"1" * (FIRST_WINDOW + 9)).value(10**7) == int("1" * (FIRST_WINDOW + 9))


def test_a_value_past_its_limit_is_not_parsed():
    with pytest.raises(Excess, match="larger than 1 KB"):
        Walker(json.dumps([[]] * 1000).encode()).value(1024)


@pytest.mark.parametrize(
    "text", ['{"a" "b"}', '{"a": "b",}', '{1: "b"}', '{"a": "b', '{"a": "\\x"}', '{"a": "\n"}']
)
def test_what_is_not_json_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        walk(Walker(text.encode()), {"a": ""})
