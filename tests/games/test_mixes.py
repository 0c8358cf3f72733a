"""The table's own words come up in a mix, and no word comes again while there are unseen ones."""

from collections import Counter
from itertools import cycle

import pytest

from sandless.box import records
from sandless.box.requests import AddWord, BeginGame, MakeCorrection, Request
from sandless.gamekit.piles import MOST_CARDS
from tests.moves import REVEAL
from tests.owner import HEADER, cards_of, lines
from tests.store.party import box_on

FAMILY = [f"Gran {number}" for number in range(13)]


def numbered(stem, count):
    return [f"{stem} {number}" for number in range(count)]


@pytest.fixture
def box_with(folder, start):
    def box_with(seed=1, **decks):
        for name, entries in decks.items():
            folder.write(f"decks/{name}.txt", lines(*entries))
        return start(f"--seed {seed}", "")

    return box_with


def begin(box, cards, game="articulate"):
    box.tell(Request(0, BeginGame(game, {"cards": cards}, "yes")))
    box.obey("wait 1")
    return box.state.navigation.match.play


def game_of(box, cards, turns=12, sizes=(4, 3, 5, 4, 2, 6)):
    """The words of an ordinary game, which lands on every colour. With 12 turns there are 48."""
    begin(box, cards)
    words = []
    for _, size in zip(range(turns), cycle(sizes)):
        box.obey("correct;" * size + "wait 32")
        words += box.state.navigation.match.play.words
        while box.play("correct")["screen"] == "round":
            pass
    return words


def rows_of(box, cards):
    """The subjects of a game of Password that is played to its last round."""
    begin(box, cards, "password")
    box.obey((REVEAL + "pass; wait 1.5;" * 2 + "correct;") * 3)
    return [row.subject for row in box.state.navigation.match.play.setup.deal.rows]


@pytest.mark.parametrize("seed", range(5))
def test_13_own_words_all_come_within_two_games_and_only_once(box_with, seed):
    box = box_with(seed, family=FAMILY)
    words = game_of(box, "box+family") + game_of(box, "box+family")
    assert (len(words), len(set(words))) == (96, 96)
    assert set(FAMILY) <= set(words[:48])


def test_a_third_of_the_cards_are_the_tables_own_and_none_comes_again_in_a_later_game(box_with):
    counts = []
    for seed in range(5):
        box = box_with(seed, ours=numbered("Gran", 200))
        games = [game_of(box, "box+ours") for _ in range(3)]
        assert len({word for game in games for word in game}) == 3 * 48
        counts += [sum(word.startswith("Gran ") for word in game) for game in games]
    assert 0.31 < sum(counts) / (48 * len(counts)) < 0.36
    assert 12 <= min(counts) <= max(counts) <= 20


def christmas(folder):
    (words,) = cards_of(folder.load(), "articulate", "christmas").values()
    return set(words)


@pytest.mark.parametrize("general", ["box", "kids"])
def test_a_theme_is_a_third_of_a_mix_with_a_general_deck(box_with, folder, general):
    words = game_of(box_with(), f"{general}+christmas")
    assert 12 <= len(christmas(folder).intersection(words)) <= 20


def test_a_theme_alone_deals_only_its_own_words_on_every_colour(box_with, folder):
    assert len(christmas(folder).intersection(game_of(box_with(), "christmas"))) == 48


@pytest.mark.parametrize(
    ("cards", "handicap", "category"),
    [
        ("sayings", "sayings", None),
        ("films+music", "animals", None),
        ("box+sayings", "sayings", "Nature"),
        ("sayings", "kids", "Nature"),
        ("printed", "sayings", "Nature"),
    ],
)
def test_the_board_names_no_category_while_only_themes_are_dealt(start, cards, handicap, category):
    box = start("", f"articulate: {{names: [Ada, Ben], handicaps: {{Ben: {{cards: {handicap}}}}}}}")
    assert begin(box, cards).category == category


def test_a_theme_does_not_crowd_out_the_tables_own_words(box_with):
    assert set(FAMILY) <= set(game_of(box_with(family=FAMILY), "christmas+family"))


def test_a_theme_and_a_large_own_deck_take_turns_beside_a_general_one(box_with, folder):
    words = game_of(box_with(big=numbered("Gran", 1500)), "box+big+christmas")
    assert 6 <= sum(word.startswith("Gran ") for word in words) <= 10
    assert 6 <= len(christmas(folder).intersection(words)) <= 10


def test_own_words_under_a_category_come_on_its_colour(folder, start):
    folder.write("decks/ours.csv", HEADER + lines(*(",".join(numbered(f"Gran {n}", 6)) for n in range(9))))
    words = game_of(start("", ""), "box+ours", turns=1, sizes=[30])
    assert sorted(word for word in words if word.startswith("Gran ")) == [f"Gran {n} 0" for n in range(9)]


def test_a_large_deck_does_not_crowd_out_a_small_one_nor_either_the_guests_words(box_with):
    box = box_with(family=FAMILY[:5], big=numbered("Word", 1500))
    box.tell(Request(0, AddWord("Wombatron")))
    words = game_of(box, "box+big+family+tonight", turns=1, sizes=[40])
    assert "Wombatron" in words[:5]
    assert set(FAMILY[:5]) <= set(words)


