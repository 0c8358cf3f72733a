"""Fair rows, their examples, and swapping one."""

import unicodedata
from collections import Counter
from functools import cache, partial

import pytest

from sandless.assembly import load_files
from sandless.box.requests import MakeCorrection, Request
from sandless.games.password.answers import AWKWARD, fair_letters, positions
from tests.moves import DRY_UP, PASSWORD, PAUSE, REVEAL, choose, expect
from tests.owner import SUBJECTS, cards_of, lines

shipped = cache(lambda: load_files(None))
shipped_subjects = cache(lambda: cards_of(shipped(), "password", "box"))


def shipped_letters():
    return shipped().settings.games["password"].values.get("letters")


def rows_of(files, seed, **wanted):
    dealing = files.lobby.order(files.settings.games["password"], wanted, "id", seed)
    return dealing.deal(lambda source, _: files.shelf.deck(source), bool).play.setup.deal.rows


def falls_at(answer, card):
    """The rulebook's way of counting, written again."""
    plain = unicodedata.normalize("NFD", answer.upper())
    words = ([letter for letter in word if letter.isalpha()] for word in plain.split())
    firsts = (next((at for at, letter in enumerate(word) if letter in card), None) for word in words)
    return {"123+"[min(at, 3)] for at in firsts if at is not None} or {"0"}


@pytest.mark.parametrize(
    ("answer", "card", "found"),
    [
        ("otter", "T", "2"),
        ("rabbit", "T", "+"),
        ("dog", "T", "0"),
        ("T-rex", "R", "2"),
        ("o'clock", "C", "2"),
        ("éclair", "E", "1"),
        ("sea turtle", "T", "1"),
        ("polar bear", "A", "3+"),
        ("skunk", "Q/K", "2"),
        ("piña", "Ñ", "3"),
        ("anchoa", "CH", "3"),
    ],
)
def test_letters_are_counted_within_each_word_ignoring_hyphens_apostrophes_and_accents(answer, card, found):
    assert positions(answer, card) == set(found)


def test_the_shipped_deck_has_1500_playable_rows_in_15_letters_and_the_awkward_ones_are_its_rarest():
    cards = shipped_letters()
    rows = Counter(
        card for answers in shipped_subjects().values() for card, _ in fair_letters(answers, cards)
    )
    assert rows.total() >= 1500
    assert sum(count >= 50 for count in rows.values()) >= 15
    assert all(rows[card] < 80 for card in cards if AWKWARD.issuperset(card.split("/")))


def test_40_fresh_games_deal_over_450_different_rows_each_with_an_answer_for_every_position():
    rows = {row[:2] for seed in range(40) for row in rows_of(shipped(), seed)}
    assert len(rows) > 450
    assert len({letter for _, letter in rows}) >= 15
    for subject, card in rows:
        answers = shipped_subjects()[subject]
        assert set().union(*(falls_at(answer, card) for answer in answers)) == set("123+0"), (subject, card)


def test_rows_with_several_answers_are_preferred():
    def plenty(subject):
        return dict(fair_letters(shipped_subjects()[subject], shipped_letters()))

    rows = [row for seed in range(20) for row in rows_of(shipped(), seed)]
    dealt = sum(plenty(row.subject)[row.letter] for row in rows)
    assert dealt > sum(sum(each.values()) / len(each) for each in (plenty(row.subject) for row in rows))


def test_a_random_deal_is_the_one_that_the_first_release_made(folder, start):
    settings = folder.naming(lines(*SUBJECTS), "password") + "  deal: random\n"
    rows = start(f"{PASSWORD} --level advanced", settings).play()["rows"]
    assert [(row["subject"], row["letter"], "".join(row["positions"])) for row in rows] == [
        ("Topic 9", "I", "103+"),
        ("Topic 7", "L", "1230"),
        ("Topic 12", "H", "023+"),
        ("Topic 6", "G", "103+"),
    ]


