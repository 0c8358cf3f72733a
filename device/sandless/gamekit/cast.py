"""Who is in one game. It follows the party, and Undo does not wind it back."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple, Self

from sandless.gamekit.party import Party, Person, told_apart

NUMBERED, BY_NAME = -1, 0  # in place of an id: nobody in the party; somebody in a game saved without ids


class Player(NamedTuple):
    id: int
    name: str
    team: int | None = None  # None in a game without teams, and once they have left theirs

    @property
    def is_named(self) -> bool:
        return self.id != NUMBERED


class Cast(NamedTuple):
    """A game refers to a player by a key, which stays the same when their name changes."""

    players: Mapping[str, Player] = {}  # by key. Those who have left stay here
    teams: tuple[str, ...] = ()  # their names, in a game that has any

    def name(self, key: str) -> str:
        return self.players[key].name

    def members(self, team: int) -> list[str]:
        return [player.name for player in self.players.values() if player.team == team]

    def add(self, person: Person) -> tuple[Self, str]:
        """Gives the person's key too."""
        key = next((key for key, player in self.players.items() if player.id == person.id), None)
        return (self, key) if key else self._add(Player(person.id, person.name))

    def add_numbered(self, in_play: Collection[str], party: Party) -> tuple[Self, str]:
        """A player with only a number: that of the next place, unless somebody is called that."""
        taken = {self.name(key).casefold() for key in in_play}
        names = (f"Player {number}" for number in count(len(in_play) + 1))
        name = next(name for name in names if name.casefold() not in taken and not party.called(name))
        return (
            (self, name)
            if self.players.get(name) == (NUMBERED, name, None)
            else self._add(Player(NUMBERED, name))
        )

    def hand_over(self, key: str, person: Person) -> Self:
        """That player was this person all along, so the turns taken so far are theirs."""
        return self._replace(
            players={**self.players, key: self.players[key]._replace(id=person.id, name=person.name)}
        )

    def follow(self, party: Party) -> Self:
        """Names are the party's, and so are the teams, if there are any.

        A player whom the party lacks, such as one it has forgotten, is any newcomer of the same name.
        If another player has taken that name, theirs gets a number.
        """
        cast, ids = self, {player.id for player in self.players.values()}
        for key, player in self.players.items():
            if not party.person(player.id) and (person := party.called(player.name)) and person.id not in ids:
                cast = cast.hand_over(key, person)
        for person in party.playing if self.teams else ():
            cast, _ = cast.add(person)
        people = {person.id: person for person in party.people}
        players = {key: self._as(player, people.get(player.id)) for key, player in cast.players.items()}
        keys = sorted(players, key=lambda key: players[key].id not in people)
        for key, name in zip(keys, told_apart([players[key].name for key in keys]), strict=True):
            players[key] = players[key]._replace(name=name)
        return self._replace(players=players, teams=party.teams if self.teams else ())

    def put_in_teams(self, party: Party) -> Party:
        """The party with this game's teams again, after another game has had different ones."""
        party = party.in_teams(len(self.teams))
        for player in self.players.values():
            party = party if player.team is None else party.change(player.id, team=player.team)
        return party

    def _as(self, player: Player, person: Person | None) -> Player:
        if person is None:
            return player._replace(team=None)
        return Player(person.id, person.name, person.team if self.teams and person.playing else None)

    def _add(self, player: Player) -> tuple[Self, str]:
        key = next(key for key in (player.name + "'" * marks for marks in count()) if key not in self.players)
        return self._replace(players={**self.players, key: player}), key


def in_order(party: Party, places: int) -> Cast:
    """The first who play, and then numbered players for any places that are left."""
    cast = Cast()
    for person in party.playing[:places]:
        cast, _ = cast.add(person)
    while len(cast.players) < places:
        cast, _ = cast.add_numbered(cast.players, party)
    return cast


def in_teams(party: Party) -> Cast:
    return Cast(teams=party.teams).follow(party)
