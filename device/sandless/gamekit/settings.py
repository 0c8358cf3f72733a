"""Settings as data. A table of them is all that reading a file, `sandless check` and a form need."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from sandless.files.mistakes import Findings, Where

KeyPath = tuple[str, ...]
ANY_NAME = "*"  # in a key, for a section whose names are the owner's


class Number(NamedTuple):
    """From one to the other, both included."""

    low: float
    high: float
    whole: bool = False
    noun: str = ""

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high and not (self.whole and number % 1)

    def __str__(self) -> str:
        noun = self.noun or ("a whole number" if self.whole else "a number")
        return f"{noun} from {self.low} to {self.high}"


class Choice(NamedTuple):
    names: tuple[str, ...]


class YesNo:
    pass


class Text(NamedTuple):
    longest: int | None = None  # text that has a limit goes on the OLED, so the fonts must have it too
    case: Callable[[str], str] = str
    noun: str = "some text"
    is_name: bool = False  # then it may be in any letters, and the OLED draws the nearest that it has
    has_spaces: bool = True  # whether it may. If not, spaces will do between the items of a list


class File:
    """Read as a `FileName`."""


class Several(NamedTuple):
    item: "Kind"
    least: int
    most: float
    noun: str


class OrWord(NamedTuple):
    """Also takes these words, each of which stands for a value."""

    kind: "Kind"
    words: Mapping[str, object]
    wanted: str = ""  # if listing the words would not say it well


class Checked(NamedTuple):
    kind: "Kind"
    holds: Callable[[Any], object]
    wanted: str


Kind = Number | Choice | YesNo | Text | File | Several | OrWord | Checked


class Setting(NamedTuple):
    key: str  # with a dot after each section
    kind: Kind
    help: str
    fills: Literal["names", "team_names", "handicaps"] | None = None  # that part of the party, and is no rule


def whole(low: int, high: int, noun: str = "") -> Number:
    return Number(low, high, whole=True, noun=noun)


def colour(longest: int | None = None) -> Text:
    return Text(longest, str.lower, "a colour's name")


SECONDS = Number(0.5, 3600)
LONGEST_NAME = 24
NAME = Text(LONGEST_NAME, is_name=True)
SHIPPED_DECK = "shipped"  # among the files of DECK
TURN_SECONDS = Setting("turn_seconds", SECONDS, "Seconds in a turn")
BUZZER = Setting("buzzer_seconds", Number(0, 10), "Seconds after a turn in which a late dispute is heard")
DECK = Setting("deck", Several(File(), 1, 100, "files"), "The files that make the box's cards")


class FileName(NamedTuple):
    name: str
    where: Where  # it is relative to that file, and a fault in it is traced to that line


class Entry(NamedTuple):
    """One setting's value in force."""

    setting: Setting
    value: Any
    written: str
    where: Where
    own: bool  # and not the shipped one
    shipped: Any


class Values(NamedTuple):
    """One section of the settings in force. A value that would not do has given way to the one under it."""

    prefix: str
    entries: Mapping[str, "Entry | Values"]
    where: Where
    own: bool  # whether the owner wrote this section
    refused: frozenset[str]
    findings: Findings

    def get(self, key: str) -> Any:
        """A section comes as a dict."""
        entry = self.entries[key]
        return entry.plain() if isinstance(entry, Values) else entry.value

    def plain(self) -> dict[str, Any]:
        return {key: self.get(key) for key in self.entries}

    def section(self, key: str) -> "Values":
        section = self.entries[key]
        assert isinstance(section, Values)
        return section

    def walk(self) -> Iterator[tuple[KeyPath, Entry]]:
        """Every entry, with its path from this section."""
        for key, entry in self.entries.items():
            inner = entry.walk() if isinstance(entry, Values) else [((), entry)]
            yield from (((key, *path), each) for path, each in inner)

    def name(self, key: str) -> str:
        return self.prefix + key

    def warn(self, key: str, what: str) -> None:
        self.findings.warn(self.entries[key].where, what)
