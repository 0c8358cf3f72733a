"""`sandless card`, on a folder that stands in for the boot partition. pip fetches from a folder too."""

import io
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import requires
from zipfile import ZipFile

import pytest
import yaml

from sandless.card import finding, wheels
from sandless.card.shipped import CONSTRAINTS, SYSTEMD
from sandless.cli import main

HOOK = (SYSTEMD / "cmdline-hook.txt").read_text().strip()
STOCK = "console=serial0,115200 console=tty1 root=PARTUUID=1234abcd-02 rootfstype=ext4 rootwait"
IMAGERS = (
    " systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
)


@pytest.fixture
def boot(tmp_path):
    (folder := tmp_path / "boot fs").mkdir()
    (folder / "config.txt").write_bytes(b"arm_64bit=1\n")
    (folder / "cmdline.txt").write_bytes(f"{STOCK}\n".encode())
    (folder / "issue.txt").write_bytes(b"Raspberry Pi reference 2025-10-01\n")
    (folder / "user-data").write_bytes(b"#cloud-config\r\nhostname: box\r\n")
    return folder


@pytest.fixture
def card(boot, monkeypatch):
    """Runs the command with no libraries, which only the tests of fetching need."""
    monkeypatch.setattr(wheels, "gather", lambda folder, machine: [wheels.pack(folder)])
    return lambda *flags: main(["card", str(boot), *flags])


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def cmdline(boot):
    return (boot / "cmdline.txt").read_bytes().decode()


def test_it_changes_only_cmdline_txt_and_a_second_run_changes_nothing(card, boot):
    before = contents(boot)
    assert card() == 0
    after = contents(boot)
    assert [path.name for path in before if before[path] != after[path]] == ["cmdline.txt"]
    assert (boot / "sandless-install/systemd/card-hook.sh").is_file()
    assert (boot / "sandless-install/systemd/report/__main__.py").is_file()
    assert card() == 0
    assert contents(boot) == after


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\n\n"])
@pytest.mark.parametrize("imagers", ["", IMAGERS])
def test_the_hook_goes_on_the_first_line_before_imagers(card, boot, imagers, ending):
    (boot / "cmdline.txt").write_bytes(f"{STOCK}{imagers}{ending}".encode())
    card()
    assert cmdline(boot) == f"{STOCK} {HOOK}{imagers}{ending}"


def test_the_hook_has_nothing_that_pi_os_would_rewrite_or_half_remove():
    assert "/boot/" not in HOOK
    assert re.sub(r" systemd\.[^ ]*", "", f" {HOOK}") == ""


@pytest.mark.parametrize(("typed", "code"), [("de", "DE"), ("UK", "GB")])
@pytest.mark.parametrize("before", ["", " cfg80211.ieee80211_regdom=US"])
def test_a_country_is_set_or_replaced(card, boot, before, typed, code):
    (boot / "cmdline.txt").write_bytes(f"{STOCK}{before}\n".encode())
    card("--country", typed)
    card()
    assert cmdline(boot) == f"{STOCK} cfg80211.ieee80211_regdom={code} {HOOK}\n"


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("issue.txt", "", ["--country", "GB"]),
        ("firstrun.sh", "cat >wpa_supplicant.conf <<'WPAEOF'\ncountry=GB\n", []),
        ("network-config", 'network:\n  wifis:\n    wlan0:\n      regulatory-domain: "GB"\n', []),
        ("sandless.yaml", "wifi: {name: Home, country: gb}\r\n", []),
    ],
)
def test_it_warns_of_a_card_with_no_country_until_it_has_one(card, boot, capsys, name, text, flags):
    (boot / "sandless.yaml").write_text("wifi: {country: EN}")
    assert card() == 0
    assert "--country GB" in capsys.readouterr().err
    (boot / name).write_text(text)
    assert card(*flags) == 0
    assert capsys.readouterr().err == ""


@pytest.fixture
def find(card, boot, monkeypatch, capsys):
    """Runs the command with no folder, on a computer whose drives are the card's neighbours."""

    def find(answer):
        monkeypatch.setattr(finding, "DRIVES", [str(boot.parent / "*")])
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        return main(["card"]), "".join(capsys.readouterr())

    (boot.parent / "Holiday photos").mkdir()
    return find


@pytest.mark.parametrize(("answer", "code"), [("y\n", 0), (" YES\n", 0), ("n\n", 2), ("\n", 2), ("", 2)])
def test_with_no_folder_it_finds_the_card_and_writes_only_after_a_yes(find, boot, answer, code):
    exited, said = find(answer)
    assert (exited, f"{boot.resolve()}. Put sandless on it?" in said) == (code, True)
    assert (boot / "sandless-install").exists() == (code == 0)


def test_with_two_cards_or_none_it_does_not_guess(find, boot):
    other = shutil.copytree(boot, boot.with_name("bootfs 1"))
    code, said = find("y\n")
    assert (code, "more than one" in said, other.name in said) == (2, True, True)
    for folder in (boot, other):
        assert not (folder / "sandless-install").exists()
        (folder / "config.txt").unlink()
    assert find("y\n")[1].startswith("sandless card: no Raspberry Pi card was found")


