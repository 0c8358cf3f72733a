"""House rules, as a form made from the settings' own table.

A field is named by its path, as JSON, since a player's name may have a dot in it.
"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from sandless.files import kept
from sandless.files.mistakes import Where, quoted
from sandless.files.text import tidy
from sandless.gamekit.play import Json
from sandless.gamekit.settings import ANY_NAME, Choice, Entry, Setting, Several, Values
from sandless.settings.schema import wanted
from sandless.settings.yaml_tree import Node
from sandless.web.link.requests import Malformed
from sandless.web.services.house import House

FORM = "the form"  # stands for a file, and a field's number for its line
LONGEST_KEY = 24
NO_RULES = Node(Where(FORM), None)

KeyPath = tuple[str, ...]


class Field(NamedTuple):
    path: KeyPath
    setting: Setting
    entry: Entry | None

    @property
    def text(self) -> str:
        """A list's brackets are left off."""
        written = self.entry.written if self.entry else ""
        return "" if written == "null" else written[1:-1] if written.startswith("[") else written


def form(house: House) -> list[Json]:
    fields = []
    for field in _fields(house, house.load(None, None).values):
        kind, entry = field.setting.kind, field.entry
        source = Path(entry.where.file).name if entry and entry.own else None
        fields.append(
            {
                "name": json.dumps(field.path),
                "path": field.path,
                "is_rule": field.path[0] in house.navigation().games,  # and not a habit of the box's
                "help": field.setting.help,
                "wanted": wanted(kind),
                "choices": kind.names if isinstance(kind, Choice) else None,
                "text": field.text,
                "source": "here" if source == kept.HOUSE_RULES else source,
            }
        )
    return fields


def own(house: House) -> dict[str, str]:
    """Every house rule that is not as shipped, wherever it was set."""
    fields = _fields(house, house.load(None, None).values)
    return {json.dumps(field.path): field.text for field in fields if field.entry and field.entry.own}


def change(house: House, texts: Mapping[str, str]) -> dict[str, str]:
    """Gives the mistakes by field, and changes nothing if there are any. No fields at all is a reset."""
    rules, mistakes = trial(house, texts)
    if not mistakes:
        keep(house, rules)
        house.apply()
    return mistakes


def trial(
    house: House, texts: Mapping[str, str], decks: Mapping[str, Path] | None = None
) -> tuple[Json, dict[str, str]]:
    """What differs from the owner's files, as nested sections, and the mistakes in it."""
    underneath = {field.path: field.text for field in _fields(house, house.load(NO_RULES, decks).values)}
    rules: Json = {}
    nodes: dict[str, Any] = {}
    for number, (name, typed) in enumerate(texts.items(), 1):
        path, setting = _setting(house, name)
        text, may_be_empty = tidy(typed), isinstance(setting.kind, Several) and not setting.kind.least
        if text == underneath.get(path, "") or not (text or may_be_empty):
            continue
        where, section, branch = Where(FORM, number), rules, nodes
        for key in path[:-1]:
            section, branch = section.setdefault(key, {}), branch.setdefault(key, Node(where, {})).value
        section[path[-1]], branch[path[-1]] = text or None, Node(where, text or None)
    found = house.load(Node(Where(FORM), nodes), decks).mistakes
    names = list(texts)
    return rules, {
        names[each.where.line - 1]: each.what for each in found if each.where.file == FORM and each.where.line
    }


def keep(house: House, rules: Json) -> None:
    path = house.folder / kept.HOUSE_RULES
    text = "# The host's page writes this. It overrules your own settings.\n"
    kept.adopt(kept.draft(path, text + yaml.safe_dump(rules, allow_unicode=True)), path)


def _setting(house: House, name: str) -> tuple[KeyPath, Setting]:
    """Whatever is not a house rule is refused here, so no page and no backup can reach a pin or a path."""
    try:
        path = tuple(tidy(key).lower() for key in json.loads(name))
    except (ValueError, TypeError, AttributeError, RecursionError):
        path = ()
    for setting in (
        house.house_rules if all(0 < len(key) <= LONGEST_KEY and key != "<<" for key in path) else ()
    ):
        pattern = setting.key.split(".")
        if len(pattern) == len(path) and all(
            key in (ANY_NAME, given) for key, given in zip(pattern, path, strict=True)
        ):
            return path, setting
    raise Malformed(f"{quoted('.'.join(path) or name)} is not a house rule.")


def _fields(house: House, values: Values) -> list[Field]:
    """Each row of the table, and for a row about any player, one for each whom the box knows."""
    people = [name.lower() for name in house.navigation().records.lineup.known]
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
    keys = (
        dict.fromkeys([*entries, *(people if pattern[1:] else ())]) if pattern[0] == ANY_NAME else pattern[:1]
    )
    for key in keys:
        for path, entry in _matches(pattern[1:], entries.get(key), people):
            yield (key, *path), entry
