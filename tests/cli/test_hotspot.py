"""The menu's switch for the box's own Wi-Fi, with a stand-in for systemctl."""

import pytest

from sandless.cli import hotspot
from tests.hardware.wired import fake_systemctl
from tests.moves import choose
from tests.virtual_pi import wait_until

UP = '{"name": "sandless-ab12", "password": "plumtree1234"}'


@pytest.fixture
def switch_on(start, tmp_path, monkeypatch):
    def switch_on(status, installed=True):
        script = f"echo \"$2\" >> {tmp_path}/calls; echo '{status}' > {tmp_path}/status.json"
        monkeypatch.setenv("PATH", fake_systemctl(tmp_path, script)["PATH"])
        monkeypatch.setattr(hotspot, "STATUS", tmp_path / "status.json")
        if installed:
            monkeypatch.setenv("SANDLESS_WEB_SOCKET", "unused")
        box = start()
        box.daemon.watchers.append(hotspot.HotspotSwitch(box.backend).watch)
        choose(box, "Setup")
        choose(box, "Own Wi-Fi")
        wait_until(lambda: "Starting..." not in box.play("wait 0")["text"])
        return box

    return switch_on


def test_it_shows_the_name_and_password_turns_the_pages_on_and_one_press_goes_home(switch_on, tmp_path):
    box = switch_on(UP)
    assert {"sandless-ab12 Password:", "plumtree1234"} <= set(box.play()["text"])
    assert box.state.navigation.serving
    box.play("pass")
    wait_until(lambda: (tmp_path / "calls").read_text().split() == ["start", "stop"])


def test_it_shows_the_units_trouble(switch_on):
    box = switch_on('{"trouble": "No Wi-Fi country is set."}')
    assert ("No Wi-Fi country is set." in box.play()["text"], box.state.navigation.serving) == (True, False)


def test_off_an_installed_box_it_says_so_and_calls_nothing(switch_on, tmp_path):
    assert hotspot.NOT_INSTALLED in switch_on(UP, installed=False).play()["text"]
    assert not (tmp_path / "calls").exists()
