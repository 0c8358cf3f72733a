"""Tonight: it ends after 12 hours with no play and no new word, and survives a restart."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from sandless.backend import SECOND

NIGHT = 12 * 3600  # seconds
PRECISION = 60  # seconds; dating every press would make every save larger


class Calendar(NamedTuple):
    """Turns the loop's moments into dates, which are seconds since 1970."""

    zero: float = 0
    moved: float = 0  # how far the clock has been put right since the program began
    zone: int | None = None  # minutes east of Greenwich, if a host's phone has said

    def date(self, moment: int) -> float:
        return self.zero + moment / SECOND

    def moment(self, date: float) -> int:
        return round((date - self.zero) * SECOND)


class Span(NamedTuple):
    began: float
    last: float


class Tonight(NamedTuple):
    """In two parts, since only what this run has dated moves when the clock is put right."""

    earlier: Span | None = None
    current: Span | None = None
    wins: Mapping[str, str] = {}  # by the game's id, as `win` gives it

    @property
    def span(self) -> Span | None:
        spans = [span for span in (self.earlier, self.current) if span]
        return Span(min(each.began for each in spans), max(each.last for each in spans)) if spans else None

    @property
    def ends(self) -> float | None:
        latest = self.current or self.earlier
        return latest and latest.last + NIGHT

    @property
    def is_broken(self) -> bool:
        """Whether the earlier part has turned out to be another night."""
        return bool(self.earlier and self.current and self.current.began - self.earlier.last >= NIGHT)

    def includes(self, date: float) -> bool:
        span = self.span
        return span is not None and span.began - NIGHT < date < span.last + NIGHT

    def touch(self, date: float, precision: float = PRECISION) -> Self:
        if self.current and date < self.current.last + precision:
            return self
        return self._replace(current=Span(self.current.began if self.current else date, date))

    def move(self, seconds: float) -> Self:
        return self._replace(current=self.current and Span(*(date + seconds for date in self.current)))

    def reach_back(self, dates: Iterable[float], now: float) -> Self:
        """Takes in games that it did not know of, such as a backup's, as far as they follow one another."""
        tonight, near = self, self.span or Span(now, now)
        for date in sorted(dates, reverse=True):
            if near.began - NIGHT < date < near.last + NIGHT and not near.began <= date <= near.last:
                near = near._replace(began=min(near.began, date))
                began, last = tonight.earlier or Span(date, date)
                tonight = tonight._replace(earlier=Span(min(began, date), max(last, date)))
        return tonight


def win(game: str, outcome: str, players: Iterable[Mapping[str, object]]) -> str:
    """What a result adds to tonight's score: the game, and the winning team's name or else the outcome."""
    teams = (player["team"] for player in players if player.get("won") and "team" in player)
    return f"{game}: {next(teams, outcome)}"
