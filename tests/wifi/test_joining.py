"""What the root unit does with each of the box's requests."""

import pytest

from sandless.wifi.service import answer

AWKWARD = [
    (" Zoë's: $(café);1;2\\", " -p \\s'$HOME\" #; "),
    ("1;2;3;", "[wifi] psk=x "),
    ("a\nmode=ap", "0" * 64),
]


@pytest.fixture
def ask(air, tmp_path):
    return lambda verb, name="", password="", country="": answer([verb, [name, password, country]], tmp_path)


@pytest.mark.parametrize("verb", ["start", "join"])
@pytest.mark.parametrize(("name", "password"), AWKWARD)
def test_any_name_and_password_join_and_neither_is_in_a_commands_arguments(air, ask, verb, name, password):
    air.networks[name] = "WPA2", password
    assert ask(verb, name, password) == {}
    assert air.on == name
    assert not any(text in command for text in (name, password) for command in air.commands)

    del air.networks["Home"]
    air.reboot()
    assert air.on == name


@pytest.mark.parametrize("verb", ["start", "join"])
@pytest.mark.parametrize(
    ("security", "password", "trouble"),
    [
        ("WPA2", "not the one", "WRONG_PASSWORD"),
        ("WPA2", "", "NEEDS_PASSWORD"),
        ("", "the right one", "IS_OPEN"),
        ("WPA2 802.1X", "the right one", "NEEDS_LOGIN"),
        (None, "the right one", "NOT_FOUND"),
    ],
)
def test_a_failure_says_why_and_leaves_the_box_as_it_was(air, ask, verb, security, password, trouble):
    if security is not None:
        air.networks["Cottage"] = security, "the right one"
    assert ask(verb, "Cottage", password) == {"trouble": trouble}
    assert (air.on, list(air.profiles)) == ("Home", ["home"])


def test_a_wrong_password_for_the_present_network_does_not_replace_the_right_one(air, ask):
    ask("join", "Home", "at home 1234")
    assert ask("join", "Home", "a slip of the thumb") == {"trouble": "WRONG_PASSWORD"}
    assert {each["psk"] for each in air.profiles.values()} == {"at home 1234"}
    assert air.on == "Home"


def test_a_new_password_replaces_the_old(air, ask):
    for password in ("the first one", "the second one"):
        air.networks["Cottage"] = "WPA2", password
        ask("join", "Cottage", password)
    assert [each["psk"] for each in air.profiles.values()] == ["at home 1234", "the second one"]


@pytest.mark.parametrize(("security", "kind"), [("", None), ("WPA2 WPA3", "wpa-psk"), ("WPA3", "sae")])
def test_the_kind_of_security_is_the_networks_own(air, ask, security, kind):
    air.networks["Cottage"] = security, (password := "the right one" if kind else "")
    assert ask("join", "Cottage", password) == {}
    assert air.profiles[air.active].get("key-mgmt") == kind


def test_settings_written_at_home_leave_home_alone_and_join_at_the_cottage(air, ask):
    ask("start", "Cottage", "the right one", "GB")
    assert not any(" up " in command for command in air.commands)

    air.networks = {"Cottage": ("WPA2", "the right one")}
    air.reboot()
    assert ask("start", "Cottage", "the right one", "GB") == {}
    assert air.on == "Cottage"


def test_the_settings_overrule_the_hosts_page_only_when_they_change(air, ask):
    air.networks["Gîte"] = "WPA2", "the right one"
    ask("start", "Home", "at home 1234", "GB")
    ask("join", "Gîte", "the right one", "FR")
    air.country = ""
    ask("start", "Home", "at home 1234", "GB")
    assert (air.on, air.country) == ("Gîte", "FR")
    ask("start", "Home", "at home 1234", "DE")
    assert air.country == "DE"


def test_a_radio_with_no_country_stays_off_and_one_that_was_off_goes_off_again(air, ask):
    air.country, air.radio_is_on, air.active = "", False, None
    assert ask("start", "Home", "at home 1234") == {"trouble": "NO_COUNTRY"}
    assert not any(command.endswith("wifi on") for command in air.commands)
    assert ask("start", "Home", "not the one", "GB") == {"trouble": "WRONG_PASSWORD"}
    assert not air.radio_is_on


@pytest.mark.parametrize("verb", ["look", "find"])
def test_a_question_does_not_read_what_is_kept(ask, monkeypatch, verb):
    monkeypatch.delattr("sandless.wifi.joining.Joiner")
    assert "trouble" not in ask(verb)


def test_a_look_gives_the_network_its_neighbours_and_the_country(air, ask):
    air.networks["Next: door"] = "WPA2", "unknown"
    assert ask("look") == {"on": "Home", "nearby": ["Next: door"], "country": "GB"}
