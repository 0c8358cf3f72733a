"""What a card that `sandless card` prepared does on the Pi, and how config.txt then follows the settings."""

import shutil

import pytest

from tests.systemd.scratch import CONFIG, LAUNCHER, SYSTEMD, boot_config

ON_CARD = "boot/firmware/sandless-install"
CMDLINE, LOG = "boot/firmware/cmdline.txt", "boot/firmware/sandless.log"
MISTAKES = "boot/firmware/sandless-mistakes.txt"
PENDING = "etc/systemd/system/sandless-card.service"
HOOK = (SYSTEMD / "cmdline-hook.txt").read_text().strip()
IMAGERS = " systemd.run=/boot/firmware/firstrun.sh systemd.unit=kernel-command-line.target"


def hook(pi, imagers=""):
    shutil.copytree(SYSTEMD, pi.root / ON_CARD / "systemd")
    shutil.copy(SYSTEMD.parent / "constraints.txt", pi.root / ON_CARD)
    for path in (CMDLINE, "proc/cmdline"):
        pi.write(path, f"root=/dev/mmcblk0p2 {HOOK}{imagers}\n")
    pi.run(pi.root / ON_CARD / "systemd/card-hook.sh")


def install(pi, exits=0):
    pi.run(pi.root / ON_CARD / "systemd/card-install.sh", exits=exits)


def follow_settings(pi):
    pi.run(pi.root / "opt/sandless/scripts/follow-settings.sh")


@pytest.mark.parametrize("imagers", ["", IMAGERS])
def test_the_hook_hands_over_to_a_unit_and_lets_imager_go_first(pi, imagers):
    hook(pi, imagers)
    assert pi.read(CMDLINE) == f"root=/dev/mmcblk0p2{imagers}\n"
    assert pi.read(PENDING) == (SYSTEMD / "sandless-card.service").read_text()
    assert pi.ran("systemctl enable sandless-card.service")
    assert bool(pi.ran("systemctl start")) == (not imagers)


def test_the_first_boot_needs_no_network_and_ends_in_one_reboot(pi):
    hook(pi)
    install(pi)
    assert not pi.ran("apt-get")
    assert all("--no-index" in line for line in pi.ran("pip"))
    assert (pi.root / LAUNCHER).exists()
    assert not (pi.root / PENDING).exists()
    assert pi.ran("systemctl")[-1] == "systemctl reboot"


def test_an_upgrade_that_leaves_config_txt_alone_does_not_reboot(used_pi):
    hook(used_pi)
    install(used_pi)
    assert used_pi.ran("systemctl restart sandless.service")
    assert not used_pi.ran("systemctl reboot")


def test_a_failure_is_logged_on_the_card_and_tried_again_at_the_next_boot(pi):
    hook(pi)
    pi.stand_in("pip", "echo 'ERROR: the wheel is damaged' >&2; exit 1")
    install(pi, exits=1)
    assert "the wheel is damaged" in pi.read(LOG)
    assert "try again" in pi.read(LOG)
    assert (pi.root / PENDING).exists()
    assert not pi.ran(("systemctl disable", "systemctl reboot", "systemctl start"))
    assert pi.read("boot/firmware/sandless-report.txt").startswith(
        "Cause: The install did not finish: the wheel"
    )


def test_a_mistake_in_the_settings_does_not_hold_up_the_install(pi):
    hook(pi)
    pi.stand_in("sandless", '[ -z "$SANDLESS_CARD_SETTINGS" ] || exit 2; echo dtparam=i2c_arm=on')
    install(pi)
    assert not (pi.root / PENDING).exists()


def test_changed_settings_change_the_block_with_one_reboot(used_pi):
    used_pi.write(LAUNCHER, "#!/bin/sh\n" + boot_config("dtparam=spi=on", "gpio=4=op,dh"))
    follow_settings(used_pi)
    assert used_pi.boot_lines_for_every_model()[-3:-1] == ["dtparam=spi=on", "gpio=4=op,dh"]
    assert used_pi.ran("systemctl") == ["systemctl reboot"]

    before = used_pi.contents()
    follow_settings(used_pi)
    assert used_pi.contents() == before
    assert not used_pi.ran("systemctl")


def test_a_config_txt_saved_by_notepad_causes_no_reboot(used_pi):
    used_pi.write(CONFIG, used_pi.read(CONFIG).replace("\n", "\r\n"))
    follow_settings(used_pi)
    assert not used_pi.ran("systemctl")


def test_a_block_that_cannot_be_written_causes_no_reboot(used_pi):
    used_pi.write(LAUNCHER, "#!/bin/sh\n" + boot_config("gpio=4=op,dh"))
    used_pi.stand_in("mv", "exit 1")
    used_pi.run(used_pi.root / "opt/sandless/scripts/follow-settings.sh", exits=1)
    assert not used_pi.ran("systemctl")


def test_a_mistake_stays_on_the_card_until_it_is_mended(used_pi):
    config, sound = used_pi.read(CONFIG), used_pi.read(LAUNCHER)
    used_pi.write(LAUNCHER, "#!/bin/sh\necho 'sandless.yaml:1: buzer is not a setting' >&2; exit 2")
    follow_settings(used_pi)
    assert used_pi.read(MISTAKES) == "sandless.yaml:1: buzer is not a setting\n"
    assert used_pi.read(CONFIG) == config

    used_pi.write(LAUNCHER, sound)
    follow_settings(used_pi)
    assert not (used_pi.root / MISTAKES).exists()
