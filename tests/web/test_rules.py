"""House rules from the host's phone."""

import json

import pytest

from sandless import cli
from sandless.files import state_files
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.games import GAMES
from sandless.web.messages import MakeBackup, ResetRules, Restore, SaveRules, ShowRules
from sandless.web.server import rule_edits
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


def test_only_the_field_that_was_changed_counts_as_edited(table_of):
    OpenForm(table := table_of()).save({"articulate.turn_seconds": "45"})
    assert table.job(SaveRules({each["name"]: each["text"] for each in fields(table)})) == {}
    assert table.navigation.records.edited_rules == {("articulate", "turn_seconds")}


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


def test_no_board_spoils_the_owners_deck(table_of, folder):
    config = folder.write("box.yaml", folder.naming(HEADER + "Cat,Cup,Run,Rome,Plato,Luck\n"))
    assert table_of(config=config).job(SaveRules({field("articulate.colours"): "green, mauve"})) == {}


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
    assert {path[0] for path in paths} == {*GAMES, "sound", "idle"}
    assert not any("deck" in path for path in paths)


@pytest.mark.parametrize("text", ["null", "~", "a: b", "# c", "*d", "[e]", "'", "yes", "Café"])
def test_what_is_typed_means_the_same_after_a_restart(table_of, text):
    table, texts = table_of(), {json.dumps(["articulate", "handicaps", "Dr. No", "passes"]): "2"}
    assert table.job(SaveRules(texts | {field("articulate.categories.green"): text})) == {}
    navigation = table_of().navigation
    assert navigation.games["articulate"].values.get("categories")["green"] == text
    assert navigation.party.handicaps_in("articulate") == {"dr. no": {"passes": 2}}


def on_form(table, key, typed=()):
    """The field, or None if the form lacks it."""
    shown = table.job(ShowRules(dict(typed)))["fields"]
    return next((each for each in shown if each["name"] == field(key)), None)


class OpenForm:
    """The form as a browser holds it, however the box changes."""

    def __init__(self, table):
        self._table, shown = table, fields(table)
        self._posted = {each["name"]: each["text"] for each in shown}
        self._posted[rule_edits.SHOWN] = rule_edits.shown(shown)

    def edits(self, typed):
        posted = self._posted | {field(key): text for key, text in typed.items()}
        return rule_edits.edits(posted, fields(self._table))

    def save(self, typed):
        texts, gone = self.edits(typed)
        assert (gone, self._table.job(SaveRules(texts))) == ([], {})


def test_a_form_that_was_open_undoes_no_rule_handicap_or_reset_since(table_of):
    table = table_of()
    table.open(do="name", name="Ben")
    first, second = OpenForm(table), OpenForm(table)
    first.save({"articulate.turn_seconds": "45", "articulate.handicaps.ben.passes": "3", "sound": "off"})
    third = OpenForm(table)
    second.save({"timer.turn_seconds": "9"})
    assert list(table.job(MakeBackup())["rules"].values()) == ["45", "3", "9", "off"]
    table.job(ResetRules())
    third.save({"timer.turn_seconds": "8"})
    assert table.job(MakeBackup())["rules"] == {field("timer.turn_seconds"): "8"}


def test_a_form_that_is_not_touched_has_no_edits_however_the_file_spelt_its_values(table_of, folder):
    config = folder.write("box.yaml", 'sound: OFF\narticulate: {categories: {red: "Odd\\n  ones"}}')
    table = table_of(config=config)
    assert on_form(table, "sound")["text"] == "off"
    assert OpenForm(table).edits({}) == ({}, [])


@pytest.mark.parametrize(
    ("typed", "handicap"),
    [
        ({}, {"seconds": 45}),
        ({"articulate.handicaps.bne.passes": "2"}, {"seconds": 45, "passes": 2}),
        ({"articulate.handicaps.bne.seconds": ""}, None),
    ],
)
def test_a_form_that_was_open_during_a_rename_follows_the_player(table_of, typed, handicap):
    table = table_of()
    phone = table.open(do="name", name="Bne")
    table.job(SaveRules({field("articulate.handicaps.bne.seconds"): "45"}))
    form = OpenForm(table)
    assert phone.send(do="name", name="Ben") == 200
    form.save(typed)
    assert table.navigation.party.handicaps_in("articulate") == ({"ben": handicap} if handicap else {})


def test_a_handicap_for_a_player_who_has_been_forgotten_is_not_an_edit(table_of):
    table = table_of()
    host = table.open("host", as_host=True, do="join", name="Standard")
    form = OpenForm(table)
    assert host.send(do="forget", name="Standard") == 200
    edits = form.edits(
        {"articulate.handicaps.standard.passes": "2", "articulate.targets.standard.4": "1 2 3"}
    )
    assert edits == ({field("articulate.targets.standard.4"): "1 2 3"}, ["standard"])


