"""The checks that need nobody's help."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from sandless.backend import Fault
from sandless.doctor import diagnosis
from sandless.doctor.report import Report
from sandless.hardware.buttons import Buttons
from sandless.hardware.buzzer import Buzzer
from sandless.hardware.oled.bus import Answer, Bus, BusError, probe
from sandless.hardware.pins import STOP_THE_SERVICE, Busy, Pins, peripherals
from sandless.hardware.pins.chip import NOT_A_PI, find_chip, label_of
from sandless.hardware.pins.libraries import load_lgpio
from sandless.hardware.pins.peripherals import read_or_empty
from sandless.store import history
from sandless.store.database import FILE, Unusable, check_writable, why_unusable
from sandless.wiring import I2C, I2C_HERTZ, PANEL_ADDRESSES, SPI, DisplayWiring, Wiring, pin_name

INTERFACES = {"1-Wire": range(4, 5), "SPI": range(7, 12), "I2S audio": range(18, 22)}
OVERLAY_FLAGS = {b"overlayroot=tmpfs", b"boot=overlay"}


def model(report: Report) -> bool:
    name = read_or_empty(Path("/proc/device-tree/model")).rstrip(b"\0").decode(errors="replace")
    if is_a_pi := name.startswith("Raspberry Pi"):
        report.ok("Model", name)
    else:
        report.fail("Model", f"{name or 'This machine'} is not a Raspberry Pi.", NOT_A_PI)
    return is_a_pi


def chip(report: Report, wiring: Wiring) -> Pins | None:
    try:
        number, pins = find_chip(wiring.chip), Pins(wiring)
    except Fault as fault:
        report.fail("GPIO chip", str(fault))
        return None
    report.ok("GPIO chip", f"/dev/gpiochip{number} is {label_of(number)}")
    report.ok("Permissions", f"This user may open /dev/gpiochip{number}")
    if (wiring.buzzer.passive or wiring.led) and load_lgpio() is None:
        finding = "lgpio cannot be loaded, so tones and mixed colours will waver."
        report.warn("Pulses", finding, "On Raspberry Pi OS: sudo apt install python3-lgpio")
    return pins


def free_pins(report: Report, wiring: Wiring, pins: Pins) -> bool:
    """Claims and keeps every pin that no peripheral has, with the buzzer and LED off and the rest let go."""
    owned = {number: owner for number, owner in peripherals.owners().items() if number in wiring.parts}
    for number, owner in owned.items():
        report.fail("Pins", f"{pins.name(number)} belongs to the Pi's {owner}.", _cure_for_owned(owner))
    busy, unusable = [], []
    for number in (number for number in wiring.parts if number not in owned):
        try:
            _claim(number, wiring, pins)
        except Busy:
            busy.append(number)
        except Fault as fault:
            unusable.append(str(fault))
    if unusable:
        report.fail("Pins", *unusable)
    if busy:
        report.fail("Pins", f"Busy: {', '.join(map(pins.name, busy))}.", *_cures_for_busy(busy))
    if free := not (owned or busy or unusable):
        report.ok("Pins", f"All {len(wiring.parts)} are free")
    return free


def _claim(number: int, wiring: Wiring, pins: Pins) -> None:
    """Claims a pin through the library that will drive it, since the other would then find it busy."""
    if number == wiring.buzzer.pin:
        Buzzer(pins, wiring.buzzer)
    elif wiring.led and number in wiring.led.pins:
        pins.pulsed_output(number, wiring.led.active_high)
    else:
        pins.drain(number)


def _cure_for_owned(owner: str) -> str:
    if owner.startswith("serial"):
        return (
            "Choose another pin, or turn the serial port off in sudo raspi-config, under Interface Options."
        )
    return "Choose another pin, or take its dtparam or dtoverlay line out of /boot/firmware/config.txt."


def _cures_for_busy(busy: list[int]) -> list[str]:
    if service_is_running():
        return [f"The box's own service is running. Stop it first: {STOP_THE_SERVICE}"]
    return [
        f"If the box's own service holds them: {STOP_THE_SERVICE}",
        *(
            f"If {interface} is on, it holds {pin_name(number)}: turn it off in /boot/firmware/config.txt."
            for interface, numbers in INTERFACES.items()
            for number in busy
            if number in numbers
        ),
        "Otherwise find the program with gpioinfo and stop it, or choose another pin.",
    ]


def service_is_running() -> bool:
    with suppress(OSError, subprocess.TimeoutExpired):
        asked = subprocess.run(["systemctl", "is-active", "sandless"], capture_output=True, timeout=5)
        return asked.returncode == 0
    return False


def polkit(report: Report) -> None:
    """Raspberry Pi OS only recommends it, and a card's install has no network to fetch it from."""
    if "SANDLESS_CARD_SETTINGS" in os.environ and not shutil.which("pkaction"):
        report.warn("polkit", "It is missing, so Power off and Own Wi-Fi fail.", "sudo apt install polkitd")


