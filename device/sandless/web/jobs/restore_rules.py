"""Lays a backup's rules, handicaps and team names under the box's own, and takes those that a host picks."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sandless.box.requests import SetParty
from sandless.files import state_files
from sandless.files.mistakes import Where, all_of, quoted
from sandless.files.text import is_legible, tidy
from sandless.gamekit.cards import MIX, distinct
from sandless.gamekit.party import Party
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import LONGEST_NAME, KeyPath, Setting
from sandless.settings.rules import YAML_MERGE, Settings, setting_at
from sandless.settings.yaml_tree import Node
from sandless.web.field_names import name_of, path_of
from sandless.web.jobs import rules
from sandless.web.jobs.resources import Resources

TEAM_NAMES = "team_names"  # in place of a field's name. Its value is a list, as JSON
TEAMS_LABEL = "The teams' names"
LONGEST_HANDICAP = 1000  # characters; a mix of decks that were files may have a long name


class Rule(NamedTuple):
    """A house rule, a handicap or the teams' names."""

    path: KeyPath  # empty for the teams' names
    label: str
    text: str
    value: Any
    fills: str | None


class Difference(NamedTuple):
    label: str
    here: str
    saved: str
    field: str  # to send back, with the value, in order to take the backup's
    value: str


class Merged(NamedTuple):
    settings: Settings
    party: SetParty
    listed: tuple[str, ...]  # players, whom an earlier release kept among its rules
    taken: list[tuple[str, str]]  # a label and a text
    differences: list[Difference]
    warnings: list[str]


def restorable(box: Resources) -> dict[str, str]:
    """The box's own rules, by field. A file may have a handicap for a name that nobody can have."""
    kept = {}
    for field, text in rules.own(box).items():
        with suppress(Refusal):
            if list(_read(box, {field: text})):
                kept[field] = text
    return kept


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
    own, new, differences = _own(box), [], []
    for path, rule in saved.items():
        if path not in own:
            new.append(rule)
        elif own[path].value != rule.value:
            field = (name_of(path), rule.text) if path else (TEAM_NAMES, json.dumps(rule.value))
            differences.append(Difference(own[path].label, own[path].text, rule.text, *field))
    settings, party, taken, warnings = _try(box, new)
    return Merged(settings, party, listed, taken, differences, warnings)


def take(box: Resources, picked: Mapping[str, str]) -> dict[str, object]:
    """Puts the backup's in place of the box's own, and says which those were."""
    wanted = list(_read(box, {field: text for field, text in picked.items() if field != TEAM_NAMES}))
    if TEAM_NAMES in picked:
        names = None
        with suppress(ValueError, RecursionError):
            names = json.loads(picked[TEAM_NAMES])
        wanted.append(_team_names(names))
    settings, party, taken, warnings = _try(box, [rule for rule in wanted if rule.fills != "names"])
    if settings.rules != box.settings.rules or settings.damage:
        state_files.write(box.folder / state_files.HOUSE_RULES, rules.as_text(settings))
    box.put_in_force(settings, party)
    return {"rules": taken, "warnings": warnings}


def _read(box: Resources, texts: Mapping[str, str]) -> Iterator[Rule]:
    """Raises a Refusal at one that no box could have had."""
    rulebook, table = box.settings.rulebook, box.settings.rulebook.table
    for field, text in texts.items():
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
            yield Rule(path, label, tidy(text), value, setting.fills)


def _setting_at(path: KeyPath, table: Sequence[Setting]) -> Setting | None:
    """A handicap is not kept in YAML, so its player may have the one name that a rule's key may not."""
    handicaps = [each for each in table if each.fills == "handicaps"]
    renamed = tuple("name" if key == YAML_MERGE else key for key in path)
    return setting_at(path, table) or setting_at(renamed, handicaps)


def _team_names(names: object) -> Rule:
    match names:
        case [str(first), str(second)] if len(distinct(pair := (tidy(first), tidy(second)))) == 2:
            if all(is_legible(name) and len(name) <= LONGEST_NAME for name in pair):
                return Rule((), TEAMS_LABEL, all_of(pair), pair, "team_names")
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


def _own(box: Resources) -> dict[KeyPath, Rule]:
    own = {rule.path: rule for rule in _read(box, restorable(box))}
    names = box.loop.navigation.party.given_team_names
    return own | ({(): Rule((), TEAMS_LABEL, all_of(names), names, "team_names")} if names else {})


def _try(
    box: Resources, wanted: Sequence[Rule]
) -> tuple[Settings, SetParty, list[tuple[str, str]], list[str]]:
    """What would be in force with them, those that change something, and a warning for each that cannot."""
    in_force, warnings = {path: entry.value for path, entry in box.settings.values.walk()}, list[str]()
    changes = {name_of(it.path): it for it in wanted if not it.fills and in_force.get(it.path) != it.value}
    while (tried := rules.trial(box, {key: it.text for key, it in changes.items()}, is_backup=True)).mistakes:
        warnings += (f"{changes.pop(key).label} was left out. {why}" for key, why in tried.mistakes.items())
    personal = (rule for rule in wanted if rule.fills == "handicaps")
    handicaps = (((rule.path[0], rule.path[-2], rule.path[-1]), rule.value) for rule in personal)
    team_names = next((rule.value for rule in wanted if rule.fills == "team_names"), ())
    taken = [(rule.label, rule.text) for rule in wanted if rule.fills or name_of(rule.path) in changes]
    return tried.settings, SetParty(team_names=team_names, handicaps=tuple(handicaps)), taken, warnings
