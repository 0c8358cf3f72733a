"""What to store when the store may know things that this program does not.

It does if it could not be read at start-up, or if another program has saved there since. So a program
never writes what it holds, only what it has changed.
"""

from typing import NamedTuple

from sandless.box.match import Table
from sandless.box.records import Memory


class Snapshot(NamedTuple):
    memory: Memory = Memory()
    table: Table | None = None


def merge(stored: Snapshot, before: Snapshot, after: Snapshot) -> Snapshot:
    """`stored`, with the changes that led from `before` to `after`."""
    memory, table = stored
    if table == before.table:
        table = after.table
    elif after.table and after.table != before.table:  # a game that we do not know gives way only to play
        memory, table = memory.leave(table) if table else memory, after.table
    if after.memory is not before.memory:
        memory = _remember(memory, before.memory, after.memory)
    return Snapshot(memory, table)


def _remember(stored: Memory, before: Memory, after: Memory) -> Memory:
    chosen = {game: each for game, each in after.choices.items() if each != before.choices.get(game)}
    bests = {contest: max(score, stored.bests.get(contest, score)) for contest, score in after.bests.items()}
    seen = dict(stored.seen)
    for pile, cards in after.seen.items():
        earlier = before.seen.get(pile, frozenset())
        reshuffled, dealt = earlier - cards, cards - earlier
        seen[pile] = (seen.get(pile, frozenset()) - reshuffled) | dealt
    return Memory(
        volume=stored.volume if after.volume == before.volume else after.volume,
        choices={**stored.choices, **chosen},
        seen=seen,
        bests={**stored.bests, **bests},
    )
