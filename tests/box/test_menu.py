import pytest

from sandless.backend import Notice, Signal
from sandless.box.menu import Power
from sandless.box.requests import Join, Request, SetParty, SitOut
from sandless.games import GAMES
from tests.moves import ARTICULATE, QUIT, WIN, choose, expect
from tests.owner import THEMES
from tests.scripted import open_box


def choices(box):
    return box.state.navigation.match.play.choices


def test_with_no_game_the_box_opens_on_the_menu(start):
    expect(start().play(), screen="menu", game=None, round=None, remaining=None, result=None, tally=None)


def test_pass_steps_through_the_menu_and_wraps(start):
    box, items = (
        start(),
        [
            "Password",
            "Fishbowl",
            "Hot potato",
            "Timer",
            "How to play",
            "Who plays",
            "Setup",
            "Power off",
            "Articulate",
        ],
    )
    box.tell(Request(0, Join("Ada")))
    assert [box.play("pass")["selected"] for _ in items] == items


def test_setup_holds_what_a_guest_does_not_need(start):
    box, items = start(), ["TV and phones", "Own Wi-Fi", "Self-test", "Report", "Sound"]
    choose(box, "Setup")
    assert [box.play("pass")["selected"] for _ in items] == items
    expect(box.play("dispute"), screen="menu", selected="Setup")


@pytest.mark.parametrize(
    ("presses", "game", "defaults"),
    [
        ("correct; correct", "articulate", [4, "standard", "printed", 30, 1]),
        ("pass; correct; correct", "password", ["basic", "box", 15, 4, "box"]),
    ],
)
def test_either_game_starts_with_its_defaults_in_at_most_three_presses(start, presses, game, defaults):
    box = start()
    expect(box.play(presses), screen="ready", game=game, selected=None)
    assert list(choices(box).values()) == defaults


@pytest.mark.parametrize(
    ("game", "option", "values"),
    [
        ("Articulate", "Players", [2, 3, 4, 5, 6, 7, 8]),
        ("Articulate", "Level", ["standard", "harder", "difficult", "matched"]),
        ("Articulate", "Cards", ["printed", "box", "kids", "hard", *THEMES]),
        ("Articulate", "Seconds", [15, 20, 30, 45, 60, 90]),
        ("Articulate", "Passes", [0, 1, 2, 3, "unlimited"]),
        ("Password", "Level", ["basic", "advanced"]),
        ("Password", "Cards", ["printed", "box"]),
        ("Password", "Seconds", [10, 15, 20, 30, 45, 60]),
        ("Password", "Scoring", ["box", "cards"]),
        ("Password", "Zeros", [0, 1, 2, 3, 4]),
        ("Timer", "Seconds", [10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600]),
    ],
)
def test_three_buttons_reach_every_value_of_every_option_and_the_box_remembers_it(
    start, game, option, values
):
    box, played = start(), set()
    for _ in values:
        choose(box, game)
        choose(box, option)
        box.play("pass; correct")
        choose(box, "Start")
        played.add(choices(box)[option.lower()])
        box.play(QUIT)
    assert played == set(values)


def test_dispute_goes_back_a_step_and_leaves_a_value_unchanged(start):
    box = start()
    expect(box.play("correct; pass; correct; pass; dispute"), selected="Players")
    expect(choose(box, "Start"), target=8)
    expect(box.play(QUIT + "pass; correct; dispute"), screen="menu", selected="Password")


def test_a_hold_in_the_menu_is_only_a_slow_press(start):
    expect(start().play("pass; correct; hold dispute"), screen="menu", selected="Password")


@pytest.mark.parametrize("game", ["Articulate", "Password", "Timer"])
def test_how_to_play_pages_through_each_game_and_comes_back(start, game):
    box = start()
    choose(box, "How to play")
    first = choose(box, game)
    assert first["selected"] != game
    expect(box.play("dispute"), selected=game)
    assert game in [box.play("correct")["selected"] for _ in range(20)]


@pytest.mark.parametrize(("answer", "off"), [("correct", True), ("pass", False), ("dispute", False)])
def test_power_off_asks_first(start, answer, off):
    box = start()
    choose(box, "Power off")
    assert box.state.navigation.view is Power.ASKING
    box.play(answer)
    assert (box.state.navigation.view is Power.GOING_OFF) is off


def test_a_box_that_could_not_power_off_says_so_and_goes_back_to_the_menu(start):
    box = start()
    choose(box, "Power off")
    box.play("correct")
    box.daemon.step([Signal.STILL_ON], box.state.now)
    assert box.state.notice is not None
    expect(box.play("pass"), selected="Articulate")


