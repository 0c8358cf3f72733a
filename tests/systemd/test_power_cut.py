"""The installer, stopped after each of its steps. tests/system cuts the power of a real kernel."""

import shutil

import pytest

from tests.systemd.scratch import CONFIG, LAUNCHER, SETTINGS, STOCK_CONFIG, UNIT

KILLED = -9


def as_last_released(pi):
    pi.write("opt/sandless/a/bin/sandless", "the old program")
    pi.write("opt/sandless/a/lib/old.py", "")
    (pi.root / LAUNCHER).parent.mkdir()
    (pi.root / LAUNCHER).symlink_to("../a/bin/sandless")
    pi.write(UNIT, "the old unit")


def lasting(pi):
    return {path: text for path, text in pi.contents().items() if "backups" not in path.parts}


def test_every_rename_is_on_the_card_before_anything_else_happens(pi):
    pi.install()
    steps = [line.split()[0] for line in pi.ran("")]
    renames = [number for number, step in enumerate(steps) if step == "mv"]
    assert len(renames) > 5
    assert {(steps[number - 1], steps[number + 1]) for number in renames} == {("sync", "sync")}
    assert steps[-1] == "sync"


def test_after_any_step_there_is_a_whole_box_and_another_run_finishes_the_job(pi, tmp_path):
    as_last_released(pi)
    pi.stand_in("sync", f'cp -a "{pi.root}" "{tmp_path}/cut-$(grep -c ^sync "{pi.log}")"')
    pi.install()
    finished, config = lasting(pi), pi.read(CONFIG)
    assert not (pi.root / "opt/sandless/a").exists()
    cuts = list(tmp_path.glob("cut-*"))
    assert len(cuts) > 30

    pi.stand_in("sync", "")
    seen = []
    for cut in cuts:
        shutil.rmtree(pi.root)
        cut.rename(pi.root)
        if (left := lasting(pi)) in seen:
            continue
        seen.append(left)

        if pi.read(LAUNCHER) == "the old program":
            assert (pi.root / "opt/sandless/a/lib/old.py").exists()
            assert pi.read(UNIT) == "the old unit"
        else:
            assert pi.read(LAUNCHER) == (pi.commands / "sandless").read_text()
        assert pi.read(CONFIG) in (STOCK_CONFIG, config)

        pi.install()
        assert lasting(pi) == finished


def test_the_program_in_use_is_untouched_until_the_new_one_runs(used_pi):
    before = used_pi.read(LAUNCHER)
    used_pi.stand_in("sandless", "exit 1")
    used_pi.install(exits=1)
    assert used_pi.read(LAUNCHER) == before


def test_upgrades_leave_one_program(used_pi):
    for venv in "ba":
        used_pi.install()
        assert [path.parts[-3] for path in used_pi.root.glob("opt/sandless/*/bin/pip")] == [venv]


def test_files_that_a_cut_left_empty_are_written_again(pi):
    pi.install()
    whole = lasting(pi)
    for path in [*pi.root.glob("etc/*/**/*"), *pi.root.glob("opt/**/*"), *pi.root.glob("usr/**/*")]:
        if path.is_file():
            path.write_text("")
            path.chmod(0o644)
    assert pi.read(SETTINGS) == ""
    pi.install()
    assert lasting(pi) == whole


@pytest.mark.parametrize("interrupted", [True, False])
def test_packages_are_fetched_afresh_only_after_apt_was_interrupted(pi, interrupted):
    pi.stand_in("apt-get", "kill -9 $PPID" if interrupted else "")
    pi.install(exits=KILLED if interrupted else 0)
    pi.write("var/lib/apt/lists/half_Packages", "")
    pi.stand_in("apt-get", "")
    pi.stand_in("dpkg", "exit 1")  # as it does for a half-unpacked package
    pi.install()
    assert pi.ran(("dpkg", "apt-get"))[0] == "dpkg --configure --pending"
    assert ("--reinstall" in pi.ran("apt-get install")[0]) == interrupted
    assert (pi.root / "var/lib/apt/lists/half_Packages").exists() != interrupted
