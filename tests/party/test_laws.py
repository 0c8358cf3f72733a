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

PARTIES = int(os.environ.get("SANDLESS_PARTIES", 0))
QUIET = settings(stateful_step_count=40, suppress_health_check=list(HealthCheck), report_multiple_bugs=False)


@pytest.mark.parametrize("machine", [PartyMachine, LaptopMachine])
def test_the_laws_hold(with_relay, machine):
    parties = settings(QUIET, max_examples=PARTIES or 12, derandomize=False, phases=[Phase.generate])
    run_state_machine_as_test(machine if PARTIES else seed(0)(lambda: machine()), settings=parties)


BREAKS = {
    1: (Party, "sit_out", lambda self, person: self),
    2: (phones, "why_clock_waits", lambda navigation: None),
    3: (Taps, "why_mistimed", lambda *_: None),
    4: (Password, "takes_from_rival", lambda *_: False),
    5: (Settings, "with_rules", lambda self, rules: self),
    6: (Match, "is_worth_keeping", False),
    7: (records, "Person", lambda **saved: Person(**saved | {"team": 0})),
    8: (upkeep, "win", lambda *_: "nobody's"),
    "2: a word came again": (Records, "see", lambda self, match: self),
    "5: a word was not dealt": (Mix, "of", lambda *_: Mix()),
    "5: somebody in a crowd": (crowd, "next_up", lambda order, *_: order[0]),
    "8: who has a history": (Store, "past_games", lambda *_: []),
    "6: a guest's words": (records, "Word", lambda *saved, **more: Word(*saved)),
}


@pytest.mark.parametrize("law", BREAKS)
def test_a_broken_law_is_noticed(with_relay, monkeypatch, law):
    monkeypatch.setattr(*BREAKS[law])
    with pytest.raises(AssertionError, match=f"law {law}"):
        run_state_machine_as_test(
            LaptopMachine, settings=settings(QUIET, max_examples=300, phases=[Phase.generate])
        )
