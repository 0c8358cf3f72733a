"""Carries out the pages' requests. The server says who asks, and what they may do is decided here."""

import re
from zlib import crc32

from sandless.backend import Button, Control, Key
from sandless.box import phones
from sandless.box import requests as asks
from sandless.box.items import CarryOn
from sandless.box.match import Match
from sandless.box.menu import Begin, Shuffle
from sandless.box.navigation import Navigation, Reaction
from sandless.box.pause import Answer, Quit
from sandless.box.requests import Request, Sender
from sandless.box.tonight import Calendar
from sandless.files.mistakes import quoted
from sandless.gamekit.party import TEAM_KEYS, Party, Person, Word
from sandless.gamekit.phases import Running, Timed
from sandless.gamekit.play import Leave
from sandless.gamekit.refusal import MALFORMED, Refusal

PRESSES = 'correct, pass, dispute, "key ROW COLUMN" with each from 1 to 4, pause or resume'
ONLY_THE_HOST = "Only the host can do that."
KNOWN_DATES = range(1_704_067_200, 7_258_118_400)  # 2024 to 2200. A phone that has lost its date is no help
CLOSE_ENOUGH = 5  # seconds
# These wake the screen, as a button does.
WAKING = asks.Press | asks.MakeCorrection | asks.BeginGame | asks.CarryOnGame | asks.Undo | asks.QuitGame


def moment(navigation: Navigation, of_red: bool = False) -> str:
    """Changes whenever a press would come to mean something else: a new screen, turn or card.

    Red's may lag behind, for as long as it would dispute the card before.
    """
    if (match := navigation.match) is None:
        return "menu"
    own = match.play.disputable_moment(match.clock) if of_red else match.play.moment
    facts = match.id, navigation.playing is None, match.play.phase.screen, _occasion(match), own
    return f"{crc32(repr(facts).encode()):08x}"


def _occasion(match: Match) -> object:
    """What tells this showing of a screen from the last, such as one verdict from the next."""
    match match.play.phase:
        case Running(ends):
            return ends
        case Timed():  # presses put off its end, and mean the same all through it
            return None
    return match.past and match.past.number, match.clock


def control_of(ask: asks.Ask) -> Control | None:
    """The button or key that is pressed, if any."""
    if not isinstance(ask, asks.Press) or ask.press in ("pause", "resume"):
        return None
    if key := re.fullmatch(r"key ([1-4]) ([1-4])", ask.press):
        return Key(int(key[1]) - 1, int(key[2]) - 1)
    if ask.press in [button.value for button in Button]:
        return Button(ask.press)
    raise Refusal(f"press must be {PRESSES}, not {quoted(ask.press)}.", MALFORMED)


def carry_out(navigation: Navigation, request: Request, date: float) -> Reaction:
    """Raises a Refusal if it cannot be done."""
    ask, sender, party = request.ask, request.sender, navigation.party
    control = control_of(ask)
    if request.moment not in (None, moment(navigation), moment(navigation, of_red=control is Button.DISPUTE)):
        raise Refusal("Too late: the game has moved on.")
    if not (sender.is_host or isinstance(ask, asks.GuestsAsk)):
        raise Refusal(ONLY_THE_HOST)
    match ask:
        case asks.Press() if control:
            return _press(navigation, control, sender)
        case asks.Press("pause"):
            return Reaction(navigation.pause() if _match(navigation) else navigation)
        case asks.Press():
            return Reaction(navigation) if navigation.playing else navigation.carry_out(_match(navigation))
        case asks.Undo() | asks.BeginGame() | asks.CarryOnGame() if navigation.dealing:
            raise Refusal("The cards are being shuffled. Try again in a moment.")
        case asks.Undo() if navigation.match or navigation.previous:
            return Reaction(navigation.undo())
        case asks.Undo() | asks.QuitGame() if _match(navigation):
            return navigation.carry_out(Quit())
        case asks.MakeCorrection(key, value) if _match(navigation):
            return navigation.carry_out(_answer(navigation, key, value, sender))
        case asks.BeginGame(game, options, confirm):
            return _begin(navigation, game, options, bool(confirm))
        case asks.CarryOnGame(game) if game in navigation.aside:
            return navigation.carry_out(CarryOn(game))
        case asks.CarryOnGame(game):
            raise Refusal(f"No game of {quoted(game)} is set aside.")
        case asks.LookUp(word):
            match = navigation.match
            if not (said := match and navigation.games[match.game].look_up(match.play, word)):
                raise Refusal("No word is being judged.")
            return Reaction(navigation, said=said)
        case asks.ShuffleTeams():
            if (
                (match := navigation.match)
                and match.play.cast.teams
                and match.past
                and not match.play.is_over
            ):
                raise Refusal("These teams are in the middle of a game. Shuffle them once it is over.")
            return navigation.carry_out(Shuffle())
        case asks.GiveName(name, same) if sender.device is not None:
            return phones.give_name(navigation, sender.device, name, bool(same))
        case asks.TakeSeat(value) if sender.device is not None:
            return Reaction(phones.take_seat(navigation, sender.device, value))
        case asks.AddWord(word):
            party = party.add_word(Word(word, party.owners.get(sender.device or 0), date))
            tonight = navigation.records.tonight.touch(date, precision=0)
            said = "Added. The host can now choose the deck called tonight."
            return Reaction(navigation.remember(party=party, tonight=tonight), said=said)
        case asks.Join(name) if (person := party.called(name)) and person.playing:
            return Reaction(
                navigation, said=f"{person.name} is playing already. Give a second one another name."
            )
        case asks.Join(name):
            return Reaction(navigation.remember(party=party.join(name)))
        case asks.Forget(name) if _person(party, name).id in navigation.takes_turns:
            raise Refusal(f"{name} is still in this game. Use Who left?, or wait until it is over.")
        case asks.ClearWords():
            return Reaction(navigation._replace(records=navigation.records.clear_words()))
        case asks.DropResult(id):
            return Reaction(navigation.drop_result(id))
        case asks.KeepAdmissions(saved):
            return Reaction(navigation.remember(admissions=saved))
    return Reaction(navigation.remember(party=edit(party, ask)))


