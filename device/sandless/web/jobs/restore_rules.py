"""Lays a backup's rules, handicaps and team names under the box's own, and takes those that a host picks."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sandless.box.requests import NoteRules, SetParty
from sandless.box.restoring import SOUND
from sandless.files import state_files
from sandless.files.mistakes import Where, all_of, quoted
from sandless.files.text import is_legible, tidy
from sandless.gamekit.cards import MIX, distinct
from sandless.gamekit.party import Party
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import LONGEST_NAME, KeyPath, Setting
from sandless.settings.rules import YAML_MERGE, Settings, setting_at
from sandless.settings.yaml_tree import Node
from sandless.web.field_names import name_of, path_of
from sandless.web.jobs import rules
from sandless.web.jobs.resources import Resources
from sandless.web.jobs.rule_fields import fields

TEAM_NAMES = "team_names"  # in place of a field's name. Its value is a list, as JSON
UNSET = {"handicaps": "as the others", "team_names": "no names", None: "not set"}
LONGEST_HANDICAP = 1000  # characters; a mix of decks that were files may have a long name


class Rule(NamedTuple):
    """A house rule, a handicap or the teams' names."""

    path: KeyPath  # empty for the teams' names
    label: str
    text: str
    value: Any
    fills: str | None
    help: str = ""

    @property
    def field(self) -> str:
        return name_of(self.path) if self.path else TEAM_NAMES

    @property
    def posted(self) -> str:
        """What a form sends in that field to choose it."""
        return self.text if self.path else json.dumps(self.value)


class Merged(NamedTuple):
    settings: Settings
    party: SetParty
    listed: tuple[str, ...]  # players, whom an earlier release kept among its rules
    taken: list[tuple[str, str]]  # a label and a text
    offered: dict[str, str]  # by field: those that wait for the host to pick
    warnings: list[str]


def restorable(box: Resources) -> dict[str, str]:
    """Every house rule and handicap that is not as shipped, wherever it was set, by field."""
    navigation, texts = box.loop.navigation, {name_of(it.path): it.text for it in fields(box) if it.source}
    if navigation.volume is not navigation.preferences.volume:
        texts[name_of(SOUND)] = navigation.volume.value
    return {rule.field: rule.text for rule in _readable(box, texts)}


def merge(
    box: Resources, texts: Mapping[str, str], team_names: Sequence[str], decks: Mapping[str, str]
) -> Merged:
    """Takes what the box has not set. `decks` has each deck's name here, by its name in the backup."""
    saved, listed = dict[KeyPath, Rule](), ()
    for rule in _read(box, texts):
        if rule.fills == "names":
            listed = rule.value
        else:
            saved[rule.path] = _following(rule, decks)
    if team_names:
        saved[()] = _team_names(team_names)
    navigation, own, new, offered = box.loop.navigation, set(restorable(box)), [], {}
    own |= {TEAM_NAMES} if navigation.party.given_team_names else set()
    own |= {name_of(SOUND)} if navigation.records.volume else set()
    for rule, _ in _differing(box, saved.values()):
        if rule.field in own or rules.key_of(box, rule.path, rule.fills) in navigation.records.edited_rules:
            offered[rule.field] = rule.posted
        else:
            new.append(rule)
    settings, party, taken, warnings = _try(box, new)
    return Merged(settings, party, listed, taken, offered, warnings)


def differences(box: Resources) -> list[Json]:
    """The last backup's rules that wait for the host, each beside the box's own as that is now."""
    if not (offered := box.loop.navigation.records.offered_rules):
        return []
    found = [
        {
            "label": it.label,
            "help": it.help,
            "here": here,
            "saved": it.text,
            "field": it.field,
            "value": it.posted,
        }
        for it, here in _differing(box, _readable(box, offered))
    ]
    if not found:  # the host has settled them on other pages
        box.loop.ask(NoteRules(offered={}))
    return found


def take(box: Resources, picked: Mapping[str, str], shown: Mapping[str, str]) -> Json:
    """Puts the backup's in place of the box's own, and says which those were. A blank keeps the box's own.

    `shown` has the box's own as the host saw them, which another page may have changed since.
    """
    wanted = [
        rule for rule in _read(box, {key: it for key, it in picked.items() if it}) if rule.fills != "names"
    ]
    changed = [
        f"{rule.label} has changed since that page showed {shown[field]}, and stays {rule.text}."
        for field, rule in _in_force(box).items()
        if field in shown and not picked.get(field) and shown[field] != rule.text
    ]
    settings, party, taken, warnings = _try(box, wanted)
    waiting = {key: it for key, it in box.loop.navigation.records.offered_rules.items() if key not in picked}
    edited = tuple(rules.key_of(box, rule.path, rule.fills) for rule in wanted)
    rules.keep(box, settings, party, NoteRules(edited, waiting))
    return {"rules": taken, "warnings": [*changed, *warnings]}


