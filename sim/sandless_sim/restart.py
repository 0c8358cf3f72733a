"""How the box starts again after a power cut."""

from argparse import Namespace
from pathlib import Path

from sandless.assembly import Startup
from sandless.cli.arguments import OPTIONS
from sandless.cli.startup import prepare


def prepare_again(options: Namespace, folder: Path | None) -> Startup:
    """Reads the files afresh, as the same command would without `--game` and its options."""
    return prepare(Namespace(**vars(options) | dict.fromkeys(["game", *OPTIONS])), folder)
