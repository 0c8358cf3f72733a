"""The kinds of value that a setting can take. Each reads a node, or says what it should have been."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from sandless.files.mistakes import one_of
from sandless.files.text import tidy
from sandless.gamekit.options import Span, as_number
from sandless.settings.yaml_tree import Node

T = TypeVar("T")
U = TypeVar("U")


class Invalid(Exception):
    """Some nodes are not what was wanted."""

    def __init__(self, *faults: tuple[Node, str]) -> None:
        self.faults = faults


class Kind(NamedTuple, Generic[T]):
    wanted: str
    convert: Callable[[Node], T]  # raises ValueError, or Unfit to be more exact

    def read(self, node: Node) -> T:
        try:
            return self.convert(node)
        except ValueError:
            raise Invalid((node, self.wanted)) from None

    def such_that(self, holds: Callable[[T], object], wanted: str) -> "Kind[T]":
        def convert(node: Node) -> T:
            if not holds(value := self.read(node)):
                raise Invalid((node, wanted))
            return value

        return Kind(self.wanted, convert)

    def or_word(self, words: Mapping[str, U]) -> "Kind[T | U]":
        def convert(node: Node) -> T | U:
            word = "none" if node.value is None else _scalar(node).lower()
            return words[word] if word in words else self.convert(node)

        return Kind(f"{self.wanted}, or {' or '.join(words)}", convert)


def _scalar(node: Node) -> str:
    if not isinstance(node.value, str) or not (text := tidy(node.value)):
        raise ValueError
    return text


def _within(value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError


def whole(low: int, high: int, wanted: str = "a whole number") -> Kind[int]:
    def convert(node: Node) -> int:
        text = _scalar(node).lower().removesuffix(".0")
        value = int(text, 16 if text.startswith("0x") else 10)
        _within(value, low, high)
        return value

    return Kind(f"{wanted} from {low} to {high}", convert)


def number(span: Span) -> Kind[float]:
    def convert(node: Node) -> float:
        value = as_number(_scalar(node))
        if not span.holds(value):
            raise ValueError
        return value

    return Kind(str(span), convert)


def choice(*names: str) -> Kind[str]:
    return Kind(one_of(names), lambda node: names[names.index(_scalar(node).lower())])


def several(kind: Kind[T], least: int, most: float, wanted: str) -> Kind[tuple[T, ...]]:
    """The brackets may be left off."""

    def convert(node: Node) -> tuple[T, ...]:
        items = _items(node, commas_divide=kind is not PATH)
        _within(len(items), least, most)
        values, faults = [], list[tuple[Node, str]]()
        for item in items:
            try:
                values.append(kind.read(item))
            except Invalid as invalid:
                faults += invalid.faults
        if faults:
            raise Invalid(*faults)
        return tuple(values)

    return Kind(f"a list of {wanted}", convert)


def _items(node: Node, commas_divide: bool) -> list[Node]:
    match node.value:
        case list(items):
            return items
        case str(text) if commas_divide:
            return [node._replace(value=item.strip()) for item in text.split(",") if item.strip()]
    return [] if node.value is None else [node]


def _flag(node: Node) -> bool:
    match _scalar(node).lower():
        case "true" | "yes" | "on" | "1":
            return True
        case "false" | "no" | "off" | "0":
            return False
    raise ValueError


def _path(node: Node) -> Node:
    if not _scalar(node) or "\0" in str(node.value):
        raise ValueError
    return node


FLAG = Kind("true or false", _flag)
TEXT = Kind("some text", _scalar)
COLOUR = Kind("a colour's name", lambda node: _scalar(node).lower())
PATH = Kind("a file's name", _path)  # stays a node, so that a missing file can be traced to its line
