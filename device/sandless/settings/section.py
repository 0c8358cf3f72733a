"""One section of the settings: the owner's values, laid over the shipped ones."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from sandless.files.mistakes import Findings, Where, nearest, one_of, quoted, suggest
from sandless.settings.schema import Invalid, Kind
from sandless.settings.yaml_tree import Node

T = TypeVar("T")

WhyUndrawable = Callable[[str], str | None]
DRAWABLE = "in Latin, Greek or Cyrillic letters"
MOST_SUGGESTIONS = 50  # each is slow, and a file with more unknown keys than this is the wrong file


class Section:
    """A value that will not do is reported, and the shipped one is used so that checking can go on."""

    def __init__(
        self, path: str, shipped: Node, own: Node | None, findings: Findings, why_undrawable: WhyUndrawable
    ) -> None:
        self.findings, self.why_undrawable = findings, why_undrawable
        self._path, self._where = path, (own or shipped).where
        self._shipped = shipped.value if isinstance(shipped.value, dict) else {}
        self._own = own.value if own and isinstance(own.value, dict) else {}
        self._asked: dict[str, Section | None] = {}
        self._refused: set[str] = set()
        if own and own.value is not None and not isinstance(own.value, dict):
            what = f"{path.rstrip('.') or 'the file'} must hold settings, not {_describe(own)}."
            example = next(iter(self._shipped), "name")
            findings.refuse(own.where, f"{what} Write each on its own line, as `{example}: ...`.")

    def name(self, key: str) -> str:
        return self._path + key

    def where(self, key: str) -> Where:
        node = self._own.get(key) or self._shipped.get(key)
        return node.where if node else self._where

    def own(self, key: str) -> Node | None:
        self._asked.setdefault(key, None)
        return self._own.get(key)

    def was_refused(self, key: str) -> bool:
        return key in self._refused

    def section(self, key: str, shorthand: str | None = None) -> "Section":
        """With a shorthand, `key: value` stands for `key: {shorthand: value}`."""
        own = self._own.get(key)
        if shorthand and own and isinstance(own.value, str):
            own = own._replace(value={shorthand: own})
        section = Section(f"{self.name(key)}.", self._shipped[key], own, self.findings, self.why_undrawable)
        self._asked[key] = section
        return section

    def get(self, key: str, kind: Kind[T]) -> T:
        return next(self._values(key, kind))

    def everything(self, kind: Kind[T]) -> dict[str, T]:
        """For a section whose keys the owner may add to."""
        keys = self._shipped | self._own
        return {key: value for key in keys for value in islice(self._values(key, kind), 1)}

    def shipped(self, kind: Kind[T]) -> dict[str, T]:
        return {key: kind.read(node) for key, node in self._shipped.items()}

    def shown(self, kind: Kind[str], longest: int) -> Kind[str]:
        """Text that goes on the screen."""
        short = kind.such_that(lambda text: len(text) <= longest, f"at most {longest} characters")
        return short.such_that(lambda text: not self.why_undrawable(text), DRAWABLE)

    def _values(self, key: str, kind: Kind[T]) -> Iterator[T]:
        for node in filter(None, (self.own(key), self._shipped.get(key))):
            try:
                yield kind.read(node)
            except Invalid as invalid:
                self._refused.add(key)
                for faulty, wanted in invalid.faults:
                    what = f"{self.name(key)} must be {wanted}, not {_describe(faulty)}."
                    self.findings.refuse(faulty.where, what)

    def refuse_unknown_keys(self) -> None:
        """Call this last: a key is unknown if nothing has asked for it."""
        for key, node in self._own.items():
            if key not in self._asked:
                name = quoted(self.name(key))[1:-1]
                self.findings.refuse(node.where, f"{name} is not a setting. {self._cure(key)}")
            elif section := self._asked[key]:
                section.refuse_unknown_keys()

    def _cure(self, key: str) -> str:
        if len(self.findings.mistakes) > MOST_SUGGESTIONS:
            return "Remove it."
        homes = [name for name, section in self._asked.items() if section and key in section._asked]
        if homes and not nearest(key, self._asked):
            return f"Indent it under {one_of(homes)}."
        return suggest(key, self._asked)


def _describe(node: Node) -> str:
    match node.value:
        case str(text):
            return quoted(text)
        case list(items) if not any(isinstance(item.value, list | dict) for item in items):
            return quoted(f"[{', '.join(str(item.value or 'null') for item in items)}]")[1:-1]
        case list():
            return "a list of lists or sections"
        case dict():
            return "a section"
    return "nothing"
