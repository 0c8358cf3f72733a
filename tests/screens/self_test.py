"""The self-test's screens, for the gallery. They have no box behind them, so each is drawn directly."""

from PIL import Image

from sandless.assembly import load_settings
from sandless.backend import HEIGHT, WIDTH, Button
from sandless.doctor import diagnosis, outputs, screens
from sandless.doctor.report import Report
from sandless.doctor.screens import Screen
from sandless.wiring import pin_name

SHIPPED = load_settings(None).wiring


class Pages(Report):
    def fail(self, subject, finding, *cures):
        self.screens = screens.pages(subject, finding, *cures)


def cure(diagnose, *arguments):
    diagnose(report := Pages(), *arguments)
    return report.screens[0]


def buzzer_cure(symptom):
    return screens.pages("Buzzer", " ".join(outputs.BUZZER_FAULTS[symptom]).format(pin=pin_name(18)))[0]


SCREENS = {
    **{name.lower().replace("_", "-"): it for name, it in vars(screens).items() if isinstance(it, Screen)},
    "no-press": screens.no_press(17),
    "heard-on": screens.heard_on(4, None),
    "heard-on-a-part": screens.heard_on(18, "buzzer"),
    "press": Screen("Press", diagnosis.name_of(Button.CORRECT)),
    "wrong-pin": screens.pages("Wrong pin", diagnosis.misplaced(Button.CORRECT, 4, SHIPPED.buttons))[0],
    "dead": cure(diagnosis.of_buttons, SHIPPED.buttons, {Button.PASS: None}),
    "stuck": cure(diagnosis.stuck, SHIPPED, Button.DISPUTE),
    "keep-buttons": screens.keep_buttons(list(Button)),
    "what-it-did": screens.what_it_did(is_passive=True),
    "no-sound": buzzer_cure(outputs.NOTHING),
    "never-stops": buzzer_cure(outputs.NEVER_STOPPED),
    "led-is": screens.led_is("blue"),
}
CANVASES = {
    "self-test-backdrop": screens.backdrop(),
    **{f"self-test-{name}": screen.draw() for name, screen in SCREENS.items()},
}


def picture(canvas):
    columns = Image.frombytes("1", (HEIGHT, WIDTH), canvas.pixels, "raw", "1;R")
    return columns.transpose(Image.Transpose.TRANSPOSE)