def stuck_buttons(report: Report, wiring: Wiring, pins: Pins) -> None:
    for button in Buttons(pins, wiring, post=lambda _: None).held_steadily():
        diagnosis.stuck(report, wiring, button)


def display(report: Report, wiring: DisplayWiring, pins: Pins | None) -> DisplayWiring | None:
    """Checks the bus and the panel. Gives the wiring by which the panel can be reached, if it can."""
    bus = wiring.bus
    if not _opens(report, bus):
        report.skip("Panel", "It cannot be looked for without its bus.")
        return None
    if isinstance(bus, I2C):
        _speed(report, bus)
    try:
        if pins:
            Bus(pins, wiring).connect()  # a panel that is held in reset answers nothing
    except BusError as error:
        report.fail("Panel", f"Its bus cannot be used: {error}.", "Run the installer again, and reboot.")
        return None
    if isinstance(bus, SPI):
        report.skip("Panel", "Nothing answers on SPI, so only the test pattern can show that it is there.")
        return wiring
    found = _find_panel(report, bus)
    return wiring._replace(bus=found) if found else None


def _opens(report: Report, bus: I2C | SPI) -> bool:
    device = f"/dev/i2c-{bus.port}" if isinstance(bus, I2C) else f"/dev/spidev0.{bus.chip_select}"
    name, group = ("I2C", "i2c") if isinstance(bus, I2C) else ("SPI", "spi")
    try:
        os.close(os.open(device, os.O_RDWR))
    except PermissionError:
        cure = f"Run sudo sandless doctor, or add this user to the group {group} and log in again."
        report.fail("Permissions", f"This user may not open {device}.", cure)
    except OSError as error:
        cure = f"Reboot if you have just installed. Otherwise: sudo raspi-config nonint do_{group} 0"
        report.fail(name, f"It is off: {device} cannot be opened ({error.strerror}).", cure)
    else:
        report.ok(name, f"{device} is on, and this user may open it")
        return True
    return False


def _speed(report: Report, bus: I2C) -> None:
    clock = Path(f"/sys/bus/i2c/devices/i2c-{bus.port}/of_node/clock-frequency")
    hertz = int.from_bytes(read_or_empty(clock))
    if not hertz:
        report.skip("I2C speed", "The kernel does not say.")
    elif hertz >= I2C_HERTZ:
        report.ok("I2C speed", f"{hertz // 1000} kHz")
    else:
        cure = f"Put dtparam=i2c_arm_baudrate={I2C_HERTZ} in /boot/firmware/config.txt, and reboot."
        report.warn("I2C speed", f"{hertz // 1000} kHz works, but is slow: the picture will lag.", cure)


def _find_panel(report: Report, bus: I2C) -> I2C | None:
    answers = {address: probe(bus.port, address) for address in (*bus.addresses, *PANEL_ADDRESSES)}
    found = next((address for address, answer in answers.items() if answer is Answer.PANEL), None)
    busy = next((address for address, answer in answers.items() if answer is Answer.BUSY), None)
    if found in bus.addresses:
        report.ok("Panel", f"It answers at 0x{found:X}")
    elif found:
        finding = f"It answers at 0x{found:X}, but the settings say 0x{bus.address:X}."
        report.fail("Panel", finding, f"Take the address out, or set display: {{address: 0x{found:X}}}")
    elif busy:
        finding = f"A kernel driver holds 0x{busy:X}, so the box cannot reach it. The wires may be sound."
        cure = "Take its line, such as dtoverlay=ssd1306, out of /boot/firmware/config.txt, and reboot."
        report.fail("Panel", finding, cure)
    else:
        report.fail(
            "Panel",
            "Nothing answers at 0x3C or 0x3D.",
            "Check the wires against the labels on the panel: SDA and SCL, and VCC and GND.",
            "A panel with seven pins needs display: {bus: spi}, or on I2C its reset_pin.",
        )
    return bus._replace(address=found) if found else None


def state_folder(report: Report, folder: Path) -> None:
    """Checks that games can be saved. It makes no folder, which might belong to the wrong user."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"?")
            os.fsync(trial.fileno())
        check_writable(folder / FILE)
    except OSError as error:
        cure = "Free some space, run the installer again to mend its owner, or name another with --state-dir."
        report.fail("State folder", f"Games cannot be saved in {folder}: {error.strerror}.", cure)
        return
    try:
        history.read(folder)
    except Unusable as error:
        cure = f"Install the newest release, or move {FILE} away to begin afresh."
        report.fail("State folder", f"The games in {folder} cannot be read: {why_unusable(error)}.", cure)
        return
    if OVERLAY_FLAGS.intersection(read_or_empty(Path("/proc/cmdline")).split()):
        cure = "Turn it off in sudo raspi-config, under Performance Options."
        report.warn("State folder", "The overlay file system is on, so each boot forgets the games.", cure)
    else:
        report.ok("State folder", f"Games can be saved in {folder}")
