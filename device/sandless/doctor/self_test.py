"""The doctor's tour on the box itself, which learns what the doctor would have told the maker to set.

The picture comes first, and any button answers it, since which one is green is not yet known. Nothing is
kept until all three buttons have been told apart and the maker has said yes: pressing blindly at a box that
came up in the self-test should not leave it with the wrong panel.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from sandless.backend import Button, Control, Fault
from sandless.doctor import diagnosis, learnt
from sandless.doctor.maker import Maker
from sandless.doctor.report import Report
from sandless.doctor.tour import KEYS, Tour
from sandless.hardware.pi import Pi
from sandless.hardware.pins import peripherals
from sandless.log import log
from sandless.wiring import DisplayWiring, KeypadWiring, Wiring

# In seconds.
PATIENCE = 20.0
EACH_PANEL = 4.0
TO_READ = 6.0

# By driver and column offset. An SSD1309 takes the same commands as an SSD1306.
PANELS = (("ssd1306", 0), ("sh1106", 2), ("sh1106", 0))


class GaveUp(Exception):
    pass


class ShownReport(Report):
    """Says its failures on the panel, and the rest in the log."""

    def __init__(self, maker: Maker) -> None:
        super().__init__()
        self._maker = maker

    def fail(self, subject: str, finding: str, *cures: str) -> None:
        super().fail(subject, finding, *cures)
        for text in (finding, *cures[:1]):
            self.tell(subject, text)

    def tell(self, title: str, text: str) -> None:
        self._maker.show(title, text)
        self._maker.next_press(TO_READ)

    def say(self, line: str) -> None:
        log(line)


class SelfTest:
    def __init__(self, pi: Pi, wiring: Wiring, usual_keypad: KeypadWiring) -> None:
        self._pi, self._maker = pi, Maker(pi)
        self._report = ShownReport(self._maker)
        self._before = self._found = wiring
        self._usual_keypad = usual_keypad
        self._green: Control = Button.CORRECT  # what the green button acts as

    def take(self, file: Path, in_force: Callable[[], Wiring]) -> None:
        """`in_force` reads the settings afresh, with `file` among them."""
        with suppress(GaveUp):
            self._learn_panel()
            self._learn_buttons()
            self._learn_mounting()
            Tour(self._report, self._found, self._maker).try_outputs()
            self._learn_keypad()
            self._keep(file, in_force)

    def _learn_panel(self) -> None:
        for display in islice(cycle(_panels(self._before.display)), round(PATIENCE / EACH_PANEL)):
            self._use_panel(display)
            self._maker.show("Self-test", "Press green if this is clean, with a whole border.")
            if pressed := self._maker.next_press(EACH_PANEL):
                self._maker.comes_up(pressed)
                return
        raise GaveUp

    def _learn_buttons(self) -> None:
        pins, acts_as = self._before.buttons, dict[Button, Button]()
        for asked in Button:
            heard = self._ask_for_each([asked], lambda _: self._maker.next_press(PATIENCE))
            if not isinstance(got := heard.get(asked), Button):
                diagnosis.of_buttons(self._report, pins, heard)
                raise GaveUp
            if got in acts_as.values():
                self._report.fail("Buttons", "That one was pressed before. Look for two wires that touch.")
                raise GaveUp
            acts_as[asked] = got
        self._green = acts_as[Button.CORRECT]
        self._found = self._found._replace(buttons={button: pins[got] for button, got in acts_as.items()})

    def _learn_mounting(self) -> None:
        while not self._agrees("Right way up?", "Green: yes. Red: turn the picture over."):
            display = self._found.display
            self._use_panel(display._replace(upside_down=not display.upside_down))

    def _learn_keypad(self) -> None:
        keypad = self._before.keypad or self._fit_keypad()
        if keypad is None:
            return
        self._report.tell("Keypad", "If a key does nothing, any button skips it.")
        heard = self._ask_for_each(KEYS, lambda _: self._press())
        if None not in heard.values() and (order := diagnosis.true_order(keypad, heard)):
            self._found = self._found._replace(keypad=order)
        else:
            diagnosis.of_keys(self._report, keypad, heard)

    def _fit_keypad(self) -> KeypadWiring | None:
        """Its pins are not touched unless the maker says that it is there."""
        keypad = self._usual_keypad
        if not self._agrees("Is there a keypad?", "Green: yes. Red: no."):
            return None
        taken = {*self._before.parts, *self._before.buttons.values(), *peripherals.owners()}
        with suppress(Fault):  # one is busy
            if taken.isdisjoint(keypad.rows + keypad.columns):
                self._pi.fit_keypad(keypad)
                return keypad
        self._report.fail("Keypad", "Something else has one of its usual pins. Name others in the settings.")
        return None

    def _keep(self, file: Path, in_force: Callable[[], Wiring]) -> None:
        changes = ", ".join(learnt.changes(self._before, self._found))
        if not changes:
            self._report.tell("Self-test done", "The settings stay as they were.")
        elif self._agrees("Keep what it learnt?", f"New: {changes}. Green: yes. Red: no."):
            try:
                overruled = learnt.keep(file, self._before, self._found, in_force)
            except OSError as error:
                self._report.fail("Not kept", f"It cannot be saved: {error.strerror}.")
                return
            for section in overruled:
                self._report.fail("Not kept", f"Your settings file overrules it. Take {section} out of that.")

    def _use_panel(self, display: DisplayWiring) -> None:
        self._found = self._found._replace(display=display)
        self._pi.use_panel(display)

    def _ask_for_each(
        self, controls: Sequence[Control], press: Callable[[str], Control | None]
    ) -> diagnosis.Heard:
        return self._maker.ask_for_each(controls, press, partial(diagnosis.stuck, self._report, self._before))

    def _agrees(self, question: str, answers: str) -> bool:
        self._maker.show(question, answers)
        return self._press() == self._green

    def _press(self) -> Control:
        if pressed := self._maker.next_press(PATIENCE):
            return pressed
        raise GaveUp


def _panels(present: DisplayWiring) -> Iterator[DisplayWiring]:
    """The one in the settings first."""
    yield present
    for driver, offset in PANELS:
        if (driver, offset) != (present.driver.replace("ssd1309", "ssd1306"), present.column_offset):
            yield present._replace(driver=driver, column_offset=offset)
