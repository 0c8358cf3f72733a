"""Whatever a box can hold, its backup restores on a new box, whole, through the server's own code."""

import json
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

import pytest
import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sandless.decks.own_csv import as_csv
from sandless.files.text import KB
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.party import MOST_PLAYING, TEAM_COUNTS
from sandless.gamekit.refusal import Refusal
from sandless.store import history
from sandless.web.messages import SaveDeck, SaveRules, ShowDeck, ShowLeague
from sandless.web.server import backup_transfer, limits
from tests.web.direct import open_table
from tests.web.finished import articulate, password, store_games

ODD_NAMES = ["[Ben]", "null", "Pets", "pets", "Pets 2", "Mum+Dad", "kids", "Слова", "12", 'a "b"', "<<", "*"]
NAMES = st.sampled_from(ODD_NAMES) | st.text(
    st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=24
)
FILE_NAMES = (NAMES | st.sampled_from(["box", "tonight", "nothing", "Я" * 120, "w" * 240, " "])).map(
    lambda name: name.replace("/", "")
)
WORDS = st.lists(st.text('abcЖяé",;\\ ', max_size=8).map("A{}z".format), min_size=1, max_size=20)
HEADINGS = [["word"], ["Nature", "Object"], ["word", "Films"], ["subject"], ["Films", "Songs"]]
RULES = {
    "articulate.turn_seconds": "45.5",
    "articulate.passes_per_turn": "unlimited",
    "articulate.categories.red": "Films",
    "articulate.colours": "red, green",
    "articulate.targets.harder.4": "5 12 20",
    "password.letters": "А, Б, Q/K",
    "sound": "off",
}


def table_text(headings, words):
    cells = ['"{}"'.format(word.replace('"', '""')) for word in words]
    rows = (cells[start : start + len(headings)] for start in range(0, len(cells), len(headings)))
    return "".join(f"{','.join(row)}\n" for row in (headings, *rows))


DECKS = st.builds(table_text, st.sampled_from(HEADINGS), WORDS)
PETS = "word\nCat\nDog\n"


class Holding(NamedTuple):
    """What a box is given. It may refuse some of it."""

    named: list = []  # decks that the settings name, all with one stem
    in_folder: dict = {}
    uploaded: dict = {}
    rules: list = []
    players: list = []
    handicaps: list = []  # decks' names, for one player each
    team_names: tuple = ()
    games: int = 0
    largest: int = limits.LARGEST_BACKUP
    words: list = ["Kettle"]  # from each player in turn, and from a phone with no name
    teams: int = 2
    is_muted: bool = False  # on the box's menu


HOLDINGS = st.builds(
    Holding,
    st.lists(st.builds(table_text, st.sampled_from(HEADINGS[:3]), WORDS), max_size=2),
    st.dictionaries(FILE_NAMES, DECKS, max_size=4),
    st.dictionaries(NAMES, DECKS, max_size=3),
    st.lists(st.sampled_from(list(RULES)), unique=True),
    st.lists(NAMES, max_size=8),
    st.lists(st.sampled_from([*ODD_NAMES, TONIGHT, "box+kids", "printed"]), max_size=8),
    st.just(()) | st.tuples(NAMES, NAMES),
    st.integers(0, 300),
    st.sampled_from([limits.LARGEST_BACKUP, 20 * KB]),
    st.lists(NAMES, max_size=8),
    st.sampled_from(TEAM_COUNTS),
    st.booleans(),
)


def lay_out(folder, holding):
    """Writes the owner's files and the history, and gives the settings' path."""
    files = {f"decks/{name}.csv": text for name, text in holding.in_folder.items()}
    named = {f"{number}/family.csv": text for number, text in enumerate(holding.named)}
    files |= named | {"box.yaml": yaml.safe_dump({"articulate": {"deck": ["shipped", *named]}})}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    teams = {"Совы": ["Zoë", "Ann"], "<b>": []}
    games = (
        password(teams, (number % 7, -1)) if number % 2 else articulate(["Ann", f"Guest {number % 50}"])
        for number in range(holding.games)
    )
    store_games(folder / "old", games)
    return folder / "box.yaml"


def give(table, holding):
    host = table.open("host", as_host=True)
    for rule in holding.rules:
        table.job(SaveRules({json.dumps(rule.split(".")): RULES[rule]}))
    for name, text in holding.uploaded.items():
        try:
            table.job(SaveDeck(name, text, ""))
        except Refusal:
            continue
    for number, name in enumerate(holding.players):
        host.send(do="join", name=name)
        if number % 3 == 2 or number < len(holding.players) - MOST_PLAYING:
            host.send(do="sit_out", name=name)
    for person, deck in zip(table.navigation.party.people, holding.handicaps, strict=False):
        host.send(do="handicap", name=person.name, game="articulate", key="cards", value=deck)
        host.send(do="handicap", name=person.name, game="articulate", key="seconds", value="1.5")
    if holding.team_names:
        host.send(do="name_teams", first=holding.team_names[0], second=holding.team_names[1])
    host.send(do="shuffle", teams=str(holding.teams))
    host.send(do="save_group", name="Club")
    authors = cycle(["", *(person.name for person in table.navigation.party.people)])
    for word, author in zip(holding.words, authors, strict=False):
        host.send(do="add_word", word=word, name=author)
    if holding.is_muted:
        table.play("choose Setup; choose Sound")


