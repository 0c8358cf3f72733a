"""The format of house-rules.yaml, which the box writes. A damaged line costs only the rules under it."""

import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from sandless.files.mistakes import Findings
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
    """Each rule by its keys, and the numbers of the damaged lines."""
    lines = re.split(r"\r?\n|\r", text.removeprefix("\ufeff"))
    entries = _entries(lines)
    last = max(entries, default=0)
    if last and last + len(entries[last]) > len(lines) and not _FINISHED.search(lines[-1]):
        entries[last][-1] += "\ufffd"  # the file was cut short, and has lost the end of this entry
        return _read_one_by_one(entries, file)
    nodes = _parse(text, file)
    # Damage can be valid YAML, but then some line has been swallowed by the value above it.
    if entries.keys() <= {node.where.line for node in nodes.values()}:
        return _rules(nodes), []
    return _read_one_by_one(entries, file)


def _read_one_by_one(entries: dict[int, list[str]], file: str) -> tuple[dict[KeyPath, Node], list[int]]:
    """Parses each entry alone, and places it under the headings above it by its indentation."""
    rules: dict[KeyPath, Node] = {}
    damaged: list[int] = []
    headings: KeyPath = ()
    parses, after_heading = 0, False
    depths_below = [_indent(entry[0]) // 2 for entry in entries.values()][1:]
    for (number, entry), depth_below in zip(entries.items(), [*depths_below, 0], strict=True):
        source, found = "\n".join(entry).rstrip(), {}
        depth, odd = divmod(_indent(entry[0]), 2)
        if ":" in source and not odd and depth <= len(headings) and parses < MOST_PARSES:
            parses += 1
            found = _rules(_parse(source, file, number, under=headings[:depth]))
        if len(found) == 1 and source.endswith(":") and not any(node.value for node in found.values()):
            headings, after_heading = next(iter(found)), True
        elif found and rules.keys().isdisjoint(found):
            rules |= found
            headings, after_heading = headings[:depth], False
        else:  # If it may have been a heading, the lines under it must not pass to the heading before.
            damaged += range(number, number + len(entry))
            if "\0" * 7 in source:  # enough to hide any heading
                headings = ()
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


def _parse(source: str, file: str, first_line: int = 1, under: KeyPath = ()) -> dict[KeyPath, Node]:
    """Every section and rule by its keys, or none if there is a mistake."""
    root = parse(source, file, findings := Findings(), first_line)
    return {} if findings.mistakes or _GARBLED.search(source) else dict(_walk(root, under))


def _walk(section: Node, path: KeyPath) -> Iterator[tuple[KeyPath, Node]]:
    if isinstance(section.value, dict):
        for key, node in section.value.items():
            yield (*path, key), node
            yield from _walk(node, (*path, key))


def _rules(nodes: dict[KeyPath, Node]) -> dict[KeyPath, Node]:
    return {path: node for path, node in nodes.items() if not isinstance(node.value, dict)}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
