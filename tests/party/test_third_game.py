"""A team game is one folder: Relay's is put among the games of a copy of the package, and that is all."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import sandless
from sandless.games import GAMES
from sandless.settings.load import SHIPPED
from sandless.store import history
from tests.party import relay
from tests.web.served import LOOPBACK, Served

SIMULATOR = [sys.executable, "-c", "import sys, sandless_sim.cli; sys.exit(sandless_sim.cli.main())"]


@pytest.fixture
def installed(tmp_path, monkeypatch):
    package = shutil.copytree(Path(sandless.__file__).parent, tmp_path / "sandless")
    shutil.copytree(SHIPPED, package / "config", dirs_exist_ok=True)
    shutil.copytree(Path(__file__).with_name("relay"), package / "games" / "relay")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return [*SIMULATOR, "--state-dir", tmp_path / "state"]


@contextmanager
def serving(command, output):
    with (
        output.open("w") as stdout,
        subprocess.Popen([*command, "--no-window", *LOOPBACK], stdout=stdout) as process,
    ):
        try:
            yield Served(process, output)
        finally:
            process.terminate()


def script(command, lines):
    played = subprocess.run(
        [*command, "--script", "-"], input=lines.replace(";", "\n"), capture_output=True, text=True
    )
    assert played.returncode == 0, played.stderr
    return played.stdout


def test_it_reaches_the_menu_the_pages_the_store_and_the_league(installed, tmp_path):
    place = sum(game.rank <= relay.GAME.rank for game in GAMES.values())
    on_the_box = script(installed, "pass;" * place + "show; correct; correct; show").splitlines()
    assert '"selected": "Relay"' in on_the_box[0]
    assert '"Relay needs a word", "from a guest."' in on_the_box[1]

    with serving(installed, tmp_path / "first") as served:
        host, phones = served.host().open("host"), [served.guest().open("play") for _ in range(3)]
        host.wait_for("Relay needs a word from a guest.")
        for phone, name in zip(phones, ("Cy", "Ben", "Ann"), strict=True):
            phone.do(do="name", name=name)
        phones[0].ask(do="add_word", word="Kettle")
        host.do(do="begin", game="relay", seconds="3600")
        for phone, team in zip(phones, "CBA", strict=True):
            phone.wait_for(f"▾ Team {team}")
        while served.api.view()["screen"] == "ready":  # a press that closely follows Begin is ignored
            phones[2].ask(press="correct", id="1")
        phones[2].wait_for("Kettle")
        assert ">Baton<" in phones[2].html
        assert not any(">Baton<" in page.html for page in phones[:2])
        assert "Kettle" not in phones[1].html + phones[0].html.replace(
            'value="Kettle"', ""
        )  # but in its list
        served.api.press("pause")

    rest = "correct; correct; correct; wait 3602" + "; correct; wait 3602" * 2
    assert '"Tonight: Team A 1, Team B 0, Team C 0"' in script(installed, f"{rest}; show")
    assert [(game.game, game.result) for game in history.read(tmp_path / "state")] == [("relay", "A")]

    with serving(installed, tmp_path / "second") as served:
        page = served.guest().get("/league").text
    cells = re.findall(r"<t[hd]\b[^>]*>(?:<span>)?(.*?)<", page)
    assert cells[:12] == [
        "Player",
        "Won",
        "Drawn",
        "Lost",
        "Played",
        "Batons",
        "Ann",
        "1",
        "0",
        "0",
        "1",
        "2",
    ]
