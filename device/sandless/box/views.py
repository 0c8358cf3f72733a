"""The state as the pages' server is told it. Each game's `view` has taken the secrets out, but for `card`."""

from math import ceil
from zlib import crc32

from sandless.backend import MILLISECOND, SECOND, Button, Frame
from sandless.box import card, phones, roster, seats, senders, supply, taps, words
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.box.pause import Paused
from sandless.box.phones import value_of
from sandless.box.remote import question_before
from sandless.box.report import report
from sandless.box.state import State
from sandless.gamekit.cards import MIX
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.options import BOX, MIX_WITH, PRINTED, cards_of
from sandless.gamekit.party import TEAM_KEYS, Seat
from sandless.gamekit.phases import Buzzer, Running, Tally
from sandless.gamekit.play import Audience, Json, Label, Play

FEW = 8  # people, whom the pages list one by one rather than by team
RULES_WAIT = "The backup that was restored has other rules than this box. Pick which you want under Backup."


def views(state: State, frame: Frame) -> Json:
    """It leaves the time to `clock`, so that it changes only when a page must."""
    navigation, match = state.navigation, state.navigation.match
    game = match and _game(navigation, match)
    shown = report(navigation)
    if match and game:
        shown |= {key: game["table"][key] for key in match.play.report()}
    hotspot = navigation.hotspot
    return {
        "shown": shown | {"brightness": frame.brightness.name.lower(), "led": frame.light, "remaining": None},
        "moment": taps.moment(navigation),
        "screen": f"{crc32(repr(taps.screen(navigation)).encode()):08x}",
        "has_box": navigation.has_box,
        "game": game,
        "games": None if navigation.turn_runs else _games(navigation),
        "aside": _aside(navigation),
        "party": _party(navigation),
        "absent": [person.name for person in roster.absent(navigation)],
        "lessons": {
            name: [(page.title, page.on_pages or page.text) for page in each.lesson]
            for name, each in navigation.games.items()
            if not navigation.turn_runs
        },
        "undo": match.past.action if match and match.past else navigation.previous and "to the last result",
        "warnings": host_warnings(navigation),
        "saving": state.saving,
        "notices": [" ".join(each) for each in state.notices if not isinstance(each, supply.UsedUp)],
        "answered": navigation.answered,
        "wifi": hotspot.name and [hotspot.name, hotspot.password],
    }


def clock(state: State, now: int) -> Json | None:
    """A page counts down by itself, since its own clock may be wrong by any amount."""
    match = state.navigation.match
    if not (match and isinstance(turn := match.play.phase, Running)) or match.play.hides_clock:
        return None
    left, runs = turn.ends - match.clock, state.navigation.playing is not None
    if runs:
        left -= max(0, now - state.now)
    return {"left": max(0, left) / MILLISECOND, "lasts": turn.lasts / MILLISECOND, "runs": runs}


def host_warnings(navigation: Navigation) -> list[str]:
    """What stays wrong until the host mends it."""
    lobby = navigation.lobby
    lost = (
        " ".join(notice) + "." for game in lobby.games.values() for notice in lobby.lost_decks(game).values()
    )
    waiting = [RULES_WAIT] if navigation.records.offered_rules else []
    return [*navigation.damage, *navigation.catalogue.damage, *lost, *waiting]


def _party(navigation: Navigation) -> Json:
    """`in_game` says whether a person is in the game under way, if that is one with players."""
    party, match, lobby = navigation.party, navigation.match, navigation.lobby
    play = match.play if match and not match.play.is_over and any(match.play.cast) else None
    ids = play.ids if play else ()
    people = [
        {"name": each.name, "team": each.team, "playing": each.playing, "in_game": play and each.id in ids}
        for each in party.people
    ]
    names = {person.id: person.name for person in party.people}
    handicaps = [
        {
            "game": game,
            "key": option.name,
            "label": option.label,
            "values": option.values,
            "own": {
                name: own[option.name] for name, own in party.handicaps_in(game).items() if option.name in own
            },
        }
        for game in (() if navigation.turn_runs else lobby.games)
        for option in lobby.handicaps(game)
    ]
    return {
        "people": people,
        "teams": party.teams,
        "line_up": [
            {"label": label, "people": [each.name for each in party.playing if each.team == team]}
            for team, label in enumerate(party.teams)
        ],
        "is_crowd": len(party.playing) > FEW or (party.team_count > 2 and bool(party.playing)),
        "groups": [{"name": it.name, "size": len(it.members), "teams": it.team_count} for it in party.groups],
        "team_names": party.given_team_names,
        "owners": {device: names[id] for device, id in party.owners.items()},
        "handicaps": [[name, f"{value} {key}"] for (_, name, key), value in party.handicaps.items()],
        "handicap_options": handicaps,
    }


