"""House rules, as a form made from the settings' own table. Handicaps are on it too, but are the party's.

A field is named by its path, as JSON, since a player's name may have a dot in it.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sandless.box import views
from sandless.box.lobby import why_unplayable
from sandless.box.requests import SetParty
from sandless.files import state_files
from sandless.files.mistakes import Mistake, Where, one_of, quoted
from sandless.files.text import is_legible, tidy
from sandless.gamekit.options import BOX, PRINTED
from sandless.gamekit.party import Party
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import Choice, Entry, KeyPath, Setting
from sandless.settings import house_rules
from sandless.settings.rules import Settings, setting_at
from sandless.settings.schema import wanted
from sandless.settings.yaml_tree import Node
from sandless.web.jobs.resources import Resources

HERE = "here"


class Field(NamedTuple):
    path: KeyPath
    setting: Setting
    text: str
    source: str | None  # the file that set it, or HERE. None is as shipped


class Change(NamedTuple):
    """What a form comes to."""

    settings: Settings
    party: SetParty
    mistakes: dict[str, str]  # by field


def form(box: Resources) -> Json:
    navigation, fields = box.loop.navigation, []
    for path, setting, text, source in _fields(box):
        labels = (person.name if (person := navigation.party.called(key)) else key for key in path[2:])
        fields.append(
            {
                "name": json.dumps(path),
                "path": path,
                "label": ", ".join(labels),
                "is_rule": path[0] in navigation.games,  # and not a preference of the box's
                "help": setting.help,
                "wanted": wanted(setting.kind),
                "choices": setting.kind.names if isinstance(setting.kind, Choice) else None,
                "text": text,
                "source": source,
            }
        )
    return {"fields": fields, "warnings": views.host_warnings(navigation)}


def own(box: Resources) -> dict[str, str]:
    """Every house rule and handicap that is not as shipped, wherever it was set."""
    return {json.dumps(field.path): field.text for field in _fields(box) if field.source}


def save(box: Resources, texts: Mapping[str, str]) -> dict[str, str]:
    """Gives the mistakes by field, and changes nothing if there are any."""
    change = trial(box, texts)
    if not change.mistakes:
        if change.settings.rules != box.settings.rules or change.settings.damage:
            state_files.write(box.folder / state_files.HOUSE_RULES, as_text(change.settings))
        box.put_in_force(change.settings, change.party)
    return change.mistakes


def reset(box: Resources) -> None:
    """Deletes the file, which a full disk allows too. The handicaps go back to the settings' own."""
    settings = _noting_damage(box).with_rules({})
    (box.folder / state_files.HOUSE_RULES).unlink(missing_ok=True)
    handicaps = {**dict.fromkeys(box.loop.navigation.party.handicaps), **settings.presets.handicaps}
    box.put_in_force(settings, SetParty(handicaps=tuple(handicaps.items())))


def as_text(settings: Settings) -> str:
    return house_rules.write({path: _text(entry) or None for path, entry in settings.rules.items()})


def trial(box: Resources, texts: Mapping[str, str], checks_decks: bool = True) -> Change:
    """A field that is left out stays as it is. One that is blank goes back to what the files say."""
    settings, table = _noting_damage(box), box.settings.rulebook.table
    shown, from_files = {field.path: field.text for field in _fields(box)}, dict(settings.from_files.walk())
    rules, handicaps, lists, names, mistakes = dict(settings.rules), [], {}, {}, {}
    for name, typed in texts.items():
        path, text = _path(name), tidy(typed)
        if shown.get(path) == text:
            continue
        if not (setting := setting_at(path, table)):
            raise Refusal(f"{quoted('.'.join(path) or name)} is not a house rule.", MALFORMED)
        names[path], node = name, Node(Where(str(box.folder / state_files.HOUSE_RULES)), text)
        try:
            entry = settings.rulebook.read(setting, path, node) if text else None
            if entry and checks_decks and setting.fills and path[-1] == "cards":
                _check_deck(box, path, entry)
        except Mistake as mistake:
            mistakes[name] = mistake.what
            continue
        if setting.fills == "handicaps":
            handicaps.append(((path[0], path[-2], path[-1]), entry and entry.value))
        elif setting.fills:
            lists[setting.fills] = entry.value if entry else ()
        elif entry and text != _text(from_files.get(path)):
            rules[path] = entry
        else:
            rules.pop(path, None)
    changed = settings.with_rules(rules)
    party = SetParty(
        playing=lists.get("names", ()), team_names=lists.get("team_names", ()), handicaps=tuple(handicaps)
    )
    return Change(changed, party, mistakes or _spoilt_decks(box, changed, names))


def _noting_damage(box: Resources) -> Settings:
    """The file may have been damaged since it was read. If so, it is kept aside before it is written over."""
    _, damage = box.settings.rulebook.load(box.folder, may_write=True)
    return box.settings._replace(damage=damage)


def _check_deck(box: Resources, path: KeyPath, entry: Entry) -> None:
    lobby = box.loop.navigation.lobby
    if not lobby.deck_named(game := lobby.games[path[0]], entry.value):
        decks = one_of([PRINTED, *lobby.decks(game)])
        raise Mistake(entry.where, f"{'.'.join(path)} must be {decks}, not {quoted(entry.value)}.")


def _spoilt_decks(box: Resources, changed: Settings, names: Mapping[KeyPath, str]) -> dict[str, str]:
    """A rule that does not suit the deck that the settings name would stop the box from starting."""
    for game, decks in box.loop.navigation.catalogue.shipped.items():
        if BOX in decks and (mistake := why_unplayable(changed.games[game], decks[BOX])):
            for path in names:
                without = {each: entry for each, entry in changed.rules.items() if each != path}
                if not why_unplayable(changed.with_rules(without).games[game], decks[BOX]):
                    break
            return {names[path]: f"With this, {Path(mistake.where.file).name} {mistake.what}"}
    return {}


def _path(name: str) -> KeyPath:
    with suppress(ValueError, RecursionError):
        if isinstance(keys := json.loads(name), list) and all(
            isinstance(key, str) and is_legible(key) for key in keys
        ):
            return tuple(tidy(key).lower() for key in keys)
    return ()


def _text(entry: Entry | None) -> str:
    """As the form shows it, with a list's brackets left off."""
    if entry is None or entry.value is None:
        return ""
    is_bracketed = (
        isinstance(entry.value, tuple) and entry.written.startswith("[") and entry.written.endswith("]")
    )
    return entry.written[1:-1] if is_bracketed else entry.written


def _fields(box: Resources) -> Iterator[Field]:
    """In the order of the table. Names are on the host's own page, and not here."""
    entries = dict(box.settings.values.walk())
    for setting in box.settings.rulebook.table:
        if setting.fills == "handicaps":
            yield from _handicap_fields(box.loop.navigation.party, setting, entries)
        elif not setting.fills:
            own = ((path, entry) for path, entry in entries.items() if entry.setting.key == setting.key)
            yield from (Field(path, setting, _text(entry), _source(entry)) for path, entry in own)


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
