"""The delay that players feel, and what a press costs."""

from collections.abc import Iterator

from ..plan import Plan, alternate
from ..programs import Program, articulate, baseline, sandless
from ..running import launch
from ..tables import Comparison, compare
from ..turn import Turn, all_presses, all_processor, check_windows_are_clear, play_turn

PROGRAMS = (sandless(*articulate("printed")), sandless(*articulate("box")), baseline())
USUAL_HZ, SLOW_HZ = BUS_SPEEDS = 400_000, 100_000


def measure(plan: Plan) -> str:
    """From a press's own timestamp to the end of the last message that changes a pixel."""
    if not plan.quick:
        for program in PROGRAMS:
            with launch(program, plan, SLOW_HZ) as run:
                check_windows_are_clear(run)
    return compare(comparisons(plan))


def comparisons(plan: Plan) -> Iterator[Comparison]:
    turns = {hz: _play(plan, hz) for hz in BUS_SPEEDS}
    for hz in BUS_SPEEDS:
        yield from _delays(hz, *turns[hz])
    yield from _costs(*turns[USUAL_HZ])


def _play(plan: Plan, hz: int) -> list[list[Turn]]:
    def trial(program: Program) -> Turn:
        with launch(program, plan, hz) as run:
            return play_turn(run)

    return alternate(plan.count(6, quick=1), trial, PROGRAMS)


def _delays(hz: int, printed: list[Turn], box: list[Turn], plain: list[Turn]) -> Iterator[Comparison]:
    bus = f"{hz // 1000} kHz"
    yield Comparison(f"Correct, printed cards, {bus}", all_presses(printed), all_presses(plain), 0.11)
    yield Comparison(f"Correct to a new word, {bus}", all_presses(box), all_presses(plain), 0.6)
    for cards, turns in (("printed", printed), ("box", box)):
        ours, theirs = ([turn.opening for turn in each] for each in (turns, plain))
        yield Comparison(f"`ready` to `turn`, {cards} cards, {bus}", ours, theirs, 0.6)


def _costs(printed: list[Turn], box: list[Turn], plain: list[Turn]) -> Iterator[Comparison]:
    for cards, turns in (("printed", printed), ("box", box)):
        measure = f"Processor time for a press, {cards} cards, apart from lgpio's threads"
        yield Comparison(measure, all_processor(turns), all_processor(plain))
    ours, theirs = ([turn.peak_bytes for turn in each] for each in (box, plain))
    yield Comparison("Peak memory in a turn, box cards", ours, theirs, 1.5, unit="MiB")
