"""The format of house-rules.yaml, which the box writes. A damaged line costs only the rules under it."""

import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from sandless.files.mistakes import Findings, Where
from sandless.gamekit.settings import KeyPath
from sandless.settings.yaml_tree import Node, parse

HEADING = "# The host's page writes this. It overrules your own settings.\n"
MOST_PARSES = 5000  # of single entries, in a damaged file

_GARBLED = re.compile("[\ufffd\x85\u2028\u2029]")  # a lost byte, or what only YAML takes for a new line
_WRAPPED = re.compile(r".{81}\S*|.*[,\[{\\]")  # older files wrap at the first space past column 80
_FINISHED = re.compile(r"""(['"\]}]|: \d+) *$""")  # with no newline after it, any other end may be a cut
_BADLY_INDENTED_RULE = re.compile(r"(?!(  )*\w)[ \t\0\ufffd]{1,6}\w.*: [\w']")


def write(rules: Mapping[KeyPath, str | None]) -> str:
    top: dict[str, Any] = {}
    for path, text in rules.items():
        section = top
        for key in path[:-1]:
            section = section.setdefault(key, {})
        section[path[-1]] = text
    return HEADING + yaml.safe_dump(top, allow_unicode=True, width=sys.maxsize)


def read(text: str, file: str) -> tuple[dict[KeyPath, Node], list[int]]:
    """Each rule, by its keys as they are written, and the numbers of the damaged lines."""
    lines = re.split(r"\r?\n|\r", text.removeprefix("\ufeff"))
    entries = _entries(lines)
    last = max(entries, default=0)
    is_cut = last and last + len(entries[last]) > len(lines) and not _FINISHED.search(lines[-1])
    nodes = [] if is_cut else _nodes(text, file, 1)
    # Damage can be valid YAML, but then some line has been swallowed by the value above it.
    if entries.keys() <= {node.where.line for _, node in nodes}:
        return _rules(nodes, []), []

    rules, damaged, headings = dict[KeyPath, Node](), list[int](), list[str]()
    parses, after_heading = 0, False
    for (number, entry), below in zip(entries.items(), [*entries.values(), [""]][1:], strict=True):
        (depth, odd), depth_below = divmod(_indent(entry[0]), 2), _indent(below[0]) // 2
        source = "\n".join(entry).rstrip()
        fits = ":" in source and not odd and depth <= len(headings) and not (is_cut and number == last)
        nodes = _nodes(source, file, number) if fits and (parses := parses + 1) <= MOST_PARSES else []
        found = _rules(nodes, headings[:depth])
        if len(found) == 1 and source.endswith(":") and not any(node.value for node in found.values()):
            headings, after_heading = list(next(iter(found))), True
        elif found and not any(path in rules for path in found):
            rules |= found
            headings, after_heading = headings[:depth], False
        else:  # If it may have been a heading, the lines under it must not pass to the heading before.
            damaged += range(number, number + len(entry))
            if "\0" * 7 in source:  # enough to hide any heading
                headings = []
            elif source.endswith(":") and depth_below:
                headings = headings[: min(depth, depth_below - 1)]
            elif not (_BADLY_INDENTED_RULE.match(source) or (after_heading and depth_below == len(headings))):
                headings = headings[:depth]
    return rules, damaged


def _entries(lines: list[str]) -> dict[int, list[str]]:
    """The lines of each key and its value, by the number of the first. Comments and blanks are left out."""
    entries, entry, end = dict[int, list[str]](), [""], 0
    for number, line in enumerate(lines, 1):
        is_wrapped = _indent(line) > _indent(entry[0][:200]) and _WRAPPED.fullmatch(entry[-1])
        if is_wrapped or not re.match(r"\s*(#|$)|(---|\.\.\.|\{\})$", line):
            is_item = re.match(r" *(- |[\]}]$|: )", line) and re.search(r":$|^ *\? |[\[{]", entry[0][:200])
            if entries and (is_item or is_wrapped):
                entry += [*[""] * (number - end - 1), line]
            else:
                entries[number] = entry = [line]
            end = number
    return entries


def _nodes(source: str, file: str, first_line: int) -> list[tuple[KeyPath, Node]]:
    """Every section and rule, or none if there is a mistake."""
    root = parse(source, file, findings := Findings(), exact_keys=True)
    is_sound = isinstance(root.value, dict) and not findings.mistakes and not _GARBLED.search(source)
    return list(_walk((), root, first_line - 1))[1:] if is_sound else []


def _walk(path: KeyPath, node: Node, shift: int) -> Iterator[tuple[KeyPath, Node]]:
    value = node.value
    if isinstance(value, list):
        value = [next(_walk(path, item, shift))[1] for item in value]
    yield path, Node(Where(node.where.file, (node.where.line or 1) + shift), value)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from _walk((*path, key), inner, shift)


def _rules(nodes: list[tuple[KeyPath, Node]], under: list[str]) -> dict[KeyPath, Node]:
    return {(*under, *path): node for path, node in nodes if not isinstance(node.value, dict)}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