def _game(navigation: Navigation, match: Match) -> Json:
    play, paused, holder = match.play, navigation.playing is None, navigation.card_holder
    seating, awake, game = navigation.seating, navigation.room.awake, navigation.games[match.game]
    taken = {seat for device, seat in seating.items() if device in awake and seat.kind != "team"}
    waiting, corrections = _waiting(navigation, play), navigation.corrections
    devices = {*navigation.party.owners, *navigation.party.seats} if play.cast.teams else ()
    teams = {device: seats.team_of(navigation.party, play, device) for device in devices}
    return {
        "name": match.game,
        "title": game.title,
        "screen": play.phase.screen,
        "tally": play.phase.count if isinstance(play.phase, Tally) else None,
        "time_is_up": match.has_run_out or (isinstance(play.phase, Buzzer) and play.phase.timed_out),
        "paused": paused,
        "remark": navigation.view.remark if isinstance(navigation.view, Paused) else None,
        "seconds_left": ceil(match.turn_left_shown / SECOND) if paused and match.turn_left_shown else None,
        "announcement": navigation.announcement,
        "table": play.view(Audience.WHILE_PAUSED if paused else Audience.EVERYONE, match.clock),
        "holder": holder,
        "borrower": None if (team := senders.borrowing_team(navigation)) is None else TEAM_KEYS[team],
        "neutral_phone": navigation.neutral_phone,
        "card": play.view(Audience.CARD_HOLDER, match.clock) if holder is not None and not paused else None,
        "waiting": waiting,
        "why_wait": waiting and waiting["why"],
        "why_stay": {
            "player": navigation.card_is_in_play and phones.CARD_IN_PLAY,
            "team": play.is_in_round and phones.IN_A_ROUND,
        },
        "seats": [_seat(seat, play) | {"taken": seat in taken} for seat in seats.seats_of(play)],
        "shared_is_taken": seats.SHARED in taken,
        "seating": {device: _seat(seat, play) for device, seat in seating.items()},
        "sides": {device: TEAM_KEYS[team] for device, team in teams.items() if team is not None},
        "buttons": [_button(play, button, label) for button, label in match.labels.items() if label.on_pages],
        "corrections": [each._asdict() for each in corrections],
        "fixes": " or ".join(each.label.split()[0] for each in corrections if each.for_guests).capitalize(),
        "supply": _supply(navigation, match),
        "tonight": navigation.tonight,
        "is_record": navigation.records.is_record(match.ending),
    }


def _supply(navigation: Navigation, match: Match) -> list[str]:
    """For the host. While a card is in play, to say that a deck has run out would say whose card it is."""
    sentences = []
    if navigation.has_box and (count := len(supply.phone_only(match.play))):
        sentences.append(f"The box's screen cannot draw {count} of the cards, and leaves those out.")
    if not navigation.card_is_in_play:
        sentences += (" ".join(notice) + "." for notice in supply.used_up_notice(supply.used_up(match)))
    return sentences


def _waiting(navigation: Navigation, play: Play) -> Json | None:
    """The describer whose turn is about to start or resume, and how their card stands."""
    if (name := phones.waiting_describer(navigation)) is None:
        return None
    is_needed = play.deals_cards or not navigation.has_box
    return {
        "name": name,
        "pass_it": card.pass_it_to(play),
        "wants_a_phone": is_needed and phones.wants_a_phone(navigation),
        "is_on_loan": phones.is_on_loan(navigation),
        "why": phones.why_clock_waits(navigation),
        "has_box": navigation.has_box and not play.needs_phone,
    }


def _button(play: Play, button: Button, label: Label) -> Json:
    """It is not shown to the teams that are `barred`, and is greyed for those that it would favour."""
    teams = list(enumerate(TEAM_KEYS[: len(play.cast.teams)]))
    return {
        "press": button.value,
        "text": label.text,
        "why_not": label.why_not,
        "barred": [key for team, key in teams if not play.may_press(team, button)],
        "favours": {key: senders.NOT_ALONE for team, key in teams if play.takes_from_rival(team, button)},
    }


def _seat(seat: Seat, play: Play) -> Json:
    if seat.kind == "team":
        team = TEAM_KEYS.index(seat.key)
        return {"value": seat.key, "label": play.cast.teams[team], "people": play.cast.members(team)}
    return {"value": value_of(seat, play), "label": play.cast.name(seat.key) if seat.key else "Passed round"}


def _aside(navigation: Navigation) -> list[Json]:
    return [
        {"name": name, "title": game.title, "score": game.score(navigation.aside[name].play)}
        for name, game in navigation.games.items()
        if name in navigation.aside
    ]


def _games(navigation: Navigation) -> list[Json]:
    """With no box there may be no printed cards either, so the box's own are offered first."""
    games, lobby, unplayed = [], navigation.lobby, words.unplayed(navigation)
    for name, game in lobby.games.items():
        table = lobby.table(game, navigation.records.chosen(name))
        offered, reminder = dict(table.choices), game.reminder(unplayed)
        if "cards" in offered:
            cards = cards_of(offered)
            cards = BOX if cards == PRINTED and not navigation.has_box else cards
            if unplayed and game.needs.suggests_words:
                cards, reminder = _with_guests_words(cards, unplayed)
            offered["cards"] = cards
        options = [
            {key: getattr(each, key) for key in ("name", "label", "help", "values", "mixes")}
            | {"chosen": offered[each.name]}
            for each in lobby.options(game)
            if each.name != MIX_WITH  # a page ticks the decks instead
        ]
        remark = " ".join(" ".join(notice) + "." for notice in lobby.warnings(game, table))
        games.append(
            {"name": name, "title": game.title, "options": options, "remark": remark, "reminder": reminder}
            | {"why_not": game.why_not(table), "question": question_before(navigation, name)}
        )
    return games


def _with_guests_words(cards: str, unplayed: int) -> tuple[str, str]:
    """The cards to offer the host, and a sentence on why. Nothing can be mixed with printed ones."""
    waiting = "A guest's word is waiting." if unplayed == 1 else f"{unplayed} guests' words are waiting."
    if cards == PRINTED:
        return cards, f"{waiting} Tick {BOX} and {TONIGHT} under Options."
    return (cards if TONIGHT in cards.split(MIX) else cards + MIX + TONIGHT), waiting
