"""What the box costs while nobody plays."""

import time
from contextlib import ExitStack

from tests.virtual_pi import DARK, wait_until

from .. import usage
from ..plan import Plan
from ..programs import baseline, sandless
from ..running import launch
from ..tables import figure, table, verdict

ACTIVE = {"buzzer": {"kind": "active"}}
SOON_BLANK = {"idle": {"dim_minutes": 0.02, "blank_minutes": 0.04}}
PROGRAMS = {  # each with the most wake-ups a second that it may have
    "sandless, active buzzer, blank": (sandless(settings={**ACTIVE, **SOON_BLANK}), 2),
    "sandless, active buzzer, lit": (sandless(settings=ACTIVE), 2),
    "sandless, passive buzzer, lit": (sandless(), 60),
    "Baseline": (baseline(), None),
}
HEADER = ("Program", "Wake-ups a second", "Of those, lgpio's", "% of a core", "Limit")


def measure(plan: Plan) -> str:
    """Wake-ups on the menu, with no LED and no watchdog, counting every thread."""
    seconds = plan.count(24, quick=8)  # whole periods of the panel being set up afresh
    # These are counts and not delays, so the programs can idle side by side.
    with ExitStack() as stack:
        runs = [stack.enter_context(launch(program, plan)) for program, _ in PROGRAMS.values()]
        wait_until(lambda: runs[0].pi.glass() == DARK, what="the screen to blank")
        time.sleep(0.5)
        before = [usage.threads(run.process.pid) for run in runs]
        time.sleep(seconds)
        after = [usage.threads(run.process.pid) for run in runs]

    rows = [
        [name, *_cells(_each_second(then, now, seconds), most)]
        for (name, (_, most)), then, now in zip(PROGRAMS.items(), before, after, strict=True)
    ]
    return table(HEADER, rows)


def _cells(threads: list[usage.Thread], most: int | None) -> list[str]:
    wake_ups = sum(thread.wake_ups for thread in threads)
    return [
        figure(wake_ups),
        figure(sum(thread.wake_ups for thread in threads if thread.is_lgpio)),
        figure(100 * sum(thread.seconds for thread in threads)),
        "-" if most is None else verdict(f"at most {most}", wake_ups <= most),
    ]


def _each_second(
    before: dict[int, usage.Thread], after: dict[int, usage.Thread], seconds: float
) -> list[usage.Thread]:
    threads = []
    for number, now in sorted(after.items()):
        then = before.get(number, usage.Thread(now.name, 0, 0))
        used, woken = now.seconds - then.seconds, now.wake_ups - then.wake_ups
        threads.append(usage.Thread(now.name, used / seconds, woken / seconds))
    return threads
