"""A running box whose pages are on a free loopback port."""

import re
import sys
from http.client import HTTPException
from pathlib import Path
from subprocess import Popen

from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE, Device, Program

SCRIPTS = Path(sys.executable).parent
LOOPBACK = ("--web", "127.0.0.1:0")
LINES = re.compile(r"Join: http://127\.0\.0\.1:(\d+)/(\w{6})\nHost: http://127\.0\.0\.1:\1(/\S+)\n")


class Served:
    def __init__(self, process: Popen[bytes], output: Path) -> None:
        """Its standard output goes to that file. The links are the last that it has printed."""
        self.process, self._output = process, output
        wait_until(lambda: self.links or process.poll() is not None, PATIENCE, "the two lines")
        assert self.links, f"it exited with {process.returncode}"

    @property
    def printed(self) -> str:
        return self._output.read_text()

    @property
    def links(self) -> list[tuple[str, str, str]]:
        return LINES.findall(self.printed)

    @property
    def port(self) -> int:
        return int(self.links[-1][0])

    @property
    def code(self) -> str:
        return self.links[-1][1]

    @property
    def api(self) -> Program:
        return Program(self.port, self.code)

    @property
    def servers(self) -> list[int]:
        """The ids of its children. Linux only."""
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                parent = stat.read_text().rpartition(")")[2].split()[1]
            except OSError:
                continue
            if int(parent) == self.process.pid:
                found.append(int(stat.parent.name))
        return found

    def stranger(self) -> Device:
        return Device(self.port)

    def guest(self) -> Device:
        return self._admitted(f"/{self.code}")

    def host(self) -> Device:
        return self._admitted(self.links[-1][2])

    def _admitted(self, path: str) -> Device:
        device = self.stranger()
        assert device.get(path).status == 200
        return device

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE)


def answers(port: int) -> bool:
    try:
        return Device(port).get("/").status == 200
    except (OSError, HTTPException):
        return False
