"""Password's subjects, from decks."""

from collections.abc import Sequence
from itertools import chain

from sandless.files.mistakes import Mistake
from sandless.gamekit.cards import Deck, WrongGame, distinct

from .answers import Answers
from .rules import CARDS_PER_GAME


def check(decks: Sequence[Deck]) -> None:
    for deck in decks:
        if deck.by_category and not deck.subjects:
            raise WrongGame(deck.where, "holds words in categories, and no column headed subject.")
    if (count := len(_names(decks))) < CARDS_PER_GAME:
        what = f"has {count} different subjects, and a game needs {CARDS_PER_GAME}."
        raise Mistake(decks[0].where, f"{what} Add more, or list it with `shipped` under password.deck.")


def subjects(decks: Sequence[Deck]) -> dict[str, Answers]:
    """Each with the answers that any of the decks has for it."""
    answers: dict[str, Answers] = {}
    for deck in decks:
        for subject, known in deck.answers.items():
            answers[subject.casefold()] = (*answers.get(subject.casefold(), ()), *known)
    return {subject: answers.get(subject.casefold(), ()) for subject in _names(decks)}


def _names(decks: Sequence[Deck]) -> tuple[str, ...]:
    return distinct(name for deck in decks for name in deck.subjects or chain(deck.plain, *deck.own.values()))
