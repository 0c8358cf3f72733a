"""The backup's jobs: giving all that the box has been given, and taking another's, a piece at a time."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta, timezone

from sandless.box import words
from sandless.box.navigation import Navigation
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.backup_content import PLAYERS, Content, pieces, stretches_of, write_word
from sandless.web.jobs import deck_texts, restore_rules
from sandless.web.jobs.resources import Resources
from sandless.web.jobs.restore import restore


class Backups:
    """The server moves one backup at a time, so a new one takes the place of any that it left unfinished."""

    def __init__(self, box: Resources) -> None:
        self._box = box
        self._leaving: Iterator[Json] = iter(())
        self._arrived, self._count = Content(), 0

    def show(self) -> Json:
        """The date is for the file's name. Only the box knows it, since a Pi's own clock may be wrong."""
        state = self._box.loop.daemon.latest.state
        zone = None if state.calendar.zone is None else timezone(timedelta(minutes=state.calendar.zone))
        today = datetime.fromtimestamp(state.calendar.date(self._box.loop.daemon.backend.now()), zone).date()
        return {"today": str(today), "differences": restore_rules.differences(self._box)}

    def make(self) -> Json | None:
        """Gives the first piece."""
        box = self._box
        texts = ((name, stretches_of(text)) for name, text in deck_texts.texts(box))
        self._leaving = pieces(
            _players(box.loop.navigation), restore_rules.restorable(box), texts, box.history()
        )
        return self.next_piece()

    def next_piece(self) -> Json | None:
        return next(self._leaving, None)

    def take(self, piece: Json, number: int) -> None:
        """Holds it in memory, so that a restore which gets no further has changed nothing."""
        if number == 0:
            self._arrived, self._count = Content(), 0
        elif number != self._count:
            raise Refusal("Only part of the backup reached the box.")
        self._arrived.add(piece)
        self._count += 1

    def restore(self, last: Json, number: int, rewritten: Mapping[str, str]) -> Json:
        self.take(last, number)
        content, self._arrived, self._count = self._arrived, Content(), 0
        return restore(self._box, content, rewritten)


def _players(navigation: Navigation) -> Json:
    party = navigation.party
    teams = [[each.name for each in party.playing if each.team == team] for team in range(party.team_count)]
    known, playing = ([each.name for each in people] for people in (sorted(party.people), party.playing))
    since_version_2 = {
        "later_teams": teams[2:],
        "groups": [group._asdict() for group in party.groups],
        "words": list(map(write_word, words.saved(navigation))),
    }
    players: Json = dict(zip(PLAYERS, (known, playing, teams[1], party.given_team_names), strict=True))
    return players | {key: listed for key, listed in since_version_2.items() if listed}
