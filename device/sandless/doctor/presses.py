"""Asks for each button or key in turn, for both the self-test and the doctor."""

from collections.abc import Sequence

from sandless.backend import Control, Key
from sandless.doctor import diagnosis
from sandless.doctor.diagnosis import Contact, Heard
from sandless.doctor.maker import Maker, NoAnswer
from sandless.doctor.report import Report
from sandless.doctor.screens import Screen
from sandless.wiring import Wiring

KEYS = [Key(row, column) for row in range(4) for column in range(4)]
MOST_DEAD_KEYS = 5  # in succession, which is more than one loose wire explains


def ask_for_each(
    maker: Maker,
    report: Report,
    wiring: Wiring,
    controls: Sequence[Control],
    seconds: float,
    needs_answer: bool = False,
) -> Heard:
    """What was heard for each, bar any that is stuck. Silence means a dead one, unless it `needs_answer`."""
    heard: dict[Control, Contact | None] = {}
    buttons = {pin: button for button, pin in wiring.buttons.items()}
    for asked in controls:
        if list(heard.values())[-MOST_DEAD_KEYS:] == [None] * MOST_DEAD_KEYS:
            report.skip("Parts", "The rest are not asked for, since so many do nothing.")
            break
        expected = asked if isinstance(asked, Key) else wiring.buttons[asked]
        if not maker.comes_up(expected):
            diagnosis.stuck(report, wiring, asked)
            continue
        maker.show(Screen("Press", diagnosis.name_of(asked)))
        report.say(f"Press {diagnosis.name_of(asked)}...")
        if (pressed := maker.next_press(seconds)) is None and needs_answer:
            raise NoAnswer
        heard[asked] = pressed if isinstance(pressed, type(expected)) else None
        if pressed is not None and not maker.comes_up(pressed):
            diagnosis.stuck(report, wiring, pressed if isinstance(pressed, Key) else buttons[pressed])
            if pressed == expected:
                del heard[asked]  # or it would be said to work
    return heard
