"""Fishbowl with the room's own words: whose they are, who sees them, and which phone may do what."""

import json
from html import escape

import pytest

from tests.party.evening import Evening, found

WITH_PHONES = ["Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus"]
WITHOUT, LATE = ["Gran", "Hal", "Ivy"], "Jo"


@pytest.fixture
def evening(tmp_path, request):
    with Evening(tmp_path, has_box=getattr(request, "param", True)) as evening:
        yield evening


either_way = pytest.mark.parametrize("evening", [True, False], ids=["box", "laptop"], indirect=True)


def words_of(name):
    return [f"{name}'s {thing}" for thing in ("wombat", "kazoo", "trifle")]


def add(phone, *words, name=""):
    for word in words:
        assert phone.send(do="add_word", word=word, name=name) == 200, phone.answer


def begin(evening, **options):
    said = evening.do("begin", game="fishbowl", confirm="yes", **options)
    evening.play("wait 1")
    return said


def tap(evening, page, label):
    evening.play("wait 0.8")
    assert page.tap(label) == 200, page.answer
    return evening.play()


def whole_bowl(evening):
    """Guesses every word of the first round."""
    shown = evening.play("wait 1; correct")
    return sorted(each["word"] for each in evening.play("correct;" * shown["left"])["recap"])


def showing(evening, word):
    """The pages that have it, other than in a guest's list of their own words."""
    return [
        page for page in evening.pages if escape(word) in page.html.replace(f'value="{escape(word)}"', "")
    ]


def reader(evening):
    return evening.table.navigation.match.play.reader


@either_way
def test_eleven_people_three_with_no_phone_and_one_late_play_their_own_words_to_the_end(evening):
    phones = dict(zip(WITH_PHONES, evening.phones(*WITH_PHONES), strict=True))
    for name in WITH_PHONES:
        add(phones[name], *words_of(name))
    for name in WITHOUT:
        evening.do("join", name=name)
        add(phones["Ann"], *words_of(name), name=name)
    words = {word for name in WITH_PHONES + WITHOUT for word in words_of(name)}
    assert "30 guests&#x27; words are waiting" in evening.host.html
    begin(evening, teams="3")

    described, rounds, won = [], [[]], set()
    while (shown := evening.play())["screen"] != "over":
        if shown["screen"] == "round":
            rounds.append([])
            tap(evening, evening.tv, "Go on")
        if len(described) == 2:
            (phones[LATE],) = evening.phones(LATE)
            add(phones[LATE], "Too late")
            assert evening.seat(phones[LATE]) == "Team B"
            assert "Jo joined Team B." in evening.tv.html
        described.append(name := reader(evening))
        phone = phones.get(name)
        if not phone and (name != "Gran" or not evening.has_box):  # with a box, Gran reads from that
            phone = next(each for each in phones.values() if evening.seat(each) != f"Team {shown['team']}")
            if described[-2:] != [name, name]:  # otherwise they are carrying on, and still have it
                tap(evening, phone, f"Pass this phone to {name}")
        shown = tap(evening, phone, "Start") if phone else evening.play("wait 1; correct")
        for _ in range(8 if shown["team"] == "A" else 6):
            if shown["screen"] == "turn":
                word = shown["word"]
                assert showing(evening, word) == [phone] * bool(phone)
                assert (word in shown["text"]) == (phone is None)
                rounds[-1].append(word)
                won.add(word)
                shown = tap(evening, phone, "Correct") if phone else evening.play("correct")
        evening.play("wait 47")
        assert not [word for word in words - won if showing(evening, word)]

    assert [sorted(each) for each in rounds] == [sorted(words)] * 3
    assert set(described) == {*WITH_PHONES, *WITHOUT, LATE}
    assert sum(shown["scores"].values()) == 90
    for page in evening.tv, evening.host, phones["Ann"]:
        credits = dict(
            zip(found(r'"gold">([^<]*):</b>', page), found(r'"gold">[^<]*:</b> (.*?)<', page), strict=True)
        )
        assert {name: set(each.split(", ")) for name, each in credits.items()} == {
            name: set(words_of(name)) for name in WITH_PHONES + WITHOUT
        }
    winners = {name for name, team in evening.teams.items() if team == shown["result"]}
    assert winners
    assert evening.league() == {name: (int(name in winners), 1) for name in described}

    assert "1 guest&#x27;s word is waiting" in evening.host.html
    tap(evening, evening.tv, "Play again")
    assert {"Too late", *words} & {*whole_bowl(evening)} == {"Too late"}


