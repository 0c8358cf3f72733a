"""The installer, run against a scratch root."""

import re

import pytest

from tests.systemd.scratch import (
    CONFIG,
    GAMES,
    MODEL,
    SETTINGS,
    STOCK_CONFIG,
    SYSTEMD,
    UNIT,
    boot_config,
)

MOVED_BUZZER = boot_config("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "gpio=4=op,dh")
# The shipped settings are sound, and only the installed command is told where the owner's are.
MISTAKEN = """
    [ -z "$CONFIGURATION_DIRECTORY" ] || { echo 'box.yaml:1: buzer is not a setting' >&2; exit 2; }
    echo dtparam=i2c_arm=on"""


def test_a_fresh_install_puts_everything_in_place(pi):
    assert "sudo reboot" in pi.install()

    for source, target in {
        "sandless.service": UNIT,
        "sandless-web.service": "etc/systemd/system/sandless-web.service",
        "sandless-web.socket": "etc/systemd/system/sandless-web.socket",
        "sandless-wifi@.service": "etc/systemd/system/sandless-wifi@.service",
        "report/font.txt": "opt/sandless/scripts/report/font.txt",
        "wifi.conf": "etc/NetworkManager/conf.d/sandless.conf",
        "box.yaml": SETTINGS,
        "50-sandless.rules": "etc/polkit-1/rules.d/50-sandless.rules",
        "sandless": "usr/local/bin/sandless",
    }.items():
        assert pi.read(target) == (SYSTEMD / source).read_text()
    assert pi.read("etc/modules-load.d/sandless.conf") == "i2c-dev\n"
    for folder in "etc/sandless/decks", "boot/firmware/decks", "var/lib/sandless":
        assert (pi.root / folder).is_dir()
    assert re.findall(r"^(.*?):", pi.read("etc/passwd"), re.MULTILINE) == ["sandless", "sandless-web"]
    (enabled,) = pi.ran("systemctl enable")
    wanted = {path.name for path in SYSTEMD.glob("*.s[eo]*") if "WantedBy" in path.read_text()}
    assert set(enabled.split()[2:]) == wanted - {"sandless-card.service"}
    assert not pi.ran("systemctl restart")


def test_the_manual_lists_everything_that_is_installed(pi):
    manual = (SYSTEMD.parent / "docs/install.md").read_text("utf-8")
    before = pi.contents()
    pi.install()

    listed = [
        place for path in re.findall(r"^\| `/(.*?)`", manual, re.MULTILINE) for place in pi.root.glob(path)
    ]
    written = {path for path, text in pi.contents().items() if text and path not in before}
    for path in written - {pi.root / "etc/passwd"}:
        assert any(path.is_relative_to(place) for place in listed), path
    for package in re.findall(r"python3-\w+|polkitd|avahi-daemon|\biw", pi.ran("apt-get install")[0]):
        assert f"`{package}`" in manual
    assert f"```ini\n{pi.read(CONFIG).removeprefix(STOCK_CONFIG)}```" in manual


def test_lgpio_comes_from_apt_and_gpiozero_from_pip(pi):
    pi.install()
    assert "python3-lgpio" in pi.ran("apt-get install")[0]
    assert pi.ran("python3 -m venv --system-site-packages")
    assert "gpiozero==" in pi.ran("pip install")[0]
    assert "pillow" not in pi.ran("pip install")[0]


def test_a_pi_with_no_wheels_for_the_optional_libraries_goes_without(pi):
    pi.stand_in("pip", 'case $* in *--only-binary*) exit 1 ;; esac; cp "$PATH/sandless" "${0%/*}"')
    said = pi.install()
    assert "without gpiod" in said


def test_a_pi_with_no_polkit_is_told_what_will_not_work(pi):
    assert "polkit is missing" not in pi.install("--offline")
    (pi.commands / "pkaction").unlink()
    assert "polkit is missing" in pi.install("--offline")


def test_spi_is_on_only_while_the_settings_need_it(used_pi):
    assert "spi" not in used_pi.read(CONFIG)
    used_pi.stand_in("sandless", boot_config("dtparam=spi=on", "gpio=18=op,dl"))
    used_pi.install()
    assert "dtparam=spi=on" in used_pi.boot_lines_for_every_model()


def test_the_service_can_read_its_files_whatever_the_owners_umask(pi):
    pi.install()
    assert (pi.root / SETTINGS).stat().st_mode & 0o777 == 0o644
    for path in "usr/local/bin/sandless", "opt/sandless", "etc/sandless/decks":
        assert (pi.root / path).stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize("config", [STOCK_CONFIG, STOCK_CONFIG.rstrip(), ""])
def test_the_boot_lines_apply_to_every_model(pi, config):
    pi.write(CONFIG, config)
    pi.install()
    assert pi.read(CONFIG).startswith(config)
    assert {
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "gpio=18=op,dl",
    } <= set(pi.boot_lines_for_every_model())


def test_an_upgrade_keeps_settings_decks_and_games_and_restarts_the_box(used_pi):
    before = used_pi.contents()
    assert "running" in used_pi.install()
    assert used_pi.contents() == before
    assert used_pi.ran("pip install")
    assert used_pi.ran("systemctl restart sandless.service")


def test_a_second_run_before_the_reboot_still_asks_for_it(pi):
    pi.install()
    assert "sudo reboot" in pi.install()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_changed_buzzer_changes_its_boot_line_and_no_other(used_pi, newline):
    before = used_pi.read(CONFIG) + "[pi4]\narm_boost=1\n"
    used_pi.write(CONFIG, before.replace("\n", newline))
    used_pi.stand_in("sandless", MOVED_BUZZER)
    assert "sudo reboot" in used_pi.install()
    assert used_pi.read(CONFIG) == before.replace("gpio=18=op,dl", "gpio=4=op,dh")


def test_every_version_that_is_replaced_is_backed_up(used_pi):
    second = used_pi.read(CONFIG)
    used_pi.write(UNIT, "edited by the owner\n")
    used_pi.stand_in("sandless", MOVED_BUZZER)
    used_pi.install()
    assert used_pi.backups() == {STOCK_CONFIG, second, "edited by the owner\n"}


def test_broken_settings_leave_the_boot_line_alone(used_pi):
    before = used_pi.read(CONFIG)
    used_pi.stand_in("sandless", MISTAKEN)
    assert "buzer is not a setting" in used_pi.install(exits=2)
    assert used_pi.read(CONFIG) == before


def test_broken_settings_still_give_a_first_install_a_panel_to_show_the_mistake_on(pi):
    pi.stand_in("sandless", MISTAKEN)
    pi.install(exits=2)
    assert "dtparam=i2c_arm=on" in pi.boot_lines_for_every_model()
    assert pi.ran("systemctl enable")


def test_the_program_can_put_only_buses_and_pins_in_config_txt(used_pi):
    before = used_pi.read(CONFIG)
    used_pi.stand_in("sandless", boot_config("gpio=18=op,dl", "kernel=other.img"))
    used_pi.install(exits=2)
    assert used_pi.read(CONFIG) == before


@pytest.mark.parametrize("command", ["apt-get", "pip"])
def test_a_failed_download_stops_before_the_boot_file_or_the_service(pi, command):
    pi.stand_in(command, "exit 100")
    assert "run this again" in pi.install(exits=1)
    assert pi.read(CONFIG) == STOCK_CONFIG
    assert not pi.ran("systemctl")


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
@pytest.mark.parametrize("which", ["pi", "used_pi"])
def test_a_dry_run_changes_nothing_and_needs_no_root(request, which, options):
    pi = request.getfixturevalue(which)
    pi.stand_in("id", "echo 1000")
    before = pi.contents()
    assert "+ systemctl daemon-reload" in pi.install("--dry-run", *options)
    assert pi.contents() == before
    assert pi.ran("") == pi.ran(("getent", "id", "sandless check"))


def test_uninstalling_leaves_only_what_is_the_owners(used_pi):
    units = list(used_pi.root.glob("etc/systemd/system/*[!@].s*"))
    used_pi.install("--uninstall")
    for unit in units:
        assert used_pi.ran(f"systemctl stop {unit.name}")
        assert used_pi.ran(f"systemctl disable {unit.name}")
    assert used_pi.read("etc/passwd") == ""
    assert used_pi.read(CONFIG) == STOCK_CONFIG
    files = {str(path.relative_to(used_pi.root)) for path in used_pi.root.rglob("*") if path.is_file()}
    assert {path for path in files if not path.startswith("var/backups")} == {
        *(MODEL, CONFIG, "etc/passwd", "dev/i2c-1"),
        *(SETTINGS, GAMES, "boot/firmware/decks/ours.csv"),
    }


def test_uninstalling_keeps_the_owners_later_lines_on_every_model(used_pi):
    used_pi.write(CONFIG, used_pi.read(CONFIG) + "disable_splash=1\n")
    used_pi.install("--uninstall")
    assert used_pi.read(CONFIG) == STOCK_CONFIG + "[all]\ndisable_splash=1\n"


def test_an_owner_whose_login_is_named_sandless_keeps_it(pi):
    login = "sandless:x:1000:1000::/home/sandless:/bin/bash\n"
    pi.write("etc/passwd", login)
    pi.install()
    pi.install("--uninstall")
    assert pi.read("etc/passwd") == login


def test_uninstalling_what_is_not_installed_does_nothing(pi):
    before = pi.contents()
    pi.install("--uninstall")
    assert pi.contents() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda pi: (pi.root / MODEL).unlink(), "not a Raspberry Pi"),
        (lambda pi: pi.write(MODEL, "Pine64 RockPro64\0"), "not a Raspberry Pi"),
        (lambda pi: (pi.root / CONFIG).unlink(), "Bookworm or later"),
        (lambda pi: pi.stand_in("getent", "exit 2"), "groups gpio, i2c and spi"),
        (lambda pi: pi.stand_in("id", "echo 1000"), "sudo"),
        (lambda pi: pi.write(CONFIG, "# END sandless\n"), "damaged"),
        (lambda pi: pi.write("proc/cmdline", "overlayroot=tmpfs console=tty1\n"), "overlay file system"),
    ],
    ids=["a PC", "another board", "Bullseye", "another OS", "no sudo", "half a block", "an overlay"],
)
def test_it_refuses_before_changing_anything(pi, spoil, message):
    spoil(pi)
    before = pi.contents()
    assert message in pi.install(exits=1)
    assert pi.contents() == before
    assert not pi.ran("apt-get")


def test_a_misspelt_option_installs_nothing(pi):
    assert "Usage" in pi.install("--dryrun", exits=2)
    assert not pi.ran("")
