"""What goes wrong leaves a report on the card that names the cause. The tests run in order."""

import pytest

from sandless.recording.replay import Replay
from tests.system import images
from tests.system.table import SETTINGS
from tests.systemd.alarm import glass_of_alarm
from tests.virtual_pi.panel import BITS_REVERSED

REPORT = "/boot/firmware/sandless-report.txt"
LIBRARY = "/opt/sandless/a/lib/python3*/site-packages/gpiozero"
# A mistake that the log quotes, and a password.
PRIVATE = "sound: Wombats\nwifi: {name: Burrow, password: plumtree99, country: GB}\n"
TRACE = "/sys/kernel/tracing"


@pytest.fixture(scope="module")
def pi(new_guest):
    return new_guest(images.installed(), copied=False)


def report(pi, says="Cause"):
    pi.wait_for(f"grep -qs '{says}' {REPORT}")
    return " ".join(pi.sh(f"cat {REPORT}").split())


def test_a_missing_panel_leaves_a_report_that_names_the_wires(pi):
    pi.edit_settings(SETTINGS + PRIVATE)
    pi.switch_on("panel=0")
    report(pi)
    assert "Wombats" in pi.sh("journalctl --unit sandless")
    pi.cut_power()

    text = " ".join(pi.boot_file("sandless-report.txt").split())
    assert text.startswith("Cause: No panel was found, so the screen is dark. Panel: Nothing answers at 0x3C")
    assert "Cure: Check the wires" in text
    assert all(each in text for each in ("ok GPIO chip", "gpiozero: 2", "the display does not answer"))
    assert not any(secret in text for secret in ("Wombats", "Burrow", "plumtree99"))


def test_the_owner_can_ask_for_one_with_the_game_or_without(pi, table, tmp_path):
    pi.edit_settings(SETTINGS)
    pi.switch_on()
    table.leave_the_self_test_to_time_out()
    table.begin_articulate()
    table.play_turn(2)
    table.quit()
    table.choose("Setup")
    table.choose("Report")
    table.agree()
    pi.press("correct")
    assert "The doctor found nothing wrong" in report(pi, "asked for")
    pi.wait_for("[ -z \"$(systemctl list-units --no-legend 'sandless-report@*')\" ]")
    assert pi.sh("ls /boot/firmware/sandless-recording*", exits=2)

    pi.press("correct", "pass")
    pi.wait_for("[ -e /boot/firmware/sandless-recording.jsonl ] && sync")
    (copy := tmp_path / "copy").write_text(pi.sh("cat /boot/firmware/sandless-recording.jsonl") + "\n")
    assert Replay.load(copy).length


def test_a_broken_install_leaves_a_report_and_says_so_on_the_panel_as_it_is_mounted(pi):
    pi.write("/etc/sandless/box.yaml", "display: {upside_down: true}")
    pi.sh("systemctl restart sandless")
    pi.sh(f"rm -r {LIBRARY} {REPORT}")
    pi.switch_off()
    pi.switch_on()
    text = report(pi, "keeps")
    assert text.startswith("Cause: The install is broken: the program's files are missing or damaged.")
    assert "run `sandless card` again" in text
    assert "No module named 'gpiozero'" in text

    turned_over = glass_of_alarm("Broken install")[::-1].translate(BITS_REVERSED)
    pi.wait_for_glass(lambda glass: glass == turned_over)


def test_however_long_it_restarts_the_card_is_written_no_more(pi):
    before = pi.sh(f"cat {REPORT}")
    pi.wait_for("[ $(systemctl show sandless --property NRestarts --value) -ge 6 ]")
    assert pi.sh(f"cat {REPORT}") == before


def test_with_no_program_and_no_panel_it_beeps(pi):
    pi.sh(f"systemctl stop sandless; rm -r /opt/sandless/a {REPORT}; sync")
    pi.cut_power()
    pi.switch_on("panel=0 trace_event=gpio_value")
    assert "The install is broken" in report(pi)
    assert int(pi.sh(f"grep -c 'gpio_value: .* set 1' {TRACE}/trace")) > 1000
    assert pi.level(18) == 0


@pytest.mark.parametrize("seconds", [0.7, 1.3, 1.9])
def test_a_cut_in_mid_write_leaves_a_card_that_boots(pi, seconds):
    script = "source /opt/sandless/scripts/changes.sh; while :; do seq $((RANDOM % 9000)) | save $0; done"
    pi.sh("systemctl stop sandless")
    before = pi.sh("cat /boot/firmware/{config,cmdline}.txt")
    pi.cut_power_when(f"bash -c '{script}' {REPORT} & sleep {seconds}; echo now", prints="now")
    pi.switch_on()
    pi.sh("systemctl is-system-running --wait", exits=None)
    assert pi.sh("cat /boot/firmware/{config,cmdline}.txt") == before
