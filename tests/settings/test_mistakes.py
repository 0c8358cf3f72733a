"""Each mistake in the settings names its file, its line and its cure."""

import pytest

# The last line of each is the one at fault.
MISTAKES = [
    ("buttons:\n  corect: 4", 'buttons.corect is not a setting. Did you mean "correct"?'),
    ("articulate:\n  colors: [red]", 'Did you mean "colours"?'),
    ("turn_seconds: 45", "Indent it under articulate, password, fishbowl or timer."),
    ("articulate:\n  targets:\n    standard:\n      2: [1, 2, 3]", "Use 4, 5, 6, 7 or 8."),
    ("buzzer:\n  pin: 4\n  pin: 5", '"pin" is given twice, first on line 2.'),
    ("sound: off\nSound: loud", '"sound" is given twice'),
    ("buzzer:\n  pin: 28", 'buzzer.pin must be a BCM pin number from 0 to 27, not "28".'),
    ("buzzer:\n  pin: 4.5", "must be a BCM pin number"),
    ("buzzer:\n  pin: true", "must be a BCM pin number"),
    ("buzzer:\n  pin: [4]", "must be a BCM pin number"),
    ("buzzer:\n  pin:", "not nothing"),
    ("buzzer:\n  kind: loud", "must be passive or active"),
    ("buzzer:\n  active_high: maybe", "must be true or false"),
    ("display:\n  address: 0x78", "0x3C for a panel marked 0x78"),
    ("display:\n  contrast: 256", "from 0 to 255"),
    ("buttons: 17", "buttons must hold settings"),
    ("- buttons", "the file must hold settings"),
    ("keypad:\n  rows: [5, 6, 13]", "a list of four BCM pin numbers"),
    ("keypad:\n  rows:\n  - 5\n  - 6\n  - 13\n  - 99", 'not "99"'),
    (
        "buttons:\n  correct: 18",
        "GPIO 18 (header pin 12) is used twice, by buttons.correct and by buzzer.pin.",
    ),
    ("keypad: true\nbuzzer:\n  pin: 5", "by buzzer.pin and by keypad.rows"),
    ("keypad:\n  rows: [5, 5, 13, 19]", "GPIO 5 (header pin 29) is used twice, in keypad.rows."),
    ("led:\n  red: 17", "by buttons.correct and by led.red"),
    ("buttons:\n  pass: 3", "I2C bus needs"),
    ("display: {bus: spi}\nbuttons:\n  pass: 10", "SPI bus needs"),
    ("display: {bus: spi}\nbuttons:\n  pass: 24", "display.dc_pin"),
    ("articulate:\n  turn_seconds: 0", "a number from 0.5 to 3600"),
    ("articulate:\n  turn_seconds: nan", "a number from 0.5 to 3600"),
    ("articulate:\n  passes_per_turn: -1", "or unlimited"),
    ("articulate:\n  colours: []", "a list of colours"),
    ("articulate:\n  categories:\n    green: 自然", "Latin, Greek or Cyrillic"),
    ("articulate:\n  targets:\n    harder:\n      4: [9, 9, 35]", "three targets that rise, not [9, 9, 35]"),
    ("articulate:\n  targets:\n    harder:\n      4: [9, 21]", "three targets"),
    ("articulate:\n  deck: gone.csv", "gone.csv cannot be read: No such file"),
    ("articulate:\n  deck:\n  - shipped\n  - .", "cannot be read: Is a directory"),
    ("password:\n  zero_rows: 5", "from 0 to 4"),
    ("password:\n  tokens_per_team: 0", "from 1 to 16"),
    ("password:\n  letters: ABCDE", "as in [A, CH, Q/K]"),
    ("password:\n  names: [Us, us]", "two different names"),
    ("buzzer:\n\tpin: 4", "Use spaces"),
    ("buzzer:\n    pin: 4\n  kind: active", "Check the indentation"),
    ("sound: off\nbuttons: {correct: 4", "Close each bracket"),
    ('articulate:\n  deck: "C:\\Users\\me.csv"', "single quotes"),
    ("```yaml", "begins with a symbol"),
    ("sound: off\n---\nsound: loud", "second document"),
    ("sound: *quiet", "refers to nothing"),
    ("timer: &a {}\npassword: &a {}", "two anchors one name"),
    ("timer:\n  <<: 5", "merges something that is not a section"),
    ("timer:\n  [a]: 5", "a key that is not a name"),
    ("# Zoë's\nsound: \x07", "Retype this line"),
]


