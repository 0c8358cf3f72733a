"""Everything that pip will need on the Pi: this very program as a wheel, and its libraries from PyPI."""

import subprocess
import sys
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sandless.backend import Fault
from sandless.card.shipped import CONFIG, CONSTRAINTS, PACKAGE, SYSTEMD

# A card does not say which release it holds, so it gets the wheels for both.
PYTHONS = {"Bookworm": "3.11", "Trixie": "3.13"}
# Every glibc up to Bookworm's, since pip takes a platform's name literally.
PLATFORMS = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, 37))]
# The installer adds these where it can. Pi OS Lite has lgpio and spidev, which have no wheels.
OPTIONAL = ["gpiod>=2"]


def gather(folder: Path, machine: str) -> list[Path]:
    own = pack(folder)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += ["--only-binary=:all:", *(f"--platform={name}_{machine}" for name in PLATFORMS)]
    pip += [f"--constraint={CONSTRAINTS}", f"--dest={folder}", str(own), *OPTIONAL]
    for release, python in PYTHONS.items():
        done = subprocess.run([*pip, f"--python-version={python}"], capture_output=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            cure = "That needs the internet. The card was not changed."
            raise Fault(f"cannot fetch the libraries for {release}. {cure}\n{cause}")
    return sorted(folder.glob("*.whl"))


def pack(folder: Path) -> Path:
    """Zips this program's files into a wheel, since an installed copy has no project to build from."""
    installed = distribution("sandless")
    name = f"sandless-{installed.version}"
    about = f"{name}.dist-info"

    paths = files_in(PACKAGE, "sandless") | {"sandless/constraints.txt": CONSTRAINTS}
    paths |= files_in(CONFIG, "sandless/config") | files_in(SYSTEMD, "sandless/systemd")
    files = {inside: path.read_bytes() for inside, path in paths.items()}
    for file in installed.files or []:
        if file.parts[:2] in ((about, "METADATA"), (about, "licenses")):
            files[file.as_posix()] = file.read_binary()
    files[f"{about}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{about}/entry_points.txt"] = b"[console_scripts]\nsandless = sandless.__main__:main\n"
    record = [f'"{path}",sha256={_digest(data)},{len(data)}\n' for path, data in sorted(files.items())]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()

    wheel = folder / f"{name}-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)  # with no date, so always the same
    return wheel


def files_in(folder: Path, under: str) -> dict[str, Path]:
    """Each file, by the name that it is to have."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
    return {f"{under}/{path.relative_to(folder).as_posix()}": path for path in paths}


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode()