# The bowl


@pytest.mark.parametrize(("words", "size"), [("5", 5), ("2", 3)])
def test_the_bowl_has_every_guests_word_and_is_topped_up(evening, words, size):
    add(*evening.phones("Ann"), *words_of("Ann"))
    begin(evening, words=words)
    bowl = whole_bowl(evening)
    assert len(bowl) == size
    assert set(words_of("Ann")) <= set(bowl)


def test_a_word_that_a_game_has_not_dealt_is_still_unplayed(evening):
    add(*evening.phones("Ann"), *words_of("Ann"))
    begin(evening, words="1")
    dealt = evening.play("correct")["word"]
    begin(evening, words="1")
    assert whole_bowl(evening) == sorted(set(words_of("Ann")) - {dealt})


@pytest.mark.parametrize("sets_it_aside", [False, True])
def test_a_new_word_is_in_the_next_bowl_even_if_this_game_has_dealt_the_same(evening, sets_it_aside):
    (ann,) = evening.phones("Ann")
    begin(evening)
    word = evening.play("correct")["word"]
    evening.play("hold dispute")
    if sets_it_aside:
        evening.do("begin", game="timer")
    add(ann, word)
    evening.restart()
    if sets_it_aside:
        evening.do("carry_on", game="fishbowl")
    begin(evening, words="1")
    assert whole_bowl(evening) == [word]


def test_the_deck_tonight_brings_played_words_back(evening):
    add(*evening.phones("Ann"), *words_of("Ann"))
    for _ in range(2):
        begin(evening, cards="tonight")
        assert whole_bowl(evening) == sorted(words_of("Ann"))


def test_the_end_names_every_author_as_they_are_called_now(evening):
    ann, ben, cy = evening.phones("Ann", "Bne", "Cy")
    for phone, word in (ann, "Wombat"), (ben, "wombat"), (cy, "Kazoo"), (evening.open(), "Trifle"):
        add(phone, word)
    evening.do("sit_out", name="Cy")
    begin(evening, words="4")
    assert ben.send(do="name", name="Ben") == 200
    authors = {each["word"]: each["by"] for each in evening.play("correct;" * 17)["recap"]}
    assert [authors.pop(word) for word in ("Wombat", "Kazoo", "Trifle")] == [
        ["Ann", "Ben"],
        ["Cy"],
        ["A guest"],
    ]
    assert list(authors.values()) == [[]]


@either_way
def test_with_a_box_a_word_that_it_cannot_draw_is_left_out_and_the_host_is_told(evening):
    add(evening.phones("Ann", "Ben")[0], "寿司", "Wombat")
    said = begin(evening, words="1")
    assert said == ("Left out on the box: 1 of the guests' words" if evening.has_box else None)
    assert ("cannot draw 1 of the cards" in evening.host.html) == evening.has_box
    assert whole_bowl(evening) == ["Wombat", "寿司"][: 2 - evening.has_box]


def test_a_bowl_that_would_be_empty_is_refused(evening):
    add(*evening.phones("Ann"), "寿司")
    assert evening.host.send(do="begin", game="fishbowl", cards="tonight") == 409
    assert evening.host.answer == "tonight has no word that the box's screen can draw."


def test_the_server_is_told_no_word_but_the_one_in_play_and_not_that_at_the_buzzer(evening):
    ann, ben = evening.phones("Ann", "Ben")
    add(ann, *words_of("Ann"))

    def told():
        return [word for word in words_of("Ann") if word in json.dumps(evening.table.server.view)]

    begin(evening, words="1")
    assert told() == []
    assert [tap(evening, ben, "Start")["word"]] == told()
    assert [tap(evening, ben, "Pass")["word"]] == told()
    assert (evening.play("wait 44.5")["screen"], told()) == ("buzzer", [])
    assert (evening.play("wait 2")["screen"], told()) == ("ready", [])


def test_the_host_taps_a_word_of_the_recap_to_put_it_back(evening):
    begin(evening)
    first, second = (each["word"] for each in evening.play("correct; correct; correct; wait 47")["recap"])
    assert tap(evening, evening.host, first)["scores"] == {"A": 1, "B": 0}
    assert (showing(evening, first), showing(evening, second)) == ([], [evening.host, evening.tv])


# Phones


