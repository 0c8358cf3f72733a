"""The files by which a program tells which Pi it is on, and finds its devices."""

import os
import tempfile
from pathlib import Path

LINES = 54
# Model, revision code and GPIO chips. Recent Pi 5 kernels have no gpiochip0.
BOARDS = {
    "zero2": ("Zero 2 W Rev 1.0", 0x902120, {0: "pinctrl-bcm2835"}),
    "pi4": ("4 Model B Rev 1.4", 0xC03114, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}),
    "pi5": ("5 Model B Rev 1.0", 0xC04170, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}),
}


def lay_out(board: str, i2c_hz: int) -> Path:
    """Make a temporary folder that stands for the board's /dev, /proc and /sys."""
    files = _files(*BOARDS[board], i2c_hz)
    folder = Path(tempfile.mkdtemp(prefix="virtual-pi-", dir=_folder_in_memory()))
    _write(folder, files)
    for line in range(LINES):
        os.mkfifo(folder / f"line{line}")
    return folder


def add_peripheral(folder: Path, board: str, name: str, pins: tuple[int, ...]) -> None:
    """A node that is switched on, and a group of pins under the GPIO controller, in that board's own form."""
    handle = (1 + pins[0]).to_bytes(4, "big")
    files = {f"{name}/status": b"okay\0", f"{name}/pinctrl-names": b"default\0", f"{name}/pinctrl-0": handle}
    group = f"gpio/group{pins[0]}"
    files[f"{group}/phandle"] = handle
    if board == "pi5":
        files["gpio/compatible"] = b"raspberrypi,rp1-gpio\0"
        files |= {f"{group}/pin{pin}/pins": b"gpio%d\0" % pin for pin in pins}
    else:
        files["gpio/compatible"] = b"brcm,bcm2711-gpio\0" if board == "pi4" else b"brcm,bcm2835-gpio\0"
        files[f"{group}/brcm,pins"] = b"".join(pin.to_bytes(4, "big") for pin in pins)
    _write(folder / "proc/device-tree/soc", files)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _folder_in_memory() -> str | None:
    """On a disk, a write to the log can wait behind the program's own fsync. No pin on a Pi does."""
    folder = "/dev/shm"
    usable = os.access(folder, os.W_OK) and not os.statvfs(folder).f_flag & os.ST_NOEXEC
    return folder if usable else None


def _files(model: str, revision: int, chips: dict[int, str], i2c_hz: int) -> dict[str, bytes]:
    files = {"proc/cmdline": b"rootwait\n", "dev/i2c-1": b"", "dev/spidev0.0": b"", "dev/spidev0.1": b""}
    for index, (number, label) in enumerate(chips.items()):
        files[f"dev/gpiochip{number}"] = label.encode()
        files[f"sys/bus/gpio/devices/gpiochip{number}/dev"] = f"254:{number}\n".encode()
        # As on a Pi, this name holds the first line's global number, not the chip's.
        legacy = f"sys/class/gpio/gpiochip{512 + LINES * index}"
        files[f"{legacy}/label"] = f"{label}\n".encode()
        files[f"{legacy}/device/gpiochip{number}/dev"] = f"254:{number}\n".encode()
    for tree in ("proc/device-tree", "sys/firmware/devicetree/base"):
        files[f"{tree}/model"] = f"Raspberry Pi {model}\0".encode()
        files[f"{tree}/system/linux,revision"] = revision.to_bytes(4, "big")
    files["sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"] = i2c_hz.to_bytes(4, "big")
    return files
