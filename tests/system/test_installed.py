"""One card, from an install that loses its power twice to Power off. The tests run in order."""

import json
import re
from contextlib import suppress

import pytest

from tests.system import images
from tests.system.guest import PoweredOff
from tests.system.table import INSTALL, SETTINGS

BUZZER = 18
FRONT_PAGE = "curl -sf http://127.0.0.1/ | grep -q sandless"
TRACE = "/sys/kernel/tracing"


@pytest.fixture(scope="module")
def pi(new_guest):
    return new_guest(images.stock())


def boot(pi):
    pi.switch_on()
    assert pi.sh("systemctl is-system-running --wait") == "running"


def restarts(pi):
    return int(pi.sh("systemctl show sandless --property NRestarts --value"))


def test_a_cut_while_dpkg_is_unpacking_leaves_a_pi_that_boots(pi):
    boot(pi)
    pi.cut_power_when(INSTALL, prints="Unpacking python3-pil")
    boot(pi)
    assert pi.sh("ls /var/lib/dpkg/updates; dpkg --audit"), "the cut was meant to interrupt dpkg"


def test_the_installer_mends_that_and_a_cut_as_it_ends_loses_nothing(pi):
    pi.sh(f"mkdir /etc/sandless && echo '{SETTINGS}' >/etc/sandless/box.yaml")
    pi.cut_power_when(INSTALL, prints=r"Installed\.")
    assert pi.damage_to_boot_partition() == []
    block = pi.boot_file("config.txt").removeprefix((images.SCRIPTS / "boot/config.txt").read_text())
    assert {"dtparam=i2c_arm=on", f"gpio={BUZZER}=op,dl"} <= set(block.splitlines())
    assert "spi" not in block


def test_the_self_test_and_then_the_menu_come_without_waiting_for_cloud_init(pi, table):
    pi.switch_on("slow-cloud-init")
    table.leave_the_self_test_to_time_out()
    assert pi.sh("systemctl is-active sysinit.target", exits=3) == "inactive"
    pi.sh("touch /run/let-go")
    assert pi.sh("systemctl is-system-running --wait") == "running"
    assert restarts(pi) == 0
    assert pi.sh("dpkg --audit") == ""


def test_presses_are_edges_and_the_buzzer_sounds_and_falls_silent(pi, table):
    table.begin_articulate()
    pi.sh(f"echo 1 >{TRACE}/events/gpio/gpio_value/enable")
    table.play_turn(3)
    levels = pi.sh(f"echo 0 >{TRACE}/tracing_on; grep -o 'gpio_value: .* set 1' {TRACE}/trace | wc -l")
    assert int(levels) > 100  # a tone, and not merely a switch
    assert pi.level(BUZZER) == 0


def test_a_cut_in_mid_turn_keeps_the_turn(pi, table, capsys):
    table.press("correct", "correct", "correct")
    pi.sh("sleep 1; ! ls /boot/firmware/sandless*")  # a healthy box writes nothing there
    pi.cut_power()
    pi.switch_on()
    pi.wait_for_glass()
    with capsys.disabled():
        print(f"\nFrom the kernel's start to the first picture: {pi.first_picture:.1f} s")
    pi.press("dispute")  # it comes back paused
    table.finish_turn(2)


def test_the_watchdog_restarts_a_frozen_box(pi, table):
    pi.sh("systemctl kill --kill-whom=main --signal=STOP sandless")
    pi.wait_for(
        "systemctl show sandless -p NRestarts -p SubState | xargs | grep -x 'NRestarts=1 SubState=running'"
    )
    assert "Watchdog timeout" in pi.sh("journalctl --unit sandless")
    assert pi.sh("cat /boot/firmware/sandless-report.txt").startswith("Cause: The box hung")
    pi.sh("sleep 2")
    pi.press("dispute")
    table.agree()


def test_a_won_game_is_in_the_history(pi, table):
    table.win()
    (game,) = json.loads(pi.sh("sandless history --json"))
    assert (game["game"], game["result"]) == ("articulate", "won")
    table.press("dispute")


def test_only_the_box_can_reach_the_server_and_no_port_is_open(pi):
    assert pi.sh("stat --format '%U %a' /run/sandless-web.sock") == "sandless 600"
    assert pi.sh("ss --no-header --listening --tcp") == ""


def test_the_menu_opens_port_80_and_a_page_is_fetched(pi, table):
    table.choose("Setup")
    table.choose("TV and phones")
    pi.wait_for(FRONT_PAGE)
    assert pi.sh("ps -o user:20= $(systemctl show sandless-web -p MainPID --value)") == "sandless-web"
    view = pi.sh(f"curl -sf -H 'Authorization: Bearer {table.code()}' http://127.0.0.1/api/view")
    assert json.loads(view)["screen"] == "menu"
    assert table.code() not in pi.sh("journalctl --unit 'sandless*'")


def test_the_server_comes_back_however_often_it_dies(pi):
    for _ in range(6):  # one more than systemd would usually put up with
        pi.sh("systemctl kill --signal=KILL sandless-web")
        pi.wait_for(FRONT_PAGE)
    assert restarts(pi) == 1  # the watchdog's


def test_switching_the_pages_off_ends_the_server(pi, table):
    table.press("pass")
    pi.wait_for("[ $(systemctl is-active sandless-web) = inactive ]")
    assert pi.sh("ss --no-header --listening --tcp") == ""


def test_the_box_may_not_reboot_the_pi(pi):
    assert re.search("denied|authentication", pi.sh("runuser -u sandless -- systemctl reboot", exits=1))


def test_power_off_in_the_menu_shuts_the_pi_down(pi, table):
    table.press("dispute")  # out of Setup
    table.choose("Power off")
    with suppress(PoweredOff):
        pi.press("correct")
    pi.wait_until_off()
    assert pi.damage_to_boot_partition() == []
