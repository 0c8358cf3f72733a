"""A game at one instant: what a press can do to it, and who may see what of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Self

from sandless.backend import SECOND, Button, Control
from sandless.gamekit.cast import Cast
from sandless.gamekit.options import Choices
from sandless.gamekit.phases import (
    BUZZER_SECONDS,
    LAST_SECONDS,
    Buzzer,
    Over,
    Phase,
    Ready,
    RoundEnd,
    Running,
)
from sandless.gamekit.piles import Pile
from sandless.gamekit.sounds import Sound

Json = dict[str, Any]
AFTERWORD_LINES = 3


class Result(NamedTuple):
    outcome: str
    score: int  # what "highest yet" compares
    rounds: tuple[Mapping[str, int], ...]
    sound: Sound | None
    players: tuple[Json, ...]  # each has a `name`, and says if it is a person's (`named`) and if they `won`
    sides: tuple[str, ...]  # what tonight's score counts: the teams' names, or else the outcomes


class Afterword(NamedTuple):
    label: str  # yellow's, on the result
    pages: Sequence[tuple[str, Sequence[str]]]  # each one's title, and up to AFTERWORD_LINES lines


class Correction(NamedTuple):
    """A way to put the game right without a press, such as that somebody has left."""

    key: str
    label: str
    answers: tuple[tuple[str, str], ...]  # each with its label
    current: str | None = None
    times: int = 1  # how often it is to be asked
    on_box: bool = True  # whether the pause menu lists it
    on_page: bool = True  # whether the host's page does, rather than the game's own template
    for_guests: bool = False
    barred: Mapping[str, Mapping[str, str]] = {}  # why a team's phones may not, by its letter and the answer
    takes_a_name: bool = False  # its answers are people, and a page can type a new one
    short: int = 0  # as an option has it


def listed(values: Iterable[object]) -> tuple[tuple[str, str], ...]:
    """Answers that are their own labels."""
    return tuple((str(value), str(value)) for value in values)


class Move(NamedTuple):
    """What a press or a correction did."""

    play: "Play"
    action: str | None = None  # what Undo says it took back; None if the game did not change
    sound: Sound | None = None
    moves_on: bool = False  # a double press must not reach the next screen
    asks: Correction | None = None  # next, in the pause menu
    fanfare: Sound | None = None  # after `sound`
    told: str | None = None  # to the room, after the name of whoever did it, as in "swapped row 2"
    refused: str | None = None  # why it did nothing, for the page that tapped


class Leave(Enum):
    """A press that ends this game."""

    TO_MENU = auto()
    TO_PLAY_AGAIN = auto()


class Audience(Enum):
    EVERYONE = auto()
    WHILE_PAUSED = auto()
    CARD_HOLDER = auto()


class Label(NamedTuple):
    text: str
    why_not: str | None = None  # if it does nothing now. The OLED leaves it out, and a page greys it
    on_pages: bool = True


Labels = Mapping[Button, Label]
TIME_IS_UP = "Too late: the turn is over."
START: Labels = {Button.CORRECT: Label("Start")}
TALLY: Labels = {Button.DISPUTE: Label("-1"), Button.PASS: Label("+1"), Button.CORRECT: Label("Accept")}


@dataclass(frozen=True)
class Play(ABC):
    """The box runs its clock, and sees to pause and undo."""

    phase: Phase
    cast: Cast = field(default=Cast(), kw_only=True)

    pauses_after: ClassVar[int | None] = None  # when a clock has run this long with no press
    undo_limit: ClassVar[int | None] = None  # for a game that has no end
    hides_clock: ClassVar[bool] = False  # whether the time left is kept from `show` and from every page
    hands_card_round: ClassVar[bool] = False  # from team to team in a turn, so that its phone is no team's

    @abstractmethod
    def press(self, control: Control, clock: int) -> Move | Leave | None:
        """What a press does, if anything."""

    @abstractmethod
    def follow(self, clock: int) -> "Play":
        """What comes when `buzzer`, or a timed screen of the game's own, has run out."""

    @property
    @abstractmethod
    def choices(self) -> Choices:
        """The options it is being played with."""

    @abstractmethod
    def labels(self, clock: int) -> Labels:
        """What each button does now, for the OLED and the pages alike. The box labels `over` itself."""

    # Buttons that stay down

    def aim(self, clock: int) -> int | None:
        """What a red that goes down now is meant for, such as a card's number. It acts as it comes up."""
        return None

    def dispute(self, aim: int, clock: int) -> Move | None:
        """What the red that had this aim does, in place of `press`."""
        return None

    def repeats(self, control: Control) -> bool:
        """Whether holding it presses it again and again."""
        return False

    # The clock

    def ticks(self, turn: Running) -> Sequence[int]:
        """How long after its start each of a turn's ticks comes, in order."""
        return range(turn.lasts - LAST_SECONDS * SECOND, turn.lasts, SECOND)

    # Undo and pause

    def rewound_from(self, later: Self, clock: int) -> Self:
        """This play as Undo brings it back to that time, with what the players cannot forget of the later."""
        return self

    def resume(self) -> Self:
        """This play as a pause ends."""
        return self

    # How it ends

    @property
    def is_over(self) -> bool:
        return isinstance(self.phase, Over)

    @property
    def result(self) -> Result | None:
        """For the history, once it is over."""
        return None

    @property
    def afterword(self) -> Afterword | None:
        """What yellow pages through on the OLED once it is over, if there is anything."""
        return None

    @property
    def contest(self) -> Choices:
        """The options that the history keeps, and under which scores compare."""
        return self.choices

    # Its cards

    @property
    def piles(self) -> Mapping[str, Pile]:
        return {}

    @property
    def dealt(self) -> Mapping[str, int]:
        """How many cards of each pile have been shown."""
        return {}

    @property
    def needs_phone(self) -> bool:
        """Whether the OLED can draw none of the cards of the turn that is about to start or resume."""
        return False

    def shown_on(self, is_oled: bool) -> Self:
        """This play as a turn starts or resumes, with its cards on the OLED or else on a phone."""
        return self

    # What is shown

    @property
    def colour(self) -> str | None:
        """The colour for the LED."""
        return None

    def report(self) -> Json:
        """The game's own keys for a script's `show`, secrets and all."""
        return {"round": 1}

    def view(self, audience: Audience, clock: int) -> Json:
        """The same keys with no secret that this audience may not see, and any more that its pages need."""
        return self.report()

    @property
    def in_play(self) -> tuple[str, ...]:
        """The keys of those in the cast who play now, in the order of their turns."""
        return tuple(
            key for key, each in self.cast.players.items() if each.team is not None or not self.cast.teams
        )

    @property
    def ids(self) -> list[int]:
        """Those same players' ids."""
        return [self.cast.players[key].id for key in self.in_play]

    @property
    def describer(self) -> str | None:
        """The key of the player who takes this turn alone, and so holds its card."""
        return None

    @property
    def reader(self) -> str | None:
        """The name of whoever is to read this turn's card. With no describer, it may be a team's."""
        return self.cast.name(self.describer) if self.describer else None

    @property
    def continues_turn(self) -> bool:
        """Whether the turn that is ready is the rest of the last one, so that a loan lasts through it."""
        return False

    @property
    def reading_team(self) -> int | None:
        """The team whose presses a phone may make while it is lent to the reader."""
        return self.cast.players[self.describer].team if self.describer else None

    @property
    def deals_cards(self) -> bool:
        """Whether the reader needs a screen, rather than a printed card."""
        return self.reader is not None

    @property
    def is_in_round(self) -> bool:
        """Until it is not, no phone changes sides."""
        return not isinstance(self.phase, Ready | RoundEnd | Over)

    @property
    def moment(self) -> object:
        """What changes the meaning of a press while the screen stays the same, such as the card in play."""
        return None

    def disputable_moment(self, clock: int) -> object:
        """An earlier `moment` whose card red would still dispute, so that a tap from then is not stale."""
        return self.moment

    def may_press(self, team: int, control: Control) -> bool:
        """Whether it is that team's to press, rather than another's."""
        return True

    def takes_from_rival(self, team: int, control: Control) -> bool:
        """Whether it would settle something against another team, which that team's phones may not."""
        return False

    # For the games' own use

    @property
    def buzzer_seconds(self) -> float:
        return BUZZER_SECONDS

    def buzz(self, clock: int, timed_out: bool) -> Self:
        return self.at(Buzzer.begin(clock, self.buzzer_seconds, timed_out))

    def at(self, phase: Phase) -> Self:
        return replace(self, phase=phase)

    def with_cast(self, cast: Cast) -> Self:
        return self if cast == self.cast else replace(self, cast=cast)

    def refuse(self, why: str = "That does nothing just now.") -> Move:
        return Move(self, sound=Sound.REFUSED, refused=why)
