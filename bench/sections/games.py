"""A box that is never switched off."""

from contextlib import ExitStack
from itertools import pairwise
from operator import truediv

from .. import usage
from ..plan import Plan, alternate
from ..programs import OTHER, articulate, scratch
from ..simulator import Simulator, simulate
from ..tables import UNITS, figure, table, verdict

# One word a turn wins, which makes for the shortest games that show every screen.
SETTINGS = {"articulate": {"turn_seconds": 2, "targets": {"standard": {4: [4, 8, 12]}}}}
TURN = ("correct", "dispute")
READINGS = 5
FLAT_MIB = 1


def measure(plan: Plan) -> str:
    """Games of Articulate with box cards, one after another in one simulator, with saving on."""
    batch = plan.count(1000, quick=100) // READINGS

    def trial(simulator: Simulator) -> tuple[float, float]:
        for _ in range(batch):
            simulator.finish_game(*TURN)
            simulator.play_to("ready", "wait 2.1", "correct")
        pid = simulator.process.pid
        return usage.resident_bytes(pid) / UNITS["MiB"], usage.processor_seconds(pid)

    with scratch() as folder, ExitStack() as stack:
        simulators = [
            stack.enter_context(
                simulate(folder / each.name, *articulate("box"), settings=SETTINGS, release=each)
            )
            for each in plan.releases
        ]
        results = alternate(READINGS, trial, simulators)

    memory = [[mebibytes for mebibytes, _ in each] for each in results]
    used = ([0, *(seconds for _, seconds in each)] for each in results)
    processor = [[1000 * (b - a) / batch for a, b in pairwise(each)] for each in used]
    # From the first reading, by when fonts and caches have filled.
    flat = verdict(f"grows under {FLAT_MIB} MiB", memory[0][-1] - memory[0][0] < FLAT_MIB)
    header = ["After this many games", *(str(batch * (reading + 1)) for reading in range(READINGS)), "Limit"]
    return table(header, _rows("Memory (MiB)", memory, flat) + _rows("Processor time a game (ms)", processor))


def _rows(name: str, readings: list[list[float]], limit: str = "-") -> list[list[str]]:
    ours, *others = readings
    rows = [[name, *map(figure, ours), limit]]
    for other in others:
        rows.append([OTHER, *map(figure, other), "-"])
        rows.append(["Ratio to it", *map(figure, map(truediv, ours, other)), "-"])
    return rows
