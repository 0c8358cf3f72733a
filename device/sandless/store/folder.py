"""Where the state folder is, and the lock that keeps a second box out of it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sandless.backend import Fault
from sandless.files import state_files

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def usual_folder() -> Path:
    """The service's state directory, or else the user's data folder."""
    if folder := os.environ.get("STATE_DIRECTORY"):
        return Path(folder.split(os.pathsep)[0])
    from platformdirs import user_data_path  # here, so that the service never waits for its import

    return user_data_path("sandless", appauthor=False)


class Lock:
    """An exclusive lock on a folder, which ends with `close`, an exec or the process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def take(self) -> bool:
        """Makes the folder and locks it, or raises OSError. False if this very folder was locked already."""
        state_files.make_folder(self._folder)
        descriptor: int | None
        if sys.platform == "win32":  # where a folder cannot be opened
            descriptor = os.open(self._folder / "lock", os.O_RDWR | os.O_CREAT, state_files.FILE_MODE)
        else:
            descriptor = os.open(self._folder, os.O_RDONLY)
        try:
            if self._descriptor is not None and os.path.sameopenfile(descriptor, self._descriptor):
                return False
            if sys.platform == "win32":
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            descriptor, self._descriptor = self._descriptor, descriptor
        except (BlockingIOError, PermissionError):  # Windows raises the second
            raise BlockingIOError(errno.EAGAIN, "another sandless is saving there") from None
        finally:
            if descriptor is not None:
                os.close(descriptor)
        state_files.tighten(self._folder)
        return True

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


@contextmanager
def claim(folder: Path) -> Iterator[Lock]:
    """Holds the folder's lock for a whole run. Raises `Fault` if another box has it."""
    with closing(Lock(folder)) as lock:
        try:
            lock.take()
        except BlockingIOError:
            cure = "Stop the other one, or give this one its own folder with --state-dir."
            raise Fault(f"another sandless is using {folder}. {cure}") from None
        except OSError:
            pass  # the box plays without saving, and the store tries again before it writes
        yield lock
