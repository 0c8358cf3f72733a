"""The records of releases that knew people only by name, turned into a party. Each name gets an id."""

from sandless.box.match import Match
from sandless.box.records import Chosen, Records
from sandless.gamekit.party import TEAM_KEYS, Party, Person, Seat
from sandless.gamekit.play import Json

KEYS = ("players", "options")  # of the rows that are replaced


def upgrade(records: Records, rows: Json, match: Match | None) -> Records:
    saved = rows.get("players") or {"known": [], "playing": [], "second_team": [], "team_names": []}
    ids = {name: id for id, name in enumerate(saved["known"], 1)}
    people = (
        Person(ids[name], name, int(name in saved["second_team"]), playing=name in saved["playing"])
        for name in dict.fromkeys([*saved["playing"], *ids])
    )
    party = Party(tuple(people), len(ids), team_names=tuple(saved["team_names"]), presets=None)
    for device in records.admissions.get("devices", ()):
        party = _with_device(party, device, match)
    choices = {
        game: {name: Chosen(value, None) for name, value in options.items()}
        for game, options in (rows.get("options") or {}).items()
    }
    return records._replace(party=party, choices=choices)


def _with_device(party: Party, device: Json, match: Match | None) -> Party:
    """The server kept each device's name, and the seat that it had chosen in each kind of game."""
    if person := party.called(device["name"]):
        owners = {number: id for number, id in party.owners.items() if id != person.id}
        party = party._replace(owners=owners | {device["number"]: person.id})
    if not (match and (value := device["seats"].get(match.game, [""])[0])):
        return party
    if person and match.play.cast.teams and value in TEAM_KEYS:
        return party.join(person.name).change(person.id, team=TEAM_KEYS.index(value))
    seat = Seat("shared") if value == "*" else Seat("team" if match.play.cast.teams else "player", value)
    return party._replace(seats={**party.seats, device["number"]: seat}, seats_game=match.game)
