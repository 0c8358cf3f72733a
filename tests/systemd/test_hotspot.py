"""The hotspot's script, with a stand-in for nmcli. tests/system joins the real thing."""

import json

import pytest

from tests.systemd.scratch import SYSTEMD


def nmcli(running="running", devices="wifi:wlan0:disconnected", radio="enabled", up="true"):
    return f"""case $* in
        *general) echo {running} ;;
        *device) echo loopback:lo:connected; echo {devices} ;;
        "radio wifi") echo {radio} ;;
        *"connection up"*) {up} ;;
    esac"""


@pytest.fixture
def hotspot(pi):
    pi.stand_in("nmcli", nmcli())
    pi.stand_in("iw", "echo global; echo 'country 00: DFS-UNSET'")
    pi.write("proc/cmdline", "rootwait cfg80211.ieee80211_regdom=GB\n")
    folders = {"RUNTIME_DIRECTORY": pi.root / "run", "STATE_DIRECTORY": pi.root / "state"}
    for folder in folders.values():
        folder.mkdir()

    def hotspot(verb, exits=0):
        pi.run(SYSTEMD / "hotspot.sh", verb, exits=exits, **folders)
        return json.loads(pi.read("run/status.json")) if (pi.root / "run/status.json").exists() else None

    return hotspot


def test_its_password_is_made_once_and_fits_the_panels_qr_code(pi, hotspot):
    first = hotspot("up")
    assert len("WIFI:T:WPA;S:{name};P:{password};;".format(**first)) <= 53
    assert f"wifi-sec.psk {first['password']}" in pi.ran("nmcli connection add save no")[0]
    assert hotspot("down") is None
    assert hotspot("up") == first

    pi.write("state/identity", "")  # as a power cut might leave it
    assert hotspot("up")["password"] != first["password"]


@pytest.mark.parametrize("radio", ["enabled", "disabled"])
def test_the_radio_is_left_as_it_was_found(pi, hotspot, radio):
    pi.stand_in("nmcli", nmcli(radio=radio))
    hotspot("up")
    assert bool(pi.ran("nmcli radio wifi on")) == (radio == "disabled")
    hotspot("down")
    assert bool(pi.ran("nmcli radio wifi off")) == (radio == "disabled")


def test_it_needs_a_country_from_cmdline_txt_or_from_the_running_kernel(pi, hotspot):
    pi.write("proc/cmdline", "rootwait\n")
    assert "country" in hotspot("up", exits=1)["trouble"]
    assert not pi.ran("nmcli radio")
    pi.stand_in("iw", "echo global; echo 'country DE: DFS-ETSI'")
    assert "name" in hotspot("up")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"running": "no"}, "NetworkManager"),
        ({"devices": ""}, "no Wi-Fi"),
        ({"up": "exit 1"}, "did not start"),
    ],
)
def test_trouble_is_still_there_to_be_shown_after_the_unit_has_tidied_up(pi, hotspot, fault, message):
    pi.stand_in("nmcli", nmcli(**fault))
    hotspot("up", exits=1)
    assert message in hotspot("down")["trouble"]
