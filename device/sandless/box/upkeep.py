"""Keeps the party, the game, the menu and tonight in step, whichever of them an event has changed.

Every change goes through `settle`, so nothing that changes one of them need think of the others.
"""

from sandless.box import card, menu, seats
from sandless.box.card import Holder
from sandless.box.match import Match
from sandless.box.navigation import Navigation
from sandless.box.pause import Answering, Pause, Paused
from sandless.box.tonight import Tonight, win
from sandless.gamekit.phases import Ready, Running
from sandless.gamekit.play import Correction


def settle(before: Navigation, after: Navigation, date: float) -> Navigation:
    old, match = before.match, after.match
    is_new_play = match is not None and (old is None or match.play is not old.play)
    if match and is_new_play:
        after = _follow_play(after, old if old and old.id == match.id else None, match, date)
    if _inputs(after) != _inputs(before):
        after = _review_choices(_follow_party(_rename_aside(after)))
    elif (
        is_new_play and not after.turn_runs
    ):  # it may have been dealt, or wound back, before the party changed
        after = _follow_party(after)
    if after.room is not before.room or after.party is not before.party:
        joined = {each.id for each in after.party.playing} - {each.id for each in before.party.playing}
        after = after._replace(attending=after.attending | joined | _owners_here(after))
    return _follow_card(before, after) if after.records.holder or after.room.awake else after


def end_tonight(navigation: Navigation) -> Navigation:
    """Its words go, with the last game, which may hold them."""
    navigation = navigation.count_previous()._replace(attending=_owners_here(navigation))
    return navigation._replace(records=navigation.records.clear_words()._replace(tonight=Tonight()))


def end_earlier_night(navigation: Navigation) -> Navigation:
    """The same for what was carried over a restart, once the true date shows that it was another night."""
    if navigation.previous and not navigation.previous.id.startswith(navigation.run):
        navigation = navigation.count_previous()
    records = navigation.records.clear_words(only_earlier=True)
    return navigation._replace(records=records._replace(tonight=records.tonight._replace(earlier=None)))


def _owners_here(navigation: Navigation) -> frozenset[int]:
    return frozenset(id for device, id in navigation.party.owners.items() if device in navigation.room.here)


def _follow_card(before: Navigation, after: Navigation) -> Navigation:
    """The card goes to a phone as the clock starts, and the clock stops if that phone goes."""
    old, match, room, given = before.match, after.match, after.room, after.records.holder
    is_same_turn = bool(old and match and _is_same_turn(old, match))
    if not is_same_turn or (given and room.known is not None and given.device not in room.known):
        given = None
    if match and after.turn_runs:
        if before.turn_runs and is_same_turn and before.card_holder not in (None, *room.awake):
            after = after.pause("The card's phone dropped out")
        elif not (before.turn_runs and is_same_turn) or not (after.has_box or given):
            is_mid_turn = bool(old and is_same_turn and isinstance(old.play.phase, Running))
            device = card.next_holder(given, after.party, match.play, room.awake, is_mid_turn)
            given = None if device is None else Holder(device, has_shown=True)
    return after if given == after.records.holder else after.remember(holder=given)


def _is_same_turn(old: Match, match: Match) -> bool:
    is_newly_ready = isinstance(match.play.phase, Ready) and not isinstance(old.play.phase, Ready)
    is_another = is_newly_ready and not match.play.continues_turn
    return (old.id, old.play.describer) == (match.id, match.play.describer) and not is_another


def _inputs(navigation: Navigation) -> tuple[int, ...]:
    return id(navigation.party), id(navigation.games), id(navigation.catalogue)


def _follow_play(navigation: Navigation, old: Match | None, match: Match, date: float) -> Navigation:
    """The party, the last result and tonight follow what has happened in the game."""
    if navigation.previous and navigation.turn_runs:
        navigation = navigation.count_previous()
    party, tonight, play = navigation.party, navigation.records.tonight.touch(date), match.play
    if old and party.seats and old.play.describer != play.describer:
        party = seats.end_loans(party, old.play, play)
    if old and (old.play.is_over or play.is_over):
        wins = {id: each for id, each in tonight.wins.items() if id != match.id}
        if result := play.result:
            wins[match.id] = win(match.game, result.outcome, result.players)
            party = party.note_finishers(player["name"] for player in result.players if player["named"])
        elif play.cast.teams and not play.is_over:  # Undo has brought it back, and so its teams too
            party = play.cast.put_in_teams(party)
        tonight = tonight.touch(date, precision=0)._replace(wins=wins)
    if party is not navigation.party or tonight is not navigation.records.tonight:
        navigation = navigation.remember(party=party, tonight=tonight)
    if old and not play.cast.teams and (old.play.cast is not play.cast or old.play.in_play != play.in_play):
        return _follow_roster(navigation, old, match)
    return navigation


def _follow_roster(navigation: Navigation, old: Match, match: Match) -> Navigation:
    """Whoever leaves the game sits out, and whoever joins it plays. Numbered players keep their places."""
    were, are, party = old.play.ids, match.play.ids, navigation.party
    if were == are:
        return navigation
    is_undo = old.past is not None and old.past.before is match.past
    for person in party.people:
        if person.id in were and person.id not in are:
            party = party.sit_out(person)
        elif person.id in are and person.id not in were:
            party = party.change(person.id, playing=True) if is_undo else party.join(person.name)
    navigation = navigation.remember(party=party)
    game, chosen = navigation.games[match.game], dict(navigation.records.chosen(match.game))
    chosen.pop("players", None)
    if not all(match.play.cast.players[key].is_named for key in match.play.in_play):
        chosen["players"] = len(are)
    return navigation._replace(
        records=navigation.records.choose(game.name, navigation.lobby.options(game), chosen)
    )


def _follow_party(navigation: Navigation) -> Navigation:
    """The game takes the party's names and teams, until it is over."""
    if (match := navigation.match) and not match.play.is_over:
        play = match.play.with_cast(match.play.cast.follow(navigation.party))
        navigation = navigation if play is match.play else navigation.with_match(match._replace(play=play))
    view = navigation.view
    if isinstance(view, Paused | Answering) and isinstance(view.item, Correction):  # it may list names
        now = next((each for each in navigation.corrections if each.key == view.item.key), None)
        if now is None or (isinstance(view, Answering) and view.value not in dict(now.answers)):
            return navigation.go(Paused(view.match))
        return navigation.go(view._replace(item=now._replace(times=view.item.times)))
    return navigation


def _rename_aside(navigation: Navigation) -> Navigation:
    """Games that are set aside take the party's names too. Teams wait, since another game may remake them."""
    aside = dict(navigation.aside)
    for name, match in navigation.aside.items():
        cast = match.play.cast
        if not cast.teams and (renamed := cast.follow(navigation.party)) != cast:
            aside[name] = match._replace(play=match.play.with_cast(renamed))
    return navigation._replace(aside=aside)


def _review_choices(navigation: Navigation) -> Navigation:
    """Drops the choices that a new default has overtaken. The menu stays where it is, with today's values."""
    lobby, records, view = navigation.lobby, navigation.records, navigation.view
    for name in records.choices.keys() & lobby.games.keys():
        records = records.review_choices(name, lobby.options(lobby.games[name]))
    return navigation._replace(
        records=records, view=view if isinstance(view, Match | Pause) else menu.renew(view, lobby)
    )
