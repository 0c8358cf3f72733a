"""The wait after switching on. A Pi Zero multiplies the processor's part of it."""

from collections.abc import Iterator

from .. import running
from ..plan import Plan, alternate_releases
from ..programs import Program, Release, articulate, baseline, sandless, scratch
from ..tables import Comparison, compare


def measure(plan: Plan) -> str:
    """From launch to the last pixel of the first screen, with the shipped decks and a store that exists."""
    return compare(comparisons(plan))


def comparisons(plan: Plan) -> Iterator[Comparison]:
    def trial(program: Program) -> running.Start:
        with running.launch(program, plan) as run:
            run.stop()
            return run.start

    def programs(release: Release) -> list[Program]:
        return [
            sandless(state=folder / f"{release.name}, menu", release=release),
            sandless(*articulate("box"), state=folder / f"{release.name}, game", release=release),
        ]

    with scratch() as folder:
        # The first round makes the stores, and brings each program's files into memory.
        alternate_releases(plan, 1, trial, programs, baseline())
        menu, game = alternate_releases(plan, plan.count(10, quick=3), trial, programs, baseline())

    for screen, starts in (("the menu", menu), ("`ready`, box cards", game)):
        yield Comparison.of(f"Launch to {screen}", starts, lambda start: [start.seconds], 1.3)
        measure = "Processor time for that, apart from lgpio's threads"
        yield Comparison.of(measure, starts, lambda start: [start.processor_seconds])
