"""Which address the room is given, and how."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import segno

from sandless.web.address import Address
from sandless.web.server import network
from tests.virtual_pi import wait_until
from tests.web.clients import PATIENCE
from tests.web.served import LOOPBACK, SCRIPTS

WI_FI = "192.168.86.20"
LAPTOPS = [
    {"vboxnet0": "192.168.56.1", "wlan0": WI_FI},
    {"vmnet1": "192.168.10.1", "vmnet8": "192.168.20.1", "wlp2s0": WI_FI},
    {"bridge100": "192.168.64.1", "utun3": "192.168.1.9", "en0": WI_FI},
    {"nordlynx": "10.5.0.2", "docker0": "172.17.0.1", "wlan0": "10.9.0.20"},
    {"virbr0": "192.168.122.1", "enp3s0": "10.0.0.7"},
    {"eth0": "192.168.1.5", "wlan0": "10.42.0.1"},
    {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel(R) Wi-Fi 6 AX201 160MHz": WI_FI},
    {"VMware Virtual Ethernet Adapter for VMnet8": "192.168.20.1", "Realtek RTL8822CE 802.11ac PCIe": WI_FI},
    {"Hyper-V Virtual Ethernet Adapter": "192.168.16.1", "Realtek PCIe GbE Family Controller": "10.0.0.7"},
    {"Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1", "Intel(R) Ethernet I219-V": "10.0.0.7"},
    {"TAP-Windows Adapter V9": "10.8.0.2", "NordLynx Tunnel": "10.5.0.2", "Killer Wireless-AC": "10.9.0.20"},
]


def fit(monkeypatch, laptop):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=address)])
        for name, address in {"lo": "127.0.0.1", **laptop}.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


@pytest.mark.parametrize("laptop", LAPTOPS, ids=lambda laptop: next(iter(laptop)))
def test_the_rooms_own_network_comes_before_any_virtual_one(monkeypatch, laptop):
    fit(monkeypatch, laptop)
    assert network.interfaces(Address("", 80))[0].address == list(laptop.values())[-1]


def test_the_host_can_pick_another_address(monkeypatch, table_with):
    fit(monkeypatch, LAPTOPS[0])
    monkeypatch.setattr("tests.web.direct.Address", lambda *_: Address("", 8000))
    table = table_with()
    host = table.open("host", as_host=True)
    assert "192.168.56.1 (vboxnet0)" in host.html
    assert host.send(do="address", value="10.0.0.1") == 409
    assert host.send(do="address", value="192.168.56.1") == 200
    assert table.navigation.room.address == "192.168.56.1:8000"


def test_the_qr_code_has_a_lower_case_scheme_and_stays_small_enough_for_the_oled():
    code = network.join_code("192.168.100.200:8000", "K7PM3X")
    expected = segno.make_qr(["http", "://192.168.100.200:8000/K7PM3X"], error="L")
    assert code == tuple("".join(map(str, row)) for row in expected.matrix)
    assert len(code) == 25


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("is_watched", [True, False], ids=["a terminal", "a program"])
def test_only_a_person_at_a_terminal_gets_a_qr_code_and_a_browser(tmp_path, is_watched):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    ours, its = os.openpty() if is_watched else os.pipe()
    command = [SCRIPTS / "sandless-sim", "--no-window", *LOOPBACK, "--state-dir", tmp_path / "state"]
    environment = os.environ | {"BROWSER": str(browser), "PYTHONIOENCODING": "utf-8"}
    with (
        subprocess.Popen(command, stdout=its, env=environment) as box,
        open(ours, encoding="utf-8") as output,
    ):
        os.close(its)
        try:
            lines = [output.readline()]
            while not lines[-1].startswith("Host:"):
                lines.append(output.readline())
            if is_watched:
                wait_until(lambda: opened.exists() and opened.read_text().strip(), PATIENCE)
        finally:
            box.terminate()
    *drawn, join, host = (line.rstrip() for line in lines)
    if not is_watched:
        assert (drawn, opened.exists()) == ([], False)
        return
    assert opened.read_text().strip() == host.removeprefix("Host: ")
    texts = [line.partition("m")[2].partition("\x1b")[0][2:-2] for line in drawn[1:-1]]
    rows = ["".join(str(int(block in dark)) for block in text) for text in texts for dark in ("▀█", "▄█")]
    assert tuple(rows[:25]) == network.join_code(*join.removeprefix("Join: http://").split("/"))
