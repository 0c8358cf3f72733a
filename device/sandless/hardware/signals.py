"""Signals, heard on a thread of their own. One that lands on any other would leave the loop asleep."""

import os
import signal
import sys
import threading
from collections.abc import Callable


def listen(on_stop: Callable[[], None], on_suspend: Callable[[], None]) -> None:
    """Ctrl-Z asks to suspend. SIGQUIT, and any signal that already has a handler, asks to stop."""
    assert sys.platform != "win32"
    heard, told = os.pipe()
    os.set_blocking(told, False)
    signal.set_wakeup_fd(told)
    for number in (signal.SIGQUIT, signal.SIGTSTP):  # left to the kernel, either would strand a note
        signal.signal(number, lambda *_: None)

    def relay() -> None:
        while os.read(heard, 1)[0] == signal.SIGTSTP:
            on_suspend()
        on_stop()

    threading.Thread(target=relay, name="signals", daemon=True).start()


def suspend() -> None:
    """Does what Ctrl-Z would have done, and returns when the program is continued."""
    assert sys.platform != "win32"
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
