"""The party: whom the box knows, their teams, groups, handicaps and phones, and the guests' words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from random import Random
from typing import Any, Literal, NamedTuple, Self

from sandless.gamekit.options import Choices, Value
from sandless.gamekit.refusal import Refusal

MOST_KNOWN, MOST_PLAYING, MOST_GROUPS, MOST_WORDS = 100, 40, 20, 1000
TEAM_KEYS = "ABCDEF"
TEAM_COUNTS = range(2, len(TEAM_KEYS) + 1)
Handicaps = Mapping[tuple[str, str, str], Value]  # by game, name in lower case and option


class Person(NamedTuple):
    id: int  # from 1, and never given to anybody else
    name: str
    team: int = 0
    playing: bool = False
    has_finished: bool = False  # a game, so the league knows this name and a phone cannot change it
    is_listed: bool = True  # by the host or the settings, rather than only by a phone


class Word(NamedTuple):
    text: str
    author: int | None  # a person's id
    date: float
    is_from_this_run: bool = True  # so its date moves if the clock is put right
    device: int | None = None  # the number of the phone that it is from, while that is nobody's


class Seat(NamedTuple):
    kind: Literal["player", "team", "shared", "none"]
    key: str = ""  # the player's in the cast, or the team's letter


class Group(NamedTuple):
    """People who play together, such as a class. They are kept by name, so the box may forget them."""

    name: str
    team_count: int
    members: tuple[tuple[str, int], ...]  # each one's name and team, in the order of their turns

    @classmethod
    def read(cls, saved: Mapping[str, Any]) -> Self:
        """From the JSON of its `_asdict`."""
        return cls(saved["name"], saved["team_count"], tuple((name, team) for name, team in saved["members"]))

    def rename(self, old: str, new: str) -> Self:
        """A member who had the new name already keeps their one place."""
        members: dict[str, tuple[str, int]] = {}
        for name, team in self.members:
            member = new if name.casefold() == old.casefold() else name
            members.setdefault(member.casefold(), (member, team))
        return self._replace(members=tuple(members.values()))


class Presets(NamedTuple):
    """What the settings say about the party."""

    names: tuple[str, ...] = ()
    team_names: tuple[str, ...] = ()
    handicaps: Handicaps = {}


class Party(NamedTuple):
    people: tuple[Person, ...] = ()  # in the order of their turns. No two have the same name
    last_id: int = 0
    team_count: int = 2
    team_names: tuple[str, ...] = ()  # none leaves them to the presets
    handicaps: Handicaps = {}  # by name, since one may be set before its player comes
    words: tuple[Word, ...] = ()
    owners: Mapping[int, int] = {}  # a person's id, by the number of their one device
    seats: Mapping[int, Seat] = {}  # by device, where that is not its owner's own
    seats_game: str = ""  # the game in which those were chosen
    presets: Presets | None = Presets()  # as last filled in. None in a store from before there were any
    groups: tuple[Group, ...] = ()  # no two have the same name

    @property
    def playing(self) -> tuple[Person, ...]:
        return tuple(person for person in self.people if person.playing)

    @property
    def given_team_names(self) -> tuple[str, ...]:
        return self.team_names or (self.presets.team_names if self.presets else ())

    @property
    def teams(self) -> tuple[str, ...]:
        """Each team's name."""
        given = self.given_team_names
        return (*given, *(f"Team {key}" for key in TEAM_KEYS[len(given) :]))[: self.team_count]

    def called(self, name: str) -> Person | None:
        return next((person for person in self.people if person.name.casefold() == name.casefold()), None)

    def person(self, id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == id), None)

    def group(self, name: str) -> Group | None:
        return next((group for group in self.groups if group.name.casefold() == name.casefold()), None)

    def handicaps_in(self, game: str) -> dict[str, Choices]:
        """By name, in lower case."""
        found: dict[str, dict[str, Value]] = {}
        for (its_game, name, option), value in self.handicaps.items():
            if its_game == game:
                found.setdefault(name, {})[option] = value
        return dict(found)

    # People

    def add(self, name: str, is_listed: bool = True) -> tuple[Self, Person]:
        """The person of that name. One who is new sits out."""
        if person := self.called(name):
            return self, person
        if len(self.people) >= MOST_KNOWN:
            raise Refusal(f"The box knows {MOST_KNOWN} players already. The host can have it forget some.")
        person = Person(self.last_id + 1, name, is_listed=is_listed)
        return self._replace(people=(*self.people, person), last_id=person.id), person

    def join(self, name: str, is_listed: bool = True) -> Self:
        """Last in the order, and in the smallest team. The first team starts, so it is the last to grow."""
        party, person = self.add(name, is_listed)
        if person.playing:
            return party
        if len(self.playing) >= MOST_PLAYING:
            raise Refusal(f"{MOST_PLAYING} are playing already. The host can put somebody out.")
        others = (each for each in party.people if each.id != person.id)
        return party._replace(people=(*others, person._replace(playing=True, team=self._smallest_team())))

    def change(self, id: int, **changes: Any) -> Self:
        people = (person._replace(**changes) if person.id == id else person for person in self.people)
        return self._replace(people=tuple(people))

    def sit_out(self, person: Person) -> Self:
        return self.change(person.id, playing=False)

    def rename(self, person: Person, name: str) -> Self:
        """Their groups follow. So does their handicap, unless the new name has one waiting."""
        old, new = person.name.lower(), name.lower()
        moved = {(game, new, key): each for (game, who, key), each in self.handicaps.items() if who == old}
        groups = tuple(group.rename(person.name, name) for group in self.groups)
        handicaps = moved | self._handicaps_without(person)
        return self.change(person.id, name=name)._replace(handicaps=handicaps, groups=groups)

    def merge(self, gone: Person, into: Person) -> Self:
        """The one who stays is about to take the other's name, and so has their words and finished games."""
        words = (word._replace(author=into.id) if word.author == gone.id else word for word in self.words)
        people = tuple(each for each in self.people if each.id != gone.id)
        return self._replace(people=people, words=tuple(words)).change(
            into.id, has_finished=gone.has_finished
        )

    def forget(self, person: Person) -> Self:
        """Their words stay, as their phone's."""
        phone = next((device for device, id in self.owners.items() if id == person.id), None)
        words = (
            word._replace(author=None, device=phone) if word.author == person.id else word
            for word in self.words
        )
        return self._replace(
            words=tuple(words),
            people=tuple(each for each in self.people if each.id != person.id),
            handicaps=self._handicaps_without(person),
            owners={device: id for device, id in self.owners.items() if id != person.id},
        )

    def go_earlier(self, person: Person) -> Self:
        people = list(self.people)
        place = people.index(person)
        if earlier := [index for index in range(place) if people[index].playing]:
            people.insert(earlier[-1], people.pop(place))
        return self._replace(people=tuple(people))

    def note_finishers(self, names: Iterable[str]) -> Self:
        known = {name.casefold() for name in names}
        people = (
            each._replace(has_finished=each.name.casefold() in known or each.has_finished)
            for each in self.people
        )
        return self._replace(people=tuple(people))

    def line_up(self, names: Sequence[str], instead_of: Iterable[str]) -> Self:
        """These play, in this order, and those others sit out. A second Ben is Ben 2."""
        party = self
        for name in (*told_apart(list(instead_of)), *told_apart(names)):
            if person := party.called(name):
                party = party.sit_out(person)
        for name in told_apart(names):
            if len(party.playing) < MOST_PLAYING and (party.called(name) or len(party.people) < MOST_KNOWN):
                party = party.join(name)
        return party

    def fill_in(self, new: Presets) -> Self:
        """Takes only what has changed in the settings, so that it undoes nothing that the host has done."""
        old, party = self.presets or Presets(), self._replace(presets=new)
        if new.names != old.names:
            party = party.line_up(new.names, instead_of=old.names)
        if self.presets is None and len(self.playing) > 1:  # who, in an older release, overruled the names
            party = party._replace(
                people=(
                    *self.people,
                    *(each._replace(playing=False) for each in party.people if not self.person(each.id)),
                )
            )
        if self.presets and new.team_names != old.team_names:
            party = party._replace(team_names=())
        keys = (*old.handicaps, *new.handicaps)
        changed = {
            key: new.handicaps.get(key) for key in keys if new.handicaps.get(key) != old.handicaps.get(key)
        }
        return party.set_handicaps(changed)

    def set_handicaps(self, changes: Mapping[tuple[str, str, str], Value | None]) -> Self:
        merged = {**self.handicaps, **changes}
        return self._replace(handicaps={key: value for key, value in merged.items() if value is not None})

    def _handicaps_without(self, person: Person) -> dict[tuple[str, str, str], Value]:
        return {key: each for key, each in self.handicaps.items() if key[1] != person.name.lower()}

    def keep_devices(self, known: Collection[int]) -> Self:
        """The others have been removed or forgotten, and their numbers may be used again."""
        owners = {device: id for device, id in self.owners.items() if device in known}
        seats = {device: seat for device, seat in self.seats.items() if device in known}
        words = tuple(word if word.device in known else word._replace(device=None) for word in self.words)
        return (
            self
            if (owners, seats, words) == (self.owners, self.seats, self.words)
            else self._replace(owners=owners, seats=seats, words=words)
        )

    # Teams

    def change_team(self, person: Person) -> Self:
        return self.change(person.id, team=(person.team + 1) % self.team_count)

    def shuffle_teams(self, chance: Random) -> Self:
        return self._deal_teams(chance.sample(self.playing, len(self.playing)))

    def in_teams(self, count: int) -> Self:
        """For a game of so many teams. They are made afresh only if the number changes."""
        everyone = sorted(self.people, key=lambda person: not person.playing)
        return self._replace(team_count=count)._deal_teams(everyone) if count != self.team_count else self

    def _deal_teams(self, people: Sequence[Person]) -> Self:
        party = self
        for place, person in enumerate(people, 1):
            party = party.change(person.id, team=-place % self.team_count)
        return party

    def _smallest_team(self) -> int:
        teams = [person.team for person in self.playing]
        return min(reversed(range(self.team_count)), key=teams.count)

    # Words

    def words_of(self, device: int | None) -> list[Word]:
        """Those that its owner added, on any phone, or that it added while it was nobody's."""
        if device is None:
            return []
        owner = self.owners.get(device)
        return [word for word in self.words if word.device == device or (owner and word.author == owner)]

    def add_word(self, text: str, device: int | None, date: float) -> Self:
        """Two guests may each have the same word, since to refuse the second would give the first away."""
        if any(each.text.casefold() == text.casefold() for each in self.words_of(device)):
            return self
        author = self.owners.get(device or 0)
        return self._with_word(Word(text, author, date, device=None if author else device))

    def add_word_for(self, name: str, text: str, date: float) -> Self:
        """For somebody with no phone, so that the one which they borrow does not list it."""
        if not (person := self.called(name)):
            raise Refusal(f"The box knows nobody called {name}.")
        if person.id in self.owners.values():
            raise Refusal(f"{person.name} has a phone, and can add words on that.")
        if any((each.author, each.text.casefold()) == (person.id, text.casefold()) for each in self.words):
            return self
        return self._with_word(Word(text, person.id, date))

    def _with_word(self, word: Word) -> Self:
        if len(self.words) >= MOST_WORDS:
            raise Refusal("Tonight has all the words that it can hold.")
        return self._replace(words=(*self.words, word))

    def delete_word(self, text: str, device: int | None) -> Self:
        """Raises a Refusal unless it is one of that phone's, which says nothing of anybody else's."""
        if not (gone := [word for word in self.words_of(device) if word.text == text]):
            raise Refusal("That is not one of your words.")
        return self._replace(words=tuple(word for word in self.words if word not in gone))

    def mend_word(self, old: str, new: str, device: int | None, date: float) -> Self:
        """It keeps its place in the list, unless the guest has the new word already."""
        without = self.delete_word(old, device)
        mended = without.add_word(new, device, date).words[len(without.words) :]
        place = self.words.index(next(word for word in self.words_of(device) if word.text == old))
        return self._replace(words=(*without.words[:place], *mended, *without.words[place:]))

    def sign_words(self, device: int) -> Self:
        """What the phone added while it was nobody's becomes its new owner's."""
        author = self.owners[device]
        words = (
            word._replace(author=author, device=None) if word.device == device else word
            for word in self.words
        )
        return self._replace(words=tuple(words))


def told_apart(names: Sequence[str]) -> list[str]:
    """A second Ben is Ben 2, or has the next number that nobody in the list has."""
    given, apart = set(map(str.casefold, names)), dict[str, str]()
    for name in names:
        if name.casefold() in apart:
            numbered = (f"{name} {number}" for number in count(2))
            name = next(it for it in numbered if it.casefold() not in given and it.casefold() not in apart)
        apart[name.casefold()] = name
    return list(apart.values())
