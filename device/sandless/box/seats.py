"""Where each phone sits."""

from collections.abc import Collection

from sandless.gamekit.party import TEAM_KEYS, Party, Seat
from sandless.gamekit.play import Play

SHARED, STANDING = Seat("shared"), Seat("none")


def seats_of(play: Play) -> list[Seat]:
    """A game of teams has a seat for each team, and any other for each player."""
    if play.cast.teams:
        return [Seat("team", key) for key in TEAM_KEYS[: len(play.cast.teams)]]
    return [Seat("player", key) for key in dict.fromkeys((*play.in_play, play.describer)) if key]


def own_seat(party: Party, play: Play, device: int) -> Seat | None:
    """The seat of the person whose phone it is."""
    if not (person := party.person(party.owners.get(device))):
        return None
    if play.cast.teams:
        return (
            Seat("team", TEAM_KEYS[person.team])
            if person.playing and person.team < len(play.cast.teams)
            else None
        )
    return next((seat for seat in seats_of(play) if play.cast.players[seat.key].id == person.id), None)


def seating(
    party: Party, play: Play, awake: Collection[int], card_phone: int | None = None
) -> dict[int, Seat]:
    """By device. A seat that is not a team's holds one phone.

    Of those that want it, that is the one with the card, or else one that is awake, and its owner before a
    borrower. A borrower that is turned out goes back to its own seat.
    """
    there = [*seats_of(play), SHARED, STANDING]
    chosen = {device: seat for device, seat in party.seats.items() if seat in there}
    own = {device: seat for device in party.owners if (seat := own_seat(party, play, device))}
    seated: dict[int, Seat] = {}
    for device in sorted(
        {*own, *chosen}, key=lambda it: (it != card_phone, it not in awake, (it in chosen) == (it in awake))
    ):
        for seat in filter(None, (chosen.get(device), own.get(device))):
            if seat.kind in ("team", "none") or seat not in seated.values():
                seated[device] = seat
                break
    return {device: seat for device, seat in seated.items() if seat != STANDING}


def team_of(party: Party, play: Play, device: int) -> int | None:
    """The team that the phone sits with, or else its owner's."""
    for seat in party.seats.get(device), own_seat(party, play, device):
        if seat and seat.kind == "team" and seat in seats_of(play):
            return TEAM_KEYS.index(seat.key)
    return None


def end_loans(party: Party, before: Play, after: Play) -> Party:
    """A phone goes back to its owner when the turn that it was lent for ends, or its owner's own comes."""
    ended, next_up = Seat("player", before.describer or ""), Seat("player", after.describer or "")

    def is_over(device: int, seat: Seat) -> bool:
        return (
            device in party.owners
            and seat.kind == "player"
            and (seat == ended or own_seat(party, after, device) == next_up)
        )

    seats = {device: seat for device, seat in party.seats.items() if not is_over(device, seat)}
    return party if seats == party.seats else party._replace(seats=seats)


def for_new_game(party: Party, game: str) -> Party:
    """Each person sits as the party says. Other phones keep their places if it is the same game again."""
    seats = {
        device: seat
        for device, seat in party.seats.items()
        if game == party.seats_game and (seat == SHARED or device not in party.owners)
    }
    return party._replace(seats=seats, seats_game=game)
