"""Whatever is pressed and sent, in whatever state of whatever game."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sandless.box.menu import Choosing, Options
from sandless.box.phones import PASSED_ROUND
from sandless.box.requests import Sender
from sandless.box.seats import SHARED
from sandless.gamekit.party import Seat
from sandless.gamekit.refusal import Refusal
from sandless.games import GAMES
from sandless.web.server.actions import ASKS, read_ask
from tests import moves, scripted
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
SEATS = ["", PASSED_ROUND, "Ada", "Ben", "Cy", "A", "B"]
ORDERS = [*ASKS, "begin", "ask", "promote", "remove", "new_code", "power_off"]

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
        **dict.fromkeys(("word", "first", "second"), st.sampled_from(["Yak", "Zebu"])),
    },
    optional={
        "by_host": st.just("true"),
        "same": st.just("yes"),
        "press": st.sampled_from(PRESSES) | st.text(max_size=5),
    },
)
words = st.fixed_dictionaries({"do": st.just("add_word"), "word": st.sampled_from(["Yak", "Zebu"])})
names = st.fixed_dictionaries({"do": st.just("name"), "name": st.sampled_from(["Ada", "Eve", "Flo"])})
answers = st.integers(0, 99)  # stands for one of those that the game would take just then


def fields_of(table, step):
    if not isinstance(step, int):
        return step
    possible = [(each.key, value) for each in table.navigation.corrections for value, _ in each.answers]
    key, value = possible[step % len(possible)] if possible else ("", "")
    return {"do": "answer", "key": key, "value": value}


@pytest.fixture(scope="module", autouse=True)
def _quick_to_open():
    """Reading the settings and drawing a new code's QR code would take longer than an example's steps."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scripted, "gather", cache(scripted.gather))
        patch.setattr("sandless.web.server.guests._new_code", lambda: "K7PM3X")
        yield


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    for name, text in {"cards.txt": CARDS, "subjects.csv": SUBJECTS, "box.yaml": SETTINGS}.items():
        (folder / name).write_text(text)
    return folder / "box.yaml"


def marked(text):
    return set(SECRET.findall(text.lower()))


def public(table, shown):
    """The marked words that everyone may see, going by the script's `show`, which hides nothing."""
    match = table.navigation.match
    if shown["screen"] == "paused" or not shown.get("rows"):
        return marked(json.dumps(shown.get("recap")))
    if shown["screen"] in ("verdict", "round", "over"):
        return marked(json.dumps(shown["rows"]))
    is_unrevealed = shown["screen"] == "ready" and match.play.round.turn == 1
    count = 0 if is_unrevealed else match.play.phase.row + 1 if shown["screen"] == "reveal" else 4
    return marked(" ".join(row["subject"] for row in shown["rows"][:count]))


def check_secrets(table, pages):
    allowed = public(table, shown := table.box.play())
    assert marked(json.dumps(table.server.shown)) <= allowed
    seating, readers = table.navigation.seating, set()
    for page in pages:
        if secrets := marked(page.html) - allowed:
            assert (shown["screen"], page.kind, secrets) == ("turn", "play", marked(shown["word"]))
            assert seating[page.device.number] in (
                Seat("player", table.navigation.match.play.describer),
                SHARED,
            )
            readers.add(page.device)
    assert len(readers) <= 1
    return readers


@settings(max_examples=7)
@pytest.mark.parametrize(("flags", "opening"), OPENINGS, ids=range(len(OPENINGS)))
@given(
    seated=st.lists(st.sampled_from(SEATS), min_size=3, max_size=3),
    steps=st.lists(
        st.tuples(
            st.integers(0, 5), waits | buttons | presses | seats | names | orders | answers | st.none()
        ),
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


def place_in(menu):
    """Where the cursor is and what has been chosen. The decks on offer and the defaults follow the party."""
    match menu:
        case Options(game, options, choices, row):
            return (
                game.name,
                row,
                {each.name: choices[each.name] for each in options if choices[each.name] != each.default},
            )
        case Choosing(behind, option, value):
            return place_in(behind), option.name, value
    return type(menu), menu


LEVEL = "correct; pass; pass; correct; pass"
MENUS = ["", "choose Power off", LEVEL, LEVEL + "; correct; pass"]
PLACES = [*(("", script) for script in MENUS), *OPENINGS]


@settings(max_examples=4)
@pytest.mark.parametrize(("flags", "opening"), PLACES, ids=range(len(PLACES)))
@example(steps=[(0, {"do": "add_word", "word": "Yak"}), (1, {"do": "name", "name": "Eve"})])
@given(
    steps=st.lists(
        st.tuples(st.integers(0, 3), waits | presses | words | names | orders | answers),
        min_size=10,
        max_size=30,
    )
)
def test_no_guests_message_reaches_the_menu(config, flags, opening, steps):
    with open_table(flags, config) as table:
        table.hub.html = lambda kind, device: ""  # most of the work, and the test above does it
        pages = [table.open(kind) for kind in ("play", "table", "host")]
        table.play(opening)
        before = table.navigation
        for number, step in steps:
            if isinstance(step, str):
                table.play(step)
            elif number < len(pages):
                status = pages[number].send(**(fields := fields_of(table, step)))
                assert status in (200, 429) or fields != {"do": "add_word", "word": "Yak"}
            else:  # as a program would send it
                with suppress(Refusal):
                    ask = read_ask(fields_of(table, step))
                    table.run(lambda ask=ask: table.server.request(ask, Sender()))
            now = table.navigation
            assert now.match if before.match else place_in(now.view) == place_in(before.view)
            assert now.playing or not now.match or table.box.play()["selected"] == "Resume"
            assert (now.volume, now.serving, now.hotspot) == (before.volume, before.serving, before.hotspot)
            assert not any(device.is_host for device in table.hub.guests)
