"""YAML to a tree that knows its lines.

The tree is built from the parser's events, so that nesting and aliases are bounded before they cost
anything. Scalars stay text until a setting says what it wants: `No` is a name, and `off` a volume.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from sandless.files.mistakes import Findings, Mistake, Where, quoted
from sandless.files.text import KB, tidy

DEEPEST = 20
TOO_DEEP = f"is nested more than {DEEPEST} deep. No setting needs more than 5 levels."
LARGEST_EXPANSION = 512 * KB  # in characters, with every alias written out

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Node(NamedTuple):
    where: Where  # of its key, if it has one
    value: "str | list[Node] | dict[str, Node] | None"


def parse(text: str, file: str, findings: Findings, *, exact_keys: bool = False) -> Node:
    """Keys are lower-cased. Broken YAML gives the sections before the break, which may name the OLED."""
    root = Node(Where(file, 1), top := dict[str, Node]())
    text = text.replace("\u00a0", " ")  # as pasted from a web page; YAML takes it for a letter
    try:
        return _Builder(text, file, findings, exact_keys).document(top) or root
    except Mistake as mistake:
        findings.mistakes.append(mistake)
    except yaml.MarkedYAMLError as error:
        findings.mistakes.append(_explain(error, text, file))
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two are from impossible escapes
        line = text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
        findings.refuse(Where(file, line), "has a character that YAML does not allow. Retype this line.")
    return root


def _explain(error: yaml.MarkedYAMLError, text: str, file: str) -> Mistake:
    lines = text.split("\n")
    line = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    opened = error.context_mark.line if error.context_mark else line
    if re.match(r"\s*\t", lines[line]):
        return Mistake(Where(file, line + 1), "is not valid YAML: it has a tab. Use spaces instead.")
    if "nesting" in (error.problem or ""):  # some builds of libyaml look ahead, and object first
        return Mistake(Where(file, line + 1), TOO_DEEP)
    context = error.context or ""
    unfinished = any(word in context for word in ("flow", "quoted", "simple key"))
    if "quoted" in context and "\\" in lines[line]:
        cure = "Put single quotes round anything that has a backslash."
    elif unfinished:
        cure = "Close each bracket and quote, and put a colon after each key."
    elif "token" in context:
        cure = "Put quotes round a value that begins with a symbol, or remove the line."
    else:
        cure = "Check the indentation, and that a space follows each colon."
    where = Where(file, (opened if unfinished else line) + 1)
    return Mistake(where, f"is not valid YAML: {error.problem}. {cure}")


class _Builder:
    def __init__(self, text: str, file: str, findings: Findings, exact_keys: bool) -> None:
        self._events: Iterator[Any] = yaml.parse(text, _Parser)
        self._file, self._findings, self._exact = file, findings, exact_keys
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._size = 0

    def document(self, top: dict[str, Node]) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1, top if root is None else None)
                if root is not None and node.value is not None:
                    raise Mistake(node.where, 'starts a second document. Remove the "---" above it.')
                root = root if node.value is None else node
        return root

    def _node(self, event: Any, depth: int, entries: dict[str, Node] | None = None) -> Node:
        where, before = Where(self._file, event.start_mark.line + 1), self._size
        if depth > DEEPEST:
            raise Mistake(where, TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), where)
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value)
            empty = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            node = Node(where, None if empty else event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(where, list(self._children(depth)))
        else:
            node = Node(where, self._mapping(depth, {} if entries is None else entries))
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - before
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._node(event, depth + 1)

    def _alias(self, anchor: str, where: Where) -> Node:
        if anchor not in self._anchors:
            raise Mistake(where, f"{quoted('*' + anchor)} refers to nothing above it. Write the value out.")
        node, size = self._anchors[anchor]
        self._size += size
        if self._size > LARGEST_EXPANSION:
            limit = f"{LARGEST_EXPANSION // KB} KB"
            raise Mistake(where, f"has aliases that expand past the limit of {limit}. Write fewer.")
        return node._replace(where=where)

    def _mapping(self, depth: int, entries: dict[str, Node]) -> dict[str, Node]:
        merged: list[dict[str, Node]] = []
        children = self._children(depth)
        for key, node in zip(children, children, strict=True):
            if not isinstance(key.value, str):
                self._findings.refuse(key.where, "has a key that is not a name. Write it as `name: value`.")
            elif key.value == "<<" and not self._exact:
                for source in node.value if isinstance(node.value, list) else [node]:
                    if not isinstance(source.value, dict):
                        raise Mistake(key.where, "merges something that is not a section. Write it out.")
                    merged.append(source.value)
            elif (name := key.value if self._exact else tidy(key.value).lower()) in entries:
                what = f"{quoted(name)} is given twice, first on line {entries[name].where.line}."
                self._findings.refuse(key.where, f"{what} Keep one.")
            else:
                entries[name] = node._replace(where=key.where)
        for defaults in merged:
            entries.update({name: node for name, node in defaults.items() if name not in entries})
        return entries
