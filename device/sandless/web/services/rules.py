"""House rules, as a form made from the settings' own table.

A field is named by its path, as JSON, since a player's name may have a dot in it.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

from sandless.files import state_files
from sandless.files.mistakes import Where, quoted
from sandless.files.text import tidy
from sandless.gamekit.play import Json
from sandless.gamekit.settings import ANY_NAME, Choice, Entry, Setting, Several, Values
from sandless.settings.schema import wanted
from sandless.settings.yaml_tree import Node
from sandless.web.link.requests import Malformed
from sandless.web.services.house import House

FORM = "the form"  # stands for a file, and a field's number for its line
LONGEST_KEY = 48  # a name may grow in lower case
YAML_MERGE = "<<"
NO_RULES = Node(Where(FORM), None)

KeyPath = tuple[str, ...]
Rules = Mapping[KeyPath, str | None]


class Field(NamedTuple):
    path: KeyPath
    setting: Setting
    entry: Entry | None

    @property
    def text(self) -> str:
        """A list's brackets are left off."""
        written = self.entry.written if self.entry else ""
        if written == "null":
            return ""
        return written[1:-1] if written.startswith("[") and written.endswith("]") else written


def form(house: House) -> list[Json]:
    fields, spelling = [], house.loop.navigation.records.lineup.spelling
    for field in _fields(house, house.settings().values):
        kind, entry = field.setting.kind, field.entry
        source = Path(entry.where.file).name if entry and entry.own else None
        fields.append(
            {
                "name": json.dumps(field.path),
                "path": field.path,
                "label": ", ".join(map(spelling, field.path[2:])),
                "is_rule": field.path[0] in house.loop.navigation.games,  # and not a habit of the box's
                "help": field.setting.help,
                "wanted": wanted(kind),
                "choices": kind.names if isinstance(kind, Choice) else None,
                "text": field.text,
                "source": "here" if source == state_files.HOUSE_RULES else source,
            }
        )
    return fields


def own(house: House) -> dict[str, str]:
    """Every house rule that is not as shipped, wherever it was set."""
    fields = _fields(house, house.settings().values)
    return {json.dumps(field.path): field.text for field in fields if field.entry and field.entry.own}


def change(house: House, texts: Mapping[str, str]) -> dict[str, str]:
    """Gives the mistakes by field, and changes nothing if there are any. No fields at all is a reset."""
    rules, mistakes = trial(house, texts)
    if mistakes:
        return mistakes
    if rules:
        state_files.write(house.folder / state_files.HOUSE_RULES, as_yaml(rules))
    else:  # which a full disk allows too
        (house.folder / state_files.HOUSE_RULES).unlink(missing_ok=True)
    house.apply()
    return {}


def trial(
    house: House, texts: Mapping[str, str], decks: Mapping[str, Path] | None = None
) -> tuple[Rules, dict[str, str]]:
    """What differs from the owner's files, and the mistakes in it by field."""
    without = house.load(NO_RULES, decks)
    underneath = {field.path: field.text for field in _fields(house, without.values)}
    rules: dict[KeyPath, str | None] = {}
    names = {}
    for name, typed in texts.items():
        path, setting = _setting(house, name)
        text, may_be_empty = tidy(typed), isinstance(setting.kind, Several) and not setting.kind.least
        if text != underneath.get(path, "") and (text or may_be_empty):
            rules[path], names[path] = text or None, name

    old, paths, mistakes = set(map(str, without.mistakes)), list(rules), {}
    for mistake in house.load(_as_node(rules), decks).mistakes:
        if mistake.where.file == FORM:
            mistakes[names[paths[(mistake.where.line or 1) - 1]]] = mistake.what
        elif paths and str(mistake) not in old:  # it would stop the box from starting
            blamed = next(filter(partial(_spoils, house, rules, decks, str(mistake)), paths), paths[0])
            mistakes[names[blamed]] = f"With this, {Path(mistake.where.file).name} {mistake.what}"
    return rules, mistakes


def as_yaml(rules: Rules) -> str:
    heading = "# The host's page writes this. It overrules your own settings.\n"
    return heading + yaml.safe_dump(_plain(_as_node(rules)), allow_unicode=True)


def _spoils(
    house: House, rules: Rules, decks: Mapping[str, Path] | None, mistake: str, path: KeyPath
) -> bool:
    """Whether the mistake goes when this rule does."""
    others = {each: text for each, text in rules.items() if each != path}
    return mistake not in map(str, house.load(_as_node(others), decks).mistakes)


def _as_node(rules: Rules) -> Node:
    """As if they had been read from a file, with a line for each."""
    top: dict[str, Node] = {}
    sections: dict[KeyPath, dict[str, Node]] = {(): top}
    for line, (path, text) in enumerate(rules.items(), 1):
        where = Where(FORM, line)
        for depth, key in enumerate(path[:-1]):
            section = sections.setdefault(path[: depth + 1], {})
            sections[path[:depth]].setdefault(key, Node(where, section))
        sections[path[:-1]][path[-1]] = Node(where, text)
    return Node(Where(FORM), top)


def _plain(node: Node) -> object:
    if isinstance(node.value, dict):
        return {key: _plain(inner) for key, inner in node.value.items()}
    return node.value


def _setting(house: House, name: str) -> tuple[KeyPath, Setting]:
    """Whatever is not a house rule is refused here, so no page and no backup can reach a pin or a path."""
    path = _path(name)
    for setting in house.house_rules:
        pattern = setting.key.split(".")
        if len(pattern) == len(path) and all(map(_fits, pattern, path)):
            return path, setting
    raise Malformed(f"{quoted('.'.join(path) or name)} is not a house rule.")


def _path(name: str) -> KeyPath:
    with suppress(ValueError, RecursionError):
        if isinstance(keys := json.loads(name), list) and all(isinstance(key, str) for key in keys):
            return tuple(tidy(key).lower() for key in keys)
    return ()


def _fits(pattern: str, key: str) -> bool:
    if pattern != ANY_NAME:
        return key == pattern
    return 0 < len(key) <= LONGEST_KEY and key.isprintable() and key != YAML_MERGE


def _fields(house: House, values: Values) -> list[Field]:
    """Each row of the table, and for a row about any player, one for each whom the box knows."""
    known = house.loop.navigation.records.lineup.known
    people = [name.lower() for name in known if name != YAML_MERGE]
    return [
        Field(path, setting, entry)
        for setting in house.house_rules
        for path, entry in _matches(setting.key.split("."), values, people)
    ]


def _matches(
    pattern: list[str], found: Entry | Values | None, people: list[str]
) -> Iterator[tuple[KeyPath, Entry | None]]:
    if not pattern:
        yield (), found if isinstance(found, Entry) else None
        return
    entries = found.entries if isinstance(found, Values) else {}
    first, *rest = pattern
    any_names = [*entries, *people] if rest else entries  # only a player has a section of their own
    for key in dict.fromkeys(any_names) if first == ANY_NAME else [first]:
        for path, entry in _matches(rest, entries.get(key), people):
            yield (key, *path), entry
