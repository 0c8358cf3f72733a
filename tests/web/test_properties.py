"""Whatever is pressed and sent, in whatever state of whatever game."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandless.box.room import SHARED
from sandless.games import GAMES
from sandless.web.server.box import Refused
from tests import moves
from tests.web.direct import open_table

# Every card and subject, and every example answer, is a word that no template has.
SECRET = re.compile(r"zq(?:card|subject|a)[a-z]+")
TAGS = [first + second for first in "bcdfghjklm" for second in "bcdfgh"]
CARDS = "".join(f"Zqcard{tag}\n" for tag in TAGS)
SUBJECTS = "subject,answers\n" + "".join(f"Zqsubject{tag},zqanswer{tag},aeriot zqa{tag}\n" for tag in TAGS)
SETTINGS = "articulate: {deck: cards.txt, names: [Ada, Ben, Cy, Di]}\npassword: {deck: subjects.csv}"

# Chance alone would seldom reach a game's end, so some openings begin near it.
OPENINGS = [
    (f"{moves.TIMER} --seconds 2", ""),
    (moves.DEALT_ARTICULATE, ""),
    (moves.DEALT_ARTICULATE, "correct; correct; dispute;"),
    (moves.DEALT_ARTICULATE, moves.TO_ROUND_3 + moves.turn(1) * 3 + "correct"),
    (moves.DEALT_ARTICULATE, moves.WIN + "wait 3"),
    (moves.ARTICULATE, "correct"),
    (moves.PASSWORD, ""),
    (moves.PASSWORD, "correct; wait 2"),
    (moves.PASSWORD, moves.REVEAL + "correct; key 1 1; dispute; pass"),
    (moves.PASSWORD, (moves.REVEAL + moves.DRY_UP + "correct;") * 3 + moves.REVEAL + moves.keys(0, 5)),
    (moves.PASSWORD, (moves.REVEAL + moves.DRY_UP + "correct;") * 3 + moves.REVEAL + moves.DRY_UP + "wait 3"),
    (moves.PRINTED_PASSWORD, "correct"),
]

PRESSES = ["correct", "correct", "pass", "dispute", "key 1 1", "key 2 3", "pause", "resume", "resume"]
SEATS = ["", SHARED, "Ada", "Ben", "Cy", "A", "B"]
ORDERS = [
    *("undo", "quit", "begin", "shuffle", "answer", "seat", "name", "join", "forget", "sit_out"),
    *("name_teams", "ask", "promote", "remove", "new_code", "clock", "power_off"),
]

waits = st.sampled_from(["wait 0.5", "wait 1.6", "wait 6", "wait 31", "wait 400"])
buttons = st.sampled_from(["correct", "pass", "dispute", "hold dispute", "key 3 3"])
presses = st.fixed_dictionaries({"press": st.sampled_from(PRESSES)})
seats = st.fixed_dictionaries({"do": st.just("seat"), "value": st.sampled_from(SEATS)})
orders = st.fixed_dictionaries(
    {
        "do": st.sampled_from(ORDERS),
        "game": st.sampled_from(list(GAMES)),
        "name": st.sampled_from(SEATS),
        "key": st.sampled_from(["card", "skip", "left", "joined", "players", "lift", "swap"]),
        "value": st.sampled_from(["0", "1", "2", "1 1", *SEATS]),
    },
    optional={"by_host": st.just("true"), "press": st.sampled_from(PRESSES) | st.text(max_size=5)},
)
answers = st.integers(0, 99)  # stands for one of those that the game would take just then


def fields_of(table, step):
    if not isinstance(step, int):
        return step
    questions = (table.server.view["game"] or {}).get("questions", ())
    possible = [(question["key"], value) for question in questions for value, _ in question["answers"]]
    key, value = possible[step % len(possible)] if possible else ("", "")
    return {"do": "answer", "key": key, "value": value}


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    for name, text in {"cards.txt": CARDS, "subjects.csv": SUBJECTS, "box.yaml": SETTINGS}.items():
        (folder / name).write_text(text)
    return folder / "box.yaml"


def marked(text):
    return set(SECRET.findall(text.lower()))


def public(table):
    """The marked words that everyone may see, going by the script's `show`, which hides nothing."""
    shown, match = table.box.play(), table.box.state.navigation.match
    if shown["screen"] == "paused" or not shown.get("rows"):
        return marked(json.dumps(shown.get("recap")))
    if shown["screen"] in ("verdict", "round", "over"):
        return marked(json.dumps(shown["rows"]))
    is_unrevealed = shown["screen"] == "ready" and match.play.round.turn == 1
    count = 0 if is_unrevealed else match.play.phase.row + 1 if shown["screen"] == "reveal" else 4
    return marked(" ".join(row["subject"] for row in shown["rows"][:count]))