@either_way
def test_one_phone_is_passed_round_with_no_names(evening):
    phone = evening.open()
    begin(evening, teams="3")
    assert phone.send(do="seat", value="*") == 200
    for team in "ABC":
        assert f"Pass this phone to Team {team}" in phone.html
        assert showing(evening, tap(evening, phone, "Start")["word"]) == [phone]
        tap(evening, phone, "Dispute")
        evening.play("wait 47")
        assert tap(evening, phone, "Valid")["scores"][team] == 1


def test_a_teams_phone_can_give_a_verdict_away_but_not_take_it(evening):
    third, rival, own = evening.phones("Cy", "Ben", "Ann")
    begin(evening, teams="3")
    tap(evening, own, "Start")
    assert [rival.send(press=press) for press in ("correct", "pass")] == [409, 409]
    tap(evening, rival, "Dispute")
    tap(evening, third, "Dispute")
    evening.play("wait 47")
    assert [own.tap("Valid"), rival.tap("Invalid"), third.tap("Invalid")] == [409] * 3
    assert tap(evening, own, "Invalid")["scores"]["A"] == 0
    assert tap(evening, third, "Valid")["scores"]["A"] == 1
    assert own.send(do="seat", value="B") == 409


def test_a_phone_that_is_lent_to_a_rival_plays_the_turn_and_gives_no_verdict(evening):
    (ann,) = evening.phones("Ann")
    evening.do("join", name="Gran")
    (ben,) = evening.phones("Ben")
    begin(evening)
    for label in "Pass this phone to Gran", "Start", "Correct", "Pass", "Dispute":
        tap(evening, ann, label)
    evening.play("wait 47")
    assert all(ann.buttons()[label].why_grey for label in ("Valid", "Invalid"))
    assert [ann.tap("Valid"), ann.tap("Invalid")] == [409, 409]
    assert tap(evening, ben, "Valid")["scores"] == {"A": 2, "B": 0}


def test_a_lent_phone_stays_lent_for_the_time_that_is_carried_into_the_next_round(evening):
    (ben,) = evening.phones("Ben")
    evening.do("join", name="Gran")
    evening.phones("Cy")
    begin(evening, words="1")
    for label in "Pass this phone to Gran", "Start", "Correct", "Go on":
        tap(evening, ben, label)
    assert showing(evening, tap(evening, ben, "Start")["word"]) == [ben]


def test_whoever_leaves_is_passed_over_and_a_team_that_has_emptied_still_plays(evening):
    evening.phones("Ann", "Ben", "Cy", "Dee")
    begin(evening)
    evening.play("correct")
    for name in "Ben", "Ann", "Cy":
        evening.do("sit_out", name=name)
    order = [reader(evening)]
    for _ in range(2):
        evening.play("wait 47; correct")
        order.append(reader(evening))
    assert order == ["Ben", "Team B", "Dee"]


def test_a_game_that_is_carried_on_has_its_own_teams_again(evening):
    evening.phones(*WITH_PHONES)
    begin(evening, teams="4")
    evening.do("change_team", name="Ann")
    teams = evening.teams
    evening.play("correct; correct; hold dispute")
    evening.do("begin", game="password")
    assert set(evening.teams.values()) == {"A", "B"}
    evening.do("carry_on", game="fishbowl")
    assert evening.teams == teams


def test_yellow_on_the_result_says_who_wrote_each_word_and_changes_nothing_else(evening):
    ann, ben = evening.phones("Ann", "Ben")
    add(ann, *words_of("Ann"), "Moon")
    add(ben, "moon")
    begin(evening, words="6")
    result, games = evening.finish(), evening.history()
    assert "Whose?" in result["text"]
    assert "Whose?" not in evening.tv.html
    written = {}
    for number in 1, 2, 3:
        shown = evening.play("pass")
        count, name, *words = shown["text"][1:-3]  # between the count of devices and the labels
        assert (count, shown | {"text": result["text"]}) == (f"{number}/3", result | {"sounds": []})
        written.setdefault(name, set()).update(words)
    assert written == {"By Ann": {*words_of("Ann"), "Moon"}, "By Ben": {"Moon"}}
    assert (evening.play("pass")["text"], evening.history()) == (result["text"], games)
    assert evening.play("pass; dispute")["screen"] == "menu"
    evening.do("undo")
    assert "Game over" in evening.play("dispute")["text"]
    assert evening.play("pass; correct")["screen"] == "ready"
    assert "Whose?" not in evening.finish()["text"]  # this bowl was all the deck's
