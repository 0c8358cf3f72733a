"""Players for the store's tests: careless ones who reach every screen, and quick ones who finish."""

import sqlite3
from contextlib import closing
from dataclasses import fields, is_dataclass
from functools import cache
from unittest.mock import patch

from sandless.assembly import SAVE_FORMATS
from sandless.box.match import Match, Step
from sandless.box.report import report
from sandless.store.database import FILE
from sandless.store.store import Store
from tests.scripted import box_from, gather

KINDS = (
    "--game articulate --cards box --players 2 --seconds 3",
    "--game articulate --cards printed --level harder --passes unlimited --seconds 2.5",
    "--game password --cards box --level advanced --seconds 3",
    "--game password --cards printed --seconds 3",
    "--game timer --seconds 3",
    "--game hot_potato --points 3",
    "--game fishbowl --teams 3 --words 4 --seconds 6",
)
QUICK = "--game password --cards box --seconds 3"
TABLES = ("results", "memory", "game", "steps")

PAUSE = "hold dispute"
UNDO = f"{PAUSE}; pass; correct; dispute"
NEXT_SOUND = f"{PAUSE}; choose Setup; correct; dispute; dispute"
QUIT = f"{PAUSE}; choose Quit; correct"

startup = cache(gather)  # reading the decks costs more than playing a game


def box_on(folder, flags=""):
    return box_from(startup(flags)._replace(folder=folder))


def saving_only_when_shown():
    """Keeps the saver's thread out of the way, for a test that handles the files of a box that is on."""
    return patch("sandless.store.saver.AFTER_THE_FRAME", 3600)


def press(box, script):
    """Plays without waiting for the disk. Gives the state in the words of `show`."""
    box.obey(script)
    return report(box.state.navigation)


def random_lines(shown, chance):
    """A line or two of script that such a screen might get at a party. It never quits."""
    key = f"key {chance.randint(1, 4)} {chance.randint(1, 4)}"
    streak = "correct; correct; correct" if shown["game"] == "articulate" else "correct"
    weights = {
        "turn": {streak: 4, "pass": 2, "dispute": 1.5, key: 1.5, "wait 0.7": 1, "wait 3": 3},
        "buzzer": {"dispute": 1, "wait 0.3": 1, "wait 1.5": 8},
        "reveal": {"wait 1": 1, "wait 3": 4},
        "paused": {"dispute": 1},
        "over": {"wait 2; correct": 3, UNDO: 1},
    }.get(shown["screen"], {"correct": 7, "pass": 1, "dispute": 1.5, key: 0.5})
    if shown["screen"] != "paused":
        weights = {UNDO: 0.3, NEXT_SOUND: 0.1, **weights}
    return chance.choices(list(weights), list(weights.values()))[0]


def play_at_random(box, chance, count):
    for _ in range(count):
        press(box, random_lines(report(box.state.navigation), chance))


def finish(box, words=0):
    """Plays Password to `over`, claiming that many words in the first turn and none after."""
    shown = press(box, "")
    for _ in range(200):
        if shown["screen"] == "over":
            return press(box, "wait 2")
        if shown["screen"] == "turn" and words:
            shown, words = press(box, "correct"), words - 1
        else:
            shown = press(box, "wait 3" if shown["screen"] in ("turn", "buzzer", "reveal") else "correct")
    raise AssertionError(f"the game does not end: {shown}")


def recount(box):
    """Has the totals worked out from the history, as the host's page does after a restore."""
    box.player._saver.recount()
    box.play("wait 0.1")
    box.play()


def load(folder):
    return Store(folder, SAVE_FORMATS, lambda _: None).load()


def as_reopened(navigation):
    """The records that a restart should find: tonight is all earlier, and a game that is over is left."""
    records, match = navigation.records, navigation.match
    records = records.see(match) if match and match.play.is_over else records
    return records._replace(tonight=records.tonight._replace(earlier=records.tonight.span, current=None))


def query(folder, sql):
    with closing(sqlite3.connect(folder / FILE)) as database:
        return database.execute(sql).fetchall()


def all_rows(folder):
    return set(query(folder, " UNION ".join(f"SELECT '{each}', key, json FROM {each}" for each in TABLES)))


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def lay_out(folder, contents):
    folder.mkdir()
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return folder


def plain(value):
    """Every field and every type, as data that compares by value. It owes nothing to the saved forms."""
    match value:
        case Match():
            steps, step = [], value.past
            while step:
                steps.append(step)
                step = step.before
            setup = getattr(value.play, "setup", None)
            return plain([setup, steps, *value._replace(id=None, past=None, run=None)])
        case Step():
            return plain([value.number, value.action, value.clock, value.play])
        case _ if is_dataclass(value):  # a game's setup is the same at every step, and large
            names = [field.name for field in fields(value) if field.name != "setup"]
            return type(value), {name: plain(getattr(value, name)) for name in names}
        case tuple() | list():
            return type(value), [plain(each) for each in value]
        case dict():
            return {key: plain(each) for key, each in value.items()}
    return type(value), value
