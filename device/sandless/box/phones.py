"""What happens when a phone gives a name, takes a seat or is lent."""

from sandless.box import card, seats
from sandless.box.card import Holder
from sandless.box.match import Match
from sandless.box.navigation import Navigation, Reaction
from sandless.box.seats import SHARED, STANDING
from sandless.gamekit.cast import NUMBERED, Cast
from sandless.gamekit.game import title_of
from sandless.gamekit.party import TEAM_KEYS, Party, Person, Seat
from sandless.gamekit.phases import Ready, Running
from sandless.gamekit.play import Play
from sandless.gamekit.refusal import Refusal

PASSED_ROUND = "*"
CARD_IN_PLAY = "A card is in play. Wait for the turn to end, or pause."
IN_A_ROUND = "A phone stays with its team until the round ends. The host can move a player."
TAKEN = "Another phone has that seat."


def value_of(seat: Seat, play: Play) -> str:
    """What a page calls the seat. No name ends in a space, so a player called * gets one."""
    if seat.kind != "player":
        return PASSED_ROUND if seat == SHARED else seat.key
    name = play.cast.name(seat.key)
    return f"{name} " if name == PASSED_ROUND else name


def give_name(navigation: Navigation, device: int, name: str, is_same: bool) -> Reaction:
    """`is_same` is a yes to being the person of that name, whom another device has."""
    party, seat = navigation.party, navigation.seating.get(device)
    old, person = party.person(party.owners.get(device)), party.called(name)
    if person and person != old and person.id in party.owners.values() and not is_same:
        raise Refusal(f"Another phone has that name. Are you the same {person.name}?")
    said, is_new = None, not (person and person.playing)
    if old and not person and not old.has_finished:
        party = party.rename(old, name)
    elif old and person != old and (old.has_finished or not old.is_listed):
        party, said = party.sit_out(old), f"This phone is {name}'s now, and {old.name} sits out."
    party, person = party.join(name, is_listed=False).add(name)
    if person.name.islower() or person.id == party.owners.get(device):  # only its capitals can differ
        party = party.change(person.id, name=name)
    if seat and seat.kind == "team" and (is_new or not old):
        party = party.change(person.id, team=TEAM_KEYS.index(seat.key))
    owners = {other: id for other, id in party.owners.items() if id != person.id} | {device: person.id}
    party = _sit(party._replace(owners=owners).sign_words(device), device, SHARED if seat == SHARED else None)
    if navigation.match is None:
        check_namesakes(navigation, party, name)
        return Reaction(navigation.remember(party=party), said=said)
    play, slip = navigation.match.play, old if old and said and not old.has_finished else None
    cast = (
        play.cast.hand_over(seat.key, person) if seat and _can_become(person, seat, play, slip) else play.cast
    )
    check_namesakes(navigation, party, name, cast)
    return _move(navigation, navigation.match, device, party, cast)._replace(said=said)


def check_namesakes(navigation: Navigation, party: Party, name: str, cast: Cast | None = None) -> None:
    """Refuses a name that another player of an unfinished game has. `cast` is a new one for this game."""
    for game, match in navigation.aside.items():
        if _has_namesakes(match.play.cast, party):
            raise Refusal(
                f"Somebody else in the unfinished {title_of(game)} is called {name}. Give another name."
            )
    play = navigation.match.play if navigation.match else None
    if play and not play.is_over and _has_namesakes(cast or play.cast, party):
        raise Refusal(f"Somebody else in this game is called {name}. Give another name.")


def _has_namesakes(cast: Cast, party: Party) -> bool:
    """Whether a player would have to give up their name. Leavers count, since Undo can bring them back."""
    players = cast.follow(party).players.items()
    return any(not party.person(player.id) and player.name != cast.name(key) for key, player in players)


def take_seat(navigation: Navigation, device: int, value: str) -> Reaction:
    """Sitting with a team joins it. Another person's seat is only borrowed. An empty value stands up."""
    if navigation.match is None:
        raise Refusal("No game is under way.")
    play = navigation.match.play
    offered = {value_of(seat, play): seat for seat in (*seats.seats_of(play), SHARED, STANDING)}
    if (seat := offered.get(value)) is None:
        raise Refusal("There is no such seat in this game.")
    sitters = {other for other, held in navigation.seating.items() if held == seat and other != device}
    if seat.kind != "team" and sitters & navigation.room.awake:
        raise Refusal(TAKEN)
    party, cast = navigation.party, play.cast
    if seat.kind in ("player", "shared"):
        party = party._replace(seats={other: held for other, held in party.seats.items() if held != seat})
    if person := party.person(party.owners.get(device)):
        if seat.kind == "team":
            party = party.join(person.name).change(person.id, team=TEAM_KEYS.index(seat.key))
        elif _can_become(person, seat, play):
            party, cast = party.join(person.name), cast.hand_over(seat.key, person)
    is_own = seat == seats.own_seat(party, play.with_cast(cast), device)
    party = _sit(party, device, None if is_own else seat)
    return _move(navigation, navigation.match, device, party, cast)


