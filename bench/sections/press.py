"""The delay that players feel, and what a press costs."""

from collections.abc import Iterator
from functools import partial

from ..plan import Plan, alternate_releases
from ..programs import Program, Release, articulate, baseline, sandless
from ..running import launch
from ..tables import Comparison, compare
from ..turn import Turn, check_windows_are_clear, play_turn

CARDS = ("printed", "box")
USUAL_HZ, SLOW_HZ = BUS_SPEEDS = 400_000, 100_000


def measure(plan: Plan) -> str:
    """From a press's own timestamp to the end of the last message that changes a pixel."""
    if not plan.quick:
        for program in (*(each for release in plan.releases for each in _programs(release)), baseline()):
            with launch(program, plan, SLOW_HZ) as run:
                check_windows_are_clear(run)
    return compare(comparisons(plan))


def comparisons(plan: Plan) -> Iterator[Comparison]:
    def trial(hz: int, program: Program) -> Turn:
        with launch(program, plan, hz) as run:
            return play_turn(run)

    rounds = plan.count(6, quick=1)
    turns = {
        hz: alternate_releases(plan, rounds, partial(trial, hz), _programs, baseline()) for hz in BUS_SPEEDS
    }
    for hz, (printed, box) in turns.items():
        bus = f"{hz // 1000} kHz"
        yield Comparison.of(f"Correct, printed cards, {bus}", printed, lambda turn: turn.presses, 0.11)
        yield Comparison.of(f"Correct to a new word, {bus}", box, lambda turn: turn.presses, 0.6)
        for cards, results in zip(CARDS, turns[hz], strict=True):
            measure = f"`ready` to `turn`, {cards} cards, {bus}"
            yield Comparison.of(measure, results, lambda turn: [turn.opening], 0.6)
    for cards, results in zip(CARDS, turns[USUAL_HZ], strict=True):
        measure = f"Processor time for a press, {cards} cards, apart from lgpio's threads"
        yield Comparison.of(measure, results, lambda turn: turn.processor)
    _, box = turns[USUAL_HZ]
    yield Comparison.of("Peak memory in a turn, box cards", box, lambda turn: [turn.peak_bytes], 1.5, "MiB")


def _programs(release: Release) -> list[Program]:
    return [sandless(*articulate(cards), release=release) for cards in CARDS]
