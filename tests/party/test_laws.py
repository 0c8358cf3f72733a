"""Runs the party's state machine, and shows that it notices each law being broken.

For a longer run, with new parties each time: SANDLESS_PARTIES=2000 pytest tests/party/test_laws.py -k hold
"""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from sandless.box import phones, upkeep
from sandless.box.match import Match
from sandless.box.records import Records
from sandless.box.taps import Taps
from sandless.gamekit.mixing import Mix
from sandless.gamekit.party import Party, Person, Word
from sandless.games.articulate import crowd
from sandless.games.password.play import Password
from sandless.settings.rules import Settings
from sandless.store import records
from sandless.store.store import Store
from tests.party.machine import LaptopMachine, PartyMachine
from tests.party.words import WORDS

PARTIES = int(os.environ.get("SANDLESS_PARTIES", 0))
QUIET = settings(stateful_step_count=40, suppress_health_check=list(HealthCheck), report_multiple_bugs=False)


@pytest.mark.parametrize("machine", [PartyMachine, LaptopMachine])
def test_the_laws_hold(with_relay, machine):
    parties = settings(QUIET, max_examples=PARTIES or 12, derandomize=False, phases=[Phase.generate])
    run_state_machine_as_test(machine if PARTIES else seed(0)(lambda: machine()), settings=parties)


MIX = [("play_the_guests_words_in_a_mix", 0, WORDS[0], 2)]
BREAKS = {  # what is replaced and by what, and steps that show it. A search for those would take minutes
    1: ((Party, "sit_out", lambda self, person: self), [("edit_player", 0, "sit_out")]),
    2: (
        (phones, "why_clock_waits", lambda navigation: None),
        [("sleep_or_wake", 0), ("tap_whatever_the_page_shows", 0, "correct")],
    ),
    3: ((Taps, "why_mistimed", lambda *_: None), [("tap_twice", 0, 0, 0.45, True)]),
    4: (
        (Password, "takes_from_rival", lambda *_: False),
        [("argue", 0, ["dispute", "correct"]), ("argue", 1, ["correct", "dispute"])],
    ),
    5: ((Settings, "with_rules", lambda self, rules: self), [("save_rule", 0, 5)]),
    6: ((Match, "is_worth_keeping", False), [("begin", 0, None, 0, True), ("begin", 1, None, 0)]),
    7: ((records, "Person", lambda **saved: Person(**saved | {"team": 0})), [("restart", 0)]),
    8: ((upkeep, "win", lambda *_: "nobody's"), [("finish", 2, False)]),
    "2: a word came again": ((Records, "see", lambda self, match: self), MIX),
    "5: a word was not dealt": ((Mix, "of", lambda *_: Mix()), MIX),
    "5: somebody in a crowd": (
        (crowd, "next_up", lambda line, *_: line[0]),
        [("begin_articulate", "9", "standard"), ("play_some_turns", 3)],
    ),
    "8: who has a history": ((Store, "past_games", lambda *_: []), [("finish_and_begin_a_matched_game",)]),
    "6: a guest's words": (
        (records, "Word", lambda *saved, **more: Word(*saved)),
        [("add_word", 3, WORDS[0]), ("restart", 0)],
    ),
}


def take(steps):
    """As Hypothesis would, with every check after each step."""
    machine = LaptopMachine()
    try:
        for name, *values in [("guests_arrive", ["Ann", "Ben"], 0, False), *steps]:
            getattr(machine, name)(*values)
            for check in machine.invariants:
                check.function(machine)
    finally:
        machine.teardown()


@pytest.mark.parametrize("law", BREAKS)
def test_a_broken_law_is_noticed(with_relay, monkeypatch, law):
    fault, steps = BREAKS[law]
    take(steps)
    monkeypatch.setattr(*fault)
    with pytest.raises(AssertionError, match=f"law {law}"):
        take(steps)
