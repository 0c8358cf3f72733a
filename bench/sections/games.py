"""A box that is never switched off."""

from itertools import pairwise

from .. import usage
from ..plan import Plan
from ..programs import articulate, scratch
from ..simulator import simulate
from ..tables import UNITS, figure, table, verdict

# One word a turn wins, which makes for the shortest games that show every screen.
SETTINGS = {"articulate": {"turn_seconds": 2, "targets": {"standard": {4: [4, 8, 12]}}}}
TURN = ("correct", "dispute")
READINGS = 5
FLAT_MIB = 1


def measure(plan: Plan) -> str:
    """Games of Articulate with box cards, one after another in one simulator, with saving on."""
    batch = plan.count(1000, quick=100) // READINGS
    mebibytes, seconds = [], [0.0]
    with scratch() as state, simulate(state, *articulate("box"), settings=SETTINGS) as simulator:
        for _ in range(READINGS):
            for _ in range(batch):
                simulator.finish_game(*TURN)
                simulator.play_to("ready", "wait 2.1", "correct")
            mebibytes.append(usage.resident_bytes(simulator.process.pid) / UNITS["MiB"])
            seconds.append(usage.processor_seconds(simulator.process.pid))

    # From the first reading, by when fonts and caches have filled.
    growth = mebibytes[-1] - mebibytes[0]
    flat = verdict(f"grows under {FLAT_MIB} MiB", growth < FLAT_MIB)
    header = ["After this many games", *(str(batch * (reading + 1)) for reading in range(READINGS)), "Limit"]
    rows = [
        ["Memory (MiB)", *map(figure, mebibytes), flat],
        ["Processor time a game (ms)", *(figure(1000 * (b - a) / batch) for a, b in pairwise(seconds)), "-"],
    ]
    return table(header, rows)
