"""The guests' words on their phones, hints, and cards that the OLED cannot draw."""

import json
import re

import pytest

from sandless.box import views
from tests.hand_made import with_changes
from tests.moves import REVEAL
from tests.party.evening import EASY, Evening, found
from tests.party.words import own_words

ODD = ["Pizza 🍕", "Phở", "寿司"]
PLAIN = [f"Gran {number}" for number in range(16)]


@pytest.fixture
def party_with(tmp_path):
    """Opens a party whose folder has the deck `ours`."""
    opened = []

    def party_with(entries=PLAIN, **more):
        (tmp_path / "decks").mkdir()
        (tmp_path / "decks" / "ours.txt").write_text("\n".join(entries), encoding="utf-8")
        opened.append(Evening(tmp_path, EASY, **more))
        return opened[0]

    yield party_with
    opened[0].close()


@pytest.fixture
def evening(party_with):
    return party_with()


def begin(evening, cards, game="articulate"):
    said = evening.do("begin", game=game, cards=cards, confirm="yes", seconds="60")
    evening.play("wait 1")
    return said


def deal(evening, count):
    return [evening.play("correct")["word"] for _ in range(count)]


def add(phone, *words):
    for word in words:
        assert phone.send(do="add_word", word=word) == 200
    return phone


def ticked(evening):
    """The decks that are ticked for each game."""
    forms = re.findall(r'<form class="begin".*?</form>', evening.host.html, re.DOTALL)
    return [re.findall(r'name="cards" value="(\w+)" checked', form) for form in forms[:2]]


# The guests' words


@pytest.mark.parametrize("word", [*ODD, "🍕", "I ❤️ Skegness", "👩‍🚒", "می‌روم", '"><b>'])
def test_a_word_in_any_script_is_kept_as_typed(evening, word):
    assert own_words(add(evening.open(), word)) == [word]


def test_a_seated_guest_and_a_host_can_add_a_word_in_mid_turn_and_are_told_when_it_will_come(evening):
    ann, ben = evening.phones("Ann", "Ben")
    hosts = evening.open(device=evening.host.device, do="name", name="Cy")
    begin(evening, "box")
    word = evening.play("correct")["word"]
    for page in ann, ben, hosts, evening.host:
        assert 'data-do="add_word"' in page.html
    add(ben, "Wombatron")
    assert "next game that uses tonight's words" in ben.answer
    add(hosts, "Zebulon")
    assert [own_words(page) for page in (ann, ben, hosts, evening.host)] == [
        *([], ["Wombatron"]),
        *(["Zebulon"], ["Zebulon"]),
    ]
    assert (evening.play()["screen"], evening.play()["word"]) == ("turn", word)


def test_a_guest_mends_and_deletes_their_own_words_and_nobody_elses(evening, capsys):
    ann, nobody = add(evening.phones("Ann")[0], "Wombatorn", "Zebulon"), add(evening.open(), "zebulon")
    assert ann.send(do="mend_word", value="Wombatorn", word=" Wombatron ") == 200
    refusals = set()
    for page in nobody, evening.host:
        for word in "Wombatron", "Nobody's":
            assert page.send(do="delete_word", value=word) == 409
            assert page.send(do="mend_word", value=word, word="Mine") == 409
            refusals.add(page.answer)
    assert (own_words(ann), len(refusals)) == (["Wombatron", "Zebulon"], 1)
    assert ann.send(do="mend_word", value="Zebulon", word="?") == 400
    assert ann.send(do="delete_word", value="Zebulon") == 200
    assert (own_words(ann), own_words(nobody)) == (["Wombatron"], ["zebulon"])
    others = [nobody.html, evening.host.html, evening.tv.html, evening.open("table", device=ann.device).html]
    assert "Wombat" not in json.dumps([others, evening.table.server.view, capsys.readouterr()])


def test_words_follow_their_author_through_a_name_a_new_phone_and_a_restart(evening):
    old, nobody = add(evening.open(), "Wombatron"), add(evening.open(), "Zebulon")
    old.send(do="name", name="Ann")
    new = evening.open(do="name", name="Ann", same="yes")
    evening.restart()
    assert [own_words(page) for page in (old, new, nobody)] == [[], ["Wombatron"], ["Zebulon"]]
    evening.do("forget", name="Ann")
    assert own_words(new) == ["Wombatron"]


def test_a_device_that_takes_a_removed_ones_number_does_not_get_its_words(evening):
    number = add(evening.open(), "Wombatron").device.number
    evening.do("remove", value=str(number))
    evening.restart()
    phone = evening.open()
    assert (phone.device.number, own_words(phone), evening.decks()["tonight"]) == (number, [], 1)


