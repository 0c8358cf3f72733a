"""The values in force: each of the owner's files, laid over the one before and over the shipped values."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sandless.files.mistakes import Findings, nearest, one_of, quoted, suggest
from sandless.gamekit.settings import ANY_NAME, Entry, Exact, Setting, Values
from sandless.settings import schema
from sandless.settings.schema import Invalid, WhyUndrawable
from sandless.settings.yaml_tree import NO_SPACE, Node, lacks_a_space

SHORTHAND = "fitted"  # in a section that has this key, `section: value` sets it
MOST_SUGGESTIONS = 50  # each is slow, and a file with more unknown keys than this is the wrong file

# A slip of the indentation or the quotes puts Wi-Fi's password where any text near it is. That is not shown.
NEAR_A_PASSWORD = re.compile(r"wi-?fi|^pas+w\w*\W*$|pas+w\w*\s*[:=]", re.IGNORECASE)
HIDDEN = "(hidden)"
QUOTE_IT = "in straight single quotes, as in 'Rose Cottage', with any ' inside them written twice"
MISPLACED = "If it is the Wi-Fi's, indent it under `wifi:`."

Shape = dict[str, "Setting | Shape"]


def shape_of(table: Iterable[Setting]) -> Shape:
    """The table as nested sections."""
    shape: dict[str, Any] = {}
    for setting in table:
        *sections, last = setting.key.split(".")
        inner = shape
        for name in sections:
            inner = inner.setdefault(name, {})
        inner[last] = setting
    return shape


class Layers(NamedTuple):
    """Reads the files' trees as values. One that will not do is reported, and the one under it is used."""

    findings: Findings
    why_undrawable: WhyUndrawable

    def read(self, shape: Shape, shipped: Node | None, own: Sequence[Node], prefix: str = "") -> Values:
        """A section's values. `own` begins with the file that wins."""
        usual = shipped.value if shipped and isinstance(shipped.value, dict) else {}
        layers = [self._keys(shape, node, prefix) for node in own]
        names = [name for layer in (usual, *reversed(layers)) for name in layer]
        entries: dict[str, Entry | Values] = {}
        refused = set()
        for key in dict.fromkeys(names if ANY_NAME in shape else shape):
            inner, nodes = shape.get(key) or shape[ANY_NAME], [layer[key] for layer in layers if key in layer]
            if isinstance(inner, dict):
                entries[key] = self.read(inner, usual.get(key), nodes, f"{prefix}{key}.")
                continue
            if entry := self.entry(inner, prefix + key, usual.get(key), nodes):
                entries[key] = entry
            if nodes and not (entry and entry.own):
                refused.add(key)
        written = [node for node in own if node.value is not None]
        where = next(filter(None, (*written, shipped, *own))).where
        return Values(prefix, entries, where, bool(written), frozenset(refused), self.findings)

    def _keys(self, shape: Shape, node: Node, prefix: str) -> dict[str, Node]:
        if isinstance(node.value, str) and lacks_a_space(node.value):
            self.findings.refuse(node.where, f"{_quoted(node.value, prefix)} is not a setting. {NO_SPACE}")
            return {}
        if isinstance(node.value, str) and SHORTHAND in shape:
            return {SHORTHAND: node}
        if isinstance(node.value, dict):
            for key, unknown in node.value.items():
                if key not in shape and ANY_NAME not in shape:
                    name = prefix + HIDDEN if prefix == "wifi." else _quoted(prefix + key, "")[1:-1]
                    self.findings.refuse(unknown.where, f"{name} is not a setting. {self._cure(shape, key)}")
            return node.value
        if node.value is not None:
            what = f"{prefix.rstrip('.') or 'the file'} must hold settings, not {_describe(node, prefix)}."
            example = next(iter(shape)).replace(ANY_NAME, "name")
            cure = f"Write each on its own line, as `{example}: ...`."
            self.findings.refuse(node.where, f"{what} {MISPLACED if prefix == 'password.' else cure}")
        return {}

    def entry(self, setting: Setting, name: str, shipped: Node | None, own: list[Node]) -> Entry | None:
        sound = []
        for node in filter(None, (*own, shipped)):
            try:
                sound.append((node, schema.read(setting.kind, node, self.why_undrawable)))
            except Invalid as invalid:
                for faulty, wanted in invalid.faults:
                    if not isinstance(setting.kind, Exact):
                        wanted += f", not {_describe(faulty)}"
                    elif not isinstance(faulty.value, str):
                        wanted = QUOTE_IT
                    what = f"{quoted(name)[1:-1]} must be {wanted}."
                    self.findings.refuse(faulty.where, what)
        if not sound:
            return None
        node, value = sound[0]
        written = (
            HIDDEN if value and isinstance(setting.kind, Exact) and setting.kind.is_secret else _written(node)
        )
        return Entry(setting, value, written, node.where, node is not shipped, shipped and sound[-1][1])

    def _cure(self, shape: Shape, key: str) -> str:
        if lacks_a_space(key):
            return NO_SPACE
        if len(self.findings.mistakes) > MOST_SUGGESTIONS:
            return "Remove it."
        homes = [name for name, inner in shape.items() if isinstance(inner, dict) and key in inner]
        if homes and not nearest(key, shape):
            return f"Indent it under {one_of(homes)}."
        return suggest(key, shape)


def _written(node: Node) -> str:
    if isinstance(node.value, list):
        return f"[{', '.join(map(_written, node.value))}]"
    return str(node.value or "null")


def _quoted(text: str, section: str) -> str:
    """Up to where a password may begin."""
    if NEAR_A_PASSWORD.search(section):
        return HIDDEN
    near = NEAR_A_PASSWORD.search(text)
    return quoted(text) if not near or near.end() == len(text) else f'{quoted(text[: near.end()])[:-1]}..."'


def _describe(node: Node, section: str = "") -> str:
    match node.value:
        case str(text):
            return _quoted(text, section)
        case list() if NEAR_A_PASSWORD.search(section):
            return "a list"
        case list(items) if not any(isinstance(item.value, list | dict) for item in items):
            return quoted(_written(node))[1:-1]
        case list():
            return "a list of lists or sections"
        case dict():
            return "a section"
    return "nothing"
