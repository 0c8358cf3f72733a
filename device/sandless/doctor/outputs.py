"""The buzzer and the LED, which only a person can judge.

The self-test asks, and tries another way until the answer is yes. The doctor prints what to look for.
"""

from sandless.backend import Button
from sandless.doctor import screens
from sandless.doctor.maker import Maker
from sandless.doctor.report import Report
from sandless.doctor.screens import Screen
from sandless.gamekit.sounds import TUNES, Sound
from sandless.hardware.led import FULL
from sandless.hardware.pi import Pi
from sandless.wiring import BuzzerWiring, LedWiring, pin_name

OUTPUT_SECONDS = 1.0
PRIMARIES = {"red": (FULL, 0, 0), "green": (0, FULL, 0), "blue": (0, 0, FULL)}
NEVER_STOPPED, WRONG_KIND, NOTHING = Button.CORRECT, Button.PASS, Button.DISPUTE  # as `what_it_did` has them

CHECK_THE_CIRCUIT = "Check which way round the transistor and the diode are."
BUZZER_FAULTS = {
    NOTHING: ("No sound from {pin}.", "Check that wire.", CHECK_THE_CIRCUIT),
    WRONG_KIND: ("Neither kind sounds right on {pin}.", CHECK_THE_CIRCUIT),
    NEVER_STOPPED: ("{pin} cannot stop it.", "Check that wire.", "Give a module 3.3 V, never 5 V."),
}


def learn_buzzer(pi: Pi, maker: Maker, report: Report, before: BuzzerWiring) -> BuzzerWiring:
    """A symptom changes the setting that would cause it. If it comes again, that is changed back."""
    buzzer, seen = before, set[Button]()
    try:
        while symptom := _listen(pi, maker, buzzer):
            if symptom is NEVER_STOPPED:
                pi.use_buzzer(buzzer := buzzer._replace(active_high=not buzzer.active_high))
            elif symptom is WRONG_KIND:
                pi.use_buzzer(buzzer := buzzer._replace(passive=not buzzer.passive))
            if symptom is NOTHING or symptom in seen:
                report.fail(
                    "Buzzer", *(each.format(pin=pin_name(buzzer.pin)) for each in BUZZER_FAULTS[symptom])
                )
                break
            seen.add(symptom)
    except BaseException:  # a guess that nobody confirmed may be sounding
        pi.use_buzzer(before)
        raise
    return buzzer


def _listen(pi: Pi, maker: Maker, buzzer: BuzzerWiring) -> Button | None:
    """Plays the tune until the maker has judged it. Gives what was wrong."""
    answer = Button.PASS
    while answer is Button.PASS:
        pi.play(TUNES[Sound.WIN])
        answer = maker.ask(screens.FOUR_NOTES)
    return None if answer is Button.CORRECT else maker.ask(screens.what_it_did(buzzer.passive))


def learn_led(pi: Pi, maker: Maker, report: Report, led: LedWiring) -> LedWiring:
    """Finds the level at which it is dark, and then tries each colour. Raises a Fault if a pin is busy."""
    try:
        for each in (led, led._replace(active_high=not led.active_high)):
            pi.use_led(each)
            if maker.agrees(screens.LED_DARK):
                _try_colours(maker, report, each)
                return each
        report.fail("LED", "It is always lit.", _cure_for_led(led, *PRIMARIES))
        return led
    finally:
        pi.use_led(None)


def _try_colours(maker: Maker, report: Report, led: LedWiring) -> None:
    wrong = [colour for colour, light in PRIMARIES.items() if not maker.agrees(screens.led_is(colour), light)]
    if wrong:
        report.fail("LED", _cure_for_led(led, *wrong))


def _cure_for_led(led: LedWiring, *colours: str) -> str:
    pins = dict(zip(PRIMARIES, led.pins, strict=True))
    legs = " ".join(f"{colour.title()} goes to {pin_name(pins[colour])}." for colour in colours)
    return f"{legs} The longest leg goes to ground, or for a common anode to 3.3 V."


def show_buzzer(maker: Maker, report: Report, buzzer: BuzzerWiring) -> None:
    maker.show(Screen("Buzzer", "Four notes, then silence."))
    symptom, other_kind = ("A rasp", "active") if buzzer.passive else ("Clicks", "passive")
    notes = "rising notes" if buzzer.passive else "beeps"
    report.look(
        "Buzzer",
        f"{pin_name(buzzer.pin)} should sound four {notes}, then stop.",
        "Nothing: check the transistor and the diode against the circuit.",
        f"{symptom}: set buzzer: {{kind: {other_kind}}}.",
        f"It never stops: set buzzer: {{active_high: {str(not buzzer.active_high).lower()}}}.",
    )
    maker.play(TUNES[Sound.WIN])
    maker.linger(OUTPUT_SECONDS)


def show_led(maker: Maker, report: Report, led: LedWiring) -> None:
    report.look(
        "LED",
        "It should show red, then green, then blue.",
        "Another order: swap the wires, or the numbers under led.",
        f"Dark, or opposite colours: set led: {{active_high: {str(not led.active_high).lower()}}}.",
    )
    for colour, light in PRIMARIES.items():
        maker.show(Screen("LED", f"It should be {colour}."), light)
        maker.linger(OUTPUT_SECONDS)
