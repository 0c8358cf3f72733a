"""The host's changes to the party: who plays, by what name, in what order and team, with what handicap."""

from sandless.box import groups, line_up, phones
from sandless.box import requests as asks
from sandless.box.navigation import Navigation, Reaction
from sandless.files.mistakes import all_of, quoted
from sandless.gamekit.party import TEAM_KEYS, Party, Person
from sandless.gamekit.refusal import MALFORMED, UNKNOWN_MESSAGE, Refusal

ALREADY_MOVED = "Somebody has just moved {}."


def absent(navigation: Navigation) -> list[Person]:
    """Those who played last time, and have not been seen or added since."""
    return [person for person in navigation.party.playing if person.id not in navigation.attending]


def carry_out(navigation: Navigation, ask: asks.Ask) -> Reaction:
    party = navigation.party
    match ask:
        case asks.Join(name) if (person := party.called(name)) and person.playing:
            said = f"{person.name} is playing already. Give a second one another name."
            return Reaction(navigation._replace(attending=navigation.attending | {person.id}), said=said)
        case asks.Forget(name) if _person(party, name).id in navigation.takes_turns:
            raise Refusal(f"{name} is still in this game. Use Who left?, or wait until it is over.")
        case asks.Rename(name, value):
            return _rename(navigation, _person(party, name), value)
        case asks.AddNames():
            return line_up.add_names(navigation, ask)
        case asks.ShuffleTeams(teams):
            return line_up.shuffle(navigation, teams)
        case asks.SaveGroup() | asks.BringGroup() | asks.DeleteGroup():
            return groups.carry_out(navigation, ask)
        case asks.SitOutAbsent():
            return _sit_out_absent(navigation)
        case asks.SetHandicap():
            return _set_handicap(navigation, ask)
        case asks.NameTeams() if party.team_names:
            navigation = navigation._replace(records=navigation.records.note_edits(()))
    return Reaction(navigation.remember(party=_edit(party, ask)))


def _rename(navigation: Navigation, person: Person, name: str) -> Reaction:
    """Their place, team, phone, words, handicap and groups go with them, but no game that they have finished.

    As when a phone gives another name, one that the league knows stays on, as somebody who sits out. A name
    that sits out with no phone can be taken over, so a slip is put right by renaming again.
    """
    party, said = navigation.party, f"{person.name} is now {name}."
    other = party.called(name)
    if other and other != person and (other.playing or other.id in party.owners.values()):
        cure = f"tap Out beside {person.name}" + ("" if other.playing else f", and In beside {other.name}")
        raise Refusal(f"The box knows {other.name} already. If they are one person, {cure}.")
    if other == person:  # only its capitals differ
        return Reaction(navigation.remember(party=party.rename(person, name)), said=said)
    party = party.merge(other, person) if other else party.change(person.id, has_finished=False)
    party = party.rename(person, name)
    if person.has_finished:
        party, old = party.add(person.name)
        party = party.change(old.id, has_finished=True)
        said = f"{name} takes the place of {old.name}, who sits out and keeps the games in the league."
    phones.check_namesakes(navigation, party, name)
    return Reaction(navigation.remember(party=party), said=said)


def _sit_out_absent(navigation: Navigation) -> Reaction:
    party, gone = navigation.party, absent(navigation)
    if not gone:
        raise Refusal("Everybody who plays has been here tonight.")
    for person in gone:
        party = party.sit_out(person)
    said = f"{all_of([person.name for person in gone])} will sit out from the next game."
    return Reaction(navigation.remember(party=party), said=said)


def _set_handicap(navigation: Navigation, ask: asks.SetHandicap) -> Reaction:
    party, person = navigation.party, _person(navigation.party, ask.name)
    option = next((each for each in navigation.lobby.handicaps(ask.game) if each.name == ask.key), None)
    if option is None:
        raise Refusal(f"{quoted(ask.key)} is not a handicap in {quoted(ask.game)}.", MALFORMED)
    if (value := option.read(ask.value)) is None and ask.value:
        raise Refusal(f"{option.label} cannot be {quoted(ask.value)}.", MALFORMED)
    party = party.set_handicaps({(ask.game, person.name.lower(), ask.key): value})
    navigation = navigation._replace(records=navigation.records.note_edits((ask.game, person.id, ask.key)))
    return Reaction(navigation.remember(party=party), said=f"Saved for {person.name}, from the next game.")


def _edit(party: Party, ask: asks.Ask) -> Party:
    match ask:
        case asks.Join(name):
            return party.join(name)
        case asks.SitOut(name):
            return party.sit_out(_person(party, name))
        case asks.Forget(name):
            return party.forget(_person(party, name))
        case asks.GoEarlier(name, place):
            person = _person(party, name)
            if place and not (person.playing and place == str(party.playing.index(person) + 1)):
                raise Refusal(ALREADY_MOVED.format(name))
            return party.go_earlier(person)
        case asks.ChangeTeam(name, team, wanted):
            if team not in ("", TEAM_KEYS[(person := _person(party, name)).team]):
                raise Refusal(ALREADY_MOVED.format(name))
            if wanted not in ("", *TEAM_KEYS[: party.team_count]):
                raise Refusal(f"There is no team {quoted(wanted)}.", MALFORMED)
            return (
                party.change(person.id, team=TEAM_KEYS.index(wanted)) if wanted else party.change_team(person)
            )
        case asks.NameTeams("", ""):  # which leaves them to the settings
            return party._replace(team_names=())
        case asks.NameTeams(first, second) if not (first and second):
            raise Refusal("Name both teams, or neither.", MALFORMED)
        case asks.NameTeams(first, second) if first.casefold() == second.casefold():
            raise Refusal("The teams need two different names.", MALFORMED)
        case asks.NameTeams(first, second):
            return party._replace(team_names=(first, second))
        case asks.RemoveDevice(device):
            owner = party.person(party.owners.get(device))
            authors = (word.device for word in party.words if word.device is not None)
            others = {*party.owners, *party.seats, *authors} - {device}
            return (party.sit_out(owner) if owner else party).keep_devices(others)
        case asks.SetParty(known, playing, second_team, team_names, handicaps):
            for name in known:
                party, _ = party.add(name)
            party = party.line_up(playing, [person.name for person in party.playing]) if playing else party
            for person in party.playing if second_team is not None else ():
                party = party.change(person.id, team=int(person.name in (second_team or ())))
            return party._replace(team_names=team_names or party.team_names).set_handicaps(dict(handicaps))
    raise Refusal(UNKNOWN_MESSAGE, MALFORMED)


def _person(party: Party, name: str) -> Person:
    if (person := party.called(name)) is None:
        raise Refusal(f"The box knows nobody called {name}.")
    return person
