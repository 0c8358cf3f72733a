"""Where the store lives, and the lock that lets one program at a time write there."""

import os
import sys
from pathlib import Path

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


def lock(folder: Path) -> int:
    """Gives a descriptor that holds the lock until it is closed or the program dies."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":  # where a folder cannot be opened
        descriptor = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
    else:
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError | PermissionError):  # Windows raises the second
            raise OSError(error.errno, "another sandless is saving there") from None
        raise
    return descriptor
