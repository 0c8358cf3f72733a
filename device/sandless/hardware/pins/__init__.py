"""The header's pins, through gpiozero's pin layer.

gpiozero's devices are not used: a Button wakes a thread ten times a second, and an output device lets
its pin float at exit. An output claimed here stays at its last level.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sandless.backend import MINUTE, SECOND, Fault
from sandless.hardware.pins.chip import find_chip
from sandless.wiring import Wiring

STOP_THE_SERVICE = "sudo systemctl stop sandless"


class Busy(Fault):
    """Something else holds a pin."""

    def __init__(self, pin: str) -> None:
        self.pin = pin
        super().__init__(
            f"{pin} is busy. If the box's service has it: {STOP_THE_SERVICE}. Otherwise stop "
            "the program or the config.txt overlay that holds it, or choose another pin."
        )


class Switch:
    """An input that is pulled up, and closes to ground."""

    def __init__(self, pin: Any) -> None:
        self._pin = pin
        pin.pull = "up"

    @property
    def closed(self) -> bool:
        return not self._pin.state

    def watch(self, on_edge: Callable[[bool, int], None]) -> None:
        """`on_edge` is told whether it closed, and when. It runs on lgpio's one thread, so must be brief."""

        def changed(ticks: float, level: int) -> None:
            now, stamp = time.monotonic_ns(), round(ticks * SECOND)
            on_edge(not level, stamp if now - MINUTE < stamp <= now else now)

        self._changed = self._pin.when_changed = changed  # gpiozero holds it only weakly


class Output:
    """Begins switched off."""

    def __init__(self, pin: Any, active_high: bool) -> None:
        self._pin, self._active_high = pin, active_high
        pin.output_with_state(not active_high)

    def hold(self, on: bool) -> None:
        self._pin.frequency = None  # stopping the pulses leaves the pin at either level
        self._pin.state = on == self._active_high

    def pulse(self, hertz: int, share_on: float) -> None:
        self._pin.pulse(hertz, share_on if self._active_high else 1 - share_on)


class Drain:
    """A pin that either pulls to ground or lets go, so that two of them can safely be joined."""

    def __init__(self, pin: Any) -> None:
        self._pin = pin

    def pull(self, low: bool) -> None:
        self._pin.function = "output" if low else "input"  # an output is claimed low


class Pins:
    def __init__(self, wiring: Wiring) -> None:
        self._parts = wiring.parts
        self._factory = _open_chip(find_chip(wiring.chip))

    def name(self, number: int) -> str:
        return f"pin {number} ({self._parts[number]})"

    def switch(self, number: int) -> Switch:
        with self._claiming(number) as pin:
            return Switch(pin)

    def output(self, number: int, active_high: bool = True) -> Output:
        with self._claiming(number) as pin:
            return Output(pin, active_high)

    def drain(self, number: int) -> Drain:
        """Begins let go."""
        with self._claiming(number) as pin:
            return Drain(pin)

    @contextmanager
    def _claiming(self, number: int) -> Iterator[Any]:
        import lgpio
        from gpiozero import GPIOZeroError

        name = self.name(number)
        try:
            yield self._factory.pin(number)
        except (lgpio.error, GPIOZeroError) as error:
            if "busy" not in str(error):
                raise Fault(f"{name} cannot be used: {error}. Check it, and gpio_chip.") from None
            raise Busy(name) from None


def _open_chip(number: int) -> Any:
    """Left to itself gpiozero tries four libraries in turn, and the last one's error hides the first's."""
    try:
        with _scratch_folder_for_lgpio():
            import lgpio
        from sandless.hardware.pins.lgpio_pin import GlitchFreePin
    except (ImportError, OSError, AttributeError) as error:  # one release of lgpio is an empty module
        cure = 'On a Pi: sudo apt install python3-lgpio. Elsewhere, install sandless with its "pi" extra.'
        raise Fault(f"lgpio cannot be loaded: {error}. {cure}") from None
    from gpiozero import GPIOZeroError
    from gpiozero.pins.lgpio import LGPIOFactory

    try:
        factory = LGPIOFactory(chip=number)
    except (lgpio.error, GPIOZeroError) as error:
        cure = "Add this user to the group gpio and log in again."
        raise Fault(f"/dev/gpiochip{number} cannot be opened: {error}. {cure}") from None
    factory.pin_class = GlitchFreePin
    return factory


@contextmanager
def _scratch_folder_for_lgpio() -> Iterator[None]:
    """Importing lgpio moves into the folder that LG_WD names, and makes a pipe there that it keeps open."""
    for parent in filter(None, (os.environ.get("RUNTIME_DIRECTORY"), "/dev/shm", "/tmp")):
        folder = Path(parent, f"sandless-{os.urandom(8).hex()}")
        with suppress(OSError):
            folder.mkdir(mode=0o700)
            break
    os.environ["LG_WD"] = str(folder)
    here = os.path.realpath("/proc/self/cwd")
    try:
        yield
    finally:
        with suppress(OSError):
            for pipe in folder.iterdir():
                pipe.unlink()
            folder.rmdir()
            os.chdir(here)
