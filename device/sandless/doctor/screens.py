"""What the self-test shows. Answers go by colour, since the buttons may not yet be in their row."""

from typing import NamedTuple

from sandless.backend import HEIGHT, WIDTH, Button
from sandless.screens.canvas import Canvas, strip
from sandless.screens.font import PLAIN, SMALL
from sandless.screens.typeset import Area, fits
from sandless.wiring import pin_name

TITLE, TEXT = Area(3, 3, 122, 12), Area(3, 16, 122, 45)
ONWARD = Area(76, 4, 48, 9)
COLOURS = {Button.CORRECT: "green", Button.PASS: "yellow", Button.DISPUTE: "red"}


class Screen(NamedTuple):
    """A title and some text, and for a question what each button answers."""

    title: str
    text: str = ""
    green: str = ""
    yellow: str = ""
    red: str = ""
    is_note: bool = False  # then any press moves on

    @property
    def answers(self) -> dict[Button, str]:
        return {button: answer for button, colour in COLOURS.items() if (answer := getattr(self, colour))}

    @property
    def body(self) -> str:
        answers = (f"{COLOURS[button].title()}: {answer}" for button, answer in self.answers.items())
        return "\n".join(filter(None, (self.text, *answers)))

    def draw(self) -> Canvas:
        """Inside a border, which shows whether the panel's columns are all where the driver thinks."""
        canvas = Canvas()
        canvas.write(self.title, TITLE._replace(width=ONWARD.x - 4) if self.is_note else TITLE, PLAIN)
        if self.is_note:
            canvas.write("Press: next", ONWARD, SMALL)
            canvas.flip(ONWARD)
        canvas.write(self.body, TEXT, PLAIN)
        canvas.outline(strip(0, 64))
        return canvas


def backdrop() -> Canvas:
    """What a wrong driver leaves in view. Its sides are dark, so that they cannot pass for a border."""
    canvas = Canvas()
    for x in range(4, WIDTH - 4, 4):
        for y in range(x % 8, HEIGHT, 8):
            canvas.flip(Area(x, y, 4, 4))
    canvas.erase(words := Area(14, 20, 100, 24))
    canvas.write("Not this one. Press\nonly on a clean one.", words, SMALL)
    return canvas


def pages(title: str, *texts: str) -> list[Screen]:
    """The texts on as few screens as hold them without the smallest font, in whole sentences if they fit."""

    def fit(text: str) -> bool:
        return fits(text, TEXT, PLAIN[:-1])

    joined: list[str] = []
    for sentence in " ".join(texts).replace(". ", ".\n").splitlines():
        for piece in [sentence] if fit(sentence) else sentence.split():
            if joined and fit(f"{joined[-1]} {piece}"):
                joined[-1] += f" {piece}"
            else:
                joined.append(piece)
    return [Screen(title, text, is_note=True) for text in joined]


TRY_AGAIN = "To test again, hold a button at power-on."

FIRST = Screen("Self-test", "Press green if this is clean, with a whole border.")
# Nobody who cannot read the panel presses these, whether they repeat one button or go along the row.
PROOF = (Button.PASS, Button.DISPUTE, Button.PASS)
WHOLE_BORDER = Screen(
    "Is the border whole?", "If so, press in turn:\nyellow, red, yellow.", green="a side is missing"
)
RIGHT_WAY_UP = Screen("Right way up?", green="yes", red="turn it over")
FOUR_NOTES = Screen("Buzzer: four notes?", "Clear, then silence?", green="yes", yellow="play again", red="no")
ANY_LED = Screen("Is there an LED?", green="yes", red="no")
LED_DARK = Screen("Is the LED dark?", green="yes", red="no, it is lit")
ANY_KEYPAD = Screen("Is there a keypad?", green="yes", red="no")
SKIPPING_KEYS = Screen("Keypad", "If a key does nothing, any button skips it.")
PRESSED_BEFORE = Screen("Buttons", "That one was pressed before. Begin again with red.")
NO_ANSWER = Screen("No answer", f"Earlier answers are kept. {TRY_AGAIN}")
STOPPED = Screen("Self-test stopped", f"Unplug the Pi to mend that. {TRY_AGAIN}")
DONE = Screen("Self-test done", "It is under Setup, if you change a part.")


def no_press(green_pin: int) -> Screen:
    return Screen("No press heard", f"Green joins {pin_name(green_pin)} to ground. {TRY_AGAIN}")


def heard_on(pin: int, part: str | None) -> Screen:
    outlook = f"That is the {part}'s." if part else "The box can learn that."
    return Screen("Wrong pin", f"That button is on\n{pin_name(pin)}.\n{outlook}", is_note=True)


def keep_buttons(moved: list[Button]) -> Screen:
    colours = ", ".join(COLOURS[button] for button in moved)
    return Screen(
        "Keep this wiring?", f"Moved: {colours}", green="yes", yellow="I slipped", red="I will rewire"
    )


def what_it_did(is_passive: bool) -> Screen:
    wrong_kind = "it rasped" if is_passive else "it clicked"
    return Screen("What did it do?", green="never stopped", yellow=wrong_kind, red="nothing")


def led_is(colour: str) -> Screen:
    return Screen(f"Is the LED {colour}?", green="yes", red="no")
