"""Which words come."""

import pytest

from sandless.gamekit.piles import MOST_CARDS
from tests.moves import DEALT_ARTICULATE, QUIT
from tests.owner import HEADER, cards_of, lines


def dealt(box, turns, cards):
    words = []
    for _ in range(turns):
        words += [box.play("correct")["word"] for _ in range(cards)]
        while box.play("wait 32")["screen"] != "ready":
            box.play("correct")
    return words


@pytest.mark.parametrize("seed", range(3))
def test_no_word_comes_twice_in_a_game_whatever_the_mix_of_decks_and_columns(folder, start, seed):
    folder.write(
        "columns.csv", HEADER + lines(*(",".join([f"Both {n}", f"both {n}", *"abcd"]) for n in range(3)))
    )
    folder.write("list.txt", lines(*(f"Word {n}" for n in range(60))))
    box = start(f"{DEALT_ARTICULATE} --seed {seed}", "articulate: {deck: [columns.csv, list.txt]}")
    words = [word.lower() for word in dealt(box, turns=10, cards=6)]
    assert len(set(words)) == 60


def test_nor_across_a_handicaps_deck_and_the_games(folder, start):
    for name in ("all", "easy"):
        folder.write(f"decks/{name}.txt", lines(*(f"Word {n}" for n in range(20))))
    box = start(
        "--game articulate --cards all", "articulate: {names: [Al, Bo], handicaps: {Bo: {cards: easy}}}"
    )
    assert len(set(dealt(box, turns=4, cards=5))) == 20


@pytest.mark.parametrize(
    ("region", "left"), [("none", {"Wellies", "Sidewalk"}), ("UK", {"Sidewalk"}), ("us", {"Wellies"})]
)
def test_what_only_one_country_would_know_can_be_left_out(folder, region, left):
    folder.write("ours.txt", "Oak\nWellies [UK]\nSidewalk [US]\n")
    files = folder.load(f"articulate: {{deck: ours.txt, leave_out: {region}}}")
    assert set(cards_of(files, "articulate", "box")["any colour"]) == {"Oak", *left}


def test_the_shipped_decks_have_marks_for_both_countries(folder):
    def words(region=None):
        files = folder.load(f"articulate: {{leave_out: {region}}}" if region else "")
        deck = cards_of(files, "articulate", "box")
        return {word for pile in deck.values() for word in pile}

    everything = words()
    assert {"Lollipop lady", "Wellies"} <= everything - words("uk")
    assert len(everything - words("us")) > 100


def test_a_game_takes_2000_cards_of_a_large_deck_and_none_that_the_last_game_dealt(folder, start):
    box = start(DEALT_ARTICULATE, folder.naming(lines(*(f"Word {n}" for n in range(MOST_CARDS + 50)))))
    seen = {box.play("correct")["word"] for _ in range(20)}
    shown = box.play(QUIT + "correct; correct; correct")
    (pile,) = box.state.navigation.match.play.piles.values()
    assert (shown["screen"], len(set(pile.cards)), seen & set(pile.cards)) == ("turn", 2000, set())
