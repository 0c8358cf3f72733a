"""A recovery leaves out the games that were undone or deleted, and only those."""

from contextlib import closing
from random import Random

from sandless.store import backup, checksums, history
from sandless.store.database import FILE, GOOD_COPY, fold_log, open_to_write, write_copy
from sandless.store.recovery import recover


def recovered(database, folder):
    """The keys that a recovery would find now."""
    fold_log(database)
    (copy := folder / "copy").write_bytes((folder / FILE).read_bytes())
    with closing(recover(copy)) as found:
        return set(checksums.read(found, "results"))


def test_the_copies_that_sqlite_leaves_as_it_moves_rows_bring_no_game_back(tmp_path):
    for seed in range(60):
        (folder := tmp_path / str(seed)).mkdir()
        chance, keys = Random(seed), [f"k{number}" for number in range(80)]
        with closing(open_to_write(folder / FILE)) as database:
            database.execute("PRAGMA synchronous = OFF")
            with database:
                for key in keys:
                    size = chance.choice([chance.randint(200, 400), chance.randint(300, 1500)])
                    history.put(database, key, {"x": "a" * size})
            while len(keys) > 10:
                with database:
                    for _ in range(10):
                        history.withdraw(database, keys.pop(chance.randrange(len(keys))))
                assert recovered(database, folder) == set(keys), seed


def test_a_game_that_came_back_is_kept_though_the_good_copy_has_it_as_withdrawn(tmp_path):
    with closing(open_to_write(tmp_path / FILE)) as database:
        with database:
            history.put(database, "game", {})
            history.withdraw(database, "game")
        write_copy(database, tmp_path / GOOD_COPY)
        with database:
            backup.restore(database, [{"key": "game"}])
        assert recovered(database, tmp_path) == {"game"}
