"""A real store of the first form opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from sandless.backend import MILLISECOND
from sandless.box.report import report
from sandless.gamekit.party import Group
from tests.store.party import box_on

STORE = Path(__file__).with_name("form-1")


@pytest.fixture
def box(tmp_path):
    with box_on(shutil.copytree(STORE, tmp_path / "state")) as box:
        yield box


def test_it_reopens_with_its_whole_undo_history(box):
    navigation = box.state.navigation
    match = navigation.match
    for line in (STORE / "undo.jsonl").read_text(encoding="utf-8").splitlines():
        assert report(navigation.go(match)).items() >= json.loads(line).items()
        last, match = match, match.undo()
    assert last.past is None


def test_it_keeps_its_secret_time_and_its_group_and_plays_on(box):
    navigation = box.state.navigation
    assert navigation.match.turn_left == 41_424 * MILLISECOND
    assert navigation.party.groups == (
        Group("Pub quiz", 2, (("Ada", 1), ("Ben", 0), ("Zoë", 1), ("太郎", 0))),
    )
    assert box.play("dispute; wait 45; correct")["scores"] == {"A": 3, "B": 2}
