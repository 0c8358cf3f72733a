"""House rules from the host's phone."""

import json

import pytest

from sandless import cli
from sandless.files import state_files
from sandless.web.link.requests import Malformed
from tests.owner import HEADER


def field(key):
    return json.dumps(key.split("."))


SECONDS = field("articulate.turn_seconds")


def seconds(services):
    return services.games["articulate"].values.get("turn_seconds")


def test_a_rule_applies_from_the_next_game_and_survives_a_restart(services_of):
    services = services_of(flags="--game articulate")
    assert services.ask("set_rules", texts={SECONDS: "45"}) == {}
    assert services.box.play("correct")["remaining"] == 29.5
    services.box.play("hold dispute; pass; pass; pass; correct; correct")
    assert services.box.play("correct; correct; correct")["remaining"] == 44.5
    assert seconds(services_of()) == 45


def test_check_says_where_a_value_came_from_and_a_reset_gives_the_owners_back(services_of, folder, capsys):
    config = folder.write("box.yaml", text := "articulate: {turn_seconds: 20}  # mine\n")
    services = services_of(config=config)

    def checked():
        assert cli.main(["check", "--config", str(config), "--state-dir", str(services.folder)]) == 0
        return next(line for line in capsys.readouterr().out.splitlines() if "turn_seconds" in line)

    def source():
        return next(each["source"] for each in services.ask("rules") if each["name"] == SECONDS)

    services.ask("set_rules", texts={SECONDS: "45"})
    assert "turn_seconds: 45" in checked()
    assert (state_files.HOUSE_RULES in checked(), source()) == (True, "here")
    services.ask("set_rules", texts={})
    assert ("box.yaml:1" in checked(), source(), seconds(services)) == (True, "box.yaml", 20)
    assert config.read_text() == text


def test_the_form_sent_back_as_it_came_sets_nothing(services_of, folder):
    services = services_of(config=folder.write("box.yaml", 'articulate: {names: ["Smith, J", Bo]}'))
    assert (
        services.ask("set_rules", texts={each["name"]: each["text"] for each in services.ask("rules")}) == {}
    )
    assert not (services.folder / state_files.HOUSE_RULES).exists()


def test_a_mistake_is_given_by_its_field_and_changes_nothing(services_of):
    services, targets = services_of(), field("articulate.targets.standard.4")
    mistakes = services.ask("set_rules", texts={field("sound"): "off", SECONDS: "0", targets: "9, 8, 7"})
    assert list(mistakes) == [SECONDS, targets]
    assert "from 0.5 to 3600" in mistakes[SECONDS]
    assert not (services.folder / state_files.HOUSE_RULES).exists()


def test_a_rule_that_would_spoil_the_owners_deck_and_so_stop_the_box_is_refused(services_of, folder):
    config = folder.write("box.yaml", folder.naming(HEADER + "Cat,Cup,Run,Rome,Plato,Luck\n"))
    colours = field("articulate.colours")
    mistakes = services_of(config=config).ask("set_rules", texts={SECONDS: "45", colours: "green, mauve"})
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
def test_no_pin_or_path_can_be_set(services_of, name):
    services = services_of()
    with pytest.raises(Malformed, match="is not a house rule"):
        services.ask("set_rules", texts={SECONDS: "45", name: "4"})
    assert seconds(services) == 30


def test_the_form_offers_only_the_games_rules_and_the_boxs_habits(services_of):
    paths = [each["path"] for each in services_of().ask("rules")]
    assert {path[0] for path in paths} == {"articulate", "password", "timer", "sound", "idle"}
    assert not any("deck" in path for path in paths)


@pytest.mark.parametrize("text", ["null", "~", "a: b", "# c", "*d", "[e]", "'", "yes", "Café"])
def test_what_is_typed_means_the_same_after_a_restart(services_of, text):
    services, texts = services_of(), {json.dumps(["articulate", "handicaps", "Dr. No", "passes"]): "2"}
    assert services.ask("set_rules", texts=texts | {field("articulate.categories.green"): text}) == {}
    values = services_of().games["articulate"].values
    assert (values.get("categories")["green"], values.get("handicaps")) == (text, {"dr. no": {"passes": 2}})