def _in_force(box: Resources) -> dict[str, Rule]:
    """By field."""
    navigation, texts = box.loop.navigation, {name_of(it.path): it.text for it in fields(box) if it.text}
    texts |= {
        name_of(SOUND): navigation.volume.value,
        TEAM_NAMES: json.dumps(navigation.party.given_team_names),
    }
    return {rule.field: rule for rule in _readable(box, texts)}


def _differing(box: Resources, saved: Iterable[Rule]) -> Iterator[tuple[Rule, str]]:
    """Those that are not in force, each with the text of what is."""
    in_force = _in_force(box)
    for rule in saved:
        if not (here := in_force.get(rule.field)):
            yield rule, UNSET[rule.fills]
        elif here.value != rule.value:
            yield rule, here.text


def _readable(box: Resources, texts: Mapping[str, str]) -> Iterator[Rule]:
    """Passes over the rest. A file may have a handicap for a name that nobody can have."""
    for field, text in texts.items():
        with suppress(Refusal):
            yield from _read(box, {field: text})


def _read(box: Resources, texts: Mapping[str, str]) -> Iterator[Rule]:
    """Raises a Refusal at one that no box could have had."""
    rulebook, table = box.settings.rulebook, box.settings.rulebook.table
    for field, text in texts.items():
        if field == TEAM_NAMES:
            yield _team_names(_parsed(text))
            continue
        path, node = path_of(field), Node(Where(state_files.HOUSE_RULES), tidy(text))
        if not (setting := _setting_at(path, table)):
            raise Refusal(f"{quoted('.'.join(path) or field)} is not a house rule.", MALFORMED)
        if not node.value:
            continue
        is_endless = setting.fills == "handicaps" and len(text) > LONGEST_HANDICAP
        if why := "It is too long." if is_endless else rulebook.why_not(setting, node):
            raise Refusal(f"A house rule in the backup will not do: {'.'.join(path)}: {why}", MALFORMED)
        value = rulebook.read(setting, path, node).value
        if setting.fills == "team_names":
            yield _team_names(value)
        else:
            label = _label(path, setting, box.loop.navigation.party)
            yield Rule(path, label, tidy(text), value, setting.fills, setting.help)


def _setting_at(path: KeyPath, table: Sequence[Setting]) -> Setting | None:
    """A handicap is not kept in YAML, so its player may have the one name that a rule's key may not."""
    handicaps = [each for each in table if each.fills == "handicaps"]
    renamed = tuple("name" if key == YAML_MERGE else key for key in path)
    return setting_at(path, table) or setting_at(renamed, handicaps)


def _parsed(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def _team_names(names: object) -> Rule:
    match names:
        case [str(first), str(second)] if len(distinct(pair := (tidy(first), tidy(second)))) == 2:
            if all(is_legible(name) and len(name) <= LONGEST_NAME for name in pair):
                return Rule((), "The teams' names", all_of(pair), pair, "team_names")
    raise Refusal("The teams need two different names.", MALFORMED)


def _label(path: KeyPath, setting: Setting, party: Party) -> str:
    first, *rest = (key.replace("_", " ") for key in path)
    if setting.fills == "handicaps":
        person = party.called(path[-2])
        rest = [f"{person.name if person else path[-2].title()}'s {rest[-1]}"]
    return f"{first.capitalize()}: {', '.join(rest)}" if rest else first.capitalize()


def _following(rule: Rule, decks: Mapping[str, str]) -> Rule:
    """A handicap follows its deck to a new name, even in a mix."""
    if not (rule.fills == "handicaps" and rule.path[-1] == "cards"):
        return rule

    def here(name: str) -> str | None:
        now = decks.get(name) or decks.get(name.lower())
        return name if now == name.lower() else now

    text = here(rule.text) or MIX.join(here(part) or part for part in rule.text.split(MIX))
    return rule._replace(text=text, value=text)


def _try(
    box: Resources, wanted: Sequence[Rule]
) -> tuple[Settings, SetParty, list[tuple[str, str]], list[str]]:
    """What would be in force with them, those that can be, and a warning for each that cannot."""
    changes, warnings = {rule.field: rule for rule in wanted if not rule.fills}, list[str]()
    while (tried := rules.trial(box, {key: it.text for key, it in changes.items()}, is_backup=True)).mistakes:
        warnings += (f"{changes.pop(key).label} was left out. {why}" for key, why in tried.mistakes.items())
    personal = (rule for rule in wanted if rule.fills == "handicaps")
    handicaps = (((rule.path[0], rule.path[-2], rule.path[-1]), rule.value) for rule in personal)
    team_names = next((rule.value for rule in wanted if rule.fills == "team_names"), ())
    taken = [(rule.label, rule.text) for rule in wanted if rule.fills or rule.field in changes]
    return tried.settings, SetParty(team_names=team_names, handicaps=tuple(handicaps)), taken, warnings
