"""`sandless card`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

MEANING = "make a newly written Raspberry Pi OS card install the box by itself"


def add_to(parser: ArgumentParser) -> None:
    parser.set_defaults(command=card)
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="the card's boot partition, called bootfs"
    )
    parser.add_argument("--country", metavar="XX", help="for Wi-Fi, such as GB, if Imager was not told")
    parser.add_argument(
        "--machine",
        choices=["aarch64", "x86_64"],
        default="aarch64",
        help="the processor to fetch wheels for (default: a Pi's)",
    )


def card(options: Namespace) -> None:
    from sandless.card import prepare  # kept out of the box's start-up

    print(prepare(options.folder, options.country, options.machine))
