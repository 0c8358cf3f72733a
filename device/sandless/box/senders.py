"""Who a request is from, as the room would put it, and what a team's phone may not do alone (law 4)."""

from sandless.backend import Control
from sandless.box import seats
from sandless.box.navigation import Navigation
from sandless.box.requests import Sender
from sandless.gamekit.party import Seat
from sandless.gamekit.play import Play

NOT_ALONE = "That goes against the other team, so their phone, the TV, the host or the box must do it."


def seat_of(navigation: Navigation, sender: Sender) -> Seat | None:
    """A seat counts only on the player's page."""
    return navigation.seating.get(sender.device or 0) if sender.page == "play" else None


def team_of(navigation: Navigation, sender: Sender) -> int | None:
    """A team's phone stays one on any page. Only a host's is neutral away from its seat."""
    seat = seat_of(navigation, sender)
    if not (navigation.match and sender.device) or (sender.is_host and not (seat and seat.kind == "team")):
        return None
    if sender.page == "play" and sender.device == navigation.neutral_phone:
        return None
    return seats.team_of(navigation.party, navigation.match.play, sender.device)


def why_barred(navigation: Navigation, play: Play, control: Control, sender: Sender) -> str | None:
    """A phone that is passed round plays every team's turns, but settles nothing for its owner's.

    One that is lent to another team's describer plays that turn, and settles nothing for either team.
    """
    if (team := team_of(navigation, sender)) is None:
        return None
    borrower = borrowing_team(navigation) if sender.device == navigation.card_holder else None
    teams = {team} if borrower is None else {team, borrower}
    is_shared = navigation.seating.get(sender.device or 0) == seats.SHARED
    if not (is_shared or any(play.may_press(each, control) for each in teams)):
        return "That is for the other team to press."
    return NOT_ALONE if any(play.takes_from_rival(each, control) for each in teams) else None


def borrowing_team(navigation: Navigation) -> int | None:
    """The team that has the card's phone for this turn, unless that is the one passed round."""
    match, holder = navigation.match, navigation.card_holder
    if match is None or holder is None or navigation.seating.get(holder) == seats.SHARED:
        return None
    return match.play.reading_team


def name_of(navigation: Navigation, sender: Sender) -> str:
    """To begin a sentence with."""
    if sender.device is None:
        return "A program"
    party, seat = navigation.party, seat_of(navigation, sender)
    person, team = party.person(party.owners.get(sender.device)), team_of(navigation, sender)
    if team is not None:
        return f"{person.name} ({party.teams[team]})" if person else f"{party.teams[team]}'s phone"
    if sender.is_host and sender.page == "host":
        return "The host"
    if sender.page == "table":
        return "The table"
    if seat and seat.kind == "player" and navigation.match and not person:
        return navigation.match.play.cast.name(seat.key)
    return person.name if person else "A guest"
