"""From a card as Imager writes it to a box that plays, and is upgraded. The tests run in order."""

import json

import pytest

from sandless.cli import main
from tests.system import images
from tests.system.table import SETTINGS, table_for

STOCK_CMDLINE = (images.SCRIPTS / "boot/cmdline.txt").read_text().strip()
# As Bookworm's first boot has rewritten them, by the time that systemd reads them.
IMAGERS_WORDS = "systemd.run=/boot/firmware/firstrun.sh systemd.run_success_action=reboot"
IMAGERS_WORDS += " systemd.unit=kernel-command-line.target"
FIRSTRUN = """#!/bin/bash
echo named-by-imager >/etc/hostname
rm /boot/firmware/firstrun.sh
sed -i 's/ systemd[.][^ ]*//g' /boot/firmware/cmdline.txt
"""
HALF_BUILT = (
    "until ls /opt/sandless/a/lib/*/site-packages/luma; do sleep 0.2; done 2>/dev/null; echo half built"
)
AS_THE_BOX = "runuser -u sandless --"


def prepare(pi, *flags):
    with pi.boot_partition() as boot:
        assert main(["card", str(boot), "--machine", "x86_64", *flags]) == 0
        if SETTINGS not in (settings := (boot / "sandless.yaml").read_text()):
            (boot / "sandless.yaml").write_text(settings + SETTINGS, newline="\r\n")  # as Notepad would


@pytest.fixture(scope="module")
def pi(new_guest):
    return new_guest(images.stock(), copied=False)


def test_beside_imagers_script_and_after_a_cut_in_mid_install_it_boots_to_a_turn(new_guest, tmp_path):
    pi = new_guest(images.stock(), copied=False)
    with pi.boot_partition() as boot:
        (boot / "cmdline.txt").write_text(f"{STOCK_CMDLINE} {IMAGERS_WORDS}\n")
        (boot / "firstrun.sh").write_text(FIRSTRUN)
    prepare(pi)
    pi.switch_on()
    pi.wait_until_off()
    assert pi.boot_file("cmdline.txt").strip() == STOCK_CMDLINE

    pi.switch_on()
    pi.cut_power_when(HALF_BUILT, prints="half built")
    assert "Installing on Debian" in pi.boot_file("sandless.log")
    pi.switch_on()
    pi.wait_until_off()

    pi.switch_on()
    with table_for(pi, tmp_path) as table:
        table.leave_the_self_test_to_time_out()
        table.begin_articulate()
        table.play_turn(3)
    assert pi.sh("hostname") == "named-by-imager"
    pi.cut_power()


def test_the_card_installs_itself_with_no_network_and_plays_a_turn(pi, table):
    prepare(pi)
    pi.switch_on()
    pi.wait_until_off()
    assert "== Done" in pi.boot_file("sandless.log")
    assert pi.boot_file("cmdline.txt").strip() == STOCK_CMDLINE

    pi.switch_on()
    table.leave_the_self_test_to_time_out()
    table.begin_articulate()
    table.play_turn(3)
    assert pi.sh("systemctl is-system-running --wait") == "running"


def test_with_no_country_the_hotspot_says_so(pi):
    pi.sh("modprobe mac80211_hwsim radios=1")
    pi.wait_for("nmcli device | grep -w wifi")
    pi.sh(f"{AS_THE_BOX} systemctl start sandless-hotspot.service", exits=1)
    assert "country" in json.loads(pi.sh(f"{AS_THE_BOX} cat /run/sandless-hotspot/status.json"))["trouble"]


def test_the_box_may_touch_no_other_unit_and_no_other_network(pi):
    for command in ("systemctl stop NetworkManager.service", "systemctl kill sandless-hotspot.service"):
        assert "authentication" in pi.sh(f"{AS_THE_BOX} {command}", exits=None)
    assert "Not authorized" in pi.sh(f"{AS_THE_BOX} nmcli networking off", exits=None)


def test_config_txt_follows_the_cards_settings_with_one_reboot(pi):
    pi.switch_off()
    pi.edit_settings(SETTINGS + "buzzer: {active_high: false}\n")
    pi.switch_on()
    pi.wait_until_off()
    assert "gpio=18=op,dh" in pi.boot_file("config.txt")


def test_on_a_used_card_it_upgrades_the_box_and_keeps_the_game(pi, table):
    prepare(pi, "--country", "GB")
    pi.switch_on()
    pi.wait_for("[ $(grep -c '== Done' /boot/firmware/sandless.log) = 2 ]", seconds=900)
    assert pi.sh("readlink /opt/sandless/bin/sandless") == "../b/bin/sandless"
    pi.sh("sleep 2")
    pi.press("dispute")  # it comes back paused
    table.agree()


def test_an_upgrade_that_fails_leaves_a_report_and_the_old_box(pi, table):
    pi.switch_off()
    prepare(pi)
    with pi.boot_partition() as boot:
        next(boot.glob("sandless-install/wheels/sandless-*.whl")).write_bytes(b"pulled out too soon")
    pi.switch_on()
    pi.wait_for("[ -e /boot/firmware/sandless-report.txt ]", seconds=900)
    report = pi.sh("cat /boot/firmware/sandless-report.txt")
    assert report.startswith("Cause: The install did not finish: Wheel")
    pi.press("dispute")
    table.agree()
