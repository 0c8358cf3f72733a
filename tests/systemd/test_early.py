"""What the box's unit waits for, on a scratch root. tests/system boots the real thing."""

import pytest

from tests.systemd.scratch import CONFIG, SYSTEMD

EARLY = SYSTEMD / "early.sh"


def has_to_wait(pi, *devices, uptime=5):
    """Each device is in the group that udev would give it."""
    pi.write("proc/uptime", f"{uptime}.25 1.00\n")
    for device in devices:
        pi.write(f"dev/{device}", "")
    (pi.commands / "stat").unlink()
    (pi.commands / "sleep").unlink()
    pi.stand_in(
        "stat",
        'shift 2; for each; do [ -e "$each" ] && echo "${each##*/}"; done | sed -E "s/chip.*|-1|dev.*//"',
    )
    pi.stand_in("sleep", 'echo 60.0 >"$SANDLESS_TEST_ROOT/proc/uptime"')
    pi.run(EARLY, "wait")
    return bool(pi.ran("sleep"))


@pytest.mark.parametrize(
    "devices", [("gpiochip0", "i2c-1"), ("gpiochip11", "i2c-1"), ("gpiochip15", "spidev0.1")]
)
def test_it_does_not_wait_whatever_the_chips_number(pi, devices):
    assert not has_to_wait(pi, *devices)


@pytest.mark.parametrize(("uptime", "waits"), [(5, True), (90, False)])
def test_it_waits_for_a_missing_bus_only_while_the_pi_is_booting(pi, uptime, waits):
    assert has_to_wait(pi, "gpiochip0", uptime=uptime) == waits


def test_it_waits_for_the_cards_settings(pi):
    (pi.root / CONFIG).unlink()
    assert has_to_wait(pi, "gpiochip0", "i2c-1")


@pytest.mark.parametrize(("fsck", "mounts"), [(0, True), (1, True), (4, False), (127, False)])
def test_the_boot_partition_is_mounted_only_once_it_is_sound(pi, fsck, mounts):
    for name in ("modprobe", "mount"):
        pi.stand_in(name, "")
    pi.stand_in("findmnt", "echo /dev/mmcblk0p1")
    pi.stand_in("fsck.vfat", f"exit {fsck}")
    pi.run(EARLY, "open")
    assert not pi.ran("fsck"), "it was mounted already"

    (pi.root / CONFIG).unlink()
    pi.run(EARLY, "open")
    assert bool(pi.ran("mount")) == mounts
