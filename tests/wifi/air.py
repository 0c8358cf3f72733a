"""A stand-in for nmcli and iw, with some networks in reach. tests/system drives the real ones."""

import configparser
import re
from pathlib import Path
from subprocess import CompletedProcess

from sandless.wifi import radio

ESCAPES = {"s": " ", "n": "\n", "r": "\r", "t": "\t", "\\": "\\"}


class Air:
    def __init__(self, folder, monkeypatch):
        self.networks = {"Home": ("WPA2", "at home 1234")}  # their security and password
        self.profiles = {"home": {"id": "preconfigured", "name": "Home", "psk": "at home 1234", "kept": True}}
        self.active, self.radio_is_on, self.country = "home", True, "GB"
        self.is_running, self.has_radio, self.commands = True, True, []
        (folder / "cmdline").write_text("rootwait")
        monkeypatch.setattr(radio, "CMDLINE", folder / "cmdline")
        monkeypatch.setattr(radio, "PROFILES", folder / "profiles")
        monkeypatch.setattr(radio, "_run", self._run)
        monkeypatch.setattr(radio.os, "sync", lambda: None)
        for module in ("radio", "joining"):
            monkeypatch.setattr(f"sandless.wifi.{module}.wait_for", lambda condition, _: bool(condition()))

    @property
    def on(self):
        return self.active and self.profiles[self.active]["name"]

    def reboot(self):
        self.profiles = {uuid: each for uuid, each in self.profiles.items() if each["kept"]}
        self.country = ""
        self._autoconnect()

    def _autoconnect(self):
        known = (uuid for uuid, each in self.profiles.items() if each["kept"] and not self._why_not(each))
        self.active = next(known, None) if self.radio_is_on else None

    def _why_not(self, profile):
        if profile.get("mode") == "ap":
            return ""
        if profile["name"] not in self.networks:
            return "The Wi-Fi network could not be found"
        return "Secrets were required" * (self.networks[profile["name"]][1] != profile["psk"])

    def _run(self, *command):
        self.commands.append(" ".join(command))
        if "up" in command:
            uuid = command[command.index("uuid") + 1]
            why = self._why_not(self.profiles[uuid])
            self.active = None if why else uuid
            return CompletedProcess(command, bool(why), "", why)
        return CompletedProcess(command, 0, "".join(f"{line}\n" for line in self._answer(command) or ()), "")

    def _answer(self, command):
        match command:
            case ["iw", "reg", "get"]:
                return ["global", f"country {self.country or '00'}: DFS-ETSI"]
            case ["iw", "reg", "set", code]:
                self.country = code
            case [*_, "general"]:
                return ["running"] * self.is_running
            case [*_, "device"]:
                return ["loopback:lo:connected", *["wifi:wlan0:disconnected"] * self.has_radio]
            case [_, "radio", "wifi"]:
                return ["enabled" if self.radio_is_on else "disabled"]
            case [_, "radio", "wifi", state]:
                self.radio_is_on = state == "on"
            case [*_, "--active"]:
                return [f"wlan0:activated:{self.active}"] * bool(self.active)
            case [*_, "connection", "show"]:
                return [f"802-11-wireless:{uuid}:{each['id']}" for uuid, each in self.profiles.items()]
            case [*_, "connection", "show", uuid]:
                return [self.profiles[uuid]["name"]]
            case [*_, "--rescan", _]:
                return [f"{name.encode().hex()}:{security}" for name, (security, _) in self.networks.items()]
            case [_, "connection", "load", path]:
                self._load(Path(path))
            case [_, "connection", "modify", "uuid", uuid, "connection.id", label, *_]:
                self.profiles[uuid] |= {"id": label, "kept": True}
            case [_, "connection", "delete", "uuid", uuid]:
                if self.profiles.pop(uuid, None) and self.active == uuid:
                    self._autoconnect()
            case _:
                raise AssertionError(command)
        return None

    def _load(self, path):
        assert path.stat().st_mode & 0o077 == 0, "NetworkManager ignores a file that others can read"
        (file := configparser.RawConfigParser(delimiters="=")).read_string(path.read_text("utf-8"))
        keys = {key: value for section in file.values() for key, value in section.items()}
        name = bytes(map(int, keys["ssid"].split(";")[:-1])).decode()
        password = re.sub(r"\\(.)", lambda found: ESCAPES[found[1]], keys.get("psk", ""))
        self.profiles[keys["uuid"]] = keys | {"name": name, "psk": password, "kept": False}