@pytest.mark.parametrize("shown", ["", "[]", "[" * 2000, '{"texts": {}, "people": {"ben": []}}'], ids=len)
def test_a_hidden_field_that_is_not_the_forms_is_refused(shown):
    with pytest.raises(Refusal, match="not the form"):
        rule_edits.edits({rule_edits.SHOWN: shown}, [])


@pytest.mark.parametrize(
    ("key", "text", "said"),
    [
        ("articulate.colours", "gren, red", 'Did you mean "green"?'),
        ("articulate.categories.green", "Natrue", 'Did you mean "Nature"?'),
        ("password.colours", "gren, red", 'Did you mean "green"?'),
        ("password.letters", "A B 7", '"7" is not a letter'),
    ],
)
def test_the_form_and_check_give_the_same_warning(table_of, capsys, key, text, said):
    table = table_of()
    assert table.job(SaveRules({field(key): text})) == {}
    (warning,) = on_form(table, key)["warnings"]
    assert said in warning
    assert cli.main(["check", "--state-dir", str(table.folder)]) == 0
    assert capsys.readouterr().err.endswith(f": warning: {warning}\n")


def test_no_mistake_names_a_settings_key(table_of):
    table = table_of()
    table.open(do="name", name="Ben")
    names = [each["name"] for each in fields(table)]
    mistakes = table.job(SaveRules(dict.fromkeys(names, "x" * 41)))
    assert list(mistakes) == names
    assert all(each.startswith(f'"{"x" * 41}" will not do. It must be ') for each in mistakes.values())


def test_a_mistake_in_a_backup_names_its_rule(table_of):
    table = table_of()
    with pytest.raises(Refusal, match=r"articulate\.turn_seconds"):
        table.job(Restore(table.job(MakeBackup()) | {"rules": {SECONDS: "0"}}))


@pytest.mark.parametrize("text", ["5 12 20", "5, 12 20", "[5, 12, 20]"])
def test_spaces_will_do_between_numbers(table_of, text):
    assert table_of().job(SaveRules({field("articulate.targets.standard.4"): text})) == {}
    assert table_of().navigation.games["articulate"].values.get("targets")["standard"]["4"] == (5, 12, 20)


def test_the_shipped_value_typed_another_way_is_no_house_rule(table_of):
    table = table_of()
    assert table.job(SaveRules({field("articulate.targets.standard.4"): "8 18 30"})) == {}
    assert table.job(MakeBackup())["rules"] == {}


def test_a_new_colour_has_a_field_for_its_category(table_of):
    table, pink = table_of(), "articulate.categories.pink"
    table.job(SaveRules({field("articulate.colours"): "green, Pink"}))
    assert on_form(table, pink)["text"] == ""
    OpenForm(table).save({pink: "World"})
    assert table_of().navigation.games["articulate"].categories == {"green": "Nature", "pink": "World"}


def test_a_new_colour_can_be_given_its_category(table_of, folder):
    table = table_of(config=folder.write("box.yaml", folder.naming(HEADER + "Cat,Cup,Run,Rome,Plato,Luck\n")))
    typed = {field("articulate.colours"): "green, pink"}
    assert (
        table.job(SaveRules(typed | {on_form(table, "articulate.categories.pink", typed)["name"]: "World"}))
        == {}
    )


def test_the_form_refuses_one_colour_for_both_teams(table_of):
    colours = field("password.colours")
    assert table_of().job(SaveRules({colours: "blue, Blue"})) == {
        colours: 'Both teams are "blue". Give each its own colour.'
    }


@pytest.mark.parametrize("source", ["box.yaml", f"state/{state_files.HOUSE_RULES}", "a backup"])
def test_one_colour_for_both_teams_still_opens_with_a_warning(table_of, folder, source):
    folder.write(source, "password:\n  colours: blue, blue\n")
    table = table_of(config=folder.path / source if source == "box.yaml" else None)
    if source == "a backup":
        table.job(Restore(table.job(MakeBackup()) | {"rules": {field("password.colours"): "blue, blue"}}))
    assert (
        table.job(SaveRules({each["name"]: each["text"] for each in fields(table)} | {SECONDS: "45"})) == {}
    )
    assert table.navigation.games["password"].values.get("colours") == ("blue", "blue")
    assert "Both teams" in on_form(table, "password.colours")["warnings"][0]


def test_the_targets_say_which_row_two_and_three_players_use(table_of):
    rows = {tuple(each["path"][2:]) for each in fields(table_of()) if "2 and 3 players" in each["help"]}
    assert rows == {("standard", "6"), ("harder", "6"), ("difficult", "6")}
