"""Putting a game right without a press: who plays, whose turn it is, and what became of a card."""

from dataclasses import replace

from sandless.gamekit.cast import Cast
from sandless.gamekit.options import small_tables
from sandless.gamekit.party import Party
from sandless.gamekit.phases import Ready, Tally, Verdict
from sandless.gamekit.play import Correction, Move, listed

from .play import Articulate, LastTurn
from .players import Credit
from .rules import PLAYERS

COUNTS = listed(PLAYERS)


def offered(play: Articulate, party: Party) -> tuple[Correction, ...]:
    cards = Correction("card", "Cards", listed(range(len(play.recap or ()))), on_box=False, on_page=False)
    if play.is_over:
        return (cards,)
    skip = Correction("skip", "Skip a turn", listed([play.describer_name]))
    return (
        Correction(
            "players", "Players", COUNTS, str(len(play.order)), on_page=False, short=small_tables(PLAYERS)
        ),
        *([skip] if isinstance(play.phase, Ready) else []),
        _who_left(play),
        _who_joined(play, party),
        cards,
    )


def apply(play: Articulate, correction: Correction, value: str, party: Party, clock: int) -> Move:
    again = correction.times - 1
    match correction.key:
        case "players":
            return _count_players(play, int(value), party)
        case "left":
            seated = _leave(play, play.order[play.names.index(value)])
            told = f"took {value} out{_new_targets(play, seated)}"
            return Move(seated, f"{value} left", asks=_who_left(seated, again) if again else None, told=told)
        case "joined":
            cast, key = _newcomers(play, party)[value]
            seated = _seat(replace(play, cast=cast), (*play.order, key), _at_turn(play))
            asks = _who_joined(seated, party, again) if again else None
            return Move(
                seated, f"{value} joined", asks=asks, told=f"brought {value} in{_new_targets(play, seated)}"
            )
        case "skip":
            called = replace(play, calls=(*play.calls, play.describer))
            return Move(
                _seat(called, play.order, _at_turn(play, 1)), f"{value} skipped", told=f"skipped {value}"
            )
    return Move(_reverse(play, int(value), clock), "card changed")


def _who_left(play: Articulate, times: int = 1) -> Correction:
    """A crowd has it in the pause menu too, since Players only counts upward."""
    names = play.names if len(play.order) > PLAYERS[0] else ()
    return Correction("left", "Who left?", listed(names), times=times, on_box=play.is_crowd)


def _who_joined(play: Articulate, party: Party, times: int = 1) -> Correction:
    names = _newcomers(play, party) if len(play.order) < PLAYERS[-1] else ()
    return Correction("joined", "Who joined?", listed(names), times=times, on_box=False, takes_a_name=True)


def _newcomers(play: Articulate, party: Party) -> dict[str, tuple[Cast, str]]:
    """Whoever could join, by name: the cast with them in it, and their key. The last has only a number."""
    people = sorted(party.people, key=lambda person: not person.playing)
    joined = [*map(play.cast.add, people), play.cast.add_numbered(play.order, party)]
    names = play.names
    return {cast.name(key): (cast, key) for cast, key in joined if cast.name(key) not in names}


def _count_players(play: Articulate, count: int, party: Party) -> Move:
    more = count - len(play.order)
    if more < 0 and play.has_names:
        return Move(play, asks=_who_left(play, -more))
    if more > 0 and len(_newcomers(play, party)) > 1:
        return Move(play, asks=_who_joined(play, party, more))
    cast, order = play.cast, play.order[:count]
    while len(order) < count:
        cast, key = cast.add_numbered(order, party)
        order = (*order, key)
    progress = play.progress._replace(players=count)
    if play.is_crowd:  # a table that is no longer one goes on from where the crowd had got to
        progress = progress.reseat(count, play.place if play.place <= count else 1)
    seated = replace(play, cast=cast, order=order, progress=progress)
    return Move(seated, f"{count} players", told=f"changed the players{_new_targets(play, seated)}")


def _new_targets(before: Articulate, after: Articulate) -> str:
    """Ruling 8, for the first round whose target has changed."""
    for number, (old, new) in enumerate(zip(before.progress.targets, after.progress.targets, strict=True), 1):
        if old != new:
            return f". With {len(after.order)} players, round {number}'s target is {new}, not {old}"
    return ""


def _leave(play: Articulate, key: str) -> Articulate:
    """A turn that has begun moves the order on as it ends, so until then it rests on the player before."""
    step = 0 if key != _at_turn(play) else -1 if play.describing else 1
    return _seat(play, tuple(each for each in play.order if each != key), _at_turn(play, step))


def _at_turn(play: Articulate, later: int = 0) -> str:
    return play.order[(play.place - 1 + later) % len(play.order)]


def _seat(play: Articulate, order: tuple[str, ...], at_turn: str) -> Articulate:
    return replace(play, order=order, progress=play.progress.reseat(len(order), order.index(at_turn) + 1))


def _reverse(play: Articulate, card: int, clock: int) -> Articulate:
    before = play.last.turn if play.last else play.turn
    turn = before.reverse(card)
    change = turn.words - before.words
    counted = play.phase.count if isinstance(play.phase, Tally) else before.words
    tally = play.credits[-1].words if play.last else counted
    if (tally - before.words) * change > 0:  # the tally was mended for this very card
        change = 0
    if play.last:
        return _rescore(play, play.last._replace(turn=turn), change)
    changed = replace(play, turn=turn)
    if isinstance(play.phase, Tally):
        return changed.at(play.phase.mend(change))
    return changed.follow(clock) if isinstance(play.phase, Verdict) else changed


def _rescore(play: Articulate, last: LastTurn, change: int) -> Articulate:
    """The piece has moved already. If that ended a round, the round is judged again."""
    player, words = play.credits[-1]
    change = max(change, -words)
    stood = last.closed._replace(players=play.progress.players) if last.closed else play.progress
    moved = stood._replace(space=stood.space + change)
    last = last._replace(closed=last.closed and moved)
    credits = (*play.credits[:-1], Credit(player, words + change))
    return replace(play, credits=credits, last=last).between_turns(moved)
