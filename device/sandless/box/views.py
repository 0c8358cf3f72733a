"""The state as the pages' server is told it. Each game's `view` has taken the secrets out, but for `card`."""

from sandless.backend import MILLISECOND, Frame
from sandless.box import seats
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.box.pause import Paused
from sandless.box.phones import value_of
from sandless.box.remote import moment, question_before
from sandless.box.report import report
from sandless.box.state import State
from sandless.gamekit.options import MIX_WITH, cards_of
from sandless.gamekit.party import TEAM_KEYS, Seat
from sandless.gamekit.phases import Running, Tally
from sandless.gamekit.play import Audience, Json, Play


def views(state: State, frame: Frame) -> Json:
    navigation, match = state.navigation, state.navigation.match
    game = match and _game(navigation, match)
    shown = report(navigation)
    if match and game:
        shown |= {key: game["table"][key] for key in match.play.report()}
    hotspot = navigation.hotspot
    return {
        "shown": shown | {"brightness": frame.brightness.name.lower(), "led": frame.light},
        "moment": moment(navigation),
        "game": game,
        "games": None if navigation.turn_runs else _games(navigation),
        "aside": _aside(navigation),
        "party": _party(navigation),
        "undo": match.past.action if match and match.past else navigation.previous and "to the last result",
        "warnings": host_warnings(navigation),
        "saving": state.saving,
        "notices": [" ".join(notice) for notice in state.notices],
        "answered": navigation.answered,
        "wifi": hotspot.name and [hotspot.name, hotspot.password],
    }


def clock(state: State, now: int) -> Json | None:
    """A page counts down by itself, since its own clock may be wrong by any amount."""
    match = state.navigation.match
    if not (match and isinstance(turn := match.play.phase, Running)):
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
    return [*navigation.damage, *navigation.catalogue.damage, *lost]


def _party(navigation: Navigation) -> Json:
    """`in_game` says whether a person is in the game under way, if that is one with players."""
    party, match = navigation.party, navigation.match
    play = match.play if match and not match.play.is_over and any(match.play.cast) else None
    ids = play.ids if play else ()
    people = [
        {"name": each.name, "team": each.team, "playing": each.playing, "in_game": play and each.id in ids}
        for each in party.people
    ]
    names = {person.id: person.name for person in party.people}
    return {
        "people": people,
        "teams": party.teams,
        "team_names": party.given_team_names,
        "owners": {device: names[id] for device, id in party.owners.items()},
    }


def _game(navigation: Navigation, match: Match) -> Json:
    play, paused, holder = match.play, navigation.playing is None, navigation.card_holder
    seating, awake = navigation.seating, navigation.room.awake
    taken = {seat for device, seat in seating.items() if device in awake and seat.kind != "team"}
    buttons = [(button, label) for button, label in match.labels.items() if label.on_pages]
    return {
        "name": match.game,
        "title": navigation.games[match.game].title,
        "screen": play.phase.screen,
        "tally": play.phase.count if isinstance(play.phase, Tally) else None,
        "paused": paused,
        "remark": navigation.view.remark if isinstance(navigation.view, Paused) else None,
        "table": play.view(Audience.WHILE_PAUSED if paused else Audience.EVERYONE, match.clock),
        "holder": holder,
        "card_in_play": navigation.card_is_in_play,
        "card": play.view(Audience.CARD_HOLDER, match.clock) if holder is not None and not paused else None,
        "seats": [_seat(seat, play) | {"taken": seat in taken} for seat in seats.seats_of(play)],
        "shared_is_taken": seats.SHARED in taken,
        "seating": {device: _seat(seat, play) for device, seat in seating.items()},
        "buttons": [
            {
                "press": button.value,
                "text": label.text,
                "enabled": label.enabled,
                "barred": [
                    key
                    for team, key in enumerate(TEAM_KEYS[: len(play.cast.teams)])
                    if not play.may_press(team, button)
                ],
            }
            for button, label in buttons
        ],
        "corrections": [each._asdict() for each in navigation.corrections],
        "tonight": navigation.tonight,
        "is_record": navigation.records.is_record(match.ending),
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
    games, lobby = [], navigation.lobby
    for name, game in lobby.games.items():
        table = lobby.table(game, navigation.records.chosen(name))
        options = [
            {
                "name": each.name,
                "label": each.label,
                "values": each.values,
                "chosen": cards_of(table.choices) if each.mixes else table.choices[each.name],
                "mixes": each.mixes,
            }
            for each in lobby.options(game)
            if each.name != MIX_WITH  # a page ticks the decks instead
        ]
        remarks = [*(" ".join(notice) + "." for notice in lobby.left_out(game, table)), game.why_not(table)]
        remark = " ".join(filter(None, remarks))
        games.append(
            {"name": name, "title": game.title, "options": options, "lesson": game.lesson, "remark": remark}
            | {"question": question_before(navigation, name)}
        )
    return games