def test_dispute_leads_back_from_a_power_off_that_never_came(start):
    box = start()
    choose(box, "Power off")
    expect(box.play("correct; pass; correct; dispute; pass"), selected="Articulate")


def test_notices_take_turns_until_the_first_press_which_still_acts(start):
    box, notices = start(), [Notice("First", "notice"), Notice("Second", "notice")]
    box.daemon.step(notices, box.state.now)
    seen = [box.play(wait) and box.state.notice for wait in ("", "wait 3", "wait 3")]
    assert seen == [*notices, notices[0]]
    expect(box.play("pass"), selected="Password")
    assert box.state.notice is None


def test_a_notice_waits_for_a_running_clock_to_stop(start):
    box, notice = start("--game timer --seconds 5"), Notice("Something", "went wrong")
    box.play("correct")
    box.daemon.step([notice], box.state.now)
    box.play("correct")
    assert box.state.notice is None
    box.play("wait 7")
    assert box.state.notice == notice


def test_newer_options_cost_no_press_on_the_way_round_to_start(start):
    box = start()
    choose(box, "Password")
    labels = [box.play("pass")["selected"] for _ in range(7)]
    assert labels == ["Level", "Cards", "Seconds", "Start", "Zeros", "Scoring", "Start"]


def test_three_buttons_mix_two_decks(start):
    box = start()
    choose(box, "Articulate")
    for option in ("Cards", "Mix with"):
        choose(box, option)
        box.play("pass; correct" if option == "Cards" else "pass; pass; correct")
    choose(box, "Start")
    assert choices(box)["cards"] == "box+kids"


def test_three_buttons_pick_who_plays_and_in_what_order(start):
    box = start()
    box.tell(Request(0, SetParty(known=("Ada", "Ben", "Cy"))))
    choose(box, "Who plays")
    for name in ("Cy", "Ada", "Ben", "Ben", "Shuffle teams"):
        choose(box, name)
    assert sorted(person.team for person in box.state.navigation.party.playing) == [0, 1]
    expect(box.play("dispute; dispute; correct; correct"), players=["Cy", "Ada"])


def test_a_deck_that_has_been_removed_is_named_and_the_box_still_deals(folder, start):
    deck, state = folder.write("decks/ours.txt", "Oak"), folder.path / "state"
    with open_box("--game articulate --cards ours", folder.write("box.yaml", ""), state) as box:
        box.play(QUIT)
    deck.unlink()
    box = start(settings="", state=state)
    assert "Cards: ours" in box.play("correct")["text"]
    assert box.play("correct; correct")["word"]


def test_the_self_test_needs_a_pi(start):
    box = start()
    box.play("choose Setup; choose Self-test")
    assert "That needs the real box," in box.play("wait 0")["text"]


def test_play_again_begins_with_todays_party_and_the_options_that_were_chosen(start):
    box = start(f"{ARTICULATE} --seconds 20", "articulate: {names: [Ada, Ben, Cy, Dee]}")
    expect(box.play(WIN + "wait 2"), screen="over")
    for ask in (SitOut("Ben"), Join("Eve"), Join("Flo")):
        box.tell(Request(0, ask))
    expect(box.play(), players=["Ada", "Ben", "Cy", "Dee"])
    expect(box.play("correct"), screen="ready", players=["Ada", "Cy", "Dee", "Eve", "Flo"], target=10)
    assert choices(box)["seconds"] == 20


def test_only_an_option_that_was_changed_is_remembered(start):
    box = start(f"{ARTICULATE} --level harder --seconds 30")
    assert box.state.navigation.records.chosen("articulate") == {"level": "harder"}


@pytest.mark.parametrize(
    ("rules", "seconds", "passes"),
    [("{}", 20, 1), ("{passes_per_turn: 3}", 20, 3), ("{turn_seconds: 45}", 45, 1)],
)
def test_a_choice_stands_until_its_own_default_changes(tmp_path, start, rules, seconds, passes):
    with open_box(f"{ARTICULATE} --seconds 20 --level harder", state=tmp_path / "state") as box:
        box.play(QUIT)
    box = start(settings=f"articulate: {rules}", state=tmp_path / "state")
    box.play("correct; correct")
    assert [choices(box)[name] for name in ("seconds", "passes", "level")] == [seconds, passes, "harder"]


@pytest.mark.parametrize("game", range(len(GAMES)))
def test_a_games_options_list_start_once_on_each_screen(start, game):
    box = start()
    box.play("pass;" * game + "correct")
    for _ in box.state.navigation.view.rows:
        *listed, _green = (shown := box.play("pass"))["text"]
        assert shown["selected"] in listed
        assert listed.count("Start") <= 1
