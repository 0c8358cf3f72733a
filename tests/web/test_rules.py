"""House rules from the host's phone."""

import json

import pytest

from sandless import cli
from sandless.files import state_files
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.messages import ResetRules, SaveRules, ShowRules
from tests.owner import HEADER


def field(key):
    return json.dumps(key.split("."))


SECONDS = field("articulate.turn_seconds")


def fields(table):
    return table.job(ShowRules())["fields"]


def playing(table):
    return [person.name for person in table.navigation.party.playing]


def seconds(table):
    return table.navigation.games["articulate"].values.get("turn_seconds")


def test_a_rule_applies_from_the_next_game_and_survives_a_restart(table_of):
    table = table_of(flags="--game articulate")
    assert table.job(SaveRules({SECONDS: "45"})) == {}
    assert table.play("correct")["remaining"] == 29.5
    table.play("hold dispute; choose Quit; correct")
    assert table.play("correct; correct; correct")["remaining"] == 44.5
    assert seconds(table_of()) == 45


def test_check_says_where_a_value_came_from_and_a_reset_gives_the_owners_back(table_of, folder, capsys):
    config = folder.write("box.yaml", text := "articulate: {turn_seconds: 20}  # mine\n")
    table = table_of(config=config)

    def checked():
        assert cli.main(["check", "--config", str(config), "--state-dir", str(table.folder)]) == 0
        return next(line for line in capsys.readouterr().out.splitlines() if "turn_seconds" in line)

    def source():
        return next(each["source"] for each in fields(table) if each["name"] == SECONDS)

    table.job(SaveRules({SECONDS: "45"}))
    assert "turn_seconds: 45" in checked()
    assert (state_files.HOUSE_RULES in checked(), source()) == (True, "here")
    table.job(ResetRules())
    assert ("box.yaml:1" in checked(), source(), seconds(table)) == (True, "box.yaml", 20)
    assert config.read_text() == text


def test_the_form_sent_back_as_it_came_sets_nothing(table_of, folder):
    table = table_of(config=folder.write("box.yaml", 'articulate: {names: ["Smith, J", Bo]}'))
    assert table.job(SaveRules({each["name"]: each["text"] for each in fields(table)})) == {}
    assert not (table.folder / state_files.HOUSE_RULES).exists()
    assert (playing(table), table.navigation.party.handicaps) == (["Smith, J", "Bo"], {})


def test_a_field_that_is_left_out_stays_and_a_blank_one_goes_back(table_of):
    table = table_of()
    assert table.job(SaveRules({SECONDS: "45"})) == table.job(SaveRules({field("sound"): "off"})) == {}
    assert seconds(table) == 45
    assert table.job(SaveRules({SECONDS: ""})) == {}
    assert seconds(table) == 30


def test_names_are_not_on_the_form_but_set_the_party_if_they_are_sent(table_of):
    table = table_of()
    assert not any("names" in each["path"] for each in fields(table))
    names = {field("articulate.names"): "Ada, Ben, Cy", field("password.names"): "Owls, Foxes"}
    assert table.job(SaveRules(names)) == {}
    table = table_of()
    assert (playing(table), table.navigation.party.teams) == (["Ada", "Ben", "Cy"], ("Owls", "Foxes"))


def test_a_mistake_is_given_by_its_field_and_changes_nothing(table_of):
    table, targets = table_of(), field("articulate.targets.standard.4")
    mistakes = table.job(SaveRules({field("sound"): "off", SECONDS: "0", targets: "9, 8, 7"}))
    assert list(mistakes) == [SECONDS, targets]
    assert "from 0.5 to 3600" in mistakes[SECONDS]
    assert not (table.folder / state_files.HOUSE_RULES).exists()


def test_a_rule_that_would_spoil_the_owners_deck_and_so_stop_the_box_is_refused(table_of, folder):
    config = folder.write("box.yaml", folder.naming(HEADER + "Cat,Cup,Run,Rome,Plato,Luck\n"))
    colours = field("articulate.colours")
    mistakes = table_of(config=config).job(SaveRules({SECONDS: "45", colours: "green, mauve"}))
    assert list(mistakes) == [colours]
    assert "deck.csv has no words for" in mistakes[colours]


@pytest.mark.parametrize(
    "name",
    [
        *map(field, ["buttons.correct", "buzzer.pin", "articulate.deck", "password.deck", "deck_folders"]),
        *map(field, ["articulate", "articulate.categories.<<", "articulate.handicaps..seconds", "*"]),
        *["", "sound", '"sound"', '{"sound": 1}', "[1]", "[" * 2000],
    ],
    ids=lambda name: name[:40],
)
def test_no_pin_or_path_can_be_set(table_of, name):
    table = table_of()
    with pytest.raises(Refusal, match="is not a house rule") as refused:
        table.job(SaveRules({SECONDS: "45", name: "4"}))
    assert (refused.value.status, seconds(table)) == (MALFORMED, 30)


def test_the_form_offers_only_the_games_rules_and_the_boxs_preferences(table_of):
    paths = [each["path"] for each in fields(table_of())]
    assert {path[0] for path in paths} == {"articulate", "password", "timer", "sound", "idle"}
    assert not any("deck" in path for path in paths)


@pytest.mark.parametrize("text", ["null", "~", "a: b", "# c", "*d", "[e]", "'", "yes", "Café"])
def test_what_is_typed_means_the_same_after_a_restart(table_of, text):
    table, texts = table_of(), {json.dumps(["articulate", "handicaps", "Dr. No", "passes"]): "2"}
    assert table.job(SaveRules(texts | {field("articulate.categories.green"): text})) == {}
    navigation = table_of().navigation
    assert navigation.games["articulate"].values.get("categories")["green"] == text
    assert navigation.party.handicaps_in("articulate") == {"dr. no": {"passes": 2}}
