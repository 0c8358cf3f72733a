"""The backup's jobs: giving all that the box has been given, and taking another's, a piece at a time."""

from collections.abc import Iterator, Mapping

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.backup_content import PLAYERS, Content, pieces, stretches_of
from sandless.web.jobs import deck_texts, restore_rules
from sandless.web.jobs.resources import Resources
from sandless.web.jobs.restore import restore


class Backups:
    """The server moves one backup at a time, so a new one takes the place of any that it left unfinished."""

    def __init__(self, box: Resources) -> None:
        self._box = box
        self._leaving: Iterator[Json] = iter(())
        self._arrived, self._count = Content(), 0

    def make(self) -> Json | None:
        """Gives the first piece."""
        box, party = self._box, self._box.loop.navigation.party
        second_team = [person for person in party.playing if person.team % 2]  # more teams come back as two
        lists = sorted(party.people), party.playing, second_team
        names = [*([person.name for person in people] for people in lists), party.given_team_names]
        texts = ((name, stretches_of(text)) for name, text in deck_texts.texts(box))
        players: Json = dict(zip(PLAYERS, names, strict=True))
        players |= {"groups": [group._asdict() for group in party.groups]} if party.groups else {}
        self._leaving = pieces(players, restore_rules.restorable(box), texts, box.history())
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
