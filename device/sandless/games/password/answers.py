"""Where a letter falls in an answer, and so which subjects and letters make a fair row."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

from .rules import POSITIONS, TURNED_OVER

Answers = tuple[str, ...]  # for one subject, best known first

# For a subject with no answers. In English each of these almost never comes at one of the positions.
AWKWARD = frozenset("FJKQVXYZ")
ENOUGH = 3  # answers for a position; more make a row no better


def bare(text: str, keep: str = "") -> str:
    """In capitals, with only letters and spaces, and no accent but on the letters to keep."""
    split = (each if each in keep else unicodedata.normalize("NFD", each) for each in text.upper())
    return "".join(each for each in "".join(split) if each.isalpha() or each == " ")


def positions(answer: str, card: str) -> set[str]:
    """The letter's first place in each word that has it. Either letter meets a card such as Q/K."""
    return _positions(bare(answer, keep=card).split(), card.upper().split("/"))


def _positions(words: Iterable[str], letters: Sequence[str]) -> set[str]:
    places = ([word.find(letter) for letter in letters if letter in word] for word in words)
    return {POSITIONS[min(*found, len(POSITIONS) - 1)] for found in places if found} or {TURNED_OVER}


@lru_cache(maxsize=64)
def by_position(answers: Answers, card: str) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = {position: [] for position in (*POSITIONS, TURNED_OVER)}
    for answer in answers:
        for position in positions(answer, card):
            found[position].append(answer)
    return found


def fair_letters(answers: Answers, cards: Sequence[str]) -> list[tuple[str, int]]:
    """The cards that leave no position without an answer, each with how many the scarcest one has."""
    if not answers:
        return [(card, 1) for card in cards if not AWKWARD.issuperset(card.split("/"))]
    words = [
        (each.upper() if each.isascii() and each.isalpha() else bare(each, "".join(cards))).split()
        for each in answers
    ]
    initials = {word[0] for each in words for word in each}
    fair = []
    for card in cards:
        letters = card.upper().split("/")
        if any(letter[0] in initials for letter in letters):
            counts = Counter(position for each in words for position in _positions(each, letters))
            if len(counts) > len(POSITIONS):
                fair.append((card, min(*counts.values(), ENOUGH)))
    return fair


def pick_letter(fair: Sequence[tuple[str, int]], dealt: Sequence[str], chance: Random) -> str:
    """Rows with several answers are likelier, and so are letters that this game has yet to see."""
    weights = [answers / 8 ** dealt.count(card) for card, answers in fair]
    return chance.choices(fair, weights)[0][0]
