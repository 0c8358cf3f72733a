"""From the last release, with a finished game and an unfinished one in its store. The tests run in order."""

import json

import pytest

from tests.system import images
from tests.system.table import INSTALL, SETTINGS


@pytest.fixture(scope="module")
def pi(new_guest):
    return new_guest(images.released())


def test_a_cut_in_mid_upgrade_leaves_the_old_box(pi, table):
    pi.switch_on()
    pi.sh(f"echo '{SETTINGS}' >/etc/sandless/box.yaml && systemctl restart sandless")
    pi.wait_for_glass()
    with table.without_looking():  # its screens need not be today's
        table.begin_articulate()
        table.win()
        table.press("correct")  # play again
        table.play_turn(3)

    half_built = "until ls /opt/sandless/b/lib/*/site-packages/luma; do sleep 0.2; done 2>/dev/null"
    pi.cut_power_when(f"{INSTALL} & {half_built}; echo half built", prints="half built")
    pi.switch_on()
    pi.wait_for_glass()
    assert pi.sh("systemctl is-system-running --wait") == "running"
    assert pi.sh("readlink /opt/sandless/bin/sandless") == "../a/bin/sandless"


def test_running_it_again_finishes_the_upgrade_and_keeps_the_games(pi, table):
    history = json.loads(pi.sh("sandless history --json"))
    assert [game["result"] for game in history] == ["won"]
    pi.cut_power_when(INSTALL, prints=r"Installed")
    assert pi.damage_to_boot_partition() == []
    assert "spi" not in pi.boot_file("config.txt")

    pi.switch_on()
    pi.wait_for_glass()
    pi.press("dispute")  # it comes back paused
    table.agree()
    table.play_turn(2)
    (kept,) = json.loads(pi.sh("sandless history --json"))
    assert kept.items() >= history[0].items()
    assert pi.sh("ls /opt/sandless/a", exits=2)


def test_an_upgraded_box_opens_no_port_and_writes_no_report(pi):
    assert pi.sh("ls /boot/firmware/sandless-report.txt", exits=2)
    assert pi.sh("systemctl is-system-running --wait") == "running"
    assert pi.sh("systemctl is-active sandless-web.socket") == "active"
    assert pi.sh("ss --no-header --listening --tcp") == ""


def test_uninstalling_leaves_the_games_and_a_stock_config_txt(pi):
    pi.sh(f"{INSTALL} --uninstall")
    assert (
        pi.sh("systemctl list-units --all --no-legend 'sandless*'; getent passwd | grep sandless", exits=1)
        == ""
    )
    assert pi.sh("cat /boot/firmware/config.txt") == (images.SCRIPTS / "boot/config.txt").read_text().strip()
    assert "sandless.sqlite3" in pi.sh("ls /var/lib/sandless")