def test_letters_that_allow_no_fair_row_are_dealt_by_luck(folder):
    fair, lucky = (folder.load(f"password: {{letters: [Ж, Щ], deal: {deal}}}") for deal in ("fair", "random"))
    assert rows_of(fair, 1) == rows_of(lucky, 1)


def test_letters_that_suit_few_subjects_still_give_16_different_ones(folder):
    rows = rows_of(folder.load("password: {letters: [J]}"), 1)
    assert len({row.subject for row in rows}) == 16


def test_subjects_with_no_answers_get_no_awkward_letter_and_no_examples(folder, start):
    settings = folder.naming(lines(*SUBJECTS), "password")
    files = folder.load(settings)
    assert not {row.letter for seed in range(20) for row in rows_of(files, seed)} & {"J", "V", "F", "Q/K"}
    assert start(PASSWORD, settings).play()["rows"][0]["examples"] == [None] * 4


def test_an_owners_deck_may_carry_answers(folder, start):
    deck = lines("subject,answers", *(f"{subject},tiger,otter,cat,goat,dog" for subject in SUBJECTS))
    for row in start(PASSWORD, folder.naming(deck, "password")).play()["rows"]:
        assert (row["letter"], row["examples"]) == ("T", ["tiger", "otter", "cat", "goat"])


def test_each_example_falls_at_its_position(start):
    for row in start(f"{PASSWORD} --level advanced").play()["rows"]:
        for position, example in zip(row["positions"], row["examples"], strict=True):
            assert position in falls_at(example, row["letter"])


def test_the_end_of_a_round_says_what_could_have_been_said_for_open_positions_only(start):
    shown = start(PASSWORD).play(REVEAL + "key 1 1; pass; wait 1.5;" + DRY_UP)
    text, (taken, *_), (_, free, *_) = (
        " ".join(shown["text"]),
        *(row["examples"] for row in shown["rows"][:2]),
    )
    assert (shown["screen"], "You could have said" in text, free in text, taken in text) == (
        "round",
        True,
        True,
        False,
    )


def test_at_a_verdict_the_box_says_where_the_letter_falls_and_whether_it_knows_the_word(folder, start):
    deck = lines("subject,answers", *(f"{subject},tiger,otter,cat,goat,dog" for subject in SUBJECTS))
    box = start(PASSWORD, folder.naming(deck, "password"))
    box.play(REVEAL + "key 1 2; dispute; pass; wait 1.5;" + DRY_UP)
    navigation = box.state.navigation
    look_up = partial(navigation.games["password"].look_up, navigation.match.play)
    assert look_up("Otter").startswith('In "Otter", T is 2nd. That fits. The box knows it')
    assert look_up("bat") == 'In "bat", T is 3rd. The token needs it 2nd, so it does not fit.'
    assert look_up("stoat").endswith("That fits. The box does not know it, but it may be right.")


@pytest.mark.parametrize("deck", [None, lines(*SUBJECTS)], ids=["shipped", "with no spare"])
def test_a_row_can_be_swapped_until_a_token_is_on_it(folder, start, deck):
    box = start(PASSWORD, deck and folder.naming(deck, "password"))
    before = box.play(REVEAL + "key 1 1;" + PAUSE)
    choose(box, "Swap a row")
    assert "Row 1" not in box.play()["text"]
    after = choose(box, "Row 3")
    changed = [old != new for old, new in zip(before["rows"], after["rows"], strict=True)]
    assert (changed, after["remaining"]) == ([False, False, True, False], before["remaining"])
    assert deck or all(after["rows"][2]["examples"])
    expect(choose(box, "Undo"), rows=before["rows"])


def test_swapping_again_and_again_never_repeats_a_subject_on_the_board(start):
    box = start(PASSWORD)
    box.play(REVEAL)
    for number in range(30):
        box.tell(Request(number, MakeCorrection("swap", str(number % 4 + 1))))
        assert len({row["subject"] for row in box.play()["rows"]}) == 4
