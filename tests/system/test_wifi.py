"""A box that is taken to another house, among virtual radios. The tests run in order."""

import json
import re
import shlex
from hashlib import pbkdf2_hmac
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.system import images
from tests.system.table import SETTINGS

HOME = "Home", "at home 1234"
# Text that a shell, YAML, a keyfile or nmcli could each take for something else.
COTTAGE = " Zoë's: $(café);1;2\\", " -p \\s'$HOME\" #; "
HOTSPOT = "systemctl is-active sandless-hotspot.service"
NEIGHBOURS = """
[Unit]
Before=NetworkManager.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/bin/bash /root/neighbours.sh
[Install]
WantedBy=multi-user.target
"""
ASK_FOR_LOCAL_NAME = """
import socket
asker = socket.socket(type=socket.SOCK_DGRAM)
asker.settimeout(3)
asker.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"air")
asker.sendto(bytes(5) + b"\\1" + bytes(6) + b"\\3box\\5local\\0\\0\\1\\0\\1", ("224.0.0.251", 5353))
print(socket.inet_ntoa(asker.recv(999)[-4:]))
"""


@pytest.fixture(scope="module")
def pi(new_guest):
    return new_guest(images.installed(), copied=False)


def put_in_the_air(pi, machine, name, password, is_access_point=True):
    """From the next boot."""
    key = pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32)  # so that nothing needs quoting
    keys = [f"ssid={name.encode().hex()}", f"psk={key.hex()}", "key_mgmt=WPA-PSK", "proto=RSN"]
    keys += ["mode=2", "frequency=2412", "pairwise=CCMP", "group=CCMP"] if is_access_point else []
    pi.write(f"/root/air/{machine}", "network={\n" + "\n".join(keys) + "\n}\n")


def settings(name, password):
    name, password = ("'" + each.replace("'", "''") + "'" for each in (name, password))
    return f"{SETTINGS}\nwifi: {{name: {name}, password: {password}, country: GB}}\n"


def restart(pi, settings=None):
    pi.sh("sync")
    pi.cut_power()
    if settings:
        pi.edit_settings(settings)
    pi.switch_on()
    pi.wait_for_glass()


def wait_until_on(pi, network):
    """It has an address from that access point."""
    router = f"$(ip netns exec {network} ip -4 -o address show air | grep -o '192[.0-9]*\\.1/' | tr -d /)"
    pi.wait_for(f'nmcli -g IP4.GATEWAY device show wlan0 | grep -qxF "{router}" && [ -n "{router}" ]')
    wait_until_idle(pi)


def wait_until_idle(pi):
    pi.wait_for("[ -z \"$(systemctl list-units --no-legend 'sandless-wifi@*')\" ]")


def phone_joins(pi):
    """Gives the box's address, once the phone has one of its own."""
    pi.wait_for("ip netns exec phone iw dev air link | grep Connected")
    lease = pi.sh("ip netns exec phone busybox udhcpc -i air -q -n -t 20 -s /bin/true")
    address, box = re.search(r"lease of (\S+) obtained from ([\d.]+)", lease).groups()
    pi.sh(f"ip netns exec phone ip address replace {address}/24 dev air")
    return box


def as_host(pi, *arguments):
    return unescape(pi.sh(shlex.join(["curl", "-sfL", "-b", "/root/jar", "-c", "/root/jar", *arguments])))


def join_from_the_page(pi, name, password):
    form = urlencode({"name": name, "password": password, "country": "gb"})
    assert "Trying" in as_host(pi, "--data", form, "http://127.0.0.1/wifi")
    pi.wait_for("curl -sf -b /root/jar http://127.0.0.1/wifi | grep -q 'The box is on'")
    return as_host(pi, "http://127.0.0.1/wifi")


def test_the_settings_join_a_network_with_power_saving_off(pi, table):
    pi.switch_on()
    table.leave_the_self_test_to_time_out()
    pi.write("/root/neighbours.sh", (images.SCRIPTS / "neighbours.sh").read_text())
    pi.write("/etc/systemd/system/neighbours.service", NEIGHBOURS)
    pi.write(
        "/etc/NetworkManager/conf.d/others.conf", "[keyfile]\nunmanaged-devices=*,except:interface-name:wlan0"
    )
    pi.sh("systemctl enable neighbours.service; nmcli radio wifi on")  # off would block the others too
    put_in_the_air(pi, "home", *HOME)
    put_in_the_air(pi, "cottage", *COTTAGE)

    restart(pi, settings(*HOME))
    wait_until_on(pi, "home")
    assert pi.sh("iw dev wlan0 get power_save") == "Power save: off"
    assert "country GB" in pi.sh("iw reg get")


