"""Keeps a recording of the game under way, or of the last one, in the state folder."""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from sandless.backend import Edge, Light, Remote
from sandless.box.state import Step
from sandless.files import state_files
from sandless.files.text import MB

MOST_APPENDED = 2 * MB  # about 10,000 presses. Then it begins again from the present


class Recorder:
    """The loop only queues its steps, with `watch`. The saver's thread calls `write`."""

    def __init__(self, folder: Path, lights: Mapping[str, Light], words: int) -> None:
        """`words` is how many the guests had added when the box last stopped."""
        self._path, self._lights, self._words = folder / state_files.RECORDING, lights, words
        self._steps = deque[Step]()
        self.watch = self._steps.append
        self._game: str | None = None  # the id of the one that this run is recording
        self._opened_at = self._appended = 0

    def write(self, can_save: bool) -> None:
        """Steps that cannot be written are dropped, and it goes on from a new opening when it can."""
        steps = [self._steps.popleft() for _ in range(len(self._steps))]
        with suppress(OSError):
            if can_save:
                self._append(self._since_the_last_opening(steps))
                return
        self._game = None

    def _since_the_last_opening(self, steps: list[Step]) -> list[Step]:
        """Begins a new file if any of them calls for one, and gives those that are to follow."""
        opening, game, is_restart = None, self._game, False
        for number, step in enumerate(steps):
            navigation = step.state.navigation
            if (words := len(navigation.party.words)) < self._words:  # no copy of them may outlast tonight
                self._path.unlink(missing_ok=True)
                opening = game = None
            self._words, match = words, navigation.match
            if match and (match.id != game or (opening is None and self._appended > MOST_APPENDED)):
                opening, game, is_restart = number, match.id, game is None
        self._game = game
        if opening is None:
            return steps if game and self._appended <= MOST_APPENDED else []
        self._open(steps[opening], is_restart)
        return steps[opening + 1 :]

    def _open(self, step: Step, is_restart: bool) -> None:
        """After a restart, what the file has of the same game is kept."""
        from sandless.recording import file  # the launch does not wait for this import

        data = heading = file.heading(self._game or "")
        with suppress(FileNotFoundError):
            if (
                is_restart
                and (kept := self._path.read_bytes()).startswith(heading)
                and len(kept) < MOST_APPENDED
            ):
                data = file.sound_part(kept)
        state_files.write(self._path, data + self._line(step, opens=True))
        self._appended = len(data)

    def _append(self, steps: list[Step]) -> None:
        if steps:
            data = b"".join(self._line(step, opens=self._reaches_back(step.events)) for step in steps)
            with self._path.open("r+b") as file:  # which fails if it has been deleted
                file.seek(0, 2)
                self._appended += file.write(data)

    def _reaches_back(self, events: Iterable[object]) -> bool:
        """Whether one has come so late that it belongs before the opening, where a replay cannot put it."""
        return any(isinstance(event, Edge | Remote) and event.at < self._opened_at for event in events)

    def _line(self, step: Step, opens: bool) -> bytes:
        from sandless.recording import file, values

        if opens:
            self._opened_at = step.now
            return file.line("open", step.now, values.write((dict(self._lights), step.state)))
        return file.line("step", step.now, values.write(list(step.events)) if step.events else None)