@pytest.mark.parametrize(("text", "cure"), MISTAKES)
def test_a_mistake_is_reported_once_with_its_line_and_cure(folder, text, cure):
    (mistake,) = folder.mistakes(text + "\n")
    assert mistake.startswith(f"box.yaml:{len(text.splitlines())}: ")
    assert cure in mistake


def test_every_mistake_is_reported_at_once_in_the_order_of_the_files(folder):
    folder.write("few.txt", "Kitchen\n")
    mistakes = folder.mistakes(
        "password:\n"
        "  deck: few.txt\n"
        "  stars: {1: many}\n"
        "buttons: {corect: 4, pass: 2}\n"
        "articulate:\n"
        "  deck: [one.csv, two.csv]\n"
        "sound: off\n"
        "sound: loud\n"
        "timer: {turn_seconds: 5\n"
    )
    places = [mistake.split(": ")[0] for mistake in mistakes]
    assert places == [*(f"box.yaml:{line}" for line in (3, 4, 4, 6, 6, 8, 9)), "few.txt:1"]


def test_a_refused_pin_does_not_clash_with_one_that_took_its_old_place(folder):
    assert len(folder.mistakes("buttons: {correct: 40, pass: 17}")) == 1


def test_broken_settings_still_say_where_the_oled_is(folder):
    display = folder.read("display: {driver: sh1106, address: 0x3D}\nbuttons: [").settings.wiring.display
    assert (display.driver, display.bus.address) == ("sh1106", 0x3D)


def test_control_codes_in_a_mistake_do_not_reach_the_terminal(folder):
    (mistake,) = folder.mistakes('sound: "\\e[2J"')
    assert '"\\x1b[2J"' in mistake


def test_a_misspelt_colour_is_only_a_warning(folder):
    (warning,) = folder.warnings("articulate:\n  colours: [gren, red]")
    assert warning.startswith("box.yaml:2: warning: ")
    assert 'Did you mean "green"?' in warning


def test_a_category_for_a_colour_that_is_not_on_the_board_is_a_warning(folder):
    assert folder.warnings("articulate:\n  categories:\n    pink: Films") == [
        'box.yaml:3: warning: "pink" has a category, but is not one of the board\'s colours.'
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("articulate: {colours: [purple]}", "Give it one under categories."),
        ("articulate: {colours: green red}", "Put a comma between colours."),
        ("articulate: {colours: [pnik], categories: {pnik: World}}", 'Did you mean "pink"?'),
        ("articulate: {categories: {green: Natrue}}", 'Did you mean "Nature"?'),
        ("password: {colours: [gren, red]}", 'Did you mean "green"?'),
        ("password: {colours: [Blue, blue]}", "Give each its own colour."),
        ("password: {letters: [A, 7, 7]}", '"7" is not a letter, so no word has it.'),
        ("password: {letters: [Q/?]}", '"?" is not a letter, so no word has it.'),
    ],
)
def test_a_value_that_was_probably_not_meant_is_one_warning(folder, text, said):
    (warning,) = folder.warnings(text)
    assert warning.startswith("box.yaml:1: warning: ")
    assert warning.endswith(said)


@pytest.mark.parametrize(
    "text",
    [
        "articulate: {colours: [grey, nature], categories: {grey: world}}",
        "lights: {mauve: [99, 0, 99]}\npassword: {colours: [mauve, black]}",
        "password: {letters: [ñ, ж, CH, Q/K]}",
    ],
)
def test_an_unusual_value_is_no_warning(folder, text):
    assert folder.warnings(text) == []
