"""Packed entries behave as a list does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.decks.entries import BATCH, Entries

TEXTS = st.text("aé猫🍕", max_size=2)
LISTS = st.lists(TEXTS, max_size=5)
PLACES = st.integers(-6, 6)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(LISTS, PLACES, PLACES, LISTS, TEXTS)
def test_each_change_has_the_result_that_it_has_on_a_list(first, start, stop, new, entry):
    packed, plain = Entries(first), first.copy()
    for each in packed, plain:
        each[start:stop] = new
        each.append(entry)
        each.insert(stop, "a")
        each.remove(entry)
        each.extend(new)
        each[-1] = entry
    assert (list(packed), packed[start:stop], packed[0]) == (plain, plain[start:stop], plain[0])
    assert (packed.index(entry), "é" in packed) == (plain.index(entry), "é" in plain)


def test_more_than_one_batch_comes_back_in_order():
    entries = list(map(str, range(2 * BATCH + 1)))
    assert list(Entries(entries)) == entries
