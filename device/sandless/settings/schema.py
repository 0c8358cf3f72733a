"""Reads a node as the kind of value that its setting declares, or says what it should have been."""

from collections.abc import Callable
from typing import Any

from sandless.files.mistakes import one_of
from sandless.files.text import is_legible, tidy
from sandless.gamekit.options import as_number
from sandless.gamekit.settings import (
    Checked,
    Choice,
    Exact,
    File,
    FileName,
    Kind,
    Number,
    OrWord,
    Several,
    Text,
    YesNo,
)
from sandless.settings.yaml_tree import Node

WhyUndrawable = Callable[[str], str | None]

YES, NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
IN_QUOTES = "in straight single quotes, as in 'Rose Cottage', with any ' inside them written twice"


class Invalid(Exception):
    """Some nodes are not what was wanted."""

    def __init__(self, *faults: tuple[Node, str]) -> None:
        self.faults = faults


def wanted(kind: Kind) -> str:
    """A kind in words, to follow "must be"."""
    match kind:
        case Number():
            return str(kind)
        case Choice(names):
            return one_of(names)
        case YesNo():
            return "true or false"
        case Text():
            return kind.noun
        case Exact():
            return kind.wanted
        case File():
            return "a file's name"
        case Several():
            return f"a list of {kind.noun}"
        case OrWord():
            return kind.wanted or f"{wanted(kind.kind)}, or {' or '.join(kind.words)}"
        case Checked():
            return wanted(kind.kind)


def may_have_spaces(kind: Kind) -> bool:
    """Whether one value of this kind can have a space in it."""
    match kind:
        case Number() | YesNo():
            return False
        case Text():
            return kind.has_spaces
        case OrWord() | Checked():
            return may_have_spaces(kind.kind)
    return True


def read(kind: Kind, node: Node, why_undrawable: WhyUndrawable) -> Any:
    try:
        return _convert(kind, node, why_undrawable)
    except ValueError:
        raise Invalid((node, wanted(kind))) from None


def _convert(kind: Kind, node: Node, why_undrawable: WhyUndrawable) -> Any:
    """Raises ValueError, or Invalid to be more exact."""
    match kind:
        case Number():
            return _number(kind, _scalar(node).lower())
        case Choice(names) if _scalar(node).lower() in names:
            return _scalar(node).lower()
        case YesNo() if _scalar(node).lower() in (*YES, *NO):
            return _scalar(node).lower() in YES
        case Text(longest, case):
            text = case(_scalar(node))
            if longest and len(text) > longest:
                raise Invalid((node, f"at most {longest} characters"))
            if longest and not kind.is_name and why_undrawable(text):
                raise Invalid((node, "in Latin, Greek or Cyrillic letters"))
            if kind.is_name and not is_legible(text):
                raise Invalid((node, "a name without control characters"))
            return text
        case Exact() if not isinstance(node.value, str):
            raise Invalid((node, IN_QUOTES))
        case Exact(holds) if holds(str(node.value)):
            return node.value
        case File() if "\0" not in _scalar(node):
            return FileName(str(node.value).strip(), node.where)
        case Several():
            return _several(kind, node, why_undrawable)
        case OrWord(other, words):
            word = "none" if node.value is None else _scalar(node).lower()
            return words[word] if word in words else _convert(other, node, why_undrawable)
        case Checked(other, holds):
            if not holds(value := read(other, node, why_undrawable)):
                raise Invalid((node, kind.wanted))
            return value
    raise ValueError


def _scalar(node: Node) -> str:
    if not isinstance(node.value, str) or not (text := tidy(node.value)):
        raise ValueError
    return text


def _number(kind: Number, text: str) -> float:
    value = int(text, 16) if kind.whole and text.startswith("0x") else as_number(text)
    if not kind.holds(value):
        raise ValueError
    return value


def _several(kind: Several, node: Node, why_undrawable: WhyUndrawable) -> tuple[Any, ...]:
    items = _items(node, commas_divide=not isinstance(kind.item, File))
    if not may_have_spaces(kind.item):
        items = [word for item in items for word in _words(item)]
    if not kind.least <= len(items) <= kind.most:
        raise ValueError
    values, faults = [], list[tuple[Node, str]]()
    for item in items:
        try:
            values.append(read(kind.item, item, why_undrawable))
        except Invalid as invalid:
            faults += invalid.faults
    if faults:
        raise Invalid(*faults)
    return tuple(values)


def _items(node: Node, commas_divide: bool) -> list[Node]:
    """The brackets may be left off."""
    match node.value:
        case list(items):
            return items
        case str(text) if commas_divide:
            return [node._replace(value=item.strip()) for item in text.split(",") if item.strip()]
    return [] if node.value is None else [node]


def _words(item: Node) -> list[Node]:
    """Divides an item at its spaces. On a form, the list's brackets are part of the text."""
    if not isinstance(item.value, str):
        return [item]
    words = item.value.removeprefix("[").removesuffix("]").split()
    return [item._replace(value=word) for word in words] or [item]
