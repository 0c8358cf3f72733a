"""Samples to Markdown."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

UNITS = {"ms": 1e-3, "MiB": 2**20}  # samples are in seconds and bytes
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

    def cells(self) -> list[str]:
        ratio = median(self.ours) / median(self.theirs) or math.nan  # a silent baseline proves nothing
        return [
            f"{self.measure} ({self.unit})",
            self._summary(self.ours),
            self._summary(self.theirs),
            f"{ratio:.3f} / {p95(self.ours) / p95(self.theirs):.3f}",
            "-" if self.limit is None else verdict(f"{self.limit:g}x", ratio <= self.limit),
            self._sample_count(),
        ]

    def _summary(self, samples: Sequence[float]) -> str:
        return " / ".join(figure(value / UNITS[self.unit]) for value in (median(samples), p95(samples)))

    def _sample_count(self) -> str:
        unanswered = self.ours.count(NEVER), self.theirs.count(NEVER)
        warning = " (**unanswered: {} and {}**)".format(*unanswered) if any(unanswered) else ""
        return f"{len(self.ours)}{warning}"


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
    return table([*header, "Limit", "Samples"], (row.cells() for row in rows))
