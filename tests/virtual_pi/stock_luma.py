"""A program for the rig's own tests: luma as its manual shows, obeying lines on standard input."""

import argparse
import sys

import gpiod
from gpiod.line import Direction, Value
from luma.core.interface.serial import i2c, spi
from luma.core.render import canvas
from luma.oled import device


class Pins:
    """As much of RPi.GPIO as luma uses, on stock gpiod."""

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self) -> None:
        self._outputs: dict[int, gpiod.LineRequest] = {}

    def setup(self, pin: int, _direction: int) -> None:
        self._outputs[pin] = gpiod.request_lines(
            "/dev/gpiochip0", {pin: gpiod.LineSettings(Direction.OUTPUT)}
        )

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].set_value(pin, Value(level))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--driver", default="ssd1306")
    parser.add_argument("--chip-select", type=int, help="use SPI")
    parser.add_argument("--dc-pin", type=int, default=24)
    parser.add_argument("--hz", type=int, default=8_000_000)
    options = parser.parse_args()

    pins = Pins()
    if options.chip_select is None:
        bus = i2c(port=1, address=0x3C)
    else:
        wires = {"device": options.chip_select, "gpio_DC": options.dc_pin, "gpio_RST": None}
        bus = spi(gpio=pins, bus_speed_hz=options.hz, **wires)

    for line in sys.stdin:
        try:
            match line.split():
                case ["set-up"]:
                    oled = getattr(device, options.driver)(bus)
                case ["border"]:
                    with canvas(oled) as draw:
                        draw.rectangle(oled.bounding_box, outline=1)
                case ["contrast", level]:
                    oled.contrast(int(level))
                case ["hide"]:
                    oled.hide()
                case ["claim", pin]:
                    pins.setup(int(pin), pins.OUT)
                case ["drive", pin, level]:
                    pins.output(int(pin), int(level))
            print("done", flush=True)
        except Exception as error:
            print(type(error).__name__, flush=True)


if __name__ == "__main__":
    main()
