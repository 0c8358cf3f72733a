"""The settings in force: the files' values, read once, with the host's house rules laid over them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from sandless.box.messages import NewSettings
from sandless.box.navigation import Preferences
from sandless.files import state_files
from sandless.files.mistakes import Findings, Mistake, quoted
from sandless.gamekit.game import Game
from sandless.gamekit.party import Presets
from sandless.gamekit.settings import ANY_NAME, DECK, Doubt, Entry, Given, KeyPath, Setting, Values
from sandless.settings import schema
from sandless.settings.layers import Layers
from sandless.settings.preferences import PREFERENCES, read_preferences
from sandless.settings.schema import Invalid, WhyUndrawable
from sandless.settings.secrets import Secrets
from sandless.settings.yaml_tree import Node
from sandless.wiring import Wiring

LONGEST_KEY = 48  # a name may grow in lower case
YAML_MERGE = "<<"
Rules = Mapping[KeyPath, Entry]


def table_of(games: Mapping[str, type[Game]]) -> list[Setting]:
    """Every game's settings, each under its game's name."""
    return [each._replace(key=f"{name}.{each.key}") for name, game in games.items() for each in game.settings]


class Rulebook(NamedTuple):
    """What a house rule may be: never a pin or a path."""

    games: Mapping[str, type[Game]]
    why_undrawable: WhyUndrawable

    @property
    def table(self) -> list[Setting]:
        return [*(each for each in table_of(self.games) if each.kind != DECK.kind), *PREFERENCES]

    def read(self, setting: Setting, path: KeyPath, node: Node) -> Entry:
        """Raises a Mistake."""
        findings = Findings()
        layers = Layers(findings, self.why_undrawable, Secrets([setting]))
        if not (entry := layers.entry(setting, ".".join(path), None, [node])):
            raise findings.mistakes[0]
        return entry

    def why_not(self, setting: Setting, node: Node) -> str | None:
        """What is wrong with a value, for a host who sees which field it is in."""
        try:
            schema.read(setting.kind, node, self.why_undrawable)
        except Invalid as invalid:
            faulty, wanted = invalid.faults[0]
            return will_not_do(str(faulty.value), wanted)
        return None

    def load(self, folder: Path, may_write: bool) -> tuple[Rules, tuple[str, ...]]:
        """The sound rules of the state folder's file, and what the host must be told if it is damaged."""
        try:
            data = (path := folder / state_files.HOUSE_RULES).read_bytes()
        except OSError:
            return {}, ()
        from sandless.settings import house_rules  # most boxes have no such file, and are spared this import

        rules, table = {}, self.table
        nodes, lost = house_rules.read(data.decode(errors="replace"), str(path))
        for key, node in nodes.items():
            try:
                if not (setting := setting_at(key, table)):
                    raise Mistake(node.where, "is no rule")
                rules[key] = self.read(setting, key, node)
            except Mistake:
                lost.append(node.where.line or 1)
        return rules, (state_files.report_damage(path, path.name, sorted(lost), may_write),) if lost else ()


def will_not_do(typed: str, wanted: str) -> str:
    """A mistake on the form, in a host's words."""
    return f"{quoted(typed)} will not do. It must be {wanted}."


def setting_at(path: KeyPath, table: Sequence[Setting]) -> Setting | None:
    def fits(pattern: str, key: str) -> bool:
        return key == pattern if pattern != ANY_NAME else 0 < len(key) <= LONGEST_KEY and key != YAML_MERGE

    patterns = ((setting, setting.key.split(".")) for setting in table)
    return next(
        (each for each, keys in patterns if len(keys) == len(path) and all(map(fits, keys, path))), None
    )


class Settings(NamedTuple):
    """Always whole: wherever a file has a mistake, the value under it is in its place."""

    rulebook: Rulebook
    from_files: Values
    wiring: Wiring
    rules: Rules
    damage: tuple[str, ...]
    values: Values
    games: Mapping[str, Game]

    @classmethod
    def of(
        cls, rulebook: Rulebook, from_files: Values, wiring: Wiring, rules: Rules, damage: tuple[str, ...]
    ) -> Self:
        values = _lay_over(from_files, {path: each for path, each in rules.items() if not each.setting.fills})
        games = {name: game(name, values.section(name)) for name, game in rulebook.games.items()}
        return cls(rulebook, from_files, wiring, rules, damage, values, games)

    def with_rules(self, rules: Rules) -> Self:
        """Reads no file."""
        return self.of(self.rulebook, self.from_files, self.wiring, rules, self.damage)

    @property
    def mistakes(self) -> list[Mistake]:
        return self.from_files.findings.mistakes

    @property
    def warnings(self) -> list[str]:
        entries, doubted = dict(self.values.walk()), Findings()
        for path, doubt in self.doubts:
            doubted.warn(entries[path].where, doubt.what)
        return [*self.from_files.findings.warnings, *doubted.warnings, *self.damage]

    @property
    def doubts(self) -> list[tuple[KeyPath, Doubt]]:
        """What the games' settings doubt of the values in force."""
        lights = self.values.section("lights").entries
        return [
            (path, doubt)
            for path, entry in self.values.walk()
            if entry.setting.doubts
            for doubt in entry.setting.doubts(
                Given(path[-1], entry.value, self.values.section(path[0]), lights)
            )
        ]

    @property
    def preferences(self) -> Preferences:
        return read_preferences(self.values)

    @property
    def presets(self) -> Presets:
        """An earlier release kept these among the house rules too."""
        entries = [
            (path, entry) for path, entry in (*self.from_files.walk(), *self.rules.items()) if entry.own
        ]
        lists = {entry.setting.fills: entry.value for _, entry in entries}
        handicaps = {
            (path[0], path[-2], path[-1]): entry.value
            for path, entry in entries
            if entry.setting.fills == "handicaps"
        }
        return Presets(lists.get("names", ()), lists.get("team_names", ()), handicaps)

    @property
    def event(self) -> NewSettings:
        return NewSettings(self.games, self.preferences, self.presets, self.damage)


def _lay_over(section: Values, rules: Rules) -> Values:
    entries = dict(section.entries)
    for key, inner in entries.items():
        if isinstance(inner, Values):
            entries[key] = _lay_over(
                inner, {path[1:]: each for path, each in rules.items() if path[0] == key}
            )
    for (key, *rest), entry in rules.items():
        if not rest:
            entries[key] = entry._replace(shipped=getattr(entries.get(key), "shipped", None))
    return section._replace(entries=entries)
