"""The files that hold settings: the shipped ones, and the owner's."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sandless.files.mistakes import Findings, Mistake, Where
from sandless.files.text import KB, read_text
from sandless.gamekit.settings import Setting, Values
from sandless.settings.exact_text import without_misread_text
from sandless.settings.layers import Layers, shape_of
from sandless.settings.schema import WhyUndrawable
from sandless.settings.secrets import Secrets
from sandless.settings.yaml_tree import Node, parse

LARGEST_SETTINGS = 256 * KB

# A wheel carries config/ inside the package. An editable install reads the checkout's.
_PACKAGE = Path(__file__).parents[1]
SHIPPED = _PACKAGE / "config" if (_PACKAGE / "config").is_dir() else _PACKAGE.parents[1] / "config"


def load(
    table: Sequence[Setting],
    defaults: Mapping[str, Path],
    own: Sequence[Node],
    findings: Findings,
    why_undrawable: WhyUndrawable,
) -> Values:
    """`defaults` has a file for each section that box.yaml lacks. `own` begins with the file that wins."""
    box = read_ours(SHIPPED / "box.yaml", findings)
    sections = {name: read_ours(path, findings) for name, path in defaults.items()}
    shipped = box._replace(value=(box.value if isinstance(box.value, dict) else {}) | sections)
    return Layers(findings, why_undrawable, Secrets(table)).read(shape_of(table), shipped, own)


def read_ours(path: Path, findings: Findings) -> Node:
    """A file that was shipped or that the box wrote, and so is UTF-8. One that is not there is empty."""
    try:
        return parse(path.read_text(encoding="utf-8", errors="replace"), str(path), findings)
    except OSError:
        return Node(Where(str(path)), None)


def read_owners(path: Path, table: Sequence[Setting], findings: Findings) -> Node:
    try:
        text = read_text(path, LARGEST_SETTINGS, decoding := Findings())
    except Mistake as mistake:
        findings.mistakes.append(mistake)
        return Node(mistake.where, None)
    if decoding.warnings and Secrets(table).may_be_in(text):  # that warning quotes lines
        findings.warn(Where(str(path)), "is not Unicode, so it was read as Windows-1252. Save it as UTF-8.")
    else:
        findings.warnings += decoding.warnings
    return parse(without_misread_text(text, table, str(path), findings), str(path), findings)
