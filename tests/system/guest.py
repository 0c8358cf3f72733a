"""A PC under QEMU that passes for a Pi: a card with two partitions, a GPIO chip and a panel. No network."""

import base64
import os
import re
import select
import shlex
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.system import images
from tests.system.images import run
from tests.virtual_pi.panel import DARK, Panel

PATIENCE = 1200  # seconds of this machine's time, which may be slow and busy
NUDGE_AFTER = 20  # seconds of silence. While counting instructions, QEMU 7.2 can stall until it has input
LISTENING = "listening\n"
BUTTONS = {"correct": 17, "pass": 27, "dispute": 22}
LINES = "/sys/devices/platform/gpio-sim.0/gpiochip0"
QUICKER = "quiet mitigations=off init_on_alloc=0 cryptomgr.notests"  # these are slow to emulate
HEADING = struct.Struct("<QH")  # as pi_board.c writes it


class PoweredOff(Exception):
    pass


class Guest:
    def __init__(self, folder, root, copied):
        self._folder, self._copied = folder, copied
        self._root, self._boot = folder / "root.img", folder / "boot.img"
        self._qemu = None
        run("cp", "--sparse=always", root, self._root)
        self._write_boot(images.SCRIPTS / "boot")

    # The card, while it is out of the Pi

    @contextmanager
    def boot_partition(self):
        """The partition as a folder, as on the maker's own computer."""
        assert self._qemu is None
        with TemporaryDirectory() as folder:
            run("mcopy", "-s", "-i", self._boot, "::*", folder)
            yield Path(folder)
            self._write_boot(Path(folder))

    def _write_boot(self, folder):
        self._boot.unlink(missing_ok=True)
        run("mkfs.vfat", "-F", 32, "-n", "bootfs", "-C", self._boot, 128 * 1024, capture_output=True)
        run("mcopy", "-s", "-i", self._boot, *folder.iterdir(), "::")

    def edit_settings(self, text):
        """As Notepad would, with the card in a computer."""
        with self.boot_partition() as boot:
            (boot / "sandless.yaml").write_text(text, "utf-8", newline="\r\n")

    def boot_file(self, name):
        return run("mtype", "-i", self._boot, f"::{name}", stdout=subprocess.PIPE, text=True).stdout

    def damage_to_boot_partition(self):
        """What fsck finds, apart from the marks of not having been unmounted."""
        said = subprocess.run(["fsck.vfat", "-n", self._boot], capture_output=True, text=True).stdout
        return re.findall(r".*(?:free cluster|share clusters|Truncating|Reclaimed|[Oo]rphan).*", said)

    # Power

    def switch_on(self, extra=""):
        """Like a Pi's firmware, this obeys cmdline.txt, and config.txt's line for I2C."""
        assert self._qemu is None
        i2c = "dtparam=i2c_arm=on" in self.boot_file("config.txt").splitlines()
        line = f"i2c={i2c:d} {QUICKER} {extra} {self.boot_file('cmdline.txt').splitlines()[0]}"
        disks = [self._root, self._boot, f"{self._copied},readonly=on"]
        self._qemu = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-nodefaults", "-display", "none", "-nic", "none", "-no-reboot"),
                # While it works, its clock counts instructions, so a busy host trips no timeout.
                *("-m", "512", "-icount", "shift=1"),
                *(
                    "-kernel",
                    images.stock() / "vmlinuz",
                    "-initrd",
                    images.stock() / "initrd",
                    "-append",
                    line,
                ),
                *(word for disk in disks for word in ("-drive", f"if=virtio,format=raw,file={disk}")),
                *("-chardev", f"file,id=console,append=on,path={self._folder / 'console.log'}"),
                *("-serial", "chardev:console", "-serial", "stdio"),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._heard = b""
        self._panel, self._panel_bytes, self.first_picture = Panel("ssd1306"), 0, None
        self._read_until(LISTENING)

    def cut_power(self):
        """The disks keep what the guest's kernel had written to them, and lose what it had not."""
        if self._qemu:
            with self._qemu:
                self._qemu.kill()
            self._qemu = None

    def switch_off(self):
        self.start("systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self):
        """A reboot also ends here, so that the next start reads the boot partition afresh."""
        assert self._qemu.wait(PATIENCE) == 0
        self.cut_power()

    # A root shell

    def sh(self, command, exits=0):
        self.start(command)
        found = self._read_until(r"(?s)(.*)\n<exit (\d+)>\n")
        output = found[1].decode(errors="replace").strip()
        assert exits is None or int(found[2]) == exits, f"{command}\n{output}\n{self._log()}"
        return output

    def write(self, path, text):
        encoded = base64.b64encode(text.encode()).decode()
        self.sh(f"echo {encoded} | base64 -d | install -D -m 644 /dev/stdin {path}")

    def _log(self):
        return self.sh("journalctl --no-pager --lines 40 --unit 'sandless*'", exits=None)

    def start(self, command):
        self._send(f"bash -c {shlex.quote(command)} </dev/null 2>&1; printf '\\n<exit %d>\\n' $?\n")

    def _send(self, line):
        self._qemu.stdin.write(line.encode())
        self._qemu.stdin.flush()

    def cut_power_when(self, command, prints):
        self.start(command)
        found = self._read_until(rf"(?s)(.*?)({prints}|<exit \d+>)")
        self.cut_power()
        assert not found[2].startswith(b"<exit"), found[0].decode(errors="replace")

    def wait_for(self, condition, seconds=150):
        """Waits, in the guest's own time, until a shell command succeeds."""
        self.sh(f"timeout {seconds} bash -c {shlex.quote(f'until {condition}; do sleep 1; done')}")

    def _read_until(self, pattern):
        limit = time.monotonic() + PATIENCE
        while not (found := re.match(pattern.encode(), self._heard)):
            while not select.select([self._qemu.stdout], [], [], NUDGE_AFTER)[0]:
                if time.monotonic() > limit:
                    raise TimeoutError(f"waited for {pattern!r}, and heard {self._heard[-2000:]!r}")
                if pattern != LISTENING:  # until then the line would echo
                    self._send("\n")
            if not (more := os.read(self._qemu.stdout.fileno(), 1 << 16)):
                raise PoweredOff(self._heard[-2000:].decode(errors="replace"))
            self._heard += more
        self._heard = self._heard[found.end() :]
        return found

    # The parts

    def press(self, *buttons, held=0.1):
        pulls = [f"{LINES}/sim_gpio{BUTTONS[button]}/pull" for button in buttons]
        presses = (f"echo pull-down >{pull}; sleep {held}; echo pull-up >{pull}; sleep 0.4" for pull in pulls)
        self.sh("; ".join(presses))

    def level(self, pin):
        return int(self.sh(f"cat {LINES}/sim_gpio{pin}/value"))

    def glass(self):
        """What the panel shows now. It also sets `first_picture`, in seconds from the kernel's start."""
        if not self._panel_bytes:
            self.wait_for("[ -e /sys/kernel/debug/panel ]")
        sent = base64.b64decode(self.sh(f"tail -c +{self._panel_bytes + 1} /sys/kernel/debug/panel | base64"))
        self._panel_bytes += len(sent)
        while sent:
            nanoseconds, length = HEADING.unpack_from(sent)
            message, sent = sent[HEADING.size :][:length], sent[HEADING.size + length :]
            self._panel.receive(message)
            if self.first_picture is None and self._panel.glass() != DARK:
                self.first_picture = nanoseconds / 1e9
        return self._panel.glass()

    def wait_for_glass(self, wanted=lambda glass: glass != DARK, seconds=90):
        for _ in range(seconds * 2):
            if wanted(self.glass()):
                return
            self.sh("sleep 0.5")
        raise AssertionError(f"the panel shows something else:\n{drawn(self.glass())}\n{self._log()}")


def drawn(glass):
    rows = ([glass[y // 8 * 128 + x] >> y % 8 & 3 for x in range(128)] for y in range(0, 64, 2))
    return "\n".join("".join(" ▀▄█"[pair] for pair in row) for row in rows)
