"""Checks the case for the parts that you have, and writes its STL files and pictures."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

try:
    from case import checks, parts, stl
except ModuleNotFoundError as error:
    sys.exit(f"The case needs {error.name}. Run `make case`, or install the extra: pip install '.[case]'")

from case.components import components, spaces
from case.design import PANELS, Design
from case.pictures import pictures
from case.shapes import triangles


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    flags = parser.parse_args(argv)
    design = _design(flags)
    if not design.panel.picture_fits:
        parser.error(
            f"a {flags.panel}-inch picture does not fit that glass: check --panel, --glass and --rise"
        )

    assembled = parts.assembled(design)
    printed = parts.for_printing(design, assembled)
    faults = [fault for name, part in printed.items() for fault in checks.print_faults(name, part)]
    faults += checks.clashes(assembled | components(design) | spaces(design))
    if faults:
        print("This case would not work, so nothing was written:", *faults, sep="\n  ", file=sys.stderr)
        return 2

    try:
        for name, part in printed.items():
            _announce(flags.out / f"{name}.stl").write_bytes(stl.encode(triangles(part)))
        if not flags.no_pictures:
            for name, picture in pictures(design, assembled):
                picture.save(_announce((flags.pictures or flags.out) / f"case-{name}.png"), optimize=True)
    except OSError as error:
        print(f"Could not write the case: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m case", description=__doc__, epilog="Lengths are in millimetres.")
    add = parser.add_argument
    add("--panel", choices=PANELS, default="2.42", help="its size in inches (default: %(default)s)")
    add(
        "--glass",
        type=_mm(10, 70),
        nargs=2,
        metavar=("WIDE", "HIGH"),
        help="the panel's glass, with any frame",
    )
    add("--thickness", type=_mm(2.5, 9), metavar="MM", help="from the panel's front to the back of its board")
    add("--rise", type=_mm(-3.5, 3.5), metavar="MM", help="of the picture's centre above the glass's")
    add("--no-keypad", action="store_true", help="a narrower case, with no place for one")
    add("--no-led", action="store_true", help="a bezel with no hole for one")
    for flag, kind, meaning in [
        ("button-hole", _mm(20, 32), "the diameter of the buttons' holes"),
        ("button-depth", _mm(40, 80), "the room for a button and its connectors, below the face"),
        ("slack", _mm(-0.1, 0.5), "added to every hole, for a printer that makes them tight"),
    ]:
        default = getattr(Design, flag.replace("-", "_"))
        add(f"--{flag}", type=kind, default=default, metavar="MM", help=f"{meaning} (default: {default:g})")
    add("--out", type=Path, default="dist/case", metavar="DIR", help="where to write (default: %(default)s)")
    add("--pictures", type=Path, metavar="DIR", help="another folder for the pictures")
    add("--no-pictures", action="store_true", help="write only the STL files, which is much quicker")
    return parser


def _mm(least: float, most: float) -> Callable[[str], float]:
    def length(text: str) -> float:
        if not least <= float(text) <= most:
            raise ArgumentTypeError(f"{text} is not from {least} to {most} mm")
        return float(text)

    return length


def _design(flags: Namespace) -> Design:
    measured = {"glass": flags.glass and tuple(flags.glass), "thickness": flags.thickness, "rise": flags.rise}
    return Design(
        panel=replace(
            PANELS[flags.panel], **{key: value for key, value in measured.items() if value is not None}
        ),
        keypad=not flags.no_keypad,
        led=not flags.no_led,
        button_hole=flags.button_hole,
        button_depth=flags.button_depth,
        slack=flags.slack,
    )


def _announce(path: Path) -> Path:
    """Makes the file's folder, and prints its name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    print(path, flush=True)
    return path


if __name__ == "__main__":
    sys.exit(main())