def test_a_guests_list_says_what_has_been_played_but_not_during_its_game(evening):
    guest = add(evening.open(), "Wombatron")
    begin(evening, "tonight")
    deal(evening, 2)
    assert ">Played<" not in guest.html
    evening.do("quit")
    assert ">Played<" in guest.html


def test_the_hosts_page_ticks_tonight_while_words_are_unplayed_and_the_mix_outlasts_them(party_with):
    evening = party_with(has_box=False)
    assert ticked(evening) == [["box"], ["box"]]
    guest = add(evening.open(), "Wombatron")
    assert ticked(evening) == [["box", "tonight"], ["box"]]
    begin(evening, "ours+tonight")
    evening.do("quit")
    guest.send(do="delete_word", value="Wombatron")
    assert ticked(evening) == [["ours"], ["box"]]


def test_with_printed_cards_the_host_is_told_that_words_are_waiting(evening):
    add(evening.open(), "Wombatron", "Zebulon")
    assert ticked(evening)[0] == ["printed"]
    assert any("2 guests' words are waiting" in each for each in found(r'"warning">(.*?)<', evening.host))


def test_a_hundred_words_make_the_view_no_larger(evening):
    def size():
        return len(json.dumps(views.views(evening.table.box.state, evening.table.box.backend.frame)))

    phone = add(evening.open(), "Word")
    before = size()
    add(phone, *(f"Word {number}" for number in range(100)))
    assert size() < before + 200


@pytest.mark.parametrize(
    ("cards", "count", "name"), [("box+tonight", 6, "tonight"), ("ours", 16, "ours"), ("kids", 235, "Nature")]
)
def test_the_host_is_told_when_a_deck_or_a_pile_runs_out_but_not_while_its_card_is_up(
    evening, cards, count, name
):
    add(evening.open(), "Wombatron")
    evening.do("begin", game="articulate", cards=cards, seconds="600")
    evening.play("wait 1; correct")
    evening.play("correct;" * (count - 1))
    assert "No new cards" not in evening.host.html
    evening.host.send(press="pause")
    evening.restart()
    assert f"No new cards are left in {name}." in evening.host.html


# Hints


def test_a_hint_goes_only_to_the_cards_holder_and_then_to_the_recap(evening):
    ann, ben = evening.phones("Ann", "Ben")
    with with_changes(hints={word: f"<Means {word}>" for word in PLAIN}):
        begin(evening, "ours")
    first, last = deal(evening, 2)

    def sent_to(word):
        pages = {"ann": ann.html, "ben": ben.html, "host": evening.host.html, "tv": evening.tv.html}
        pages |= {"program": json.dumps(evening.table.server.shown), "box": str(evening.play()["text"])}
        return [name for name, text in pages.items() if re.search(f"Means {word}(&gt;|>)", text)]

    assert (evening.play()["hint"], sent_to(last), sent_to(first)) == (f"<Means {last}>", ["ann"], [])
    assert "<Means" not in ann.html
    evening.host.send(press="pause")
    assert sent_to(last) == []
    evening.restart()
    evening.play("correct")
    assert evening.play(f"wait {evening.play()['remaining'] + 0.1:.1f}")["screen"] == "buzzer"
    assert (set(sent_to(last)) <= {"ann"}, "tv" in sent_to(first)) == (True, True)
    evening.play("wait 3")
    assert sent_to(last) == ["ann", "ben", "host", "tv", "program"]


def test_a_deck_with_no_hints_adds_no_key(evening):
    begin(evening, "ours")
    assert "hint" not in json.dumps(
        [evening.play("correct"), evening.play("wait 62"), evening.table.server.shown]
    )


# Cards that the OLED cannot draw


def begin_with_odd_cards(evening, game="articulate"):
    with with_changes(dict(zip(PLAIN, ODD, strict=False))):
        return begin(evening, "ours", game)


def test_the_oled_passes_them_over_says_so_and_leaves_them_for_a_phone(evening):
    assert begin_with_odd_cards(evening) == "Left out on the box: Phở, Pizza 🍕 and 寿司"
    assert "Left out on the box:" in evening.play()["text"]
    assert set(deal(evening, 30)) == set(PLAIN[3:])
    assert "cannot draw 3 of the cards" in evening.host.html
    evening.do("quit")
    evening.phones("Ann", "Ben")
    begin_with_odd_cards(evening)
    assert set(deal(evening, 3)) == set(ODD)


def test_they_are_dealt_later_in_the_same_game_once_a_phone_has_the_card(evening):
    begin_with_odd_cards(evening)
    first = deal(evening, 4)
    evening.play("wait 62; correct; wait 1")
    evening.open(do="seat", value="Player 2")
    assert sorted(first + deal(evening, 12)) == sorted(ODD + PLAIN[3:])


