"""Password's decks of subjects."""

from collections.abc import Mapping, Sequence
from itertools import chain

from sandless.files.mistakes import Mistake
from sandless.gamekit.cards import Deck, DeckLibrary, WrongGame, distinct
from sandless.gamekit.settings import Values

from .answers import Answers
from .rules import CARDS_PER_GAME

Subjects = Mapping[str, Answers]


def read_decks(values: Values, library: DeckLibrary) -> Mapping[str, Subjects]:
    return library.decks(values, "password.csv", _stack)


def _stack(decks: Sequence[Deck]) -> Subjects:
    decks = [deck._replace(plain=[*deck.plain, *chain(*deck.own.values())]) for deck in decks]
    for deck in decks:
        if deck.by_category and not deck.subjects:
            raise WrongGame(deck.where, "holds words in categories, and no column headed subject.")
    subjects = distinct(subject for deck in decks for subject in deck.subjects or deck.plain)
    if len(subjects) < CARDS_PER_GAME:
        what = f"has {len(subjects)} different subjects, and a game needs {CARDS_PER_GAME}."
        raise Mistake(decks[0].where, f"{what} Add more, or list it with `shipped` under password.deck.")
    answers: dict[str, Answers] = {}
    for deck in decks:
        for subject, known in deck.answers.items():
            answers[subject.casefold()] = (*answers.get(subject.casefold(), ()), *known)
    return {subject: answers.get(subject.casefold(), ()) for subject in subjects}