def test_on_a_used_card_it_keeps_what_is_the_owners_and_drops_old_wheels(card, boot):
    card()
    (boot / "sandless.yaml").write_text("keypad: true")
    (boot / "decks/ours.csv").write_text("word")
    owners = contents(boot)
    (old := boot / "sandless-install/wheels/sandless-99-py3-none-any.whl").touch()
    card()
    assert not old.exists()
    assert contents(boot) == owners


def test_its_settings_change_nothing_until_they_are_uncommented(card, boot, capsys):
    card()
    settings = boot / "sandless.yaml"
    assert yaml.safe_load(settings.read_text()) is None
    _, examples = settings.read_text().split("\n\n", 1)
    settings.write_text(re.sub(r"^# ", "", examples, flags=re.MULTILINE))
    assert main(["check", "--config", str(settings)]) == 0
    assert "ssd1309" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("spoil", "flags", "message"),
    [
        (lambda boot: (boot / "config.txt").unlink(), [], "no config.txt"),
        (lambda boot: (boot / "cmdline.txt").unlink(), [], "no cmdline.txt"),
        (lambda boot: (boot / "kernel7.img").touch(), [], "32-bit"),
        (lambda boot: (boot / "issue.txt").write_text("Raspberry Pi reference 2023-05-03"), [], "older"),
        (lambda boot: None, ["--country", "GB init=/bin/sh"], "two letters"),
        (lambda boot: None, ["--country", "EN"], "two letters"),
    ],
    ids=["another folder", "another OS", "32-bit", "Bullseye", "no country", "made-up country"],
)
def test_it_refuses_before_changing_anything(card, boot, capsys, spoil, flags, message):
    spoil(boot)
    before = contents(boot), list(boot.iterdir())
    assert card(*flags) == 2
    assert message in capsys.readouterr().err
    assert (contents(boot), list(boot.iterdir())) == before


def test_a_partition_with_no_permissions_to_set_is_written_all_the_same(card, boot, monkeypatch):
    def as_on_fat(*_, **__):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "chmod", as_on_fat)
    monkeypatch.setattr(os, "fchmod", as_on_fat, raising=False)
    assert card() == 0
    assert (boot / "sandless.yaml").read_bytes()
    assert not list(boot.rglob("*.new"))


def test_a_card_that_cannot_take_it_all_is_not_hooked(card, boot, capsys, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = contents(boot)
    monkeypatch.setattr(os, "fsync", full)
    assert card() == 1
    assert "locked or full" in capsys.readouterr().err
    assert contents(boot) == before


@pytest.fixture
def index(tmp_path, monkeypatch):
    (folder := tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


def publish(index, name, tag):
    """An empty wheel, at the tested version."""
    pinned = re.search(rf"(?im)^{re.sub('[-_.]', '.', name)}==(\S+)", CONSTRAINTS.read_text())
    version = pinned[1] if pinned else "99"
    stem = f"{re.sub('[-.]', '_', name)}-{version}"
    with ZipFile(index / f"{stem}-{tag}.whl", "w") as wheel:
        wheel.writestr(
            f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
        wheel.writestr(f"{stem}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")


def test_it_fetches_a_pis_wheels_for_bookworm_and_trixie(boot, index):
    names = {re.match(r"[\w.-]+", need)[0] for need in requires("sandless") if "extra ==" not in need}
    for name in names - {"pillow"} | {"gpiod"}:
        publish(index, name, "py3-none-any")
    for python in ("cp311-cp311", "cp312-cp312", "cp313-cp313"):
        for platform in ("manylinux_2_27_aarch64", "manylinux_2_27_x86_64", "manylinux_2_39_aarch64"):
            publish(index, "pillow", f"{python}-{platform}")

    assert main(["card", str(boot)]) == 0
    fetched = sorted(path.stem.split("-") for path in boot.glob("sandless-install/wheels/*"))
    assert {name for name, *_ in fetched} >= {"sandless", "gpiod", "luma_oled"}
    assert [wheel[-2:] for wheel in fetched if wheel[0] == "pillow"] == [
        ["cp311", "manylinux_2_27_aarch64"],
        ["cp313", "manylinux_2_27_aarch64"],
    ]


def test_with_no_internet_it_says_so_and_changes_nothing(boot, index, capsys):
    before = contents(boot)
    assert main(["card", str(boot)]) == 1
    assert "internet" in capsys.readouterr().err
    assert contents(boot) == before


def test_the_packed_program_runs_away_from_the_checkout_and_packs_itself_the_same(tmp_path):
    wheel = wheels.pack(tmp_path)
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    (tmp_path / "again").mkdir()
    code = """if True:
        import pathlib, sandless.cli, sandless.card.wheels as wheels
        assert wheels.SYSTEMD.is_relative_to(pathlib.Path.cwd().resolve())
        assert sandless.cli.main(["check"]) == 0
        wheels.pack(pathlib.Path("again"))"""
    environment = os.environ | {"PYTHONPATH": str((tmp_path / "site").resolve())}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "again" / wheel.name).read_bytes() == wheel.read_bytes()
