"""Putting a game right without a press: who plays, whose turn it is, and what became of a card."""

from dataclasses import replace
from typing import TYPE_CHECKING

from sandless.gamekit.phases import Ready, Tally, Verdict
from sandless.gamekit.play import Move, Question, listed
from sandless.gamekit.players import Lineup

from . import players
from .players import Credit
from .rules import PLAYERS

if TYPE_CHECKING:
    from .play import Articulate, LastTurn


def questions(play: "Articulate", lineup: Lineup) -> tuple[Question, ...]:
    cards = Question("card", "Cards", listed(range(len(play.recap or ()))), on_box=False, on_page=False)
    if play.is_over:
        return (cards,)
    skip = Question("skip", "Skip a turn", listed([play.describer]))
    return (
        Question("players", "Players", listed(PLAYERS), str(len(play.names)), on_page=False),
        *([skip] if isinstance(play.phase, Ready) else []),
        _who_left(play),
        _who_joined(play, lineup),
        cards,
    )


def answer(play: "Articulate", question: Question, value: str, lineup: Lineup, clock: int) -> Move:
    again = question.times - 1
    match question.key:
        case "players":
            return _count_players(play, int(value), lineup)
        case "left":
            seated = _seat(play, tuple(name for name in play.names if name != value), _next_but(play, value))
            return Move(seated, f"{value} left", asks=_who_left(seated, again) if again else None)
        case "joined":
            seated = _seat(play, (*play.names, value), _next_but(play, value))
            return Move(seated, f"{value} joined", asks=_who_joined(seated, lineup, again) if again else None)
        case "skip":
            return Move(_seat(play, play.names, _next_but(play, value)), f"{value} skipped")
    return Move(_reverse(play, int(value), clock), "card changed")


def _who_left(play: "Articulate", times: int = 1) -> Question:
    names = play.names if len(play.names) > PLAYERS[0] else ()
    return Question("left", "Who left?", listed(names), times=times, on_box=False)


def _who_joined(play: "Articulate", lineup: Lineup, times: int = 1) -> Question:
    known = dict.fromkeys((*lineup.playing, *lineup.known, players.newcomer(play.names, play.setup.names)))
    names = (name for name in known if name not in play.names and len(play.names) < PLAYERS[-1])
    return Question("joined", "Who joined?", listed(names), times=times, on_box=False)


def _count_players(play: "Articulate", count: int, lineup: Lineup) -> Move:
    more = count - len(play.names)
    if more < 0 and any(map(players.is_named, play.names)):
        return Move(play, asks=_who_left(play, -more))
    if more > 0 and set(lineup.known) - set(play.names):
        return Move(play, asks=_who_joined(play, lineup, more))
    names = players.filled(play.names, count, play.setup.names)
    progress = play.progress._replace(players=count)
    return Move(replace(play, names=names, progress=progress), f"{count} players")


def _next_but(play: "Articulate", name: str) -> str:
    """Whose turn is next, or the one after if it would be this player's."""
    number = play.progress.describer - 1
    return play.names[(number + (play.names[number] == name)) % len(play.names)]


def _seat(play: "Articulate", names: tuple[str, ...], next_up: str) -> "Articulate":
    return replace(play, names=names, progress=play.progress.reseat(len(names), names.index(next_up) + 1))


def _reverse(play: "Articulate", card: int, clock: int) -> "Articulate":
    before = play.last.turn if play.last else play.turn
    turn = before.reverse(card)
    change = turn.words - before.words
    if play.last:
        return _rescore(play, play.last._replace(turn=turn), change)
    changed = replace(play, turn=turn)
    if isinstance(play.phase, Tally):
        return changed.at(play.phase.mend(change))
    return changed.follow(clock) if isinstance(play.phase, Verdict) else changed


def _rescore(play: "Articulate", last: "LastTurn", change: int) -> "Articulate":
    """The piece has moved already. If that ended a round, the round is judged again."""
    name, words = play.credits[-1]
    change = max(change, -words)
    stood = last.closed._replace(players=play.progress.players) if last.closed else play.progress
    moved = stood._replace(space=stood.space + change)
    last = last._replace(closed=last.closed and moved)
    credits = (*play.credits[:-1], Credit(name, words + change))
    return replace(play, credits=credits, last=last).between_turns(moved)
