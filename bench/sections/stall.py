"""A program that gets no processor at the worst moment, as behind a stalled SD card."""

import signal
from dataclasses import dataclass
from statistics import median

from ..plan import Plan
from ..programs import BUZZER, CORRECT, articulate, sandless, scratch
from ..running import launch, sleep_until
from ..simulator import simulate
from ..tables import NEVER, figure, table, verdict

TURN_SECONDS = 2
SETTINGS = {"articulate": {"turn_seconds": TURN_SECONDS}}
# Seconds from the deadline.
STOP, CONTINUE = -0.5, 0.5
PRESSES = (-0.45, -0.3, -0.15, -0.01, 0.1, 0.3)


@dataclass(frozen=True)
class Stall:
    in_time: int
    counted: int
    buzzer_seconds: float  # after the daemon was let go


def measure(plan: Plan) -> str:
    """The daemon is stopped for a second across a deadline, while Correct is pressed either side of it."""
    stalls = [_stall(plan) for _ in range(plan.count(3, quick=1))]
    in_time, counted = sum(stall.in_time for stall in stalls), sum(stall.counted for stall in stalls)
    header = [
        "Stalls",
        "Presses in time",
        "Presses too late",
        "Counted",
        "Let go to the buzzer, median (ms)",
        "Limit",
    ]
    row = [
        len(stalls),
        in_time,
        len(stalls) * len(PRESSES) - in_time,
        counted,
        figure(1000 * median(stall.buzzer_seconds for stall in stalls)),
        verdict("just those in time", all(stall.counted == stall.in_time for stall in stalls)),
    ]
    return table(header, [row])


def _stall(plan: Plan) -> Stall:
    with scratch() as state:
        with launch(sandless(*articulate("printed"), settings=SETTINGS, state=state), plan) as run:
            run.pi.tap(CORRECT)
            deadline = run.stamps(CORRECT)[0] + TURN_SECONDS
            sleep_until(deadline + STOP)
            run.process.send_signal(signal.SIGSTOP)
            for offset in PRESSES:
                sleep_until(deadline + offset)
                run.pi.tap(CORRECT)
            let_go = deadline + CONTINUE
            sleep_until(let_go)
            run.process.send_signal(signal.SIGCONT)
            sleep_until(let_go + 0.5)
            run.stop()
            in_time = sum(stamp < deadline for stamp in run.stamps(CORRECT)[1:])
            rises = (moment - let_go for moment, level in run.pi.edges(BUZZER) if level and moment > let_go)
        with simulate(state, settings=SETTINGS) as simulator:
            return Stall(in_time, simulator.play_to("paused")["words"], next(rises, NEVER))
