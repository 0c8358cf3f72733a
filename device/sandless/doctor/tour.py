"""The part of the examination that needs the maker's eyes, ears and fingers."""

import time
from collections.abc import Iterable
from contextlib import closing, suppress

from sandless.backend import Brightness, Button, Control, Frame, Key
from sandless.doctor import diagnosis
from sandless.doctor.contacts import Contacts
from sandless.doctor.diagnosis import name_of
from sandless.doctor.report import Report
from sandless.gamekit.sounds import TUNES, Sound
from sandless.hardware.buzzer import Buzzer
from sandless.hardware.clock import sleep_until
from sandless.hardware.led import FULL, Led
from sandless.hardware.oled.bus import Bus, BusError
from sandless.hardware.oled.panel import Panel
from sandless.hardware.pins import Pins
from sandless.screens.picture import message
from sandless.wiring import BuzzerWiring, DisplayWiring, KeypadWiring, LedWiring, Wiring, pin_name

# In seconds.
A_GOOD_LOOK, A_GLANCE = 3.0, 1.0
TO_PRESS, TO_LET_GO = 15.0, 5.0

KEYS = [Key(row, column) for row in range(4) for column in range(4)]
GIVE_UP_AFTER = 5  # dead keys in succession, which is more than one loose wire explains
PRIMARIES = {"red": (FULL, 0, 0), "green": (0, FULL, 0), "blue": (0, 0, FULL)}


class Tour:
    """Nothing is typed, and nothing is waited for for ever."""

    def __init__(self, report: Report, wiring: Wiring, pins: Pins, display: DisplayWiring | None) -> None:
        self._report, self._wiring, self._pins = report, wiring, pins
        self._panel = Panel(Bus(pins, display), display) if display else None

    def take(self) -> None:
        try:
            self._try_picture()
            self._try_buzzer(self._wiring.buzzer)
            if self._wiring.led:
                self._try_led(self._wiring.led)
            contacts = Contacts(self._wiring, self._pins)
            self._try_buttons(contacts)
            if self._wiring.keypad:
                self._try_keypad(contacts, self._wiring.keypad)
        finally:
            if self._panel:
                with suppress(*BusError):
                    self._panel.show(Frame(message("", "").pixels, brightness=Brightness.BLANK))

    def _try_picture(self) -> None:
        self._show("Test pattern", "The border should be whole on all four sides.")
        if self._panel:
            self._report.look(
                "Picture",
                "The test pattern's border should be whole on all four sides.",
                "Noise, or only a strip: set display: {driver: sh1106}, or ssd1306 or ssd1309.",
                "A side missing, or a stripe down one edge: set display: {column_offset: 0}, or 2.",
                "Upside down: set display: {upside_down: true}. Dark: check DC, CS and RES, if it has them.",
            )
            time.sleep(A_GOOD_LOOK)

    def _try_buzzer(self, wiring: BuzzerWiring) -> None:
        self._show("Buzzer", "Four notes, then silence.")
        symptom, other_kind = ("A rasp", "active") if wiring.passive else ("Clicks", "passive")
        self._report.look(
            "Buzzer",
            f"{pin_name(wiring.pin)} should sound four {'rising notes' if wiring.passive else 'beeps'}.",
            "Nothing: check the transistor and the diode against the circuit.",
            f"{symptom}: set buzzer: {{kind: {other_kind}}}.",
            f"It never stops: set buzzer: {{active_high: {str(not wiring.active_high).lower()}}}.",
        )
        with closing(Buzzer(self._pins, wiring)) as buzzer:
            buzzer.play(TUNES[Sound.WIN])
            while buzzer.due is not None:
                sleep_until(buzzer.due)
                buzzer.next_note()
        time.sleep(A_GLANCE)

    def _try_led(self, wiring: LedWiring) -> None:
        self._report.look(
            "LED",
            "It should show red, then green, then blue.",
            "Another order: swap the wires, or the numbers under led.",
            f"Dark, or opposite colours: set led: {{active_high: {str(not wiring.active_high).lower()}}}.",
        )
        with closing(Led(self._pins, wiring)) as led:
            for colour, light in PRIMARIES.items():
                self._show("LED", f"It should be {colour}.")
                led.show(light)
                time.sleep(A_GLANCE)

    def _try_buttons(self, contacts: Contacts) -> None:
        heard = self._ask_for_each(contacts, Button, "Buttons")
        diagnosis.of_buttons(self._report, self._wiring.buttons, heard)

    def _try_keypad(self, contacts: Contacts, wiring: KeypadWiring) -> None:
        self._report.say("Now the keypad, from its top left. If a key does nothing, any button skips it.")
        diagnosis.of_keys(self._report, wiring, self._ask_for_each(contacts, KEYS, "Keypad"))

    def _ask_for_each(self, contacts: Contacts, controls: Iterable[Control], subject: str) -> diagnosis.Heard:
        heard: dict[Control, Control | None] = {}
        for asked in controls:
            if not contacts.comes_up(asked, TO_LET_GO):
                diagnosis.stuck(self._report, self._wiring, asked)
                continue
            self._show("Press", name_of(asked))
            self._report.say(f"Press {name_of(asked)}...")
            pressed = contacts.next_press(TO_PRESS)
            heard[asked] = pressed if isinstance(pressed, type(asked)) else None
            if pressed and not contacts.comes_up(pressed, TO_LET_GO):
                diagnosis.stuck(self._report, self._wiring, pressed)
                if pressed == asked:
                    del heard[asked]  # or it would be said to work
            if list(heard.values())[-GIVE_UP_AFTER:] == [None] * GIVE_UP_AFTER:
                self._report.skip(subject, "The rest are not asked for, since so many do nothing.")
                break
        return heard

    def _show(self, title: str, text: str) -> None:
        """Every screen of the tour has the test pattern's border."""
        try:
            if self._panel:
                self._panel.show(Frame(message(title, text, border=True).pixels))
        except BusError as error:
            cure = "Reseat its wires, and keep them short."
            self._report.fail("Panel", f"It stopped answering: {error}.", cure)
            self._panel = None
