"""The box's side, with stand-ins for systemctl and for the root unit's socket."""

import json
from contextlib import ExitStack

import pytest

from sandless.gamekit.refusal import Refusal
from sandless.settings.wifi import Network
from sandless.web.messages import JoinWifi, ShowWifi
from sandless.wifi import service, switch
from tests.web.direct import open_table

COTTAGE = Network("Cottage", "the right one", "GB")
OWN_WIFI = "choose Setup; choose Own Wi-Fi"


class Pi:
    """An installed box that does at once what the real one does on a thread."""

    def __init__(self, air, folder, monkeypatch, stack):
        self.air, self.folder, self._stack = air, folder, stack
        for name in ("RUNTIME_DIRECTORY", "STATE_DIRECTORY", "SANDLESS_WIFI_SOCKET"):
            monkeypatch.setenv(name, str(folder))
        monkeypatch.setattr(switch, "STATUS", folder / "status.json")
        monkeypatch.setattr(switch, "LET_THE_PAGE_LOAD", 0)
        monkeypatch.setattr(switch.WifiSwitch, "_beside", lambda _, work: work())
        monkeypatch.setattr("sandless.hardware.systemd.systemctl", self._systemctl)
        monkeypatch.setattr("sandless.hardware.systemd.ask", self._ask)

    def _systemctl(self, _flag, verb, _unit):
        service.main("up" if verb == "start" else "down")

    def _ask(self, _path, request):
        return json.dumps(service.answer(json.loads(request), self.folder))

    def start(self, network=Network(country="GB")):  # noqa: B008
        self._stack.close()
        self.table = table = self._stack.enter_context(open_table(state=self.folder / "state"))
        table.resources.wifi = wifi = switch.WifiSwitch(table.box.backend, network)
        table.box.daemon.watchers.append(wifi.watch)
        wifi.start(table.navigation)
        return self.play()

    def cut_the_power(self, **more):
        (self.folder / "status.json").unlink(missing_ok=True)
        self.air.reboot()
        return self.start(**more)

    def play(self, script=""):
        self.table.play(f"{script}; wait 0.5")
        return self.table.play("wait 0.5")

    @property
    def is_on_its_own(self):
        hotspot = self.table.navigation.hotspot
        assert (
            (hotspot.name == self.air.on) if hotspot.wanted else not str(self.air.on).startswith("sandless")
        )
        return hotspot.wanted


@pytest.fixture
def pi(air, tmp_path, monkeypatch):
    with ExitStack() as stack:
        (pi := Pi(air, tmp_path, monkeypatch, stack)).start()
        yield pi


def test_it_shows_the_name_and_password_turns_the_pages_on_and_one_press_goes_home(pi):
    text, profile = pi.play(OWN_WIFI)["text"], pi.air.profiles[pi.air.active]
    assert {f"{profile['name']} Password:", profile["psk"]} <= set(text)
    assert pi.table.navigation.serving
    pi.play("pass")
    assert pi.air.on == "Home"


def test_one_that_fails_is_off_says_why_and_is_tried_when_next_chosen(pi):
    pi.air.has_radio = False
    assert set(pi.play(OWN_WIFI)["text"]) == {"Own Wi-Fi", "This Pi has no Wi-Fi.", "Back"}
    assert not pi.table.navigation.serving
    pi.air.has_radio = True
    assert "Turn off" in pi.play("dispute; correct")["text"]
    assert pi.is_on_its_own


@pytest.mark.parametrize("has_moved", [False, True])
def test_one_that_fails_to_come_back_is_tried_at_the_next_boot_unless_the_box_has_moved(pi, has_moved):
    pi.play(f"{OWN_WIFI}; dispute; dispute; dispute; correct; correct; correct")
    pi.air.has_radio = False
    pi.cut_the_power()
    assert not pi.is_on_its_own
    pi.air.has_radio = True
    if has_moved:
        pi.table.job(JoinWifi("Home", "at home 1234", "GB"))
        pi.play()
    pi.cut_the_power()
    assert pi.is_on_its_own != has_moved


