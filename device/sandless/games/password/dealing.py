"""The rows of a game, and others to swap them for."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sandless.gamekit.piles import Pile

from .answers import Answers, examples, fair_letters, pick_letter
from .rules import CARDS_PER_GAME, TURNED_OVER, Row

SPARES = 12


class Deal(NamedTuple):
    rows: tuple[Row, ...] = ()  # of all four rounds; none with printed cards
    spares: tuple[str, ...] = ()  # subjects
    depths: Mapping[str, int] = {}  # by subject, how many cards of the pile had been turned up with it
    answers: Mapping[str, Answers] = {}
    letters: tuple[str, ...] = ()
    is_fair: bool = False
    own: tuple[str, ...] = ()  # the subjects that are the table's own, which a fair deal never passes over


def by_luck(rows: Sequence[Row], pile: Pile, known: Mapping[str, Answers], letters: Sequence[str]) -> Deal:
    """The rows just as they were turned up, as the rulebook has it."""
    depths = {pile.card(place): place + 1 for place in range(min(len(pile.cards), len(rows) + SPARES))}
    return _with_spares_and_answers(Deal(tuple(rows), depths=depths, letters=tuple(letters)), known)


def fairly(
    luck: Deal, pile: Pile, known: Mapping[str, Answers], own: Collection[str], chance: Random
) -> Deal:
    """Deals again, passing over shipped subjects that no letter suits. Luck makes up any shortfall.

    `own` has the table's own subjects, casefolded.
    """
    rows, depths = list[Row](), {}
    for place in range(len(pile.cards)):
        subject = pile.card(place)
        if len(rows) >= CARDS_PER_GAME:
            depths[subject] = place + 1  # a spare, whose letters are looked at only if it is wanted
        elif fair := _letters_for(known[subject], luck.letters, subject.casefold() in own):
            letter = pick_letter(fair, [row.letter for row in rows], chance)
            rows.append(Row(subject, letter, luck.rows[len(rows)].positions))
            depths[subject] = place + 1
        if len(depths) == CARDS_PER_GAME + SPARES:
            break
    if not rows:
        return luck
    for row in [row for row in luck.rows if row.subject not in depths][: CARDS_PER_GAME - len(rows)]:
        rows.append(row._replace(positions=luck.rows[len(rows)].positions))
        depths[row.subject] = luck.depths[row.subject]
    kept = tuple(subject for subject in depths if subject.casefold() in own)
    deal = luck._replace(rows=tuple(rows), depths=depths, is_fair=True, own=kept)
    return _with_spares_and_answers(deal, known)


def _letters_for(answers: Answers, letters: Sequence[str], is_own: bool) -> list[tuple[str, int]]:
    """An owner's few answers are only examples, so a letter that any of them has will do, or else any."""
    if (fair := fair_letters(answers, letters)) or not is_own:
        return fair
    usual = fair_letters((), letters) or [(letter, 1) for letter in letters]
    return [each for each in usual if examples(answers, each[0]).keys() - {TURNED_OVER}] or usual


def _with_spares_and_answers(deal: Deal, known: Mapping[str, Answers]) -> Deal:
    spares = tuple(subject for subject in deal.depths if all(row.subject != subject for row in deal.rows))
    answers = {subject: known[subject] for subject in deal.depths if known[subject]}
    return deal._replace(spares=spares, answers=answers)


def replacement(deal: Deal, old: Row, shown: Sequence[Row]) -> Row:
    """The next spare. With none left, the subject stays and only its letter changes."""
    others = [letter for letter in deal.letters if letter != old.letter] or [old.letter]
    unseen = [subject for subject in deal.spares if all(row.subject != subject for row in shown)]
    chance = Random(repr(shown))
    for subject in (*unseen, old.subject) if deal.is_fair else ():
        if fair := _letters_for(deal.answers.get(subject, ()), others, subject in deal.own):
            return Row(subject, pick_letter(fair, [row.letter for row in shown], chance), old.positions)
    return Row(next(iter(unseen), old.subject), chance.choice(others), old.positions)
