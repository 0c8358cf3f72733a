"""Tries each part with the maker's help: to report faults in the doctor, or to learn the wiring on the box.

On the box any button answers the picture, since which one is green is not yet known. Nothing is kept until
all three buttons have been told apart and the maker has said yes, so blind presses cannot set a wrong panel.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from sandless.backend import Button, Control, Fault, Key
from sandless.doctor import diagnosis, learnt
from sandless.doctor.maker import Maker
from sandless.doctor.report import Report
from sandless.gamekit.sounds import TUNES, Sound
from sandless.hardware.led import FULL
from sandless.hardware.pi import Pi
from sandless.hardware.pins import peripherals
from sandless.log import log
from sandless.wiring import DisplayWiring, KeypadWiring, Wiring, pin_name

REPLY_TIMEOUT, DEAD_TIMEOUT = 20.0, 15.0  # seconds without a press: on the box, and in the doctor
PANEL_SECONDS, PATTERN_SECONDS, OUTPUT_SECONDS, MESSAGE_SECONDS = 4.0, 3.0, 1.0, 6.0  # each is shown so long
MOST_DEAD_KEYS = 5  # in succession, which is more than one loose wire explains

KEYS = [Key(row, column) for row in range(4) for column in range(4)]
PRIMARIES = {"red": (FULL, 0, 0), "green": (0, FULL, 0), "blue": (0, 0, FULL)}
# By driver and column offset. An SSD1309 takes the same commands as an SSD1306.
PANELS = (("ssd1306", 0), ("sh1106", 2), ("sh1106", 0))


class GaveUp(Exception):
    """The self-test cannot go on, and keeps nothing."""


class ShownReport(Report):
    """Says its failures on the panel, and the rest in the log."""

    def __init__(self, maker: Maker) -> None:
        super().__init__()
        self._maker = maker

    def fail(self, subject: str, finding: str, *cures: str) -> None:
        super().fail(subject, finding, *cures)
        for text in (finding, *cures[:1]):
            self._maker.show_message(subject, text, MESSAGE_SECONDS)

    def say(self, line: str) -> None:
        log(line)


class SelfTest:
    def __init__(self, pi: Pi, wiring: Wiring, report: Report | None = None) -> None:
        self._pi, self._maker = pi, Maker(pi)
        self._report = report or ShownReport(self._maker)
        self._before = self._found = wiring
        self._green: Control = Button.CORRECT  # what the green button acts as

    def diagnose(self, with_picture: bool) -> None:
        """Reports every fault with its cure, and changes nothing."""
        if with_picture:
            self._maker.show("Test pattern", "The border should be whole on all four sides.")
            self._report.look(
                "Picture",
                "The test pattern's border should be whole on all four sides.",
                "Noise, or only a strip: set display: {driver: sh1106}, or ssd1306 or ssd1309.",
                "A side missing, or a stripe down one edge: set display: {column_offset: 0}, or 2.",
                "Upside down: set display: {upside_down: true}. Dark: check DC, CS and RES, if it has them.",
            )
            self._maker.linger(PATTERN_SECONDS)
        self._try_outputs()
        diagnosis.of_buttons(
            self._report, self._before.buttons, self._ask_for_each(list(Button), DEAD_TIMEOUT)
        )
        if keypad := self._before.keypad:
            self._report.say("Now the keypad, from its top left. If a key does nothing, any button skips it.")
            diagnosis.of_keys(self._report, keypad, self._ask_for_each(KEYS, DEAD_TIMEOUT))

    def learn(self, file: Path, in_force: Callable[[], Wiring], usual_keypad: KeypadWiring) -> None:
        """Finds the wiring and saves it in `file`. `in_force` reads the settings afresh, with that file."""
        with suppress(GaveUp):
            self._learn_panel()
            self._learn_buttons()
            self._learn_mounting()
            self._try_outputs()
            self._learn_keypad(usual_keypad)
            self._keep(file, in_force)

    def _learn_panel(self) -> None:
        for display in islice(cycle(_panels(self._before.display)), round(REPLY_TIMEOUT / PANEL_SECONDS)):
            self._use_panel(display)
            self._maker.show("Self-test", "Press green if this is clean, with a whole border.")
            if pressed := self._maker.next_press(PANEL_SECONDS):
                self._maker.comes_up(pressed)
                return
        raise GaveUp

    def _learn_buttons(self) -> None:
        pins, acts_as = self._before.buttons, dict[Button, Button]()
        for asked in Button:
            heard = self._ask_for_each([asked], REPLY_TIMEOUT)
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

    def _try_outputs(self) -> None:
        buzzer, led = self._before.buzzer, self._before.led
        self._maker.show("Buzzer", "Four notes, then silence.")
        symptom, other_kind = ("A rasp", "active") if buzzer.passive else ("Clicks", "passive")
        notes = "rising notes" if buzzer.passive else "beeps"
        self._report.look(
            "Buzzer",
            f"{pin_name(buzzer.pin)} should sound four {notes}, then stop.",
            "Nothing: check the transistor and the diode against the circuit.",
            f"{symptom}: set buzzer: {{kind: {other_kind}}}.",
            f"It never stops: set buzzer: {{active_high: {str(not buzzer.active_high).lower()}}}.",
        )
        self._maker.play(TUNES[Sound.WIN])
        self._maker.linger(OUTPUT_SECONDS)
        if led:
            self._report.look(
                "LED",
                "It should show red, then green, then blue.",
                "Another order: swap the wires, or the numbers under led.",
                f"Dark, or opposite colours: set led: {{active_high: {str(not led.active_high).lower()}}}.",
            )
            for colour, light in PRIMARIES.items():
                self._maker.show("LED", f"It should be {colour}.", light)
                self._maker.linger(OUTPUT_SECONDS)

    def _learn_keypad(self, usual: KeypadWiring) -> None:
        keypad = self._before.keypad or self._fit_keypad(usual)
        if keypad is None:
            return
        self._maker.show_message("Keypad", "If a key does nothing, any button skips it.", MESSAGE_SECONDS)
        heard = self._ask_for_each(KEYS, None)
        if None not in heard.values() and (order := diagnosis.true_order(keypad, heard)):
            self._found = self._found._replace(keypad=order)
        else:
            diagnosis.of_keys(self._report, keypad, heard)

    def _fit_keypad(self, keypad: KeypadWiring) -> KeypadWiring | None:
        """Claims the keypad's pins, if the maker says that there is one and they are free."""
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
            self._maker.show_message("Self-test done", "The settings stay as they were.", MESSAGE_SECONDS)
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

    def _ask_for_each(self, controls: Sequence[Control], dead_after: float | None) -> diagnosis.Heard:
        """What each control acted as, bar any that is stuck. With no `dead_after`, silence ends the test."""
        heard: dict[Control, Control | None] = {}
        for asked in controls:
            if list(heard.values())[-MOST_DEAD_KEYS:] == [None] * MOST_DEAD_KEYS:
                self._report.skip("Parts", "The rest are not asked for, since so many do nothing.")
                break
            if not self._maker.comes_up(asked):
                diagnosis.stuck(self._report, self._before, asked)
                continue
            self._maker.show("Press", diagnosis.name_of(asked))
            self._report.say(f"Press {diagnosis.name_of(asked)}...")
            pressed = self._maker.next_press(dead_after) if dead_after else self._press()
            heard[asked] = pressed if isinstance(pressed, type(asked)) else None
            if pressed and not self._maker.comes_up(pressed):
                diagnosis.stuck(self._report, self._before, pressed)
                if pressed == asked:
                    del heard[asked]  # or it would be said to work
        return heard

    def _agrees(self, question: str, answers: str) -> bool:
        self._maker.show(question, answers)
        return self._press() == self._green

    def _press(self) -> Control:
        if pressed := self._maker.next_press(REPLY_TIMEOUT):
            return pressed
        raise GaveUp


def _panels(present: DisplayWiring) -> Iterator[DisplayWiring]:
    """Each panel to try, beginning with the one in the settings."""
    yield present
    for driver, offset in PANELS:
        if (driver, offset) != (present.driver.replace("ssd1309", "ssd1306"), present.column_offset):
            yield present._replace(driver=driver, column_offset=offset)
