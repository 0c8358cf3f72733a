"""Where the project's own files are. A wheel carries them inside the package, and a checkout beside it."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_HOME = PACKAGE if (PACKAGE / "systemd").is_dir() else PACKAGE.parents[1]

CONFIG, CONSTRAINTS, SYSTEMD = _HOME / "config", _HOME / "constraints.txt", _HOME / "systemd"
