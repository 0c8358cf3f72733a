"""What a deck's file holds."""

from collections.abc import Iterable, MutableSequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple, Self

from sandless.files.mistakes import Mistake, Where
from sandless.gamekit.piles import MOST_CARDS

REGIONS = ("UK", "US")  # an entry that only one of them would know ends in its mark: Wellies [UK]
MIX = "+"  # joins the names of decks that are played together
LONGEST_ENTRY, LONGEST_HEADING, LONGEST_HINT = 200, 100, 500  # in characters
OUTLINE = 24  # entries of each part: enough for a game to tell whether it can play a deck

Part = MutableSequence[str]  # a reader packs a deck's entries, and a game is given plain lists


class WrongGame(Mistake):
    """The deck may be sound, but it is laid out for another game."""


class TooFew(Mistake):
    """The game can play the deck, but only in a mix."""


class Deck(NamedTuple):
    """What one file holds. Any part may be empty."""

    where: Where  # of its header
    words: dict[str, Part]  # by heading, as its owner spelled it and in order. "" stands for none
    subjects: Part
    answers: dict[str, list[str]]  # by subject, for those that have any
    hints: dict[str, str]  # by word or subject, for those that have one
    regions: dict[str, str]  # one of REGIONS, by each entry or answer that was marked with it
    on_board: int = 0  # how many of its headings name a category of the shipped board. A reader counts them
    shipped: bool = False

    @classmethod
    def empty(cls, where: Where) -> Self:
        return cls(where, {}, [], {}, {}, {})

    @property
    def is_general(self) -> bool:
        """Whether it is shipped and is no theme. A theme, like most of an owner's lists, has no headings."""
        return self.shipped and "" not in self.words

    def parts(self) -> Iterable[Part]:
        """Every list of entries or answers."""
        return chain(self.words.values(), [self.subjects], self.answers.values())

    def outline(self) -> "Deck":
        """The deck cut to the first entries of each part, and to its first headings that have any."""
        filled = ((heading, words[:OUTLINE]) for heading, words in self.words.items() if words)
        subjects = self.subjects[:OUTLINE]
        answers = {
            subject: self.answers[subject][:OUTLINE] for subject in subjects if subject in self.answers
        }
        cut = self._replace(words=dict(islice(filled, OUTLINE)), subjects=subjects, answers=answers, hints={})
        regions = {it: self.regions[it] for part in cut.parts() for it in part if it in self.regions}
        return cut._replace(regions=regions)

    def thinned(self, seen: frozenset[str], chance: Random) -> "Deck":
        """With no more of any part than a pile can hold, taken by chance but with the unseen first."""

        def thin(part: Part) -> Part:
            if len(part) <= MOST_CARDS:
                return part[:]
            return sorted(chance.sample(part, min(len(part), MOST_CARDS + len(seen))), key=seen.__contains__)[
                :MOST_CARDS
            ]

        words = {heading: thin(part) for heading, part in self.words.items()}
        subjects = thin(self.subjects)
        answers = {subject: self.answers[subject] for subject in subjects if subject in self.answers}
        return self._replace(words=words, subjects=subjects, answers=answers)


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
