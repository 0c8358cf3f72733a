"""A box with years of parties behind it."""

import shutil
from contextlib import closing
from pathlib import Path

from sandless.store import checksums, history
from sandless.store.database import FILE, open_to_write

from ..plan import Plan, alternate
from ..programs import Failure, Program, articulate, sandless, scratch
from ..running import Start, launch
from ..simulator import simulate
from ..tables import SAME, Comparison, compare
from ..turn import Turn, all_presses, all_processor, play_turn
from .games import SETTINGS, TURN

GAMES = 10_000


def measure(plan: Plan) -> str:
    """Articulate with box cards, on two stores that differ only in their finished games."""

    def start(program: Program) -> Start:
        with launch(program, plan) as run:
            run.stop()
            return run.start

    def turn(program: Program) -> Turn:
        with launch(program, plan) as run:
            turn = play_turn(run)
            run.stop()
            return turn

    with scratch() as folder:
        programs = [sandless(*articulate("box"), state=state) for state in _stores(folder)]
        alternate(1, start, programs)  # brings the files into memory
        starts = alternate(plan.count(10, quick=3), start, programs)
        full, empty = alternate(plan.count(6, quick=1), turn, programs)

    seconds = [[start.seconds for start in each] for each in starts]
    processor = [[start.processor_seconds for start in each] for each in starts]
    rows = [
        Comparison("Launch to `ready`", seconds[0], seconds[1], SAME),
        Comparison("Processor time for that, and the check of the file", processor[0], processor[1], SAME),
        Comparison("Correct to a new word", all_presses(full), all_presses(empty), SAME),
        Comparison("Processor time for a press", all_processor(full), all_processor(empty), SAME),
    ]
    return compare(rows, f"{GAMES:,} games", "No games")


def _stores(folder: Path) -> tuple[Path, Path]:
    """One game is played, and its result is recorded over and over: playing them all would take minutes."""
    played, full, empty = folder / "played", folder / "full", folder / "empty"
    with simulate(played, *articulate("box"), settings=SETTINGS) as simulator:
        simulator.finish_game(*TURN)
    (finished,) = history.read(played)

    with simulate(empty, *articulate("box")) as simulator:
        simulator.play()
    shutil.copytree(empty, full)
    with closing(open_to_write(full / FILE)) as database, database:
        for number in range(GAMES):
            checksums.put(database, "results", f"{0:012x}-{number}", finished._asdict())
    if len(history.read(full)) != GAMES:
        raise Failure("the history was not filled")
    return full, empty