def waiting_describer(navigation: Navigation) -> str | None:
    """The name of whoever describes the turn that is waiting to start or resume, if one is."""
    play = navigation.match.play if navigation.match else None
    if play and isinstance(play.phase, Ready | Running) and not navigation.turn_runs:
        return play.reader
    return None


def wants_a_phone(navigation: Navigation) -> bool:
    """Whether a turn is waiting to start or resume, and its card has no phone."""
    return waiting_describer(navigation) is not None and navigation.card_holder is None


def is_on_loan(navigation: Navigation) -> bool:
    """Whether the card's phone may still be in the hand of whoever lent it."""
    holder, match = navigation.card_holder, navigation.match
    if not (match and holder is not None and navigation.records.holder == Holder(holder)):
        return False
    return not card.is_describers(navigation.party, match.play, holder)


def why_clock_waits(navigation: Navigation) -> str | None:
    """Why only the card's own phone can start or resume this turn, or none can."""
    name, play = waiting_describer(navigation), navigation.match and navigation.match.play
    if not (name and play and play.deals_cards):
        return None
    if is_on_loan(navigation):
        return f"A phone is being passed to {name}, who starts the clock on it."
    if (navigation.has_box and not play.needs_phone) or navigation.card_holder is not None:
        return None
    return f'{name} needs a phone for the card. Tap "{card.pass_it_to(play)}" on any phone first.'


def lend(navigation: Navigation, device: int) -> Reaction:
    """It changes nobody's seat, and ends with the turn."""
    if not (navigation.match and wants_a_phone(navigation)):
        raise Refusal("No card is waiting for a phone.")
    return _lend(navigation, navigation.match.play, device)


def _lend(navigation: Navigation, play: Play, device: int) -> Reaction:
    is_own = card.is_describers(navigation.party, play, device)
    told = None if is_own else f"lent a phone to {play.reader}"
    return Reaction(navigation.remember(holder=Holder(device)), told=told)


def take_back(navigation: Navigation, device: int) -> Reaction:
    if navigation.records.holder != Holder(device) or not navigation.match:
        raise Refusal("This phone is not on loan.")
    party, borrowed = navigation.party, Seat("player", navigation.match.play.describer or "")
    party = _sit(party, device, None) if party.seats.get(device) == borrowed else party
    return Reaction(navigation.remember(holder=None, party=party)._replace(announcement=None))


def _can_become(person: Person, seat: Seat, play: Play, slip: Person | None = None) -> bool:
    """Whether the person has no seat, and this one is a numbered player's or their own, misnamed."""
    is_free = seat.kind == "player" and play.cast.players[seat.key].id in (NUMBERED, slip and slip.id)
    return is_free and person.id not in play.ids


def _sit(party: Party, device: int, seat: Seat | None) -> Party:
    others = {other: held for other, held in party.seats.items() if other != device}
    return party._replace(seats=others | {device: seat} if seat else others)


def _move(navigation: Navigation, match: Match, device: int, party: Party, cast: Cast) -> Reaction:
    """Nobody moves to get a look at the card, to take it from its phone, or to act for the other team."""
    play = match.play.with_cast(cast)
    changed = navigation.remember(party=party).with_match(match._replace(play=play))
    before, after, holder = navigation.seating, changed.seating, navigation.card_holder
    if play.is_in_round and _changes_sides(navigation, changed, play, device):
        raise Refusal(IN_A_ROUND)
    if navigation.card_is_in_play:
        takes_over = holder not in (None, device) and party.seats.get(device) == before.get(holder or 0)
        if takes_over or any(
            before.get(each) not in (None, after.get(each)) for each in (device, holder or 0)
        ):
            raise Refusal(CARD_IN_PLAY)
    elif isinstance(play.phase, Running) and holder != device == changed.card_holder:
        return _lend(changed, play, device)  # in mid-turn, the describer's seat is only a loan
    team = seats.team_of(party, play, device)
    is_news = match.past and team not in (None, seats.team_of(navigation.party, match.play, device))
    return Reaction(changed, told=f"joined {cast.teams[team or 0]}" if is_news else None)


def _changes_sides(before: Navigation, after: Navigation, play: Play, device: int) -> bool:
    """Whether the phone leaves its team or starts to act for both, or takes somebody out of theirs."""
    if (team := seats.team_of(before.party, play, device)) is None:
        return False
    seat, new_seat = before.seating.get(device), after.seating.get(device)
    teams = {person.id: person.team for person in before.party.playing}
    return (
        team != seats.team_of(after.party, play, device)
        or (seat != new_seat and (new_seat == SHARED or seat not in (None, SHARED)))
        or any(teams.get(person.id, person.team) != person.team for person in after.party.playing)
    )
