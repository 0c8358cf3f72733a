"""Plays the daemon on a virtual clock."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sandless.backend import MILLISECOND, ONLY_ON_A_PI, Control, Edge, Event, Frame, Signal, Tune
from sandless.daemon import Daemon
from sandless.gamekit.sounds import Sound
from sandless.store.saver import Saver
from sandless_sim.glass import DARK, image_of
from sandless_sim.shown import shown

if TYPE_CHECKING:
    from PIL.Image import Image

TAP, HOLD, AFTERWARDS = 100 * MILLISECOND, 1100 * MILLISECOND, 400 * MILLISECOND


class VirtualBackend:
    """A backend whose time passes at once. It has no buzzer and no power switch."""

    def __init__(self) -> None:
        self.frame = DARK
        self._now = 0
        self._posted = deque[Event]()

    def now(self) -> int:
        return self._now

    def wait(self, until: int | None) -> tuple[Sequence[Event], int]:
        self._now = until or self._now
        return [self._posted.popleft() for _ in range(len(self._posted))], self._now

    def post(self, event: Event) -> None:
        self._posted.append(event)

    def play(self, tune: Tune) -> None:
        pass

    def show(self, frame: Frame) -> None:
        self.frame = frame

    def write_report(self, with_game: bool) -> None:
        self.post(ONLY_ON_A_PI)
        self.post(Signal.REPORTED)

    def self_test(self) -> None:
        self.post(ONLY_ON_A_PI)

    def power_off(self) -> None:
        pass


class Player:
    def __init__(self, daemon: Daemon, backend: VirtualBackend, saver: Saver | None = None) -> None:
        self._daemon, self._backend, self._saver = daemon, backend, saver
        self._sounds: list[Sound] = []
        self.wait(0)
        self._settle()

    def edge(self, control: Control, down: bool) -> None:
        self._backend.post(Edge(control, down, self._backend.now()))
        self.wait(0)

    def tap(self, control: Control, held: int = TAP) -> None:
        now = self._backend.now()
        self._backend.post(Edge(control, True, now))
        self._backend.post(Edge(control, False, now + held))
        self.wait(held + AFTERWARDS)

    def hold(self, control: Control) -> None:
        self.tap(control, HOLD)

    def wait(self, duration: int) -> None:
        self._sounds += self._daemon.step(*self._backend.wait(self._backend.now() + duration))

    def show(self) -> dict[str, object]:
        """What `show` prints. It gives each sound once."""
        seen, self._sounds = self.peek(), []
        return seen

    def peek(self) -> dict[str, object]:
        """The same, leaving the sounds for the next `show`."""
        self._settle()
        return shown(self._daemon.timeline.present, self._daemon.painter, self._sounds)

    def picture(self) -> "Image":
        self._settle()
        return image_of(self._backend.frame)

    def _settle(self) -> None:
        """Let the store catch up, so that what is shown does not depend on the disk's speed."""
        if self._saver:
            self._saver.flush()
            self.wait(0)
