import pytest
from luma.oled import device

from sandless.hardware.oled.drivers import PAGE_BY_PAGE, SET_UP
from sandless.hardware.oled.panel import DISPLAY_OFF


class Recorder:
    def __init__(self):
        self.commands = []

    def command(self, *codes):
        self.commands.append(codes)

    def data(self, _pixels):
        pass

    def cleanup(self):
        pass


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # luma's use of Pillow
@pytest.mark.parametrize("driver", SET_UP)
def test_each_controller_is_set_up_as_luma_does_it(driver):
    getattr(device, driver)(sent := Recorder())
    as_luma_has_it = bytes(SET_UP[driver]).replace(bytes(PAGE_BY_PAGE), b"\x20\x10")
    assert sent.commands[0] == (DISPLAY_OFF, *as_luma_has_it)
