"""Checks, saves and resets house rules. Handicaps come with them, but are the party's."""

from collections.abc import Mapping
from typing import NamedTuple

from sandless.box.records import RuleKey
from sandless.box.requests import NoteRules, SetParty
from sandless.files import state_files
from sandless.files.mistakes import Where, one_of, quoted
from sandless.files.text import tidy
from sandless.gamekit.options import PRINTED
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import KeyPath
from sandless.settings import house_rules
from sandless.settings.rules import Settings, setting_at, will_not_do
from sandless.settings.yaml_tree import Node
from sandless.web.field_names import path_of
from sandless.web.jobs.resources import Resources
from sandless.web.jobs.rule_fields import fields, text_of


class Change(NamedTuple):
    """What a form comes to."""

    settings: Settings
    party: SetParty
    edited: tuple[RuleKey, ...]
    mistakes: dict[str, str]  # by field


def save(box: Resources, texts: Mapping[str, str]) -> dict[str, str]:
    """Gives the mistakes by field, and changes nothing if there are any."""
    change = trial(box, texts)
    if not change.mistakes:
        keep(box, change.settings, change.party, NoteRules(change.edited))
    return change.mistakes


def keep(box: Resources, settings: Settings, party: SetParty, note: NoteRules) -> None:
    if settings.rules != box.settings.rules or settings.damage:
        state_files.write(box.folder / state_files.HOUSE_RULES, as_text(settings))
    box.put_in_force(settings, party, note)


def key_of(box: Resources, path: KeyPath, fills: str | None) -> RuleKey:
    """As `Records.edited_rules` has it."""
    person = box.loop.navigation.party.called(path[-2]) if fills == "handicaps" else None
    return (path[0], person.id, path[-1]) if person else () if fills == "team_names" else path


def reset(box: Resources) -> None:
    """Deletes the file, which a full disk allows too. The handicaps go back to the settings' own."""
    settings = _noting_damage(box).with_rules({})
    (box.folder / state_files.HOUSE_RULES).unlink(missing_ok=True)
    handicaps = {**dict.fromkeys(box.loop.navigation.party.handicaps), **settings.presets.handicaps}
    box.put_in_force(settings, SetParty(handicaps=tuple(handicaps.items())), NoteRules(is_reset=True))


def as_text(settings: Settings) -> str:
    return house_rules.write({path: text_of(entry) or None for path, entry in settings.rules.items()})


def trial(box: Resources, texts: Mapping[str, str], is_backup: bool = False) -> Change:
    """A field that is left out stays as it is. One that is blank goes back to what the files say.

    A backup may hold what only the form refuses.
    """
    settings, table = _noting_damage(box), box.settings.rulebook.table
    shown, from_files = {field.path: field.text for field in fields(box)}, dict(settings.from_files.walk())
    rules, handicaps, lists, names, mistakes = dict(settings.rules), [], {}, {}, {}
    edited = []
    for name, typed in texts.items():
        path, text = path_of(name), tidy(typed)
        if shown.get(path) == text:
            continue
        if not (setting := setting_at(path, table)):
            raise Refusal(f"{quoted('.'.join(path) or name)} is not a house rule.", MALFORMED)
        names[path], node = name, Node(Where(str(box.folder / state_files.HOUSE_RULES)), text)
        why = settings.rulebook.why_not(setting, node) if text else None
        if text and setting.fills and path[-1] == "cards":
            why = _why_no_deck(box, path[0], text)
        if why:
            mistakes[path] = why
            continue
        entry = settings.rulebook.read(setting, path, node) if text else None
        edited.append(key_of(box, path, setting.fills))
        if setting.fills == "handicaps":
            handicaps.append(((path[0], path[-2], path[-1]), entry and entry.value))
        elif setting.fills:
            lists[setting.fills] = entry.value if entry else ()
        elif entry and not (path in from_files and from_files[path].value == entry.value):
            rules[path] = entry
        else:
            rules.pop(path, None)
    changed = settings.with_rules(rules)
    party = SetParty(
        playing=lists.get("names", ()), team_names=lists.get("team_names", ()), handicaps=tuple(handicaps)
    )
    if not is_backup:
        refused = {path: doubt.what for path, doubt in changed.doubts if doubt.is_refused}
        mistakes = {path: why for path, why in refused.items() if path in names and path in rules} | mistakes
    return Change(changed, party, tuple(edited), {names[path]: why for path, why in mistakes.items()})


def _noting_damage(box: Resources) -> Settings:
    """The file may have been damaged since it was read. If so, it is kept aside before it is written over."""
    _, damage = box.settings.rulebook.load(box.folder, may_write=True)
    return box.settings._replace(damage=damage)


def _why_no_deck(box: Resources, game_name: str, deck: str) -> str | None:
    lobby = box.loop.navigation.lobby
    if lobby.deck_named(game := lobby.games[game_name], deck):
        return None
    return will_not_do(deck, one_of([PRINTED, *lobby.decks(game)]))
