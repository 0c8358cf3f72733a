"""Which of the header's pins the device tree gives to a peripheral, such as the serial port.

A Pi's kernel lets a program claim such a pin, and takes it from the peripheral, so a claim proves nothing.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

TREE = Path("/proc/device-tree")
CONTROLLERS = {"brcm,bcm2835-gpio", "brcm,bcm2711-gpio", "raspberrypi,rp1-gpio"}


def owners(tree: Path = TREE) -> dict[int, str]:
    """By GPIO number, the name of the node that has it."""
    nodes = list(_enabled(tree))
    controllers = [node for node in nodes if CONTROLLERS.intersection(_words(node / "compatible"))]
    groups = {
        handle: group
        for controller in controllers
        for group in _enabled(controller)
        for handle in _numbers(group / "phandle")
    }
    return {
        pin: node.name
        for node in nodes
        if node not in controllers and _words(node / "pinctrl-names")[:1] == ["default"]
        for handle in _numbers(node / "pinctrl-0")
        if handle in groups
        for pin in _pins(groups[handle])
    }


def _enabled(node: Path) -> Iterator[Path]:
    if node.is_dir() and _words(node / "status") in ([], ["okay"], ["ok"]):
        yield node
        for child in node.iterdir():
            yield from _enabled(child)


def _pins(group: Path) -> Iterator[int]:
    """A group's GPIO numbers. A Pi 5 mostly gives them as names, which may be a level further down."""
    for node in _enabled(group):
        yield from _numbers(node / "brcm,pins")
        names = (name.removeprefix("gpio") for name in _words(node / "pins"))
        yield from (int(name) for name in names if name.isdecimal())


def _words(file: Path) -> list[str]:
    return read_or_empty(file).decode(errors="replace").split("\0")[:-1]


def _numbers(file: Path) -> tuple[int, ...]:
    cells = read_or_empty(file)
    return struct.unpack_from(f">{len(cells) // 4}I", cells)


def read_or_empty(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
