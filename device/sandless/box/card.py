"""Which phone has the card (law 2).

A card stays on the phone that has shown it until its turn ends, whoever changes seats. It is offered to the
describer's own phone, then to one that has been lent, and only before its turn to the one passed round.
"""

from collections.abc import Collection
from typing import NamedTuple

from sandless.box import seats
from sandless.gamekit.party import Party, Seat
from sandless.gamekit.play import Play


class Holder(NamedTuple):
    """The phone that this turn's card has been given to."""

    device: int
    has_shown: bool = False  # until then it is only on loan, and may still be in its owner's hand


def next_holder(
    given: Holder | None, party: Party, play: Play, awake: Collection[int], is_mid_turn: bool
) -> int | None:
    """The phone that will show the card when the clock next runs."""
    if not (awake and play.reader):
        return None
    there = given if given and given.device in awake else None
    if there and there.has_shown:
        return there.device
    seated = {device: seat for device, seat in seats.seating(party, play, awake).items() if device in awake}
    describers = Seat("player", play.describer or "")
    for device, seat in seated.items():
        if seat == describers or (seat.kind == "team" and is_describers(party, play, device)):
            return device
    if there:
        return there.device
    return next((device for device, seat in seated.items() if seat == seats.SHARED and not is_mid_turn), None)


def is_describers(party: Party, play: Play, device: int) -> bool:
    """Whether the phone belongs to the person who describes."""
    return bool(play.describer and party.owners.get(device) == play.cast.players[play.describer].id)


def pass_it_to(play: Play) -> str:
    """The words on the button that lends a phone."""
    return f"Pass this phone to {play.reader}"
