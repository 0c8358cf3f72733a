"""The self-test: tries each part with the maker's help, and learns how the box is really wired.

It finds the panel, then the buttons, and from there asks questions that the buttons answer. Each part is
saved as soon as it is settled. Nothing is saved until all three buttons have been told apart and the maker
has pressed what only a clean picture shows, so blind presses can hardly set a wrong panel.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from sandless.backend import MILLISECOND, Button, Fault
from sandless.doctor import diagnosis, learnt, outputs, screens
from sandless.doctor.maker import REPLY_TIMEOUT, Maker, NoAnswer
from sandless.doctor.presses import KEYS, ask_for_each
from sandless.doctor.report import Report
from sandless.doctor.screens import Screen
from sandless.hardware.oled.trial import TrialPanel
from sandless.hardware.pi import Pi
from sandless.hardware.spare_pins import SparePins, spare_pins
from sandless.log import log
from sandless.settings.rules import Settings
from sandless.settings.wiring import keypad_pins, led_pins
from sandless.wiring import DisplayWiring, KeypadWiring, Wiring, pin_name

# How long each is shown, unless a button is pressed.
PANEL_SECONDS, PROOF_SECONDS, CURE_SECONDS, NOTE_SECONDS = 4.0, 10.0, 12.0, 5.0

MOST_ROUNDS = 4  # of the panels, for a maker who presses but never as asked
REACTION = 400 * MILLISECOND  # a press this soon after a new picture was meant for the one before

# By driver and column offset. An SSD1309 takes the same commands as an SSD1306.
PANELS = (("ssd1306", 0), ("sh1106", 2), ("sh1106", 0))


class ShownReport(Report):
    """Shows each failure and its cures on the panel, and logs everything."""

    def __init__(self, maker: Maker, seconds: float) -> None:
        super().__init__()
        self._maker, self._seconds = maker, seconds

    def fail(self, subject: str, finding: str, *cures: str) -> None:
        super().fail(subject, finding, *cures)
        for screen in screens.pages(subject, finding, *cures):
            self._maker.tell(screen, self._seconds)

    def say(self, line: str) -> None:
        log(line)


class SelfTest:
    def __init__(self, pi: Pi, settings: Settings, file: Path, in_force: Callable[[], Wiring]) -> None:
        """What is learnt goes in `file`. `in_force` reads the settings afresh, with that file."""
        self._pi, self._values, self._file, self._in_force = pi, settings.values, file, in_force
        self._wiring = self._found = settings.wiring  # as it was claimed, and as it has proved to be
        self._spare = SparePins(pi.pins, settings.wiring)
        self._maker = Maker(pi, settings.wiring.buttons, self._spare)
        self._report = ShownReport(self._maker, CURE_SECONDS)

    def run(self) -> bool:
        """Says whether anybody pressed anything."""
        with self._spare:
            with self._pi.parts_as_inputs(self._wiring) as lent, self._spare.along_with(lent):
                if not (display := self._find_panel()):
                    self._say_why_nothing_was_heard()
                    return False
                if not self._find_buttons():
                    self._maker.tell(screens.STOPPED, NOTE_SECONDS)
                    return True
            self._spare.release(but=self._maker.buttons.values())
            self._maker.tell(self._ask_questions(display), NOTE_SECONDS)
        return True

    def _ask_questions(self, display: DisplayWiring) -> Screen:
        """Gives the closing screen."""
        try:
            self._learn_mounting(self._prove_panel(display))
            self._learn_buttons()
            buzzer = outputs.learn_buzzer(self._pi, self._maker, self._report, self._wiring.buzzer)
            self._keep(self._found._replace(buzzer=buzzer))
            self._learn_led()
            self._learn_keypad()
        except NoAnswer:
            return screens.NO_ANSWER
        return screens.DONE

    def _find_panel(self) -> DisplayWiring | None:
        """Tries each until a press. Any button will do, since which one is green is not yet known."""
        before = self._wiring.display
        for display in islice(cycle(_panels(before)), round(REPLY_TIMEOUT / PANEL_SECONDS)):
            self._put_on_trial(display)
            self._maker.show(screens.FIRST)
            shown_at = self._pi.now()
            if (pressed := self._maker.next_press(PANEL_SECONDS)) is not None:
                display = before if self._pi.now() - shown_at < REACTION else display
                self._draw_for_any_panel(display)
                if isinstance(pressed, int) and pressed not in self._maker.buttons.values():
                    self._maker.tell(
                        screens.heard_on(pressed, diagnosis.part_on(pressed, self._wiring)), NOTE_SECONDS
                    )
                return display
            before = display
        self._draw_for_any_panel(self._wiring.display)
        return None

    def _put_on_trial(self, display: DisplayWiring) -> None:
        self._pi.use_panel(display, partial(TrialPanel, screens.backdrop().pixels))

    def _draw_for_any_panel(self, display: DisplayWiring) -> None:
        """Every controller can be written as an SH1106 is, so even after a wrong choice the text is clear."""
        self._pi.use_panel(display._replace(driver="sh1106"))

    def _say_why_nothing_was_heard(self) -> None:
        pins = self._wiring.buttons
        if stuck := next((button for button in Button if pins[button] in self._maker.held), None):
            diagnosis.stuck(ShownReport(self._maker, NOTE_SECONDS), self._wiring, stuck)
        else:
            self._maker.tell(screens.no_press(pins[Button.CORRECT]), NOTE_SECONDS)

    def _find_buttons(self, may_retry: bool = True) -> bool:
        """Whether each was heard on a pin of its own. The maker then answers with those."""
        found: dict[Button, int] = {}
        for button in Button:
            if (pin := self._pin_of(button)) is None:
                return False
            if pin not in found.values():
                found[button] = pin
            elif may_retry:
                self._maker.tell(screens.PRESSED_BEFORE, NOTE_SECONDS)
                return self._find_buttons(may_retry=False)
            else:
                self._report.fail("Buttons", f"Two are on {pin_name(pin)}.", "Look for two wires that touch.")
                return False
        self._maker.buttons = found
        return True

    def _pin_of(self, button: Button) -> int | None:
        pins = self._wiring.buttons
        heard = ask_for_each(self._maker, self._report, self._wiring, [button], REPLY_TIMEOUT)
        if not isinstance(pin := heard.get(button), int):
            diagnosis.of_buttons(self._report, pins, heard)
            return None
        if pin not in pins.values():
            finding = diagnosis.misplaced(button, pin, pins)
            if part := diagnosis.part_on(pin, self._wiring):
                self._report.fail("Wrong pin", finding, f"GPIO {pin} is the {part}'s.")
                return None
            self._report.fail("Wrong pin", finding)
        return None if pin in self._maker.held else pin

    def _prove_panel(self, chosen: DisplayWiring) -> DisplayWiring:
        """Tries each again, from the chosen one, since the first press may have been a blind one."""
        panels, unanswered = list(_panels(chosen)), 0
        for display in panels * MOST_ROUNDS:
            self._put_on_trial(display)
            try:
                if self._maker.presses_in_turn(screens.WHOLE_BORDER, screens.PROOF, PROOF_SECONDS):
                    return display
                unanswered = 0
            except NoAnswer:
                if (unanswered := unanswered + 1) == len(panels):
                    break
        self._draw_for_any_panel(chosen)
        raise NoAnswer

    def _learn_mounting(self, display: DisplayWiring) -> None:
        self._pi.use_panel(display)
        while not self._maker.agrees(screens.RIGHT_WAY_UP):
            self._pi.use_panel(display := display._replace(upside_down=not display.upside_down))
        self._keep(self._found._replace(display=display))

    def _learn_buttons(self) -> None:
        found, pins = self._maker.buttons, self._wiring.buttons
        if not (moved := [button for button in Button if found[button] != pins[button]]):
            return
        if (answer := self._maker.ask(screens.keep_buttons(moved))) is Button.CORRECT:
            self._keep(self._found._replace(buttons=found))
        elif answer is Button.PASS:
            if self._find_buttons():
                self._learn_buttons()
        else:
            self._report.fail("Buttons", *(diagnosis.misplaced(each, found[each], pins) for each in moved))

    def _learn_led(self) -> None:
        if not self._maker.agrees(screens.ANY_LED):
            self._keep(self._found._replace(led=None))
            return
        led = led_pins(self._values.section("led"))
        if self._wiring.led or self._are_spare("LED", led.pins):
            try:
                led = outputs.learn_led(self._pi, self._maker, self._report, led)
            except Fault:
                self._report.fail("LED", "One of its pins is busy.", "Turn 1-Wire off in config.txt.")
            else:
                self._keep(self._found._replace(led=led))

    def _learn_keypad(self) -> None:
        if (keypad := self._wiring.keypad or self._fit_keypad()) is None:
            return
        self._maker.tell(screens.SKIPPING_KEYS, NOTE_SECONDS)
        heard = ask_for_each(self._maker, self._report, self._wiring, KEYS, REPLY_TIMEOUT, needs_answer=True)
        if None not in heard.values() and (order := diagnosis.true_order(keypad, heard)):
            self._keep(self._found._replace(keypad=order))
        else:
            diagnosis.of_keys(self._report, keypad, heard)

    def _fit_keypad(self) -> KeypadWiring | None:
        """Claims the keypad's pins, if the maker says that there is one and they are free."""
        keypad = keypad_pins(self._values.section("keypad"))
        if self._maker.agrees(screens.ANY_KEYPAD) and self._are_spare("Keypad", keypad.rows + keypad.columns):
            with suppress(Fault):
                self._pi.fit_keypad(keypad)
                return keypad
            self._report.fail("Keypad", "One of its pins is busy.", "Turn I2S audio off in config.txt.")
        return None

    def _are_spare(self, part: str, pins: Iterable[int]) -> bool:
        """Names a pin that something else has. To drive a button's would short it."""
        taken = [*self._maker.buttons.values(), *(self._found.led.pins if self._found.led else ())]
        spare = spare_pins(self._wiring).difference(taken)
        if (pin := next((pin for pin in pins if pin not in spare), None)) is not None:
            cure = "Move what is on it, or name other pins in the settings."
            self._report.fail(part, f"{pin_name(pin)} is taken.", cure)
        return pin is None

    def _keep(self, found: Wiring) -> None:
        before, self._found = self._found, found
        try:
            overruled = learnt.keep(self._file, before, found, self._in_force)
        except OSError as error:
            self._report.fail("Not kept", f"It cannot be saved: {error.strerror}.", "Free some space.")
            return
        for section in overruled:
            self._report.fail("Not kept", f"Your settings file overrules it. Take {section} out of that.")


def _panels(present: DisplayWiring) -> Iterator[DisplayWiring]:
    """Each panel to try, beginning with this one."""
    yield present
    for driver, offset in PANELS:
        if (driver, offset) != (present.driver.replace("ssd1309", "ssd1306"), present.column_offset):
            yield present._replace(driver=driver, column_offset=offset)
