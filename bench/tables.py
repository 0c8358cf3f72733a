"""Samples to Markdown."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from .plan import Result
from .programs import OTHER, THIS

UNITS = {"s": 1, "ms": 1e-3, "MiB": 2**20, "KB": 1000}  # samples are in seconds and bytes
SAME = 1.2  # the limit for "no slower": two runs of one thing can differ by nearly this much
NEVER = math.inf  # the sample for an answer that did not come


@dataclass(frozen=True)
class Comparison:
    """Two sets of samples, and the most that the first may be as a multiple of the second."""

    measure: str
    ours: Sequence[float]
    theirs: Sequence[float]
    limit: float | None = None
    unit: str = "ms"
    other: Sequence[float] = ()  # the first set again, from another release

    @classmethod
    def of(
        cls,
        measure: str,
        results: Iterable[Sequence[Result]],
        samples: Callable[[Result], Iterable[float]],
        limit: float | None = None,
        unit: str = "ms",
    ) -> "Comparison":
        """From one program's results, as `alternate_releases` gives them."""
        ours, theirs, other = ([value for one in each for value in samples(one)] for each in results)
        return cls(measure, ours, theirs, limit, unit, other)

    def cells(self) -> list[str]:
        ratio = median(self.ours) / median(self.theirs) or math.nan  # a silent baseline proves nothing
        return [
            f"{self.measure} ({self.unit})",
            self._summary(self.ours),
            self._summary(self.theirs),
            f"{ratio:.3f} / {p95(self.ours) / p95(self.theirs):.3f}",
            "-" if self.limit is None else verdict(f"{self.limit:g}x", ratio <= self.limit),
            self._sample_count(),
            *([self._summary(self.other), _ratio(self.ours, self.other)] if self.other else []),
        ]

    def _summary(self, samples: Sequence[float]) -> str:
        return " / ".join(figure(value / UNITS[self.unit]) for value in (median(samples), p95(samples)))

    def _sample_count(self) -> str:
        unanswered = self.ours.count(NEVER), self.theirs.count(NEVER)
        warning = " (**unanswered: {} and {}**)".format(*unanswered) if any(unanswered) else ""
        return f"{len(self.ours)}{warning}"


class Measure(NamedTuple):
    name: str
    unit: str = "ms"
    limit: float | None = None  # in that unit
    most_times: float | None = None  # a limit instead, as a multiple of the other release's figure
    pick: Callable[[Sequence[float]], float] = median  # the figure, from the samples


Samples = Mapping[Measure, Sequence[float]]


def _ratio(ours: Sequence[float], other: Sequence[float]) -> str:
    return f"{median(ours) / median(other):.3f}" if 0 < median(other) < NEVER else "-"


def p95(samples: Sequence[float]) -> float:
    """By nearest rank, so it is a sample that was seen: with fewer than 20, the worst."""
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1]


def figure(value: float) -> str:
    return f"{value:.{2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"


def verdict(limit: str, met: bool) -> str:
    return f"{limit}: {'met' if met else '**missed**'}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def compare(rows: Iterable[Comparison], ours: str = "sandless", theirs: str = "Baseline") -> str:
    header = ["Measure", f"{ours}, median / p95", f"{theirs}, median / p95", "Ratio, median / p95"]
    rows = list(rows)
    other = [f"{OTHER}, median / p95", "Ratio to it, median"] if any(row.other for row in rows) else []
    return table([*header, "Limit", "Samples", *other], (row.cells() for row in rows))


def side_by_side(ours: Samples, other: Samples | None = None) -> str:
    """Figures against limits, which only this release is held to. The other need not have every measure."""
    rows = []
    for measure, samples in ours.items():
        name, unit, limit, most_times, pick = measure
        value, beside = pick(samples) / UNITS[unit], ["-", "-"]
        met = "-" if limit is None else verdict(f"{limit:g} {unit}", value <= limit)
        if other and measure in other:
            theirs = pick(other[measure]) / UNITS[unit]
            beside = [figure(theirs), _ratio([value], [theirs])]
            if most_times is not None:
                met = verdict(f"at most {most_times:g} times", value <= most_times * theirs)
        rows.append([f"{name} ({unit})", figure(value), met, str(len(samples)), *(beside if other else [])])
    return table(["Measure", THIS.name, "Limit", "Samples", *([OTHER, "Ratio to it"] if other else [])], rows)
