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
    words: set = field(default_factory=set)
    decks: set = field(default_factory=set)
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
        self.owners = {phone: owner for phone, owner in self.owners.items() if owner != name}

    def give_name(self, phone, name):
        old = self.owners.get(phone)
        if old and old != name:
            if old not in self.finished and name not in self.known:
                if old in self.listed:
                    self.listed.add(name)
                if old in self.handicaps:
                    self.handicaps.setdefault(name, self.handicaps[old])
                self.forget(old)
            elif old in self.finished or old not in self.listed:
                self.playing.discard(old)
        self.owners = {other: owner for other, owner in self.owners.items() if owner != name} | {phone: name}
        self.join(name)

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