def test_with_no_box_everything_is_dealt_and_nothing_is_said(party_with):
    evening = party_with(has_box=False)
    assert begin_with_odd_cards(evening) is None
    assert set(deal(evening, 16)) == {*ODD, *PLAIN[3:]}


def test_a_guests_word_is_counted_as_left_out_and_not_named(evening):
    add(evening.open(), "Pizza 🍕")
    assert begin(evening, "box+tonight") == "Left out on the box: 1 of the guests' words"


@pytest.mark.parametrize("is_odd", [True, False])
def test_a_card_that_moves_to_the_oled_stays_if_it_can_be_drawn_and_never_comes_again_if_not(evening, is_odd):
    ann, _ = evening.phones("Ann", "Ben")
    begin_with_odd_cards(evening)
    words = deal(evening, 1)
    while (words[-1] in ODD) != is_odd:
        words += deal(evening, 1)
    ann.drop()
    evening.restart()
    shown = evening.play("correct")
    assert (shown["screen"], shown["word"] == words[-1], shown["word"] in shown["text"]) == (
        *("turn", not is_odd),
        True,
    )
    later = [shown["word"]] * is_odd + deal(evening, 3)
    assert not set(later) & set(ODD)
    evening.host.send(press="pause")
    evening.wake(ann)
    assert evening.play("dispute")["word"] == later[-1]
    later += deal(evening, 16 - len(words) - len(later))
    assert sorted(words + later) == sorted(ODD + PLAIN[3:])


def test_a_turn_whose_cards_all_need_a_phone_waits_for_one(evening):
    guest = add(evening.open(), "寿司")
    begin(evening, "tonight")
    shown = evening.play("correct")
    assert (shown["screen"], "These cards need a phone" in shown["text"]) == ("ready", True)
    assert (evening.tv.send(press="correct"), "needs a phone" in guest.html) == (409, True)
    guest.send(do="lend")
    guest.send(press="correct")
    assert ">寿司<" in guest.html
    guest.drop()
    shown = evening.play("wait 1; correct")
    assert (shown["screen"], "These cards need a phone" in shown["text"]) == ("paused", True)


@pytest.mark.parametrize(("word", "drawn"), [("Pizza 🍕", "Pizza"), ("Phở", "Pho"), ("寿司", "see a phone")])
def test_a_verdict_and_a_tally_draw_the_nearest_or_say_where_to_look(evening, word, drawn):
    add(evening.phones("Ann", "Ben")[0], word)
    begin(evening, "tonight")
    for script in "correct; dispute; wait 62", "wait 1; correct":
        assert any(drawn in text and "?" not in text for text in evening.play(script)["text"])


def subjects_dealt(evening):
    return {row.subject for row in evening.table.navigation.match.play.setup.deal.rows}


def test_password_deals_them_while_a_page_is_open(evening):
    assert begin_with_odd_cards(evening, "password") is None
    assert subjects_dealt(evening) >= set(ODD)
    texts = [
        text
        for _ in range(4)
        for text in evening.play(REVEAL)["text"] + evening.play("pass; wait 1.5;" * 2 + "correct")["text"]
    ]
    assert {"Pizza", "Pho", "(see a phone)"} <= set(texts)


def test_password_on_the_box_alone_leaves_them_out_and_says_so(party_with):
    evening = party_with([*PLAIN, "Oak", "Elm", "Ash"])
    evening.do("begin", game="password", cards="ours")
    evening.do("quit")
    for page in evening.pages:
        page.drop()
    with with_changes(dict(zip(PLAIN, ODD, strict=False))):
        shown = evening.play("wait 1; choose Password; correct")
    assert ("Left out on the box:" in shown["text"], subjects_dealt(evening) & set(ODD)) == (True, set())


# A borrowed phone


def test_a_player_with_no_phone_adds_a_word_that_no_page_lists_until_they_have_one(evening):
    (ann,) = evening.phones("Ann")
    assert "Whose word?" not in ann.html
    evening.do("join", name="Gran")
    assert found(r'<option data-value="(.*?)"', ann) == ["Gran"]
    answers = [(ann.send(do="add_word", word=word, name="Gran"), ann.answer) for word in ("Wombat", "WOMBAT")]
    assert answers == [(200, "Added for Gran. It will come in the next game that uses tonight's words.")] * 2
    assert not any("Wombat" in page.html for page in evening.pages)
    assert own_words(*evening.phones("Gran")) == ["Wombat"]


@pytest.mark.parametrize(("name", "why"), [("Ben", "Ben has a phone"), ("Cy", "knows nobody called Cy")])
def test_no_word_is_added_for_a_player_with_a_phone_or_for_a_stranger(evening, name, why):
    ann, _ = evening.phones("Ann", "Ben")
    assert ann.send(do="add_word", word="Wombat", name=name) == 409
    assert why in ann.answer
    assert evening.table.navigation.party.words == ()