def test_the_guests_words_have_their_share_beside_an_own_deck(box_with):
    box = box_with(big=numbered("Word", 1500))
    for word in FAMILY:
        box.tell(Request(0, AddWord(word)))
    assert set(FAMILY) <= set(game_of(box, "big+tonight"))


def test_a_word_is_seen_whichever_pile_mix_or_spelling_it_came_in(box_with):
    box = box_with(ours=numbered("Gran", 40), loud=numbered("GRAN", 40))
    words = game_of(box, "ours", turns=3) + game_of(box, "box+ours", turns=3) + game_of(box, "loud", turns=3)
    assert len({word.lower() for word in words}) == 36


def test_a_deck_that_was_used_up_alone_does_not_come_again_in_a_mix(box_with):
    box = box_with(family=FAMILY)
    assert set(game_of(box, "family", turns=5)) == set(FAMILY)
    assert not set(game_of(box, "box+family")) & set(FAMILY)


def test_a_deck_that_is_used_up_goes_round_again_before_any_word_comes_a_third_time(box_with):
    box = box_with(ours=numbered("Gran", 18))
    words = [word for _ in range(3) for word in game_of(box, "ours", turns=3)]
    assert (len(set(words[:18])), set(Counter(words).values())) == (18, {2})


def test_tonights_new_words_come_before_those_already_played(box_with):
    box = box_with()
    for stem in "Old", "New":
        for word in numbered(stem, 12):
            box.tell(Request(0, AddWord(word)))
        assert set(game_of(box, "tonight", turns=3)) == set(numbered(stem, 12))


def test_a_guests_word_comes_even_if_a_deck_dealt_it_before(box_with):
    box = box_with()
    word = game_of(box, "box", turns=1)[0]
    begin(box, "box")
    box.tell(Request(0, AddWord(word.upper())))
    assert word in game_of(box, "box+tonight", turns=1, sizes=[5])


def test_a_pile_of_over_2000_cards_forgets_none_when_a_game_has_dealt_all_that_it_drew(box_with):
    box = box_with(big=numbered("Word", MOST_CARDS + 30))
    (pile,) = begin(box, "big").piles.values()
    navigation = box.state.navigation
    (name,) = navigation.match.play.piles
    seen = navigation.records.see(navigation.match._replace(reached={name: MOST_CARDS}))
    dealing = navigation._replace(records=seen).begin("articulate", {"cards": "big"}).navigation.dealing
    (following,) = box.daemon._deal(dealing)[1].play.piles.values()
    assert {*pile.cards, *following.cards[:30]} == set(numbered("Word", MOST_CARDS + 30))


def test_only_so_many_cards_are_remembered_and_a_restart_keeps_their_order(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MOST_SEEN", 10)
    with box_on(tmp_path) as box:
        games = [game_of(box, "box", turns=1) for _ in range(3)]
        begin(box, "box")
        seen = box.state.navigation.records.seen
    assert (len(seen), {word.casefold() for word in games[1] + games[2]} <= seen.keys()) == (10, True)
    with box_on(tmp_path) as box:
        assert list(box.state.navigation.records.seen.items()) == list(seen.items())


def test_the_box_says_once_between_turns_that_a_deck_has_run_out_and_again_as_a_game_begins(box_with):
    box = box_with(family=FAMILY[:2])
    game_of(box, "box+family", turns=1, sizes=[9])
    assert " ".join(box.state.notice) == "No new cards are left in family"
    box.play("correct; wait 32; correct")
    assert box.state.notice is None
    begin(box, "box+family")
    assert " ".join(box.state.notice) == "No new cards are left in family"


def with_answers(count):
    return ["subject,answers", *(f"{subject},tea,scones,jam" for subject in numbered("Gran", count))]


def test_a_third_of_passwords_rows_are_the_tables_own_however_few_their_answers(box_with):
    counts = []
    for seed in range(5):
        box = box_with(seed, ours=with_answers(40))
        games = [rows_of(box, "box+ours") for _ in range(5)]
        assert len({subject for game in games for subject in game}) == 5 * 16
        counts += [sum(subject.startswith("Gran ") for subject in game) for game in games]
    assert 0.31 < sum(counts) / (16 * len(counts)) < 0.38
    assert 4 <= min(counts) <= max(counts) <= 7


def test_an_own_subject_with_few_answers_gets_a_letter_that_one_of_them_has(box_with):
    rows = begin(box_with(ours=with_answers(16)), "ours", "password").setup.deal.rows
    assert {row.letter for row in rows} <= set("TEASCONM")


def test_a_swap_does_not_pass_over_an_own_subject(box_with):
    box = box_with(ours=with_answers(40))
    spares = begin(box, "box+ours", "password").setup.deal.spares
    box.obey(REVEAL)
    swapped = set()
    for number in range(8):
        box.tell(Request(number, MakeCorrection("swap", "1")))
        swapped.add(box.play()["rows"][0]["subject"])
    assert swapped >= {subject for subject in spares[:8] if subject.startswith("Gran ")} != set()
