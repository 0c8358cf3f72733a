"""What a deck's file holds."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice
from random import Random
from typing import NamedTuple, Self

from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.piles import MOST_CARDS

REGIONS = ("UK", "US")  # an entry that only one of them would know ends in its mark: Wellies [UK]
MIX = "+"  # joins the names of decks that are played together
OUTLINE = 24  # entries of each part: enough for a game to tell whether it can play a deck


class WrongGame(Mistake):
    """The deck may be sound, but it is laid out for another game."""


class Deck(NamedTuple):
    """What one file holds. Any part may be empty."""

    where: Where  # of its header
    by_category: dict[str, list[str]]  # the shipped categories, by their names in lower case
    subjects: list[str]
    plain: list[str]  # for every colour, or as subjects where there are no others
    answers: dict[str, list[str]]  # by subject, for those that have any
    regions: dict[str, str]  # one of REGIONS, by each entry or answer that was marked with it
    own: dict[str, list[str]]  # the owner's categories, by their headings as they were spelled
    spare: dict[str, list[str]]  # columns under unknown headings, left out unless the board has that category
    hints: Mapping[str, str] = {}  # by entry, for those that have one
    shipped: bool = False

    @classmethod
    def empty(cls, where: Where) -> Self:
        return cls(where, {}, [], [], {}, {}, {}, {})

    def parts(self) -> Iterable[list[str]]:
        """Every list of entries or answers."""
        headed = self.by_category, self.own, self.spare, self.answers
        return chain([self.plain, self.subjects], *(each.values() for each in headed))

    def outline(self) -> "Deck":
        """The deck cut to the first entries of each part, and to the first of its owner's headings."""
        subjects = self.subjects[:OUTLINE]
        answered = {subject: self.answers[subject] for subject in subjects if subject in self.answers}
        by_category, answers, own, spare = (
            {name: words[:OUTLINE] for name, words in islice(each.items(), OUTLINE)}
            for each in (self.by_category, answered, self.own, self.spare)
        )
        cut = Deck(self.where, by_category, subjects, self.plain[:OUTLINE], answers, {}, own, spare)
        regions = {it: self.regions[it] for part in cut.parts() for it in part if it in self.regions}
        return cut._replace(regions=regions, shipped=self.shipped)

    def thinned(self, seen: frozenset[str], chance: Random) -> "Deck":
        """With no more of any part than a pile can hold, taken by chance but with the unseen first."""

        def thin(part: list[str]) -> list[str]:
            if len(part) <= MOST_CARDS:
                return part
            return sorted(chance.sample(part, min(len(part), MOST_CARDS + len(seen))), key=seen.__contains__)[
                :MOST_CARDS
            ]

        headed = (
            {name: thin(part) for name, part in each.items()}
            for each in (self.by_category, self.own, self.spare)
        )
        by_category, own, spare = headed
        subjects = thin(self.subjects)
        answers = {subject: self.answers[subject] for subject in subjects if subject in self.answers}
        return Deck(
            self.where,
            by_category,
            subjects,
            thin(self.plain),
            answers,
            self.regions,
            own,
            spare,
            self.hints,
            self.shipped,
        )


def split_mark(text: str) -> tuple[str, str | None]:
    """An entry, and the region that it is marked with."""
    entry, _, mark = text.rpartition(" [")
    region = mark[:-1].upper()
    return (entry, region) if entry and mark.endswith("]") and region in REGIONS else (text, None)


def distinct(entries: Iterable[str]) -> tuple[str, ...]:
    first_spellings: dict[str, str] = {}
    for entry in entries:
        first_spellings.setdefault(entry.casefold(), entry)
    return tuple(first_spellings.values())
