"""Each controller's set-up commands, as luma.oled gives them."""

from luma.oled import device


class _Recorder:
    """A serial interface that only listens."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *codes: int) -> None:
        self.commands.append(codes)


def set_up_commands(driver: str) -> list[int]:
    """luma sends these only from its constructor, which leaks if it is retried. So it is run once, dry."""

    class DryRun(getattr(device, driver)):  # type: ignore[misc]
        def clear(self) -> None:
            pass

    DryRun(recorder := _Recorder())
    _display_off, *set_up = recorder.commands[0]
    return set_up
