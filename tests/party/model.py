"""What a party should come to, in as few words as will say it. It shares no code with the box."""

from dataclasses import dataclass, field


@dataclass
class Model:
    known: set = field(default_factory=set)  # names
    playing: set = field(default_factory=set)
    listed: set = field(default_factory=set)  # by the host
    finished: set = field(default_factory=set)
    owners: dict = field(default_factory=dict)  # a name, by phone
    handicaps: dict = field(default_factory=dict)  # seconds, by name
    rules: dict = field(default_factory=dict)  # seconds in a turn, by game
    chosen: dict = field(default_factory=dict)  # the same, where Begin said otherwise
    words: list = field(default_factory=list)  # each after its author: a name, a phone that has none, or None
    unplayed: set = field(default_factory=set)  # the words that no game can have dealt
    played: set = field(default_factory=set)  # those that one surely has
    decks: set = field(default_factory=set)
    groups: dict = field(default_factory=dict)  # each member's team, by the group's name and theirs
    aside: dict = field(default_factory=dict)  # where each unfinished game stood, by its name
    last_night: float = 0  # a date between it and tonight

    def join(self, name, by_host=False):
        if by_host and name not in self.known:
            self.listed.add(name)
        self.known.add(name)
        self.playing.add(name)

    def forget(self, name):
        for names in self.known, self.playing, self.listed, self.finished:
            names.discard(name)
        self.handicaps.pop(name, None)
        self.hand_words_over(name, next((phone for phone, it in self.owners.items() if it == name), None))
        self.owners = {phone: owner for phone, owner in self.owners.items() if owner != name}

    def rename(self, old, new):
        """A name that has finished a game stays, with nothing but that."""
        has_finished = old in self.finished
        for names in self.known, self.playing, self.listed:
            names.update([new] * (old in names))
        if old in self.handicaps:
            self.handicaps.setdefault(new, self.handicaps[old])
        self.hand_words_over(old, new)
        self.owners = {phone: new if owner == old else owner for phone, owner in self.owners.items()}
        self.groups = {group: renamed(teams, old, new) for group, teams in self.groups.items()}
        self.forget(old)
        for names in self.known, self.listed, self.finished:
            names.update([old] * has_finished)

    def give_name(self, phone, name):
        old = self.owners.get(phone)
        if old and old != name:
            if old not in self.finished and name not in self.known:
                self.rename(old, name)
            elif old in self.finished or old not in self.listed:
                self.playing.discard(old)
        self.owners = {other: owner for other, owner in self.owners.items() if owner != name} | {phone: name}
        self.hand_words_over(phone, name)
        self.join(name)

    @property
    def texts(self):
        return {word for _, word in self.words}

    def words_of(self, phone):
        return [word for author, word in self.words if author == self.owners.get(phone, phone)]

    def add_word(self, phone, word):
        if word not in self.texts:
            self.unplayed.add(word)
        if word not in self.words_of(phone):
            self.words.append((self.owners.get(phone, phone), word))

    def delete_word(self, phone, word):
        self.keep_words([each for each in self.words if each != (self.owners.get(phone, phone), word)])

    def keep_words(self, words):
        self.words = words
        self.unplayed &= self.texts
        self.played &= self.texts

    def hand_words_over(self, old, new):
        self.words = [(new if author == old else author, word) for author, word in self.words]

    def set_rule(self, game, seconds):
        if seconds != self.rules[game]:
            self.chosen.pop(game, None)
        self.rules[game] = seconds

    def choose(self, game, seconds):
        self.chosen.pop(game, None)
        if seconds not in (None, self.rules[game]):
            self.chosen[game] = seconds

    def seconds(self, game):
        return self.chosen.get(game, self.rules[game])


def renamed(teams, old, new):
    result = {}
    for name, team in teams.items():
        result.setdefault(new if name == old else name, team)
    return result


def league_of(games):
    """By name: wins, and games played."""
    league = {}
    for game in games:
        for player in game.players:
            if player["named"]:
                won, played = league.get(player["name"], (0, 0))
                league[player["name"]] = won + player["won"], played + 1
    return league


def side_that_won(game):
    return next((each["team"] for each in game.players if each["won"] and "team" in each), game.result)
