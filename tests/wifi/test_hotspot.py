"""The box's own Wi-Fi, as its unit runs it."""

import json

import pytest

from sandless.wifi import service


@pytest.fixture
def hotspot(air, tmp_path, monkeypatch):
    for name in ("RUNTIME_DIRECTORY", "STATE_DIRECTORY"):
        monkeypatch.setenv(name, str(tmp_path))

    def hotspot(verb, exits=0):
        assert service.main(verb) == exits
        return json.loads(status.read_text()) if (status := tmp_path / "status.json").exists() else None

    return hotspot


def test_its_password_is_made_once_and_fits_the_panels_qr_code(air, hotspot, tmp_path):
    first = hotspot("up")
    assert len("WIFI:T:WPA;S:{name};P:{password};;".format(**first)) <= 53
    assert (air.on, air.profiles[air.active]["psk"]) == (first["name"], first["password"])
    assert (hotspot("down"), air.on) == (None, "Home")
    assert hotspot("up") == first

    (tmp_path / "identity").write_text("")  # as a power cut might leave it
    assert hotspot("up")["password"] != first["password"]


def test_the_last_releases_name_and_password_hold(hotspot, tmp_path):
    (tmp_path / "identity").write_text("sandless-ab23 p2umtree3456\n")
    assert hotspot("up") == {"name": "sandless-ab23", "password": "p2umtree3456"}


def test_its_password_is_in_no_commands_arguments_and_only_the_box_can_read_it(air, hotspot, tmp_path):
    password = hotspot("up")["password"]
    assert not any(password in command for command in air.commands)
    assert (tmp_path / "status.json").stat().st_mode & 0o777 == 0o640


def test_every_phone_can_see_its_channel(air, hotspot):
    hotspot("up")
    assert 1 <= int(air.profiles[air.active]["channel"]) <= 11


@pytest.mark.parametrize("was_on", [True, False])
def test_the_radio_is_left_as_it_was_found(air, hotspot, was_on):
    air.radio_is_on = was_on
    hotspot("up")
    assert air.radio_is_on
    hotspot("down")
    assert air.radio_is_on == was_on


@pytest.mark.parametrize(("password", "stays_on"), [("at home 1234", False), ("not the one", True)])
def test_a_host_can_move_from_it_to_a_network_or_comes_back_to_it(air, hotspot, tmp_path, password, stays_on):
    air.radio_is_on, air.active = False, None
    name = hotspot("up")["name"]
    service.answer(["join", ["Home", password, "GB"]], tmp_path)
    if not stays_on:
        hotspot("down")
    assert (air.on, air.radio_is_on) == (name if stays_on else "Home", True)


def test_it_needs_a_country_from_cmdline_txt_or_from_the_running_kernel(air, hotspot, tmp_path):
    air.country = ""
    assert "country" in hotspot("up", exits=1)["trouble"]
    (tmp_path / "cmdline").write_text("rootwait cfg80211.ieee80211_regdom=GB\n")
    assert "name" in hotspot("up")


@pytest.mark.parametrize(("lack", "message"), [("is_running", "NetworkManager"), ("has_radio", "no Wi-Fi")])
def test_trouble_is_still_there_to_be_shown_after_the_unit_has_tidied_up(air, hotspot, lack, message):
    setattr(air, lack, False)
    hotspot("up", exits=1)
    assert message in hotspot("down")["trouble"]
