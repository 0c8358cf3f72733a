"""The values in force: each of the owner's files, laid over the one before and over the shipped values."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sandless.files.mistakes import Findings, nearest, one_of, quoted, suggest
from sandless.gamekit.settings import ANY_NAME, Entry, Setting, Values
from sandless.settings import schema
from sandless.settings.schema import Invalid, WhyUndrawable
from sandless.settings.secrets import HIDDEN, Secrets
from sandless.settings.yaml_tree import NO_SPACE, Node, lacks_a_space

SHORTHAND = "fitted"  # in a section that has this key, `section: value` sets it
MOST_SUGGESTIONS = 50  # each is slow, and a file with more unknown keys than this is the wrong file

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
    secrets: Secrets

    def read(self, shape: Shape, shipped: Node | None, own: Sequence[Node], prefix: str = "") -> Values:
        """A section's values. `own` begins with the file that wins."""
        usual = shipped.value if shipped and isinstance(shipped.value, dict) else {}
        layers = [self._keys(shape, node, prefix.removesuffix(".")) for node in own]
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

    def _keys(self, shape: Shape, node: Node, section: str) -> dict[str, Node]:
        if isinstance(node.value, str) and lacks_a_space(node.value):
            self.findings.refuse(node.where, f"{self._shown(node, section)} is not a setting. {NO_SPACE}")
            return {}
        if isinstance(node.value, str) and SHORTHAND in shape:
            return {SHORTHAND: node}
        if isinstance(node.value, dict):
            for key, unknown in node.value.items():
                if key not in shape and ANY_NAME not in shape:
                    what = f"{self._shown_key(key, section)} is not a setting."
                    self.findings.refuse(unknown.where, f"{what} {self._cure(shape, key)}")
            return node.value
        if node.value is not None:
            what = f"{section or 'the file'} must hold settings, not {self._shown(node, section)}."
            cure = f"Write each on its own line, as `{next(iter(shape)).replace(ANY_NAME, 'name')}: ...`."
            if home := self.secrets.home_of(section):
                cure = f"If it is {home}.{section}, indent it under `{home}:`."
            self.findings.refuse(node.where, f"{what} {cure}")
        return {}

    def entry(self, setting: Setting, name: str, shipped: Node | None, own: list[Node]) -> Entry | None:
        sound = []
        for node in filter(None, (*own, shipped)):
            try:
                sound.append((node, schema.read(setting.kind, node, self.why_undrawable)))
            except Invalid as invalid:
                for faulty, wanted in invalid.faults:
                    given = "" if self.secrets.may_be_under(name) else f", not {self._shown(faulty, name)}"
                    self.findings.refuse(faulty.where, f"{quoted(name)[1:-1]} must be {wanted}{given}.")
        if not sound:
            return None
        node, value = sound[0]
        written = HIDDEN if value and setting.is_secret else _written(node)
        return Entry(setting, value, written, node.where, node is not shipped, shipped and sound[-1][1])

    def _shown_key(self, key: str, section: str) -> str:
        if section in self.secrets.sections:
            return f"{section}.{HIDDEN}"
        return self.secrets.quoted(f"{section}.{key}" if section else key)[1:-1]

    def _shown(self, node: Node, key: str) -> str:
        """What was written as this key's value."""
        match node.value:
            case str() | list() if self.secrets.may_be_under(key):
                return HIDDEN
            case str(text):
                return self.secrets.quoted(text)
            case list(items) if not any(isinstance(item.value, list | dict) for item in items):
                return self.secrets.quoted(_written(node))[1:-1]
            case list():
                return "a list of lists or sections"
            case dict():
                return "a section"
        return "nothing"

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
