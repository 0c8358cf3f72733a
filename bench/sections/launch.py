"""The wait after switching on. A Pi Zero multiplies the processor's part of it."""

from collections.abc import Iterator

from .. import running
from ..plan import Plan, alternate
from ..programs import Program, articulate, baseline, sandless, scratch
from ..tables import Comparison, compare


def measure(plan: Plan) -> str:
    """From launch to the last pixel of the first screen, with the shipped decks and a store that exists."""
    return compare(comparisons(plan))


def comparisons(plan: Plan) -> Iterator[Comparison]:
    def trial(program: Program) -> running.Start:
        with running.launch(program, plan) as run:
            run.stop()
            return run.start

    with scratch() as folder:
        programs = (
            sandless(state=folder / "menu"),
            sandless(*articulate("box"), state=folder / "game"),
            baseline(),
        )
        alternate(1, trial, programs)  # makes the stores, and brings both programs' files into memory
        menu, game, plain = alternate(plan.count(10, quick=3), trial, programs)

    for screen, starts in (("the menu", menu), ("`ready`, box cards", game)):
        ours, theirs = ([start.seconds for start in each] for each in (starts, plain))
        yield Comparison(f"Launch to {screen}", ours, theirs, 1.3)
        ours, theirs = ([start.processor_seconds for start in each] for each in (starts, plain))
        yield Comparison("Processor time for that, apart from lgpio's threads", ours, theirs)
