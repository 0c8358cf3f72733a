"""Settings as data. A table of them is all that reading a file, `sandless check` and a form need."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from sandless.files.mistakes import Findings, Where, nearest, quoted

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


class Exact(NamedTuple):
    """Text that is kept to the letter, with its spaces. It may be empty."""

    holds: Callable[[str], object]
    wanted: str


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


Kind = Number | Choice | YesNo | Text | Exact | File | Several | OrWord | Checked


class Doubt(NamedTuple):
    """Why a value that can be played is probably not what was meant."""

    what: str  # in sentences that suit both a host and the owner of a file, so with no setting's key
    is_refused: bool = False  # by the form. A file or a backup that has it must still open


class Given(NamedTuple):
    """One of a game's values, and what it may be held against."""

    key: str  # the last of its path
    value: Any
    game: "Values"
    lights: Collection[str]  # the colours that the LED has


class Setting(NamedTuple):
    key: str  # with a dot after each section
    kind: Kind
    help: str
    fills: Literal["names", "team_names", "handicaps"] | None = None  # that part of the party, and is no rule
    doubts: Callable[[Given], Iterable[Doubt]] | None = None  # for `sandless check` and the form to warn of
    one_for_each: str | None = None  # the key of the game's list whose items stand for its ANY_NAME
    is_secret: bool = False  # then no message shows it, or anything else that was typed in its section


def whole(low: int, high: int, noun: str = "") -> Number:
    return Number(low, high, whole=True, noun=noun)


def colour(longest: int | None = None) -> Text:
    return Text(longest, str.lower, "a colour's name")


def doubt_colour(name: str, lights: Collection[str]) -> Iterator[Doubt]:
    """Doubts a colour that neither the LED nor the pages are sure to have."""
    if name not in lights and name not in UNLIT_COLOURS:
        yield Doubt(f"{quoted(name)} is not a colour that the box knows.{colour_hint(name, lights)}")


def colour_hint(name: str, lights: Collection[str]) -> str:
    """What may have been meant by a colour, after a space. For one that is known, nothing."""
    known = (*lights, *UNLIT_COLOURS)
    if name in known:
        return ""
    if all(word in known for word in name.split()):
        return " Put a comma between colours."
    return did_you_mean(name, lights)


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """The question, after a space, or nothing if none of the names is near."""
    return f' Did you mean "{near}"?' if (near := nearest(name, names)) else ""


UNLIT_COLOURS = ("black", "brown", "gold", "gray", "grey", "lime", "magenta", "silver", "teal", "violet")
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
