"""Relay, a game for the tests alone: three teams each have one turn at the guests' words."""

from dataclasses import dataclass, replace

from sandless.backend import Button
from sandless.gamekit.game import Column, Game, Needs, Page
from sandless.gamekit.options import SECONDS_FLAG, seconds_of, seconds_option
from sandless.gamekit.party import TEAM_KEYS
from sandless.gamekit.phases import Over, Ready, Running
from sandless.gamekit.play import START, Audience, Label, Leave, Move, Play, Result
from sandless.gamekit.save_format import SaveFormat, read_phase, write_phase
from sandless.gamekit.settings import TURN_SECONDS
from sandless.gamekit.sounds import Sound
from sandless.screens.canvas import CARD
from sandless.screens.font import LARGE

TEAMS = 3


@dataclass(frozen=True)
class Relay(Play):
    seconds: float
    words: tuple[str, ...]
    batons: tuple[int, ...] = (0,)  # for each team that has had or is having its turn

    def press(self, control, clock):
        match self.phase, control:
            case Ready(), Button.CORRECT:
                return Move(self.at(Running.begin(clock, self.seconds)), "turn started", moves_on=True)
            case Running(), Button.CORRECT:
                return Move(
                    replace(self, batons=(*self.batons[:-1], self.batons[-1] + 1)), "baton", Sound.CORRECT
                )
            case Over(), Button.CORRECT | Button.DISPUTE:
                return Leave.TO_PLAY_AGAIN if control is Button.CORRECT else Leave.TO_MENU
        return None

    def follow(self, clock):
        return (
            self.at(Over())
            if self.team == TEAMS - 1
            else replace(self, phase=Ready(), batons=(*self.batons, 0))
        )

    def labels(self, clock):
        return START if isinstance(self.phase, Ready) else {Button.CORRECT: Label("Baton")}

    def may_press(self, team, control):
        return self.is_over or team == self.team

    @property
    def team(self):
        return len(self.batons) - 1

    @property
    def describer(self):
        """A team with nobody in it borrows the first player."""
        players = self.cast.players
        return next((key for key in players if players[key].team == self.team), next(iter(players), None))

    @property
    def choices(self):
        return {"seconds": self.seconds}

    @property
    def result(self):
        if not self.is_over:
            return None
        winner = self.batons.index(max(self.batons))
        players = tuple(
            {
                "name": name,
                "named": True,
                "won": team == winner,
                "team": self.cast.teams[team],
                "batons": batons,
            }
            for team, batons in enumerate(self.batons)
            for name in self.cast.members(team)
        )
        return Result(TEAM_KEYS[winner], max(self.batons), (), Sound.WIN, players, self.cast.teams)

    def report(self):
        word = self.words[sum(self.batons) % len(self.words)] if isinstance(self.phase, Running) else None
        return {"round": 1, "team": self.cast.teams[self.team], "word": word}

    def view(self, audience, clock):
        return self.report() | ({} if audience is Audience.CARD_HOLDER else {"word": None})


class RelayGame(Game):
    rank = 3
    needs = Needs(teams=TEAMS, guests_words=True)
    columns = (Column("Batons", "batons"),)
    settings, flags = (TURN_SECONDS,), {"seconds": SECONDS_FLAG}
    save_format = SaveFormat(
        write_setup=lambda play: {"seconds": play.seconds, "words": play.words},
        read_setup=lambda saved: (saved["seconds"], tuple(saved["words"])),
        write_play=lambda play: {"phase": write_phase(play.phase), "batons": play.batons},
        read_play=lambda saved, setup: Relay(read_phase(saved["phase"]), *setup, tuple(saved["batons"])),
    )
    lesson = (Page("Relay", "Each team has one turn. Green is for a word that was guessed."),)

    def options(self, playing, decks):
        return (seconds_option(self.values.get("turn_seconds"), usual=(10, 60)),)

    def why_not(self, table):
        return None if table.words else "Relay needs a word from a guest."

    def begin(self, table, chance):
        words = tuple(word.text for word in chance.sample(table.words, len(table.words)))
        return Relay(Ready(), seconds_of(table.choices), words, cast=table.cast)

    def draw(self, canvas, play, clock):
        canvas.header(play.report()["team"])
        canvas.write(play.report()["word"] or "", CARD, LARGE)

    def draw_without_card(self, canvas, play, clock):
        canvas.header(play.report()["team"])


GAME = RelayGame
