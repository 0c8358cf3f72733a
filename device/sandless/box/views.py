"""The state as the pages' server is told it. Each game's `view` has taken the secrets out, but for `card`."""

from sandless.backend import MILLISECOND, Frame
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.box.pause import Paused
from sandless.box.remote import moment
from sandless.box.report import report
from sandless.box.state import State
from sandless.gamekit.options import MIX_WITH, complete
from sandless.gamekit.phases import Running, Tally
from sandless.gamekit.play import Audience, Json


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
        "games": None if match and not match.play.is_over else _games(navigation),
        "lineup": navigation.records.lineup._asdict(),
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


def _game(navigation: Navigation, match: Match) -> Json:
    play, paused = match.play, navigation.playing is None
    holder = navigation.room.card_holder(play)
    card_in_play = bool(play.card_seat) and not paused and match.turn_left is not None
    if card_in_play:  # no seat that is taken in a turn draws the card away
        holder = navigation.card_seat or holder
    return {
        "name": match.game,
        "title": navigation.games[match.game].title,
        "screen": play.phase.screen,
        "tally": play.phase.count if isinstance(play.phase, Tally) else None,
        "paused": paused,
        "remark": navigation.view.remark if isinstance(navigation.view, Paused) else None,
        "undo": match.past and match.past.action,
        "table": play.view(Audience.WHILE_PAUSED if paused else Audience.EVERYONE, match.clock),
        "holder": holder,
        "card_in_play": card_in_play,
        "card": play.view(Audience.CARD_HOLDER, match.clock) if holder and not paused else None,
        "seats": [seat._asdict() for seat in play.seats],
        "questions": [each._asdict() for each in play.questions(navigation.records.lineup) if each.answers],
        "tonight": navigation.tonight,
        "is_record": navigation.records.is_record(match),
    }


def _games(navigation: Navigation) -> list[Json]:
    games, records = [], navigation.records
    for name, game in navigation.games.items():
        options = game.options(records.lineup)
        chosen = complete(options, records.choices.get(name, {}))
        listed = [
            {
                "name": each.name,
                "label": each.label,
                "values": each.values,
                "chosen": chosen[each.name],
                "mixes": each.mixes,
            }
            for each in options
            if each.name != MIX_WITH  # a page ticks the decks instead
        ]
        games.append({"name": name, "title": game.title, "options": listed, "lesson": game.lesson})
    return games
