"""Putting a game right without a press: a token in the wrong place, or a row that nobody can answer."""

from dataclasses import replace

from sandless.gamekit.party import Party
from sandless.gamekit.play import Correction, Move

from .answers import bare, positions
from .dealing import replacement
from .play import Password
from .rules import MEANINGS, ROWS


def offered(play: Password, party: Party) -> tuple[Correction, ...]:
    """The corrections that can be made now. No label names a subject or letter, which a pause hides."""
    if play.round_has_ended:
        return ()
    board, names = play.round.board, play.cast.teams
    tokens = tuple(
        (f"{row + 1} {column + 1}", f"Row {row + 1}, {play.rows[row].positions[column]}: {names[team]}")
        for (row, column), team in sorted(board.items())
    )
    taken = {row for row, _ in board}
    rows = tuple((str(row + 1), f"Row {row + 1}") for row in range(play.rows_shown) if row not in taken)
    return (
        Correction("lift", "Lift a token", tokens, for_guests=True),
        Correction("swap", "Swap a row", rows, for_guests=True),
    )


def apply(play: Password, correction: Correction, value: str, party: Party, clock: int) -> Move:
    row, *column = (int(number) - 1 for number in value.split())
    if correction.key == "lift":
        place = row, column[0]
        keyed = tuple(each for each in play.keyed if each[0] != place)
        return Move(replace(play.with_round(play.round.lift(place)), keyed=keyed), "token lifted")
    new = replacement(play.setup.deal, play.rows[row], [*play.rows, *(each for _, each in play.swaps)])
    number = (play.standings.number - 1) * ROWS + row
    return Move(replace(play, swaps=(*play.swaps, (number, new))), "row swapped")


def look_up(play: Password, word: str) -> str | None:
    """Says whether a disputed word fits its position, and whether the box knows it. The table judges."""
    if (place := play.being_judged) is None:
        return None
    row = play.rows[place[0]]
    found, needed = positions(word, row.letter), row.positions[place[1]]
    falls = " and ".join(meaning for position, meaning in MEANINGS.items() if position in found)
    fits = "That fits" if needed in found else f"The token needs it {MEANINGS[needed]}"
    knows = "The box does not know it, but it may be right."
    if any(bare(each).split() == bare(word).split() for each in play.setup.deal.answers.get(row.subject, ())):
        knows = f"The box knows it for {row.subject}."
    return f'In "{word}", {row.letter} is {falls}. {fits}. {knows}'
