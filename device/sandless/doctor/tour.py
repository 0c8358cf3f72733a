"""The part of the examination that needs the maker's eyes, ears and fingers."""

from collections.abc import Sequence
from functools import partial

from sandless.backend import Button, Control, Key
from sandless.doctor import diagnosis
from sandless.doctor.maker import Maker
from sandless.doctor.report import Report
from sandless.gamekit.sounds import TUNES, Sound
from sandless.hardware.led import FULL
from sandless.wiring import BuzzerWiring, LedWiring, Wiring, pin_name

# In seconds.
A_GOOD_LOOK, A_GLANCE = 3.0, 1.0
TO_PRESS = 15.0

KEYS = [Key(row, column) for row in range(4) for column in range(4)]
PRIMARIES = {"red": (FULL, 0, 0), "green": (0, FULL, 0), "blue": (0, 0, FULL)}


class Tour:
    """Nothing is typed, and nothing is waited for for ever."""

    def __init__(self, report: Report, wiring: Wiring, maker: Maker) -> None:
        self._report, self._wiring, self._maker = report, wiring, maker

    def take(self, with_picture: bool) -> None:
        if with_picture:
            self._try_picture()
        self.try_outputs()
        diagnosis.of_buttons(self._report, self._wiring.buttons, self._ask_for_each(list(Button)))
        if self._wiring.keypad:
            self._report.say("Now the keypad, from its top left. If a key does nothing, any button skips it.")
            diagnosis.of_keys(self._report, self._wiring.keypad, self._ask_for_each(KEYS))

    def try_outputs(self) -> None:
        self._try_buzzer(self._wiring.buzzer)
        if self._wiring.led:
            self._try_led(self._wiring.led)

    def _try_picture(self) -> None:
        self._maker.show("Test pattern", "The border should be whole on all four sides.")
        self._report.look(
            "Picture",
            "The test pattern's border should be whole on all four sides.",
            "Noise, or only a strip: set display: {driver: sh1106}, or ssd1306 or ssd1309.",
            "A side missing, or a stripe down one edge: set display: {column_offset: 0}, or 2.",
            "Upside down: set display: {upside_down: true}. Dark: check DC, CS and RES, if it has them.",
        )
        self._maker.linger(A_GOOD_LOOK)

    def _try_buzzer(self, wiring: BuzzerWiring) -> None:
        self._maker.show("Buzzer", "Four notes, then silence.")
        symptom, other_kind = ("A rasp", "active") if wiring.passive else ("Clicks", "passive")
        notes = "rising notes" if wiring.passive else "beeps"
        self._report.look(
            "Buzzer",
            f"{pin_name(wiring.pin)} should sound four {notes}, then stop.",
            "Nothing: check the transistor and the diode against the circuit.",
            f"{symptom}: set buzzer: {{kind: {other_kind}}}.",
            f"It never stops: set buzzer: {{active_high: {str(not wiring.active_high).lower()}}}.",
        )
        self._maker.play(TUNES[Sound.WIN])
        self._maker.linger(A_GLANCE)

    def _try_led(self, wiring: LedWiring) -> None:
        self._report.look(
            "LED",
            "It should show red, then green, then blue.",
            "Another order: swap the wires, or the numbers under led.",
            f"Dark, or opposite colours: set led: {{active_high: {str(not wiring.active_high).lower()}}}.",
        )
        for colour, light in PRIMARIES.items():
            self._maker.show("LED", f"It should be {colour}.", light)
            self._maker.linger(A_GLANCE)

    def _ask_for_each(self, controls: Sequence[Control]) -> diagnosis.Heard:
        def press(name: str) -> Control | None:
            self._report.say(f"Press {name}...")
            return self._maker.next_press(TO_PRESS)

        heard = self._maker.ask_for_each(
            controls, press, partial(diagnosis.stuck, self._report, self._wiring)
        )
        if controls[-1] not in heard and None in heard.values():
            self._report.skip("Parts", "The rest are not asked for, since so many do nothing.")
        return heard
