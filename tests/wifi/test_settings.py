"""`wifi` in the settings. Its password is never printed, whatever slip is made around it."""

import pytest

from sandless.cli import main
from sandless.settings.wifi import Network, read_network

SECRET = "plumtree"


def network(folder, text):
    return read_network(folder.read(text).settings.values)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("{name: No, password: 00123456, country: uk}", Network("No", "00123456", "GB")),
        ("{name: ' Zoë''s  café', password: ' #a: [b], \\ '}", Network(" Zoë's  café", " #a: [b], \\ ")),
        ("{name: Library}", Network("Library")),
        ("{country: FR}", Network(country="FR")),
    ],
)
def test_a_name_and_a_password_stay_text(folder, written, meant):
    assert read_network(folder.load(f"wifi: {written}").settings.values) == meant


@pytest.mark.parametrize(
    ("password", "cure"),
    [
        *((each, "from 8 to 63 characters") for each in ("short", "x" * 64)),
        *(
            (each, "in straight single quotes")
            for each in ("!plum tree1234", "&plum tree1234", "*plumtree", "#plumtree", "[plumtree]")
        ),
        *(
            (each, "in straight single quotes")
            for each in ("plum: tree", "'plum's tree'", '"plum"tree"', "‘plumtree’", "'plumtree’")
        ),
    ],
)
def test_a_password_that_will_not_do_or_that_yaml_would_misread_is_a_mistake_and_is_not_tried(
    folder, password, cure
):
    text = f"wifi:\n  name: Home\n  password: {password}\nsound: off"
    (mistake,) = folder.mistakes(text)
    assert mistake.startswith(f"box.yaml:3: wifi.password must be {cure}")
    assert not network(folder, text).name
    assert folder.read(text).settings.values.get("sound") == "off"


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("name: Flat #2", "box.yaml:2: warning: everything from the # is a comment"),
        ("password: plumtree", "box.yaml:1: warning: wifi has a password but no name"),
        ("name: 'Flat #2'  # ours", ""),
        ("country: GB  # at home", ""),
    ],
)
def test_what_may_not_be_meant_is_warned_of(folder, lines, warning):
    assert [each[: len(warning)] for each in folder.warnings(f"wifi:\n  {lines}")] == [warning] * bool(
        warning
    )


@pytest.mark.parametrize("country", ["EN", "England", "G", "'B G'", "ZZ"])
def test_a_made_up_country_is_a_mistake(folder, country):
    wanted = "box.yaml:2: wifi.country must be a country's two letters, such as GB or US."
    assert folder.mistakes(f"wifi:\n  country: {country}") == [wanted]


def test_a_password_that_is_not_indented_is_not_taken_for_the_game(folder):
    (mistake,) = folder.mistakes("wifi:\n  name: Home\npassword: plumtree")
    assert mistake.endswith("indent it under `wifi:`.")


@pytest.mark.parametrize(
    "text",
    [
        "wifi: {name: Home, password: plumtree}",
        f"wifi: {{name: Home, password: {SECRET * 9}}}",
        "wifi: {name: Home, password:plumtree}",
        "wifi:{name:Home,password:plumtree}",
        "wifi: {name: Home, password: first half,plumtree}",
        "wifi: {name: Home, pasword: plumtree}",
        "wifi: {name: Home, password: {plumtree}}",
        "wifi: {name: Home, password: *plumtree}",
        "wifi: {name: Home, password: 'plumtree}",
        "wifi: plumtree",
        "wifi: [Home, plumtree]",
        "wifi:\n  password:plumtree",
        "wifi:\n  name: Home\npassword: plumtree",
        "wifi:\n  name: Home\npassword: plumtree:12",
        "wifi:\n  name: Home\n  country: plumtree",
        "wifi:\n  name: Home\n    password: plumtree",
        "sound: passwd=plumtree",
        "wifi:\n  name: Home\npassword: [plumtree]",
        "wi-fi:\n  password: plumtree",
        "wifi:\n  name: Home\n  password: plumtreé".encode("cp1252"),
    ],
)
def test_check_never_prints_the_password(folder, capsys, text):
    main(["check", "--all", "--config", str(folder.write("box.yaml", text))])
    printed = "".join(capsys.readouterr())
    assert "box.yaml" in printed
    assert SECRET[:-1] not in printed
