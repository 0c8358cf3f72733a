"""Where a letter falls in an answer, and so which subjects and letters make a fair row."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random
from unicodedata import normalize

from .rules import POSITIONS, TURNED_OVER

Answers = tuple[str, ...]  # for one subject, best known first

# For a subject with no answers. In English each of these almost never comes at one of the positions.
AWKWARD = frozenset("FJKQVXYZ")
ENOUGH = 3  # answers for a position; more make a row no better

_MARK = "*"  # stands for the card's letter
_NOT_ASCII, _NOT_COUNTED = re.compile(r"[^\0-~]"), re.compile(r"[^\w\s]|[\d_]")


def bare(text: str, keep: str = "") -> str:
    """In capitals, with only letters between the spaces, and no accent but on the letters to keep."""
    split = _NOT_ASCII.sub(
        lambda found: found[0] if found[0] in keep else normalize("NFD", found[0]), text.upper()
    )
    return _NOT_COUNTED.sub("", split)


def positions(answer: str, card: str) -> set[str]:
    """The letter's first place in each word that has it. Either letter meets a card such as Q/K."""
    places = _places(_marked(bare(answer, keep=card), card).split())
    return {POSITIONS[place] for place in places} or {TURNED_OVER}


@lru_cache(maxsize=16)
def examples(answers: Answers, card: str) -> Mapping[str, str]:
    """The best known for each position. One of a single word is the easiest to check."""
    plainest_last = sorted(answers, key=lambda answer: " " in answer)[::-1]
    return {position: answer for answer in plainest_last for position in positions(answer, card)}


def fair_letters(answers: Answers, cards: Sequence[str]) -> list[tuple[str, int]]:
    """The cards that leave no position without an answer, each with how many the scarcest one has."""
    if not answers:
        return [(card, 1) for card in cards if not AWKWARD.issuperset(card.split("/"))]
    text, fair = bare("\n".join(answers), keep="".join(cards)), []
    for card in cards:
        if _MARK not in (marked := _marked(text, card)):
            continue
        counts = Counter(_places(marked.split()))
        without = sum(_MARK not in answer for answer in marked.split("\n"))
        if len(counts) == len(POSITIONS) and without:
            fair.append((card, min(*counts.values(), without, ENOUGH)))
    return fair


def _marked(text: str, card: str) -> str:
    for letter in card.upper().split("/"):
        text = text.replace(letter, _MARK)
    return text


def _places(words: Iterable[str]) -> list[int]:
    return [min(word.index(_MARK), len(POSITIONS) - 1) for word in words if _MARK in word]


def pick_letter(fair: Sequence[tuple[str, int]], dealt: Sequence[str], chance: Random) -> str:
    """Picks a card by chance, favouring those with several answers and those not yet dealt."""
    weights = [answers / 8 ** dealt.count(card) for card, answers in fair]
    return chance.choices(fair, weights)[0][0]
