"""Runs the chosen sections and prints their tables as Markdown."""

import argparse
import sys
import time
from pathlib import Path

from tests.virtual_pi import why_unavailable

from . import machine
from .plan import Plan
from .programs import OTHER, Failure, Release, byte_compile
from .sections import SECTIONS


def other_release(checkout: str) -> Release:
    scripts = Path(checkout).absolute() / ".venv" / "bin"
    if not (scripts / "sandless").is_file():
        raise argparse.ArgumentTypeError(f"{checkout} has no .venv with sandless installed in it.")
    return Release(OTHER, scripts)


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:8} {measure.__doc__}" for name, measure in SECTIONS.items())
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        description="Measure the box against a plain timer on the virtual Pi.",
        epilog=f"sections:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all of them by default")
    parser.add_argument("--quick", action="store_true", help="few samples: for tuning, not for quoting")
    parser.add_argument(
        "--against",
        type=other_release,
        metavar="DIR",
        help="another release's checkout, with its own .venv, to run beside this one in "
        "press, buzzer, launch, crowded, games, large, changes, pages and backup",
    )
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"{name} is not a section. Choose from {', '.join(SECTIONS)}.")
    return arguments


def main() -> int:
    """A missed limit is a result. Only a section that could not be measured makes the run fail."""
    arguments = parse_arguments()
    if reason := why_unavailable():
        sys.exit(reason)
    plan, status = Plan(quick=arguments.quick, other=arguments.against), 0
    for release in plan.releases:
        byte_compile(release)
    print(machine.describe(), end="\n\n")
    if plan.quick:
        print("This is a quick run, with too few samples to quote.\n")
    for name in arguments.sections or SECTIONS:
        measure, began = SECTIONS[name], time.monotonic()
        print(f"## {name}\n\n{measure.__doc__}\n", flush=True)
        try:
            print(measure(plan), end="\n\n", flush=True)
        except (Failure, TimeoutError) as failure:
            print(f"**Not measured:** {failure}\n", flush=True)
            status = 1
        print(f"({name} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
