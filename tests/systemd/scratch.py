"""A Pi in a scratch folder. Its scripts' PATH holds nothing that could change this machine."""

import shutil
import subprocess
from pathlib import Path

SYSTEMD = Path(__file__).parents[2] / "systemd"
CONFIG = "boot/firmware/config.txt"
MODEL = "sys/firmware/devicetree/base/model"
SETTINGS = "etc/sandless/box.yaml"
GAMES = "var/lib/sandless/games"
LAUNCHER = "opt/sandless/bin/sandless"
UNIT = "etc/systemd/system/sandless.service"

# It ends inside one model's section, where added lines would do nothing on the others.
STOCK_CONFIG = """\
#dtparam=i2c_arm=on
dtoverlay=vc4-kms-v3d

[cm4]
otg_mode=1

[pi5]
dtoverlay=dwc2,dr_mode=host
"""


def boot_config(*lines):
    """A stand-in for the program, whose settings need these lines."""
    return f"printf '%s\\n' {' '.join(lines)}"


REAL = """awk bash cat chmod cp cut diff dirname grep ln mkdir readlink realpath rm sed sh sleep stat
    timeout touch truncate wc"""
STAND_INS = {
    "apt-get": "",
    "chown": "",
    "dpkg": "",
    "getent": '[ "$1" = group ] || grep -s "^$2:" "$SANDLESS_TEST_ROOT/etc/passwd"',
    "id": "echo 0",
    "mv": f'exec {shutil.which("mv")} "$@"',
    "pkaction": "",
    "pip": 'cp "$PATH/sandless" "${0%/*}"',
    "python3": 'mkdir -p "$4/bin" && cp "$PATH/pip" "$4/bin"',
    "sandless": boot_config("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "gpio=18=op,dl"),
    "setpriv": 'shift 4; exec "$SANDLESS_TEST_ROOT/opt/sandless/bin/sandless" "$@"',
    "sync": "",
    "systemctl": "",
    "systemd-sysusers": """
        users=$(awk '$1 == "u" { print $2 ":x:999:999::" $NF ":/usr/sbin/nologin" }' "$1")
        for user in $users; do
            getent passwd "${user%%:*}" >/dev/null || echo "$user" >>"$SANDLESS_TEST_ROOT/etc/passwd"
        done""",
    "userdel": """
        others=$(grep -v "^$1:" "$SANDLESS_TEST_ROOT/etc/passwd")
        printf %s "${others:+$others\n}" >"$SANDLESS_TEST_ROOT/etc/passwd"
    """,
}


class ScratchPi:
    def __init__(self, folder):
        self.root, self.commands, self.log = folder / "the root", folder / "commands", folder / "log"
        self.write(MODEL, "Raspberry Pi Zero 2 W Rev 1.0\0")
        self.write(CONFIG, STOCK_CONFIG)
        self.write("etc/passwd", "")
        self.commands.mkdir()
        for name in REAL.split():
            (self.commands / name).symlink_to(shutil.which(name))
        for name, script in STAND_INS.items():
            self.stand_in(name, script)

    def stand_in(self, name, script):
        command = self.commands / name
        command.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.log}"\n{script}\n')
        command.chmod(0o755)

    def install(self, *options, exits=0):
        return self.run(SYSTEMD / "install.sh", *options, exits=exits)

    def run(self, script, *options, exits=0, **environment):
        self.log.write_text("")
        done = subprocess.run(
            [self.commands / "bash", script, *options],
            env={"PATH": str(self.commands), "SANDLESS_TEST_ROOT": str(self.root), **environment},
            cwd=self.root,
            umask=0o077,
            capture_output=True,
            text=True,
        )
        assert done.returncode == exits, done.stdout + done.stderr
        return done.stdout + done.stderr

    def ran(self, command):
        return [line for line in self.log.read_text().splitlines() if line.startswith(command)]

    def read(self, path):
        return (self.root / path).read_text()

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def contents(self):
        """Every file and folder. The program is in either of two folders, so only its launcher is given."""
        venvs = [self.root / "opt/sandless" / name for name in "ab"]
        paths = (path for path in self.root.rglob("*") if not any(map(path.is_relative_to, venvs)))
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def backups(self):
        return {path.read_text() for path in self.root.glob("var/backups/sandless/*")}

    def boot_lines_for_every_model(self):
        section, lines = "[all]", []
        for line in self.read(CONFIG).splitlines():
            if line.startswith("["):
                section = line
            elif section == "[all]":
                lines.append(line)
        return lines