def check_secrets(table, pages):
    shown, allowed = table.box.play(), public(table)
    assert marked(json.dumps(table.server.shown)) <= allowed
    seating, readers = table.party.guests.seating(table.server.view["game"]), set()
    for page in pages:
        if secrets := marked(page.html) - allowed:
            assert (shown["screen"], page.kind, secrets) == ("turn", "play", marked(shown["word"]))
            assert seating[page.device] in (table.box.state.navigation.match.play.describer, SHARED)
            readers.add(page.device)
    assert len(readers) <= 1
    return readers


@settings(max_examples=10)
@pytest.mark.parametrize(("flags", "opening"), OPENINGS, ids=range(len(OPENINGS)))
@given(
    seated=st.lists(st.sampled_from(SEATS), min_size=3, max_size=3),
    steps=st.lists(
        st.tuples(st.integers(0, 5), waits | buttons | presses | seats | orders | answers | st.none()),
        min_size=10,
        max_size=30,
    ),
)
def test_no_secret_reaches_an_audience_that_may_not_see_it(config, flags, opening, seated, steps):
    with open_table(flags, config) as table:
        host = table.open("host", as_host=True)
        pages = [table.open(device=host.device), table.open(), table.open()]
        for page, seat in zip(pages, seated, strict=True):
            page.send(do="seat", value=seat)
        pages += [host, table.open("table", pages[1].device), table.open("host", pages[2].device)]
        table.play(opening)
        readers = check_secrets(table, pages)
        for number, step in steps:
            page = pages[number]
            if isinstance(step, str):
                table.play(step)
            elif step is None:  # the phone sleeps, and another comes
                page.drop()
                pages[number] = table.open(page.kind)
            elif not page.dismissal:
                page.send(**fields_of(table, step))
            before, readers = readers, check_secrets(table, [each for each in pages if not each.dismissal])
            if before and readers and not isinstance(step, str):
                assert readers == before  # a card never moves from phone to phone in a turn


def test_the_marked_words_do_reach_those_who_may_see_them(config):
    with open_table(moves.DEALT_ARTICULATE, config) as table:
        page = table.open(do="seat", value="Ada")
        table.play("correct")
        assert check_secrets(table, [page]) == {page.device}
    with open_table(moves.PASSWORD, config) as table:
        page = table.open("table")
        table.play(moves.REVEAL + moves.DRY_UP)
        assert {word[:3] for word in marked(page.html)} == {"zqs", "zqa"}


@settings(max_examples=8)
@pytest.mark.parametrize(
    ("flags", "opening"), [("", ""), ("", "pass;" * 5 + "correct"), *OPENINGS], ids=range(14)
)
@given(
    steps=st.lists(st.tuples(st.integers(0, 3), waits | presses | orders | answers), min_size=10, max_size=30)
)
def test_no_guests_message_reaches_the_menu(config, flags, opening, steps):
    with open_table(flags, config) as table:
        pages = [table.open(kind) for kind in ("play", "table", "host")]
        table.play(opening)
        before = table.box.state.navigation
        for number, step in steps:
            if isinstance(step, str):
                table.play(step)
            elif number < len(pages):
                pages[number].send(**fields_of(table, step))
            else:  # as a program would send it
                with suppress(Refused):
                    table.run(lambda step=step: table.server.request(fields_of(table, step)))
            now = table.box.state.navigation
            assert now.match if before.match else now.view == before.view
            assert now.playing or not now.match or table.box.play()["selected"] == "Resume"
            assert (now.volume, now.serving, now.hotspot) == (before.volume, before.serving, before.hotspot)
            assert not any(device.is_host for device in table.party.guests)
