"""The host's changes to many people at once: a pasted list, new teams, or a group that is brought back."""

from collections.abc import Sequence

from sandless.box import requests as asks
from sandless.box.menu import Shuffle
from sandless.box.navigation import Navigation, Reaction
from sandless.files.mistakes import all_of, quoted
from sandless.gamekit.party import MOST_KNOWN, MOST_PLAYING, TEAM_COUNTS, Group, Party, told_apart
from sandless.gamekit.refusal import MALFORMED, Refusal


def add_names(navigation: Navigation, ask: asks.AddNames) -> Reaction:
    """Says what became of each name that was not simply added."""
    party, names = navigation.party, told_apart(ask.names)
    if ask.instead:
        _check_teams_are_free(navigation, party.team_count)
    were_playing = [name for name in names if _plays(party, name) and not ask.instead]
    party, remarks = _take_in(party, names, bool(ask.instead))
    added = [name for name in names if _plays(party, name) and name not in were_playing]
    repeats = [name for name, given in zip(names, ask.names, strict=True) if name != given and name in added]
    said = [f"Added {len(added)}, so {len(party.playing)} will play."]
    said += [f"Playing already: {all_of(were_playing)}."] if were_playing else []
    said += (
        [f"Listed twice, so numbered: {all_of(repeats)}. If that is one person, tap Out."] if repeats else []
    )
    return Reaction(_with_present(navigation, party, names), said=" ".join([*said, *remarks, *ask.remarks]))


def shuffle(navigation: Navigation, teams: str) -> Reaction:
    """Into so many, or else as many as there are."""
    if teams and teams not in map(str, TEAM_COUNTS):
        raise Refusal(f"There can be from 2 to {TEAM_COUNTS[-1]} teams, not {quoted(teams)}.", MALFORMED)
    count, playing = int(teams or navigation.party.team_count), len(navigation.party.playing)
    _check_teams_are_free(navigation, count)
    if count > max(playing, navigation.party.team_count):
        raise Refusal(f"{count} teams need at least {count} people. Add their names first.")
    navigation = offer_teams(navigation.remember(party=navigation.party.in_teams(count)))
    return navigation.carry_out(Shuffle())._replace(said=" ".join(other_counts(navigation)) or None)


def bring_back(navigation: Navigation, group: Group) -> Reaction:
    """Its people play, in its order and its teams, and everybody else sits out."""
    _check_teams_are_free(navigation, group.team_count)
    names = [name for name, _ in group.members]
    party, remarks = _take_in(navigation.party.in_teams(group.team_count), names, instead=True)
    for name, team in group.members:
        party = party.change(person.id, team=team) if (person := party.called(name)) else party
    navigation = offer_teams(_with_present(navigation, party, names))
    said = [f"{group.name} is back, so {len(party.playing)} will play.", *remarks, *other_counts(navigation)]
    return Reaction(navigation, said=" ".join(said))


def is_in_teams(navigation: Navigation) -> bool:
    """Whether a game of teams is under way."""
    return bool((match := navigation.match) and match.play.cast.teams and not match.play.is_over)


def _check_teams_are_free(navigation: Navigation, count: int) -> None:
    if (match := navigation.match) and is_in_teams(navigation):
        if match.past:
            raise Refusal("These teams are in the middle of a game. Change them once it is over.")
        if count != (now := len(match.play.cast.teams)):
            raise Refusal(f"This game has {now} teams. Quit it first.")


def _take_in(party: Party, names: Sequence[str], instead: bool) -> tuple[Party, list[str]]:
    """The party with these playing, as far as there is room, and sentences on where there was not."""
    remarks = []
    if instead:
        wanted = set(map(str.casefold, names))
        if others := [each.name for each in party.playing if each.name.casefold() not in wanted]:
            remarks.append(
                f"Now sitting out: {all_of(others) if len(others) < 5 else f'{len(others)} others'}."
            )
        party = party.line_up((), instead_of=[person.name for person in party.playing])
    roomier = _make_room(party, names)
    if shelved := len(party.people) - len(roomier.people):
        remarks.append(f"To make room, {shelved} who sit out are now listed only in their groups.")
    party = roomier.line_up([name for name in names if not _plays(party, name)], instead_of=())
    if left_out := [name for name in names if not _plays(party, name)]:
        is_full = len(party.playing) >= MOST_PLAYING
        why = f"at most {MOST_PLAYING} can play" if is_full else f"the box knows {MOST_KNOWN} people already"
        remarks.append(f"Left out, since {why}: {all_of(left_out)}.")
    return party, remarks


def _make_room(party: Party, names: Sequence[str]) -> Party:
    """Forgets as few as it must of those who lose nothing by it, since a group has all that is theirs."""
    coming = names[:MOST_PLAYING]
    excess = len(party.people) + sum(not party.called(name) for name in coming) - MOST_KNOWN
    grouped = {name.casefold() for group in party.groups for name, _ in group.members}
    spare = grouped - {*map(str.casefold, coming), *(name.casefold() for _, name, _ in party.handicaps)}
    needed = {*party.owners.values(), *(word.author for word in party.words)}
    idle = [
        it for it in party.people if not it.playing and it.name.casefold() in spare and it.id not in needed
    ]
    for person in idle[: max(0, excess)]:
        party = party.forget(person)
    return party


def _plays(party: Party, name: str) -> bool:
    return bool((person := party.called(name)) and person.playing)


def _with_present(navigation: Navigation, party: Party, names: Sequence[str]) -> Navigation:
    """Whoever the host has just listed is here tonight, even if they were playing last time."""
    listed = {person.id for name in names if (person := party.called(name))}
    return navigation.remember(party=party)._replace(attending=navigation.attending | listed)


def offer_teams(navigation: Navigation) -> Navigation:
    """Each game that has the option is offered with the party's number of teams, so that it keeps them."""
    records, count = navigation.records, navigation.party.team_count
    for name, game in navigation.games.items():
        options = navigation.lobby.options(game)
        if any(option.name == "teams" and option.allows(count) for option in options):
            records = records.choose(name, options, {**records.chosen(name), "teams": count})
    return navigation._replace(records=records)


def other_counts(navigation: Navigation) -> list[str]:
    """A sentence on the games that cannot keep these teams, if there are any."""
    count, lobby = navigation.party.team_count, navigation.lobby
    teams = {
        game.title: lobby.table(game, lobby.records.chosen(name)).cast.teams
        for name, game in lobby.games.items()
    }
    titles = [title for title, each in teams.items() if each and len(each) != count]
    return [f"{all_of(titles)} cannot take {count} teams, and would make new ones."] if titles else []
