"""What it does to the party when a phone gives a name or takes a seat."""

from sandless.box import seats
from sandless.box.navigation import Navigation
from sandless.box.seats import SHARED, STANDING
from sandless.gamekit.cards import distinct
from sandless.gamekit.cast import Cast
from sandless.gamekit.party import TEAM_KEYS, Party, Person, Seat
from sandless.gamekit.play import Play
from sandless.gamekit.refusal import Refusal

PASSED_ROUND = "*"


def value_of(seat: Seat, play: Play) -> str:
    """What a page calls the seat. No name ends in a space, so a player called * gets one."""
    if seat.kind != "player":
        return PASSED_ROUND if seat == SHARED else seat.key
    name = play.cast.name(seat.key)
    return f"{name} " if name == PASSED_ROUND else name


def give_name(navigation: Navigation, device: int, name: str, is_same: bool) -> Navigation:
    """`is_same` is a yes to being the person of that name, whom another device has."""
    party, play = navigation.party, navigation.match.play if navigation.match else None
    old, person = party.person(party.owners.get(device)), party.called(name)
    if person and person != old and person.id in party.owners.values() and not is_same:
        raise Refusal(f"Another phone has that name. Are you the same {person.name}?")
    seat = navigation.seating.get(device)
    numbered = (
        seat.key
        if play and seat and seat.kind == "player" and not play.cast.players[seat.key].is_named
        else None
    )
    if old and not person and not old.has_finished:
        party = party.rename(old, name)
    elif old and person != old and old.has_finished:
        party = party.sit_out(old)
    elif old and person != old and not old.is_listed:  # a slip for a name that the host had entered
        party = party.forget(old)
    party, person = party.join(name, is_listed=False).add(name)
    if person.name.islower() or person.id == party.owners.get(device):
        party = party.change(person.id, name=name)
    if seat and seat.kind == "team" and not old:
        party = party.change(person.id, team=TEAM_KEYS.index(seat.key))
    owners = {other: id for other, id in party.owners.items() if id != person.id}
    party = _sit(
        party._replace(owners=owners | {device: person.id}), device, SHARED if seat == SHARED else None
    )
    cast = play.cast if play else Cast()
    if play and not cast.teams and not seats.own_seat(party, play, device):
        slip = next((key for key in play.in_play if old and cast.players[key].id == old.id), None)
        if key := numbered or (slip if old and not party.person(old.id) else None):
            cast = cast.hand_over(key, person)
    if (
        play
        and not play.is_over
        and len(distinct(map(cast.follow(party).name, play.in_play))) < len(play.in_play)
    ):
        raise Refusal(f"Somebody else in this game is called {name}. Give another name.")
    return _unless_it_moves_the_card(navigation, device, party, cast)


def take_seat(navigation: Navigation, device: int, value: str) -> Navigation:
    """Sitting with a team joins it. Another person's seat is only borrowed. An empty value stands up."""
    play = navigation.match.play if navigation.match else None
    offered = (
        {value_of(seat, play): seat for seat in (*seats.seats_of(play), SHARED, STANDING)} if play else {}
    )
    if play is None or (seat := offered.get(value)) is None:
        raise Refusal("There is no such seat in this game.")
    sitters = {other for other, held in navigation.seating.items() if held == seat and other != device}
    if seat.kind != "team" and sitters & navigation.room.awake:
        raise Refusal("Another phone has that seat.")
    party, cast = navigation.party, play.cast
    if seat.kind in ("player", "shared"):
        party = party._replace(seats={other: held for other, held in party.seats.items() if held != seat})
    if person := party.person(party.owners.get(device)):
        if seat.kind == "team":
            party = party.join(person.name).change(person.id, team=TEAM_KEYS.index(seat.key))
        elif _can_become(person, seat, play):
            party, cast = party.join(person.name), cast.hand_over(seat.key, person)
    is_own = seat == seats.own_seat(party, play.with_cast(cast), device)
    return _unless_it_moves_the_card(navigation, device, _sit(party, device, None if is_own else seat), cast)


def _can_become(person: Person, seat: Seat, play: Play) -> bool:
    """Whether the seat is a numbered player's, and the person has none."""
    players = play.cast.players
    has_none = all(players[key].id != person.id for key in play.in_play)
    return seat.kind == "player" and not players[seat.key].is_named and has_none


def _sit(party: Party, device: int, seat: Seat | None) -> Party:
    others = {other: held for other, held in party.seats.items() if other != device}
    return party._replace(seats=others | {device: seat} if seat else others)


def _unless_it_moves_the_card(navigation: Navigation, device: int, party: Party, cast: Cast) -> Navigation:
    """While a clock runs, nobody moves to get a look at the card, or takes it from the phone that has it."""
    changed, match = navigation.remember(party=party), navigation.match
    if match is None:
        return changed
    changed = changed.with_match(match._replace(play=match.play.with_cast(cast)))
    if navigation.card_is_in_play:
        before, after, holder = navigation.seating, changed.seating, navigation.card_holder
        takes_over = holder not in (None, device) and party.seats.get(device) == before.get(holder or 0)
        if takes_over or any(
            before.get(each) not in (None, after.get(each)) for each in (device, holder or 0)
        ):
            raise Refusal("A card is in play. Wait for the turn to end, or pause.")
    return changed
