"""How much to measure, under what conditions, and in what order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .programs import THIS, Program, Release

Subject = TypeVar("Subject")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Plan:
    quick: bool = False
    core: int | None = None  # the one core that the programs are confined to
    other: Release | None = None  # to be measured beside this one

    @property
    def releases(self) -> list[Release]:
        return [THIS, self.other] if self.other else [THIS]

    def count(self, full: int, quick: int) -> int:
        """A confined run repeats every timing, so it takes half the samples to keep the whole short."""
        count = quick if self.quick else full
        return count if self.core is None else max(1, count // 2)


def alternate(
    rounds: int, trial: Callable[[Subject], Result], subjects: Sequence[Subject]
) -> list[list[Result]]:
    """Each subject's results. They take turns, there and back, so a machine's drift falls on all alike."""
    results: list[list[Result]] = [[] for _ in subjects]
    order = list(zip(subjects, results, strict=True))
    for _ in range(rounds):
        for subject, found in order:
            found.append(trial(subject))
        order.reverse()
    return results


def alternate_releases(
    plan: Plan,
    rounds: int,
    trial: Callable[[Program], Result],
    programs: Callable[[Release], Sequence[Program]],
    baseline: Program,
) -> list[tuple[list[Result], list[Result], list[Result]]]:
    """For each program: this release's results, the baseline's, and the other release's if there is one."""
    ours, others = programs(THIS), programs(plan.other) if plan.other else ()
    results = alternate(rounds, trial, [*ours, baseline, *others])
    plain, theirs = results[len(ours)], results[len(ours) + 1 :] or [[] for _ in ours]
    return [(results[index], plain, other) for index, other in enumerate(theirs)]
