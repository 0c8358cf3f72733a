"""Settings that are sound, however they were typed."""

import pytest

from sandless.backend import MINUTE, Button
from sandless.gamekit.sounds import Volume
from sandless.wiring import I2C, SPI
from tests.owner import cards_of, shipped_settings


def test_the_defaults_are_the_documented_ones(folder):
    files = folder.load()
    settings = files.settings
    wiring, (articulate, password) = settings.wiring, map(settings.values.get, ["articulate", "password"])
    assert wiring.buttons == {Button.CORRECT: 17, Button.PASS: 27, Button.DISPUTE: 22}
    assert (wiring.buzzer.pin, wiring.buzzer.passive, wiring.buzzer.active_high) == (18, True, True)
    assert (wiring.display.driver, wiring.display.bus) == ("ssd1306", I2C(1, None))
    assert (wiring.keypad, wiring.led) == (None, None)
    assert (articulate["turn_seconds"], articulate["passes_per_turn"]) == (30, 1)
    assert articulate["colours"] == ("green", "cyan", "orange", "blue", "yellow", "red")
    assert [password[key] for key in ("turn_seconds", "zero_rows", "tokens_per_team", "blank_turns")] == [
        15,
        4,
        12,
        2,
    ]
    assert password["stars"] == {"1": 1, "2": 2, "3": 3, "+": 2, "0": 1}
    assert files.warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff",
        "# nothing yet\n",
        "---\n...\n",
        "articulate:\nkeypad:\n",
        "buttons: {correct: '17'}",
        "articulate: {turn_seconds: '30', passes_per_turn: 1.0}",
        "Display: {Driver: SSD1306, BUS: I2C}",
        "buzzer: {active_high: yes}",
        "buzzer:\n  pin:\u00a018",
        "articulate:\n  colours: Green, cyan, orange, blue, yellow, red",
        "articulate: {targets: {standard: {4: 8 18 30, 5: [10 23 38], 6: '12, 28  50'}}}",
        "password: {letters: a b c d e f g h i j l m n o p q/k r s t u v}",
        "lights: {red: 255 0 0}",
        "password: {stars: {'1': 1, +: 2}}",
        "keypad: false\nled: none",
        "keypad: {fitted: false, rows: [17, 27, 22, 18]}",
        pytest.param(shipped_settings(), id="a copy"),
    ],
)
def test_saying_the_defaults_another_way_changes_nothing(folder, text):
    assert folder.meaning(text) == folder.meaning()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_editor_may_have_saved_the_file(folder, encoding, end):
    text = f"articulate:{end}  names: [Zoë, No, 1984]{end}"
    settings = folder.load(text.encode(encoding)).settings
    assert settings.values.get("articulate")["names"] == ("Zoë", "No", "1984")


def test_a_name_may_have_letters_that_the_oled_lacks(folder):
    presets = folder.load("articulate: {names: [太郎, Ada]}\npassword: {names: [赤, כחול]}").settings.presets
    assert (presets.names, presets.team_names) == (("太郎", "Ada"), ("赤", "כחול"))


def test_a_space_does_not_divide_a_name_or_a_colour(folder):
    values = folder.load("articulate: {names: Mary Ann, colours: sky blue}").settings.values.get("articulate")
    assert (values["names"], values["colours"]) == (("Mary Ann",), ("sky blue",))


def test_a_file_may_change_one_target_and_keep_the_rest(folder):
    settings = folder.load("articulate: {targets: {standard: {4: [1, 2, 3]}}}").settings
    targets = settings.values.get("articulate")["targets"]
    assert targets["standard"]["4"] == (1, 2, 3)
    assert (targets["standard"]["5"], targets["harder"]["4"]) == ((10, 23, 38), (9, 21, 35))


def test_anchors_and_merges_work(folder):
    games = folder.load(
        "timer: &slow {turn_seconds: 90}\narticulate: {<<: *slow}\npassword: {<<: *slow, turn_seconds: 5}"
    ).settings.games
    assert [games[name].values.get("turn_seconds") for name in ("articulate", "password", "timer")] == [
        90,
        5,
        90,
    ]


def test_two_buttons_may_swap_pins(folder):
    buttons = folder.load("buttons: {correct: 27, pass: 17}").settings.wiring.buttons
    assert (buttons[Button.CORRECT], buttons[Button.PASS]) == (27, 17)


def test_an_sh1106_has_its_column_offset_unless_told_otherwise(folder):
    assert folder.load("display: {driver: SH1106}").settings.wiring.display.column_offset == 2
    assert (
        folder.load("display: {driver: sh1106, column_offset: 0}").settings.wiring.display.column_offset == 0
    )


def test_spi_brings_a_reset_pin_and_frees_the_i2c_pins(folder):
    wiring = folder.load("display: {bus: spi}\nbuttons: {correct: 2}").settings.wiring
    assert (wiring.display.bus, wiring.display.reset_pin) == (SPI(0, 24), 25)
    assert wiring.buttons[Button.CORRECT] == 2


@pytest.mark.parametrize("keypad", ["true", "{fitted: true}", "{rows: [5, 6, 13, 19]}"])
def test_naming_the_keypad_fits_it(folder, keypad):
    assert folder.load(f"keypad: {keypad}").settings.wiring.keypad == ((5, 6, 13, 19), (12, 16, 20, 21))


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_every_part_can_be_fitted_at_once_on_its_usual_pins(folder, bus):
    parts = folder.load(f"keypad: true\nled: true\ndisplay: {{bus: {bus}}}").settings.wiring.parts
    assert len(parts) == 3 + 1 + 8 + 3 + (2 if bus == "spi" else 0)


def test_off_is_a_volume_and_idle_times_are_minutes(folder):
    settings = folder.load("sound: off\nidle: {dim_minutes: 0.5, blank_minutes: 2}").settings
    assert settings.preferences[:3] == (Volume.OFF, MINUTE // 2, 2 * MINUTE)


def test_a_deck_is_found_from_the_settings_file_or_from_home(folder, monkeypatch):
    monkeypatch.chdir("/")
    monkeypatch.setenv("HOME", str(folder.path / "home"))
    folder.write("lists/cats, dogs.txt", "Cat")
    folder.write("home/more.txt", "Dog")
    for deck, word in (("lists/cats, dogs.txt", "Cat"), ("~/more.txt", "Dog")):
        piles = cards_of(folder.load(f"articulate:\n  deck: {deck}"), "articulate", "box")
        assert list(piles.values()) == [(word,)]
