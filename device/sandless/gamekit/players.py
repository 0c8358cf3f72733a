"""The people whom the box knows, and which of them play."""

from random import Random
from typing import NamedTuple, Self

MOST_KNOWN, MOST_PLAYING = 100, 16


class Lineup(NamedTuple):
    known: tuple[str, ...] = ()
    playing: tuple[str, ...] = ()  # in the order of their turns
    second_team: tuple[str, ...] = ()  # the others who play are in the first
    team_names: tuple[str, ...] = ()  # none leaves them to the settings

    @property
    def teams(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        first = tuple(name for name in self.playing if name not in self.second_team)
        return first, tuple(name for name in self.playing if name in self.second_team)

    def spelling(self, name: str) -> str:
        """As it was first typed, so that "ben" is not a second Ben."""
        return next((known for known in self.known if known.casefold() == name.casefold()), name)

    def join(self, name: str) -> Self:
        """The first team starts, so as in the rulebook it is never made the larger."""
        name, (first, second) = self.spelling(name), self.teams
        lineup = self if name in self.known else self._replace(known=(*self.known, name))
        if name in self.playing or len(self.playing) >= MOST_PLAYING:
            return lineup
        second = second if len(first) < len(second) else (*second, name)
        return lineup._replace(playing=(*self.playing, name), second_team=second)

    def sit_out(self, name: str) -> Self:
        return self._replace(
            playing=_without(name, self.playing), second_team=_without(name, self.second_team)
        )

    def forget(self, name: str) -> Self:
        return self.sit_out(name)._replace(known=_without(name, self.known))

    def go_earlier(self, name: str) -> Self:
        if name not in self.playing[1:]:
            return self
        others, place = _without(name, self.playing), self.playing.index(name) - 1
        return self._replace(playing=(*others[:place], name, *others[place:]))

    def change_team(self, name: str) -> Self:
        second = (each for each in self.playing if (each in self.second_team) != (each == name))
        return self._replace(second_team=tuple(second))

    def shuffle_teams(self, chance: Random) -> Self:
        return self._replace(second_team=tuple(chance.sample(self.playing, (len(self.playing) + 1) // 2)))


def _without(name: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