def test_off_an_installed_box_it_says_so_and_calls_nothing(pi, monkeypatch, capsys):
    monkeypatch.delenv("SANDLESS_WIFI_SOCKET")
    pi.air.commands.clear()
    pi.start(COTTAGE)
    assert "wifi is ignored" in capsys.readouterr().err
    assert set(pi.play(OWN_WIFI)["text"]) == {"Own Wi-Fi", switch.NOT_INSTALLED, "Back"}
    with pytest.raises(Refusal, match="Only an installed box"):
        pi.table.job(JoinWifi(*COTTAGE))
    assert pi.air.commands == []


@pytest.mark.parametrize("is_home_in_reach", [True, False])
@pytest.mark.parametrize("is_in_a_game", [True, False])
def test_own_wifi_outlasts_a_cut_in_a_game_or_away_from_home(pi, is_in_a_game, is_home_in_reach):
    pi.play(f"{OWN_WIFI}; dispute; dispute; dispute" + "; correct; correct; correct" * is_in_a_game)
    name = pi.air.on
    if not is_home_in_reach:
        pi.air.networks.clear()
    for _ in range(2):
        pi.cut_the_power()
        assert pi.is_on_its_own == pi.table.navigation.serving == (is_in_a_game or not is_home_in_reach)
    assert pi.air.on == (name if pi.is_on_its_own else "Home")


@pytest.mark.parametrize("script", ["", f"{OWN_WIFI}; wait 1; pass"], ids=["never on", "turned off"])
def test_own_wifi_never_comes_on_unasked(pi, script):
    pi.play(script)
    pi.air.networks.clear()
    pi.cut_the_power()
    assert not pi.is_on_its_own


def test_once_it_has_gone_home_it_stays_off(pi):
    pi.play(OWN_WIFI)
    pi.cut_the_power()
    pi.air.networks.clear()
    pi.cut_the_power()
    assert not pi.is_on_its_own


def test_a_restart_of_the_box_alone_leaves_it_on(pi):
    pi.play(OWN_WIFI)
    pi.start()
    assert pi.is_on_its_own


def test_a_network_in_the_settings_that_fails_is_on_the_panel_and_the_page(pi, capsys):
    pi.air.networks["Cottage"] = "WPA2", "another one"
    assert {"Could not join the Wi-Fi:", "wrong password"} <= set(pi.cut_the_power(network=COTTAGE)["text"])
    assert pi.table.job(ShowWifi())["attempt"]["trouble"] == "The password is wrong."
    assert capsys.readouterr().err == "Wi-Fi: the network was not joined. The password is wrong.\n"


def test_a_host_moves_the_box_from_its_own_wifi_for_good(pi):
    pi.air.networks = {"Cottage": ("WPA2", COTTAGE.password)}
    pi.play(OWN_WIFI)
    pi.table.job(JoinWifi("Cottage", "a slip of the thumb", "GB"))
    pi.play()
    assert pi.is_on_its_own

    assert pi.table.job(JoinWifi(*COTTAGE)) == {}
    assert pi.play()["selected"] == "TV and phones"
    pi.cut_the_power()
    assert (pi.is_on_its_own, pi.air.on, pi.table.navigation.serving) == (False, "Cottage", True)
    kept = [pi.table.download(), *(path.read_bytes() for path in pi.folder.glob("state/*") if path.is_file())]
    assert not any(COTTAGE.password.encode() in each for each in kept)


def test_the_page_names_each_mistake_and_waits_for_a_turn_to_end(pi):
    assert pi.table.job(JoinWifi("", "short", "EN")).keys() == set(Network._fields)
    pi.play("correct; correct; correct")
    with pytest.raises(Refusal, match="Pause first"):
        pi.table.job(JoinWifi(*COTTAGE))
    assert pi.air.on == "Home"
