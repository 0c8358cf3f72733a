"""How late the end of a turn is heard."""

from collections.abc import Iterator

from ..plan import Plan, alternate_releases
from ..programs import BUZZER, CORRECT, Program, Release, articulate, baseline, sandless
from ..running import launch, sleep_until
from ..tables import NEVER, Comparison, compare

TURN_SECONDS = 1
MARGIN = 0.15  # an edge this far either side of the deadline is the timeout's, so an early one shows too


def measure(plan: Plan) -> str:
    """From the deadline, reckoned from the starting press's own timestamp, to the buzzer's first edge."""
    return compare(comparisons(plan))


def comparisons(plan: Plan) -> Iterator[Comparison]:
    def trial(program: Program) -> float:
        with launch(program, plan) as run:
            sleep_until(run.pi.tap(CORRECT) + TURN_SECONDS + MARGIN)
            deadline = run.stamps(CORRECT)[0] + TURN_SECONDS
            lateness = (moment - deadline for moment, level in run.pi.edges(BUZZER) if level)
            return next((seconds for seconds in lateness if seconds > -MARGIN), NEVER)

    rounds = plan.count(12, quick=3)
    active, passive = alternate_releases(plan, rounds, trial, _programs, baseline(TURN_SECONDS))
    yield Comparison.of("Deadline to an active buzzer's first edge", active, lambda late: [late], 0.3)
    measure = "The same for a passive buzzer, against the baseline's active one"
    yield Comparison.of(measure, passive, lambda late: [late], 3)


def _programs(release: Release) -> list[Program]:
    rules = {"articulate": {"turn_seconds": TURN_SECONDS}}
    return [
        sandless(*articulate("printed"), settings={"buzzer": {"kind": kind}, **rules}, release=release)
        for kind in ("active", "passive")
    ]
