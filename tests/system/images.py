"""Builds the guest's disks from Debian's packages, and keeps the slow parts for the next run."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).parents[2]
SCRIPTS = Path(__file__).parent / "guest"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "sandless-system-test")
RELEASE = "a91fea1"
FROM_APT = ["python3-cbor2", "python3-pil", "python3-yaml"]  # what the installer needs, and Pi OS Lite lacks
TOOLS = ["qemu-system-x86_64", "mmdebstrap", "cpio", "mke2fs", "mkfs.vfat", "mcopy", "unshare", "xzcat"]


def why_unavailable():
    if sys.platform != "linux" or os.uname().machine != "x86_64" or os.geteuid() != 0:
        return "the guest is built in a chroot, so this needs root on x86-64 Linux"
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        return (
            f"no {missing[0]}. Install: qemu-system-x86 mmdebstrap cpio e2fsprogs dosfstools mtools xz-utils"
        )
    return None


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def _cached(name, depends_on, make):
    """The folder that `make` fills. It is made again only when `depends_on` changes."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:12]}"
    if not folder.exists():
        for stale in CACHE.glob(f"{name}-*"):
            shutil.rmtree(stale)
        (unfinished := CACHE / f"{name}-unfinished").mkdir(parents=True)
        make(unfinished)
        unfinished.rename(folder)
    return folder


def _scripts(*names):
    return [(SCRIPTS / name).read_bytes() for name in ("build.sh", *names)]


def _build(step, out, *inputs):
    run("bash", SCRIPTS / "build.sh", step, out, *inputs)


def _download(project, folder, *arguments):
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--constraint", project / "constraints.txt"]
    run(*pip, "--dest", folder, *arguments)


def _kernel():
    def make(out):
        _download(PROJECT, out, "--no-deps", "--no-binary=lgpio", "lgpio")
        _build("kernel", out)

    return _cached("kernel", _scripts("compile.sh", "pi_board.c"), make)


def _wheels(project, name):
    """All that its installer asks pip for."""
    described = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))
    wanted = [*described["build-system"]["requires"], *described["project"]["dependencies"], "gpiod"]
    flags = ["--only-binary=:all:", "--python-version=3.13"]
    flags += [f"--platform={each}_x86_64" for each in ("manylinux_2_28", "manylinux2014")]
    return _cached(
        name,
        [wanted, (project / "constraints.txt").read_bytes()],
        lambda out: _download(project, out, *flags, *wanted),
    )


def stock():
    """A folder with `vmlinuz`, `initrd`, and in `root.img` a system that has never seen sandless."""
    packages = _cached("packages", [_scripts(), FROM_APT], lambda out: _build("packages", out, *FROM_APT))
    parts = [_kernel(), packages]
    return _cached(
        "stock", [parts, _scripts("init.sh", "pi-os.sh")], lambda out: _build("stock", out, *parts)
    )


def released():
    """A folder with the `root.img` and `config.txt` of a system that has the last release installed."""

    def make(out):
        with TemporaryDirectory() as project:
            archive = run("git", "-C", PROJECT, "archive", RELEASE, stdout=subprocess.PIPE).stdout
            run("tar", "-x", "-C", project, input=archive)
            wheels = _wheels(Path(project), "old_wheels")
            _build("installed", out, stock(), project, wheels, SCRIPTS / "boot/config.txt")

    return _cached("released", [stock(), RELEASE], make)


def installed():
    """The same for the project as it is now, which spares a test the install."""
    with TemporaryDirectory() as project:
        _copy_project(Path(project))
        files = [
            path.read_bytes()
            for name in ("device", "systemd")
            for path in sorted(Path(project, name).rglob("*.*"))
        ]
        inputs = stock(), project, _wheels(PROJECT, "wheels"), SCRIPTS / "boot/config.txt"
        return _cached("installed", [stock(), files], lambda out: _build("installed", out, *inputs))


def make_copied_disk(image, empty):
    """What a maker would copy to the Pi, and what pip would fetch. The guest has it at /srv/copied."""
    with TemporaryDirectory() as folder:
        if not empty:
            _copy_project(Path(folder, "sandless"))
            shutil.copytree(_wheels(PROJECT, "wheels"), Path(folder, "wheels"))
        run("mke2fs", "-q", "-t", "ext4", "-d", folder, image, "200M", stdout=subprocess.DEVNULL)


def _copy_project(folder):
    listing = ["git", "-C", PROJECT, "ls-files", "--cached", "--others", "--exclude-standard", "-z"]
    for name in run(*listing, stdout=subprocess.PIPE, text=True).stdout.split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
