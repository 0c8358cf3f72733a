"""Password's subjects, from decks."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from sandless.files.mistakes import Mistake
from sandless.gamekit.cards import OUTLINE, Deck, TooFew, WrongGame, distinct

from .answers import Answers
from .rules import CARDS_PER_GAME

_PLURAL = re.compile(r"[^\Wsui]s\b", re.IGNORECASE)  # as most subjects have


def check(decks: Sequence[Deck]) -> None:
    for deck in decks:
        is_for_board = deck.on_board > 1 or (deck.on_board and len(deck.words) > 1)
        if is_for_board and not deck.subjects and not _is_headed_by_subjects(deck):
            raise WrongGame(deck.where, "holds words in categories, and no column headed subject.")
    if not (count := len(_names(decks))):
        raise Mistake(decks[0].where, "has no subjects. Write one a line.")
    if count < CARDS_PER_GAME:
        has = "1 subject" if count == 1 else f"{count} different subjects"
        cure = "Add more, or mix it with another deck."
        raise TooFew(decks[0].where, f"has {has}, and a game needs {CARDS_PER_GAME}. {cure}")


def subjects(decks: Sequence[Deck]) -> dict[str, Answers]:
    """Each with the answers that any of the decks has for it."""
    answers: dict[str, Answers] = {}
    for deck in decks:
        for subject, known in (deck.words if _is_headed_by_subjects(deck) else deck.answers).items():
            answers[subject.casefold()] = (*answers.get(subject.casefold(), ()), *known)
    return {subject: answers.get(subject.casefold(), ()) for subject in _names(decks)}


def _names(decks: Sequence[Deck]) -> tuple[str, ...]:
    return distinct(chain.from_iterable(map(_subjects_of, decks)))


def _subjects_of(deck: Deck) -> Iterable[str]:
    if deck.subjects:
        return deck.subjects
    if _is_headed_by_subjects(deck):
        return (heading for heading, words in deck.words.items() if heading and words)
    # A list of subjects that begins with Nature has been read as that category's words.
    return chain(deck.words if deck.on_board else (), *deck.words.values())


def _is_headed_by_subjects(deck: Deck) -> bool:
    """Whether its words are answers, as "Robin" is under "Birds:".

    Too few headings for a game may be only a way to sort subjects, as "Easy:" over "Birds" and "Rivers" is.
    """
    parts = {heading: words[:OUTLINE] for heading, words in deck.words.items() if words}
    if deck.subjects or deck.on_board > 2:
        return False
    if len(parts.keys() - {""}) >= CARDS_PER_GAME:
        return True
    plurals = [bool(_PLURAL.search(word)) for words in parts.values() for word in words]
    return "" not in parts and len(parts) > max(1, 2 * deck.on_board) and sum(plurals) * 2 < len(plurals)
