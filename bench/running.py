"""One program, launched on a virtual Pi of its own."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tests.virtual_pi import DARK, VirtualPi, wait_until

from . import usage
from .plan import Plan
from .programs import Failure, Program, scratch

BLIND_SECONDS = 0.4  # the bench sleeps through a usual start-up, so as not to compete with it
STEADY_SECONDS = 0.25  # longer than a whole frame takes on the slowest bus
LAUNCH_TIMEOUT = 90  # seconds; a large deck may have to be read first


@dataclass(frozen=True)
class Start:
    seconds: float  # to the last pixel of the first screen
    processor_seconds: float  # including whatever was put off until just after it


@dataclass(frozen=True)
class Run:
    pi: VirtualPi
    process: subprocess.Popen[bytes]
    start: Start

    def stamps(self, pin: int) -> list[float]:
        """The kernel's own timestamp for each time that a button's contact closed."""
        return [moment for moment, level in self.pi.edges(pin) if not level]

    def stop(self) -> None:
        """As systemd would, so that everything is saved."""
        self.process.terminate()
        self.process.wait(timeout=30)


@contextmanager
def launch(program: Program, plan: Plan, i2c_hz: int = 400_000) -> Iterator[Run]:
    """Yields once the first screen is up and steady."""
    while True:
        with _launch(program, plan, i2c_hz) as run:
            if not (program.is_baseline and _is_deaf(run)):
                yield run
                return


def _is_deaf(run: Run) -> bool:
    """About one launch in a hundred, lgpio's polling thread misses the signal to start and never runs.

    That says nothing of speed, so the baseline is launched again. The box gets no such second chance.
    """
    return any(thread.is_lgpio and thread.wake_ups < 5 for thread in usage.threads(run.process.pid).values())


@contextmanager
def _launch(program: Program, plan: Plan, i2c_hz: int) -> Iterator[Run]:
    confine = [] if plan.core is None else ["taskset", "--cpu-list", str(plan.core)]
    with scratch() as folder, (folder / "output").open("w+") as output, VirtualPi(i2c_hz=i2c_hz) as pi:
        command = [*confine, *program.command(folder)]
        # With no socket to report to, there is no watchdog to feed.
        environment = program.release.environment | {"NOTIFY_SOCKET": ""}
        launched = time.monotonic()
        process = pi.start(command, env=environment, stdout=output, stderr=output)

        def steady_since() -> float | None:
            if process.poll() is not None:
                output.seek(0)
                raise Failure(f"the program exited with {process.returncode}: {output.read().strip()}")
            moment, glass = pi.frames()[-1]
            return moment if glass != DARK and time.monotonic() - moment > STEADY_SECONDS else None

        time.sleep(BLIND_SECONDS)
        shown = wait_until(steady_since, LAUNCH_TIMEOUT, what="a steady first screen")
        yield Run(pi, process, Start(shown - launched, usage.processor_seconds(process.pid)))


def sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))
