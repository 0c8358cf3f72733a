"""Putting a game right without a press: a token that is wrong or missing, or a row that nobody can answer."""

from dataclasses import replace

from sandless.gamekit.party import Party
from sandless.gamekit.phases import Ready, Running
from sandless.gamekit.play import Correction, Move

from .answers import bare, positions
from .dealing import replacement
from .play import Password, Reveal
from .rules import MEANINGS, ROWS, Place, Team

NOT_YOURS = "That is the other team's token. Their phone, the TV, the host or the box can lift it."
AWAITS_VERDICT = "That token is disputed, so it stays until its verdict."


def offered(play: Password, party: Party) -> tuple[Correction, ...]:
    """The corrections that can be made now. No label names a subject or letter, which a pause hides."""
    if play.round_has_ended:
        return ()
    board = play.round.board
    tokens = tuple((_value(place), _label(play, place, team)) for place, team in sorted(board.items()))
    missed = tuple(
        (f"{_value(place)} {team.name}", _label(play, place, team))
        for team in _may_have_missed(play)
        for place in play.round.free
    )
    taken = {row for row, _ in board}
    rows = tuple((str(row + 1), f"Row {row + 1}") for row in range(play.rows_shown) if row not in taken)
    return (
        Correction("lift", "Lift a token", tokens, for_guests=True, barred=_barred_lifts(play)),
        Correction("swap", "Swap a row", rows, for_guests=True),
        Correction("add", "Add a token", missed),  # not for guests, or a team could give itself stars
    )


def _barred_lifts(play: Password) -> dict[str, dict[str, str]]:
    """Ruling 18: a team's phone lifts only its own tokens, and none that awaits a verdict."""
    board, disputed = play.round.board, play.disputed
    return {
        team.name: {
            _value(place): AWAITS_VERDICT if owner is team else NOT_YOURS
            for place, owner in board.items()
            if owner is not team or place in disputed
        }
        for team in Team
    }


def _value(place: Place) -> str:
    return f"{place[0] + 1} {place[1] + 1}"


def _label(play: Password, place: Place, team: Team) -> str:
    return f"{play.name_of(place)}: {play.cast.teams[team]}"


def _may_have_missed(play: Password) -> list[Team]:
    """The teams that have had a turn and have a token left, with the one that answered last first."""
    round = play.round
    if not play.rows_shown or isinstance(play.phase, Reveal) or round.is_full:
        return []
    teams = [round.team] if round.turn == 1 else [round.team, round.team.other]
    if isinstance(play.phase, Ready | Running) and not round.claims:
        teams.reverse()
    return [team for team in teams if round.tokens_in_hand(team)]


def apply(play: Password, correction: Correction, value: str, party: Party, clock: int) -> Move:
    row, *column = (int(number) - 1 for number in value.split()[:2])
    if correction.key == "add":
        team, place = Team[value[-1]], (row, column[0])
        told = f"added a token for {play.cast.teams[team]} in row {row + 1}"
        return Move(play.add_token(team, place, clock), "token added", told=told)
    if correction.key == "lift":
        place = row, column[0]
        keyed = tuple(each for each in play.keyed if each[0] != place)
        told = f"lifted {play.cast.teams[play.round.board[place]]}'s token from row {row + 1}"
        return Move(replace(play.with_round(play.round.lift(place)), keyed=keyed), "token lifted", told=told)
    new = replacement(play.setup.deal, play.rows[row], [*play.rows, *(each for _, each in play.swaps)])
    number = (play.standings.number - 1) * ROWS + row
    return Move(
        replace(play, swaps=(*play.swaps, (number, new))), "row swapped", told=f"swapped row {row + 1}"
    )


def look_up(play: Password, word: str) -> str | None:
    """Says whether a disputed word fits its position, and whether the box knows it. The table judges."""
    if (place := play.being_judged) is None:
        return None
    row = play.rows[place[0]]
    found, needed = positions(word, row.letter), row.positions[place[1]]
    falls = " and ".join(meaning for position, meaning in MEANINGS.items() if position in found)
    where = f'In "{word}", {row.letter} is {falls}.'
    if needed not in found:
        return f"{where} The token needs it {MEANINGS[needed]}, so it does not fit."
    knows = "The box does not know it, but it may be right."
    if any(bare(each).split() == bare(word).split() for each in play.setup.deal.answers.get(row.subject, ())):
        knows = f"The box knows it for {row.subject}."
    return f"{where} That fits. {knows}"
