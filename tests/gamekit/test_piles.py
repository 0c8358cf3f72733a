from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.files.mistakes import Where
from sandless.gamekit.cards import Deck
from sandless.gamekit.piles import MOST_CARDS, Pile

CARDS = tuple("ABCDEFGHIJKLMNOP")
seen_before = st.dictionaries(st.sampled_from("abcdefghijklmnop"), st.integers(0, 3))


def deal(pile, count):
    return [pile.card(number) for number in range(count)]


@given(seen_before, st.integers())
def test_no_card_comes_again_until_the_pile_is_used_up(seen, seed):
    fresh = set(CARDS) - set(map(str.upper, seen))
    assert set(deal(Pile.shuffled(CARDS, seen, Random(seed)), len(fresh))) == fresh


@given(seen_before, st.integers())
def test_ruling_9_sixteen_subjects_last_a_game_even_if_they_are_reshuffled_in_it(seen, seed):
    assert sorted(deal(Pile.shuffled(CARDS, seen, Random(seed)), 16)) == list(CARDS)


def test_a_pile_that_runs_out_is_reshuffled():
    cards = deal(Pile.shuffled(CARDS, {}, Random(1)), 32)
    assert sorted(cards[16:]) == list(CARDS)
    assert cards[16:] != cards[:16]


def test_a_pile_of_one_card_never_runs_out():
    assert deal(Pile.shuffled(["Ant"], {}, Random(1)), 3) == ["Ant"] * 3


@given(seen_before, st.integers())
def test_cards_that_were_seen_come_longest_ago_first(seen, seed):
    whens = [seen.get(card.lower(), -1) for card in deal(Pile.shuffled(CARDS, seen, Random(seed)), 16)]
    assert whens == sorted(whens)


MANY = [f"Word {number}" for number in range(3000)]


@pytest.mark.parametrize("unseen", [3000, 2001, 2000, 1999, 5, 0])
def test_a_pile_holds_2000_cards_at_most_and_deals_the_unseen_first(unseen):
    pile = Pile.shuffled(MANY, dict.fromkeys(map(str.lower, MANY[unseen:]), 1), Random(1))
    assert len(set(pile.cards)) == len(pile.cards) == MOST_CARDS == 2000
    fresh = min(unseen, MOST_CARDS)
    assert len(set(deal(pile, fresh)) & set(MANY[:unseen])) == fresh


@pytest.mark.parametrize("unseen", [3000, 2001, 1999, 5, 0])
def test_a_large_deck_is_thinned_to_a_pile_with_the_unseen_first(unseen):
    deck = Deck.empty(Where("large.txt"))._replace(words={"": MANY})
    kept = deck.thinned(frozenset(MANY[unseen:]), Random(1)).words[""]
    assert (len(set(kept)), len(set(kept) & set(MANY[:unseen]))) == (MOST_CARDS, min(unseen, MOST_CARDS))