def test_a_wrong_password_in_the_settings_falls_back(pi):
    restart(pi, settings(COTTAGE[0], "not the password"))
    pi.wait_for("journalctl --unit sandless | grep 'not joined'")
    assert "The password is wrong." in pi.sh("journalctl --unit sandless")
    wait_until_on(pi, "home")


def test_a_wrong_password_on_the_page_falls_back_and_says_why(pi, table):
    restart(pi, settings(*HOME))
    wait_until_on(pi, "home")
    table.choose("Setup")
    table.choose("TV and phones")
    table.press("dispute")
    key = """grep --text --only-matching --no-filename '"host_key":"[^"]*"' /var/lib/sandless/*"""
    pi.wait_for(key)
    as_host(pi, "http://127.0.0.1/host/" + pi.sh(key).split('"')[-2])

    page = join_from_the_page(pi, COTTAGE[0], "not the password")
    assert "The password is wrong." in page
    assert "The box is on <b>Home</b>" in page
    wait_until_on(pi, "home")


def test_any_name_and_password_stay_text_and_the_password_stays_secret(pi):
    pi.write("/usr/local/bin/nmcli", '#!/bin/sh\necho "$@" | logger\nexec /usr/bin/nmcli "$@"\n')
    pi.sh("chmod +x /usr/local/bin/nmcli")
    assert f"The box is on <b>{COTTAGE[0]}</b>" in join_from_the_page(pi, *COTTAGE)
    wait_until_on(pi, "cottage")

    seen = pi.sh("journalctl --boot --output=cat; sandless check --all") + as_host(
        pi, "http://127.0.0.1/backup?download"
    )
    assert "connection up uuid" in seen
    assert "$HOME" not in seen
    assert HOME[1] not in seen
    pi.sh("! grep -r HOME /var/lib/sandless /var/lib/sandless-hotspot; rm /usr/local/bin/nmcli")


def test_the_hosts_choice_outlasts_a_restart_and_the_pages_answer_at_the_local_name(pi):
    pi.sh("rm /root/air/home")
    restart(pi)
    wait_until_on(pi, "cottage")
    pi.write("/root/ask.py", ASK_FOR_LOCAL_NAME)
    pi.wait_for(ask := "ip netns exec cottage python3 /root/ask.py")
    where = f"--resolve box.local:80:{pi.sh(ask)} -H 'Origin: http://box.local'"
    pi.wait_for(f"ip netns exec cottage curl -sf {where} http://box.local/ | grep -q sandless")


def test_a_cut_in_a_hotspots_game_comes_back_with_the_phone_joined(pi, table):
    table.box.obey("dispute; wait 1; dispute; wait 1; dispute")  # to the top of the menu, as after a restart
    table.agree()
    table.choose("Setup")
    table.choose("Own Wi-Fi")
    pi.wait_for(HOTSPOT)
    status = json.loads(pi.sh("runuser -u sandless -- cat /run/sandless-hotspot/status.json"))
    assert 1 <= int(re.search(r"channel (\d+)", pi.sh("iw dev wlan0 info"))[1]) <= 11
    put_in_the_air(pi, "phone", status["name"], status["password"], is_access_point=False)
    table.press("dispute", "dispute", "dispute")
    table.press("correct", "correct", "correct", "correct")
    pi.sh("sleep 1")

    restart(pi)
    box = phone_joins(pi)
    view = f"ip netns exec phone curl -sf -H 'Authorization: Bearer {table.code()}' http://{box}/api/view"
    pi.wait_for(view)
    shown = json.loads(pi.sh(view))
    assert (shown["game"], shown["screen"], shown["words"]) == ("articulate", "paused", 1)


def test_with_no_game_it_comes_back_only_if_no_known_network_is_in_reach(pi, table):
    table.box.obey("hold dispute")
    table.choose("Quit")
    table.press("correct")
    pi.sh("sleep 1; mv /root/air/cottage /root")
    restart(pi)
    phone_joins(pi)

    pi.sh("mv /root/cottage /root/air")
    restart(pi)
    wait_until_on(pi, "cottage")
    assert pi.sh(f"sleep 5; {HOTSPOT}", exits=3) == "inactive"


def test_turning_it_off_goes_back_to_the_known_network(pi, table):
    table.choose("Setup")
    table.choose("Own Wi-Fi")
    phone_joins(pi)
    table.press("pass")
    wait_until_on(pi, "cottage")
