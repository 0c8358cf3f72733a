"""What to store when the store may know things that this program does not.

It does if it could not be read at start-up, or if another program has saved there since. So a program
never writes what it holds, only what it has changed.
"""

from typing import NamedTuple

from sandless.box.match import Match
from sandless.box.records import Records


class Snapshot(NamedTuple):
    records: Records = Records()
    match: Match | None = None


def merge(stored: Snapshot, before: Snapshot, after: Snapshot) -> Snapshot:
    """`stored`, with the changes that led from `before` to `after`."""
    records, match = stored
    if match == before.match:
        match = after.match
    elif after.match and after.match != before.match:  # a game that we do not know gives way only to play
        records, match = records.leave(match) if match else records, after.match
    if after.records is not before.records:
        records = _remember(records, before.records, after.records)
    return Snapshot(records, match)


def _remember(stored: Records, before: Records, after: Records) -> Records:
    chosen = {game: each for game, each in after.choices.items() if each != before.choices.get(game)}
    bests = {contest: max(score, stored.bests.get(contest, score)) for contest, score in after.bests.items()}
    seen = dict(stored.seen)
    for pile, cards in after.seen.items():
        earlier = before.seen.get(pile, frozenset())
        reshuffled, dealt = earlier - cards, cards - earlier
        seen[pile] = (seen.get(pile, frozenset()) - reshuffled) | dealt
    return Records(
        volume=stored.volume if after.volume == before.volume else after.volume,
        choices={**stored.choices, **chosen},
        seen=seen,
        bests={**stored.bests, **bests},
    )
