"""Carries out the pages' requests. The server says who asks, and what they may do is decided here."""

import re

from sandless.backend import Button, Control, Key
from sandless.box import phones, restoring, roster, senders, taps, words
from sandless.box import requests as asks
from sandless.box.items import CarryOn
from sandless.box.match import Match
from sandless.box.menu import Begin
from sandless.box.navigation import Navigation, Reaction
from sandless.box.pause import Answer, Quit
from sandless.box.requests import Request, Sender
from sandless.box.tonight import Calendar
from sandless.files.mistakes import quoted
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.play import Leave
from sandless.gamekit.refusal import MALFORMED, ONLY_THE_HOST, Refusal

PRESSES = 'correct, pass, dispute, "key ROW COLUMN" with each from 1 to 4, pause or resume'
KNOWN_DATES = range(1_704_067_200, 7_258_118_400)  # 2024 to 2200. A phone that has lost its date is no help
CLOSE_ENOUGH = 5  # seconds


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
    ask, sender = request.ask, request.sender
    control = control_of(ask)
    if request.moment is not None and isinstance(ask, asks.Timely):
        moments = taps.moment(navigation), taps.moment(navigation, of_red=control is Button.DISPUTE)
        if request.moment not in moments:
            raise Refusal(taps.STALE)
    if not (sender.is_host or isinstance(ask, asks.GuestsAsk)):
        raise Refusal(ONLY_THE_HOST)
    match ask:
        case asks.Press() if control:
            return _press(navigation, control, sender)
        case asks.Press("pause"):
            return Reaction(navigation.pause() if _match(navigation) else navigation)
        case asks.Press() if navigation.playing:
            return Reaction(navigation, refused="The game is not paused.")
        case asks.Press():
            return _with_card(navigation, navigation.carry_out(_match(navigation)), sender)
        case asks.Undo() | asks.BeginGame() | asks.CarryOnGame() if navigation.dealing:
            raise Refusal("The cards are being shuffled. Try again in a moment.")
        case asks.Undo() if navigation.match or navigation.previous:
            return Reaction(navigation.undo())
        case asks.Undo() | asks.QuitGame() if _match(navigation):
            return navigation.carry_out(Quit())
        case asks.MakeCorrection() if _match(navigation):
            return _correct(navigation, ask, sender)
        case asks.BeginGame(game, options, confirm):
            return _begin(navigation, game, options, bool(confirm))
        case asks.CarryOnGame(game) if game in navigation.aside:
            return navigation.carry_out(CarryOn(game))
        case asks.CarryOnGame(game):
            raise Refusal(f"No game of {quoted(game)} is set aside.")
        case asks.LookUp(word):
            match = navigation.match
            if not any(map(str.isalpha, word)):
                raise Refusal("Type the word that was disputed.", MALFORMED)
            if not (said := match and navigation.games[match.game].look_up(match.play, word)):
                raise Refusal("No word is being judged.")
            return Reaction(navigation, said=said)
        case asks.GiveName(name, same) if sender.device is not None:
            return phones.give_name(navigation, sender.device, name, bool(same))
        case asks.TakeSeat(value) if sender.device is not None:
            return phones.take_seat(navigation, sender.device, value)
        case asks.LendPhone(back) if sender.device is not None and _match(navigation):
            return (phones.take_back if back else phones.lend)(navigation, sender.device)
        case asks.AddWord() | asks.MendWord() | asks.DeleteWord():
            return words.carry_out(navigation, ask, sender.device, date)
        case asks.ClearWords():
            return Reaction(navigation._replace(records=navigation.records.clear_words()))
        case asks.RenameDeck(old, new):
            return Reaction(navigation._replace(records=navigation.records.rename_deck(old, new)))
        case asks.DropResult(id):
            return Reaction(navigation.drop_result(id))
        case asks.AddBackup():
            return restoring.add_backup(navigation, ask, date)
        case asks.NoteRules():
            return Reaction(restoring.note_rules(navigation, ask))
        case asks.KeepAdmissions(saved):
            return Reaction(navigation.remember(admissions=saved))
    return roster.carry_out(navigation, ask)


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


def _press(navigation: Navigation, control: Control, sender: Sender) -> Reaction:
    match = _match(navigation)
    if not navigation.playing:
        raise Refusal("The game is paused.")
    if not sender.referees and match.play.is_over and match.play.press(control, match.clock) is Leave.TO_MENU:
        raise Refusal(ONLY_THE_HOST)
    if why := senders.why_barred(navigation, match.play, control, sender):
        raise Refusal(why)
    return _with_card(navigation, navigation.touch(control).press(control), sender)


def _with_card(before: Navigation, reaction: Reaction, sender: Sender) -> Reaction:
    """A tap starts no clock until the card has a screen. A program's press does, card or no card."""
    if sender.device is not None and reaction.navigation.turn_runs and not before.turn_runs:
        is_holders = sender.page == "play" and sender.device == before.card_holder
        if not is_holders and (why := phones.why_clock_waits(before)):
            raise Refusal(why)
    return reaction


def _correct(navigation: Navigation, ask: asks.MakeCorrection, sender: Sender) -> Reaction:
    key, value, is_typed = ask
    correction = next((each for each in navigation.corrections if each.key == key), None)
    if correction and not (sender.referees or correction.for_guests):
        raise Refusal(ONLY_THE_HOST)
    if correction and correction.takes_a_name and is_typed:
        party, person = navigation.party.add(value)
        navigation, value = navigation.remember(party=party), person.name
        correction = next(each for each in navigation.corrections if each.key == key)
        if value not in dict(correction.answers):
            raise Refusal(f"{value} is in this game already. Give a second one another name.")
    if not (correction and value in dict(correction.answers)):
        raise Refusal("That cannot be done now.")
    team = senders.team_of(navigation, sender)
    if team is not None and (why := correction.barred.get(TEAM_KEYS[team], {}).get(value)):
        raise Refusal(why)
    return navigation.carry_out(Answer(correction, value))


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
