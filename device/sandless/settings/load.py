"""All the settings: the shipped files, the owner's file over them, and the decks that they name."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from sandless.backend import MINUTE, Light, Notice, Wiring
from sandless.box.state import Idle
from sandless.decks.library import Library, resolve
from sandless.files.mistakes import Findings, Mistake, Where
from sandless.files.text import KB, read_text
from sandless.gamekit.options import Span
from sandless.gamekit.play import Offer
from sandless.gamekit.sounds import Volume
from sandless.settings.schema import PATH, choice, number, several, whole
from sandless.settings.section import Section, WhyUndrawable
from sandless.settings.wiring import read_wiring
from sandless.settings.yaml_tree import Node, parse

LARGEST_SETTINGS = 256 * KB
MINUTES = number(Span(0.01, 10_000))

# A wheel carries config/ inside the package. An editable install reads the checkout's.
_PACKAGE = Path(__file__).parents[1]
SHIPPED = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parents[1] / "config"

ReadOffer = Callable[[Section, Library], Offer]


class Settings(NamedTuple):
    wiring: Wiring
    lights: Mapping[str, Light]
    volume: Volume
    idle: Idle
    offers: Mapping[str, Offer]
    notices: tuple[Notice, ...]  # for the screen
    warnings: tuple[str, ...]  # for the log


class BrokenSettings(Exception):
    """Carries as much of the wiring as could be read, so that the OLED can be told."""

    def __init__(self, findings: Findings, wiring: Wiring) -> None:
        self.mistakes = sorted(findings.mistakes, key=lambda found: (found.where.file, found.where.line or 0))
        self.wiring = wiring
        super().__init__("\n".join(dict.fromkeys([*findings.warnings, *map(str, self.mistakes)])))


def load(
    path: Path | None, games: Mapping[str, ReadOffer], why_undrawable: WhyUndrawable, forgiving: bool = False
) -> Settings:
    findings = Findings()
    root = _root(path, findings, why_undrawable)
    wiring = read_wiring(root)
    mixes = root.section("lights").everything(several(whole(0, 255), 3, 3, "red, green and blue"))
    volume = Volume(root.get("sound", choice(*(volume.value for volume in Volume))))
    idle = root.section("idle")
    dim, blank = (round(idle.get(key, MINUTES) * MINUTE) for key in ("dim_minutes", "blank_minutes"))

    beside = (path.parent if path else SHIPPED) / "decks"
    elsewhere = [resolve(node) for node in root.get("deck_folders", several(PATH, 0, 20, "folders"))]
    library = Library(SHIPPED / "cards", [beside, *elsewhere], findings, forgiving)
    offers = {name: read(root.section(name), library) for name, read in games.items()}
    notices = library.notices()

    root.refuse_unknown_keys()
    if findings.mistakes:
        raise BrokenSettings(findings, wiring)
    lights = {colour: (red, green, blue) for colour, (red, green, blue) in mixes.items()}
    warnings = tuple(dict.fromkeys(findings.warnings))
    return Settings(wiring, lights, volume, Idle(dim, blank), offers, notices, warnings)


def _root(path: Path | None, findings: Findings, why_undrawable: WhyUndrawable) -> Section:
    shipped: dict[str, Node] = {}
    for name in ("box.yaml", "games.yaml"):
        if isinstance(sections := _read(SHIPPED / name, findings).value, dict):
            shipped |= sections
    own = _read(path, findings) if path else None
    return Section("", Node(Where(str(SHIPPED)), shipped), own, findings, why_undrawable)


def _read(path: Path, findings: Findings) -> Node:
    try:
        return parse(read_text(path, LARGEST_SETTINGS), str(path), findings)
    except Mistake as mistake:
        findings.mistakes.append(mistake)
        return Node(mistake.where, None)