def edit(party: Party, ask: asks.Ask) -> Party:
    match ask:
        case asks.SitOut(name):
            return party.sit_out(_person(party, name))
        case asks.Forget(name):
            return party.forget(_person(party, name))
        case asks.GoEarlier(name):
            return party.go_earlier(_person(party, name))
        case asks.ChangeTeam(name):
            return party.change_team(_person(party, name))
        case asks.NameTeams(first, second) if first and second and first.casefold() != second.casefold():
            return party._replace(team_names=(first, second))
        case asks.NameTeams("", ""):  # which leaves them to the settings
            return party._replace(team_names=())
        case asks.NameTeams():
            raise Refusal("The teams need two different names.", MALFORMED)
        case asks.RemoveDevice(device):
            person = party.person(party.owners.get(device))
            return (party.sit_out(person) if person else party).keep_devices(
                {*party.owners, *party.seats} - {device}
            )
        case asks.SetParty(known, playing, second_team, team_names, handicaps):
            for name in known:
                party, _ = party.add(name)
            party = party.line_up(playing, [person.name for person in party.playing]) if playing else party
            for person in party.playing if second_team is not None else ():
                party = party.change(person.id, team=int(person.name in (second_team or ())))
            return party._replace(team_names=team_names or party.team_names).set_handicaps(dict(handicaps))
    raise Refusal("The box does not know that message.", MALFORMED)


def read_clock(text: str, calendar: Calendar, date: float) -> Calendar:
    """The calendar by a host's phone, when the box takes it to be that date."""
    if not (found := re.fullmatch(r"(-?\d{1,15}) (-?\d{1,4})", text)) or abs(int(found[2])) >= 24 * 60:
        raise Refusal("That is not a date.", MALFORMED)
    if (seconds := int(found[1]) // 1000) not in KNOWN_DATES:
        return calendar
    error = seconds - date if abs(seconds - date) > CLOSE_ENOUGH else 0
    return Calendar(calendar.zero + error, calendar.moved + error, int(found[2]))


def _match(navigation: Navigation) -> Match:
    if navigation.match is None:
        raise Refusal("No game is under way.")
    return navigation.match


def _person(party: Party, name: str) -> Person:
    if (person := party.called(name)) is None:
        raise Refusal(f"The box knows nobody called {name}.")
    return person


def _press(navigation: Navigation, control: Control, sender: Sender) -> Reaction:
    match = _match(navigation)
    if not navigation.playing:
        raise Refusal("The game is paused.")
    if not sender.is_host and match.play.is_over and match.play.press(control, match.clock) is Leave.TO_MENU:
        raise Refusal(ONLY_THE_HOST)
    seat = navigation.seating.get(sender.device or 0) if sender.is_seated else None
    if seat and seat.kind == "team" and not match.play.may_press(TEAM_KEYS.index(seat.key), control):
        raise Refusal("That is for the other team to press.")
    return navigation.touch(control).press(control)


def _answer(navigation: Navigation, key: str, value: str, sender: Sender) -> Answer:
    for correction in navigation.corrections:
        if correction.key == key and value in dict(correction.answers):
            if not (sender.is_host or correction.for_guests):
                raise Refusal(ONLY_THE_HOST)
            return Answer(correction, value)
    raise Refusal("That cannot be done now.")


def question_before(navigation: Navigation, game: str) -> str | None:
    """What a host must say yes to before that game begins, if anything."""
    if game not in navigation.unfinished:
        return None
    return f"Discard the unfinished game of {navigation.games[game].title}, and begin a new one?"


def _begin(navigation: Navigation, game: str, typed: dict[str, str], is_confirmed: bool) -> Reaction:
    if game not in navigation.games:
        raise Refusal(f"There is no game called {quoted(game)}.", MALFORMED)
    choices = {}
    for option in navigation.lobby.options(navigation.games[game]):
        if (text := typed.get(option.name)) is not None:
            if (value := option.read(text)) is None:
                raise Refusal(f"{option.label} cannot be {quoted(text)}.", MALFORMED)
            choices[option.name] = value
    if not is_confirmed and (question := question_before(navigation, game)):
        raise Refusal(question)
    return navigation.carry_out(Begin(game, choices))
