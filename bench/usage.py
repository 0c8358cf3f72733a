"""What a process has used, read from outside so that it is neither changed nor woken."""

import ctypes
import re
import time
from dataclasses import dataclass
from pathlib import Path

LIBC = ctypes.CDLL(None)


@dataclass(frozen=True)
class Thread:
    name: str
    seconds: float  # of processor time
    wake_ups: float

    @property
    def is_lgpio(self) -> bool:
        """The virtual Pi names the threads of lgpio's C library."""
        return self.name == "lgpio"


def threads(pid: int) -> dict[int, Thread]:
    found = {}
    for task in Path(f"/proc/{pid}/task").iterdir():
        try:
            status, schedstat = (task / "status").read_text(), (task / "schedstat").read_text()
        except (FileNotFoundError, ProcessLookupError):
            continue  # it has just ended
        sleeps = int(_field(status, "voluntary_ctxt_switches"))
        found[int(task.name)] = Thread(_field(status, "Name"), int(schedstat.split()[0]) / 1e9, sleeps)
    return found


def processor_seconds(pid: int) -> float:
    """Apart from lgpio's threads. It starts from the process's clock, which remembers threads that ended."""
    clock = ctypes.c_int()
    LIBC.clock_getcpuclockid(pid, ctypes.byref(clock))
    polling = sum(thread.seconds for thread in threads(pid).values() if thread.is_lgpio)
    return time.clock_gettime(clock.value) - polling


def resident_bytes(pid: int) -> int:
    return _memory(pid, "VmRSS")


def peak_bytes(pid: int) -> int:
    return _memory(pid, "VmHWM")


def reset_peak(pid: int) -> None:
    """To what is resident now."""
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def _memory(pid: int, name: str) -> int:
    return 1024 * int(_field(Path(f"/proc/{pid}/status").read_text(), name))


def _field(status: str, name: str) -> str:
    return str(re.findall(rf"^{name}:\s*(\S+)", status, re.MULTILINE)[0])