def held(table):
    """All that a backup is to keep, read without the backup's code."""
    navigation, shelf = table.navigation, table.resources.shelf
    party, catalogue = navigation.party, navigation.catalogue
    named = [each for each in catalogue.shipped["articulate"]["box"] if "family" in each.path]
    decks = {name: as_csv(shelf.deck(source)) for name, source in catalogue.decks.items()}
    table.saver.flush()
    return {
        "people": [(person.name, person.playing) for person in sorted(party.people)],
        "playing": [(person.name, person.team) for person in party.playing],
        "teams": party.teams,
        "groups": party.groups,
        "words": [(word.text, word.author and party.person(word.author).name) for word in party.words],
        "sound": navigation.volume,
        "handicaps": {
            key: decks.get(value, value) if key[-1] == "cards" else value
            for key, value in party.handicaps.items()
        },
        "rules": {
            path: entry.value
            for path, entry in table.resources.settings.values.walk()
            if path[-1] not in ("deck", "sound") and not entry.setting.fills
        },
        "decks": {*decks.values(), *(as_csv(shelf.deck(source)) for source in named)},
        "history": history.read(table.folder),
        "league": table.job(ShowLeague())["All time"],
    }


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(HOLDINGS)
@example(Holding(named=["Nature,Object\nOak,Cup\n", PETS], in_folder={"family": "word\nGran\n"}))
@example(Holding(named=["word,Films\nOak,Jaws\n"], rules=["articulate.categories.red"]))
@example(Holding(in_folder={f"Deck {number}": f"word\n{number} cats\n" for number in range(60)}))
@example(
    Holding(
        uploaded={"[Ben]": PETS, "null": "word\nYak\n"},
        in_folder={"Mum+Dad": "word\nTea\n", "w" * 240: "word\nWeb\n"},
        players=["Ann", "<<", "*", "İrem", "Dr. No"],
        handicaps=["[Ben]", "null", TONIGHT, "Mum+Dad", "w" * 240],
    )
)
@example(Holding(players=list("ABCDEFGHI"), words=["Kettle", "kettle", "🍕"], teams=6, is_muted=True))
@example(Holding(players=[f"Player {number}" for number in range(100)], games=3000))
@example(Holding(uploaded={"Слова": "word\n" + "".join(f"Жук {number}\n" for number in range(20_000))}))
def test_every_backup_restores_whole_and_twice_is_once(holding):
    with TemporaryDirectory() as name, patch.object(limits, "LARGEST_BACKUP", holding.largest):
        folder = Path(name)
        with open_table(config=lay_out(folder, holding), state=folder / "old") as table:
            give(table, holding)
            before, count = held(table), table.run(lambda: backup_transfer.fetch(table.server)).count
            files = [table.download(part + 1) for part in range(count)]
        for file in files:
            saved = json.loads(file)
            assert len(file) <= holding.largest
            assert saved["crc"] == crc32(json.dumps(saved["content"], sort_keys=True).encode())
            assert b"\\u0416" not in file  # which is Ж, at three times the size
        for is_again in False, True:
            with open_table(state=folder / "new") as table:
                for file in files:
                    came = table.upload(file)
                    assert (came["differences"], came["warnings"]) == ([], [])
                    assert not (is_again and any(came.values()))
                assert held(table) == before


def test_a_deck_that_grows_past_the_limit_as_csv_comes_as_two(table_of, folder, monkeypatch):
    words = [f"Word {number}" for number in range(100)]
    folder.write("decks/Big.txt", "\n".join(words))
    monkeypatch.setattr("sandless.web.jobs.deck_texts.LARGEST_DECK", 500)
    file = table_of(config=folder.write("box.yaml", "")).download()
    assert (table := table_of("new")).upload(file)["decks"] == [["Big", "Big"], ["Big 2", "Big 2"]]
    assert [line for name in ("Big", "Big 2") for line in table.job(ShowDeck(name)).splitlines()[1:]] == words


# A deck keeps its own columns, whatever the rules of either box.

OWN_COLUMNS = {
    "two columns": "Nature,Object\nOak,Cup\nOtter,Spoon\n",
    "a category of its own": "Nature,Object,Films\nOak,Cup,Jaws\n",
    "a category and a word column": "word,Films\nOak,Jaws\nOtter,Alien\n",
}


@pytest.fixture(params=OWN_COLUMNS)
def restored(request, table_of, folder):
    """The deck's text, and a new box with the backup of one whose settings named that deck."""
    folder.write("family.csv", text := OWN_COLUMNS[request.param])
    red = "Films" if "Films" in text else "Random"
    settings = yaml.safe_dump({"articulate": {"deck": ["shipped", "family.csv"], "categories": {"red": red}}})
    file = table_of(config=folder.write("box.yaml", settings)).download()
    (table := table_of("new")).upload(file)
    return text, table


def test_a_deck_that_the_settings_name_comes_with_all_its_columns(restored):
    text, table = restored
    assert set(text.replace(",", " ").split()) <= set(table.job(ShowDeck("family")).replace(",", " ").split())


def test_it_can_be_played_on_the_new_box(restored):
    navigation = restored[1].navigation
    assert "family" in navigation.lobby.decks(navigation.games["articulate"])
