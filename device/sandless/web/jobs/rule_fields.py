"""The fields of the form for house rules, made from the settings' own table and the party's handicaps."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandless.box import views
from sandless.files import state_files
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import tidy
from sandless.gamekit.party import Party
from sandless.gamekit.play import Json
from sandless.gamekit.settings import Choice, Entry, KeyPath, Setting
from sandless.settings.rules import Settings, setting_at
from sandless.settings.schema import wanted
from sandless.settings.yaml_tree import Node
from sandless.web.field_names import name_of, path_of
from sandless.web.jobs.resources import Resources

HERE = "here"


class Field(NamedTuple):
    path: KeyPath
    setting: Setting
    text: str
    source: str | None  # the file that set it, or HERE. None is as shipped


def form(box: Resources, typed: Mapping[str, str]) -> Json:
    """All that the page shows. What was `typed` and not saved may call for more fields."""
    navigation, shown, doubts = box.loop.navigation, [], box.settings.doubts
    for path, setting, text, source in fields(box, typed):
        is_handicap = setting.fills == "handicaps"
        person = navigation.party.called(path[-2]) if is_handicap else None
        shown.append(
            {
                "name": name_of(path),
                "path": path,
                "label": f"{person.name}, {path[-1]}" if person else ", ".join(path[2:]),
                "is_rule": path[0] in navigation.games,  # and not a preference of the box's
                "is_handicap": is_handicap,
                "person": person and person.id,
                "help": setting.help,
                "wanted": wanted(setting.kind),
                "choices": setting.kind.names if isinstance(setting.kind, Choice) else None,
                "text": text,
                "source": source,
                "warnings": [doubt.what for its_path, doubt in doubts if its_path == path],
            }
        )
    return {"fields": shown, "warnings": views.host_warnings(navigation)}


def fields(box: Resources, typed: Mapping[str, str] = {}) -> Iterator[Field]:
    """In the order of the table. Names are on the host's own page, and not here."""
    entries = dict(box.settings.values.walk())
    for setting in box.settings.rulebook.table:
        if setting.fills == "handicaps":
            yield from _handicap_fields(box.loop.navigation.party, setting, entries)
        elif not setting.fills:
            own = ((path, entry) for path, entry in entries.items() if entry.setting.key == setting.key)
            yield from (Field(path, setting, text_of(entry), _source(entry)) for path, entry in own)
            called_for = _called_for(box.settings, setting, typed)
            yield from (Field(path, setting, "", None) for path in called_for if path not in entries)


def text_of(entry: Entry | None) -> str:
    """As the form shows it, with a list's brackets left off."""
    if entry is None or entry.value is None:
        return ""
    if isinstance(entry.setting.kind, Choice):
        return str(entry.value)
    is_bracketed = (
        isinstance(entry.value, tuple) and entry.written.startswith("[") and entry.written.endswith("]")
    )
    return tidy(entry.written[1:-1] if is_bracketed else entry.written)


def _called_for(settings: Settings, setting: Setting, typed: Mapping[str, str]) -> list[KeyPath]:
    """The paths of a setting that has a field for each item of a list, as saved or as typed."""
    if not setting.one_for_each:
        return []
    game, section, _ = setting.key.split(".")
    list_path, rulebook = (game, setting.one_for_each), settings.rulebook
    items = settings.values.section(game).get(setting.one_for_each)
    if (text := typed.get(name_of(list_path))) and (its_setting := setting_at(list_path, rulebook.table)):
        with suppress(Mistake):
            items += rulebook.read(its_setting, list_path, Node(Where(HERE), text)).value
    paths = [*((game, section, item) for item in items), *map(path_of, typed)]
    return [path for path in dict.fromkeys(paths) if setting_at(path, [setting])]


def _handicap_fields(party: Party, setting: Setting, entries: Mapping[KeyPath, Entry]) -> Iterator[Field]:
    """One for each player, and for each name that has a handicap waiting."""
    game, section, _, option = setting.key.split(".")
    names = [*(name for _, name, _ in party.handicaps), *(person.name.lower() for person in party.people)]
    for name in dict.fromkeys(names):
        path, value = (game, section, name, option), party.handicaps.get((game, name, option))
        if value is None and setting_at(path, [setting]):
            yield Field(path, setting, "", None)
        elif value is not None:
            in_file = entries.get(path)
            yield Field(
                path, setting, str(value), _source(in_file) if in_file and in_file.value == value else HERE
            )


def _source(entry: Entry) -> str | None:
    file = Path(entry.where.file).name
    return None if not entry.own else HERE if file == state_files.HOUSE_RULES else file
