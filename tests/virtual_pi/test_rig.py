"""The rig is checked against stock luma, so that a fault it shows in the box is the box's."""

import shutil
import sys
import time
from pathlib import Path
from subprocess import PIPE
from typing import Literal

import pytest

from tests.hardware.wired import needs_gpiod, needs_lgpio
from tests.virtual_pi import DARK, VirtualPi, wait_until, why_unavailable

pytestmark = [pytest.mark.virtual_pi, needs_gpiod]

RESET = 25
PULSE = (f"drive {RESET} 0", f"drive {RESET} 1")
BORDER = b"".join(b"\xff" + bytes([inside]) * 126 + b"\xff" for inside in (0x01, 0, 0, 0, 0, 0, 0, 0x80))
ON_SPI = "--chip-select=0"
Bus = Literal["i2c", "spi"]


class Luma:
    """stock_luma.py, running on a board."""

    def __init__(self, pi: VirtualPi, *arguments: str) -> None:
        command = [sys.executable, "-P", str(Path(__file__).with_name("stock_luma.py")), *arguments]
        self.program = pi.start(command, stdin=PIPE, stdout=PIPE, bufsize=0)

    def attempt(self, line: str) -> str:
        assert self.program.stdin
        assert self.program.stdout
        self.program.stdin.write(f"{line}\n".encode())
        return self.program.stdout.readline().decode().strip()

    def do(self, *lines: str) -> None:
        for line in lines:
            assert self.attempt(line) == "done"


@pytest.mark.parametrize("controller", ["ssd1306", "ssd1309", "sh1106"])
def test_each_controller_draws_over_spi(controller: str) -> None:
    with VirtualPi(controller=controller, bus="spi", chip_select=1, dc_pin=23) as pi:
        Luma(pi, f"--driver={controller}", "--chip-select=1", "--dc-pin=23").do("set-up", "border")
        assert pi.glass() == BORDER


@pytest.mark.parametrize("wiring", [["--chip-select=1"], [ON_SPI, "--dc-pin=23"]])
def test_a_miswired_spi_panel_shows_no_picture_and_raises_nothing(wiring: list[str]) -> None:
    with VirtualPi(bus="spi") as pi:
        Luma(pi, *wiring).do("set-up", "border")
        assert pi.glass() != BORDER


def test_a_panel_on_spi_does_not_answer_on_i2c() -> None:
    with VirtualPi(bus="spi") as pi:
        assert Luma(pi).attempt("set-up") == "DeviceNotFoundError"


def test_spi_is_no_faster_than_its_clock() -> None:
    with VirtualPi(bus="spi") as pi:
        luma = Luma(pi, ON_SPI, "--hz=500000")
        luma.do("set-up")
        asked = time.monotonic()
        luma.do("border")
        assert pi.wait_for_picture() >= asked + len(BORDER) * 8 / 500_000


def test_an_unplugged_spi_panel_forgets_its_set_up() -> None:
    with VirtualPi(bus="spi") as pi:
        luma = Luma(pi, ON_SPI)
        luma.do("set-up", "border")
        pi.unplug_oled()
        luma.do("border")
        pi.plug_oled()
        luma.do("border")
        assert pi.glass() == DARK
        luma.do("set-up", "border")
        assert pi.glass() == BORDER


@pytest.mark.parametrize(
    ("bus", "wiring", "answer"), [("i2c", [], "DeviceNotFoundError"), ("spi", [ON_SPI], "done")]
)
def test_a_low_reset_pin_holds_the_controller_in_reset(bus: Bus, wiring: list[str], answer: str) -> None:
    with VirtualPi(bus=bus, reset_pin=RESET) as pi:
        luma = Luma(pi, *wiring)
        luma.do("set-up", "border")
        assert pi.glass() == BORDER
        luma.do(f"claim {RESET}")
        assert luma.attempt("set-up") == answer
        assert not pi.is_on()
        luma.do(f"drive {RESET} 1", "set-up", "border")
        assert pi.glass() == BORDER


def test_some_panels_need_a_pulse_each_time_they_are_plugged_in() -> None:
    with VirtualPi(reset_pin=RESET, needs_reset=True) as pi:
        luma = Luma(pi)
        luma.do("set-up", "border")
        assert pi.glass() == DARK
        luma.do(f"claim {RESET}", *PULSE, "set-up", "border")
        assert pi.glass() == BORDER
        pi.unplug_oled()
        luma.do(*PULSE)
        pi.plug_oled()
        luma.do("set-up", "border")
        assert pi.glass() == DARK


def test_contrast_and_power_can_be_read() -> None:
    with VirtualPi() as pi:
        luma = Luma(pi)
        luma.do("set-up", "border", "contrast 9")
        assert (pi.is_on(), pi.contrast(), pi.glass()) == (True, 9, BORDER)
        luma.do("hide")
        assert (pi.is_on(), pi.glass()) == (False, DARK)


def test_a_glass_at_another_offset_shows_the_picture_shifted() -> None:
    with VirtualPi(controller="sh1106", column_offset=0) as pi:
        Luma(pi, "--driver=sh1106").do("set-up", "border")
        assert pi.glass()[2:128] == BORDER[:126]


@needs_lgpio
def test_lgpios_threads_are_named() -> None:
    with VirtualPi() as pi:
        program = pi.start(
            [sys.executable, "-c", "import lgpio; lgpio.gpiochip_open(0); input()"], stdin=PIPE
        )
        tasks = Path(f"/proc/{program.pid}/task")
        wait_until(
            lambda: {"lgpio\n"} < {name.read_text() for name in tasks.glob("*/comm")}, what="the names"
        )


def test_edges_add_up_between_readings_and_boards_share_none() -> None:
    with VirtualPi() as pi, VirtualPi() as other:
        pi.resistor(17)
        first = pi.edges(17)
        pi.tap(17, seconds=0)
        assert [level for _, level in first] == [1]
        assert [level for _, level in pi.edges(17)] == [1, 0, 1]
        assert other.edges(17) == []


def test_waiting_gives_what_it_found_or_says_what_never_came() -> None:
    assert wait_until(iter([0, 0, 7]).__next__) == 7
    with pytest.raises(TimeoutError, match="the buzzer"):
        wait_until(lambda: False, seconds=0, what="the buzzer")


def test_a_missing_compiler_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert "cc" in str(why_unavailable())
