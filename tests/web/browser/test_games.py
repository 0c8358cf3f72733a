"""Whole games, with a table and several phones at once."""

import re

from tests.web.browser.evening import TABLET, until

NAMES = ["Ada", "Ben", "Cy", "Di"]
WORDS = "\n".join(f"Zebra{number:03}" for number in range(200))
AN_HOUR_FAST = """Date = class extends Date {
  constructor() { super(Date.now()); }
  static now() { return super.now() + 3600 * 1000; }
}"""
QUICK = "password: {reveal_seconds: 0, buzzer_seconds: 0}"


def words_in(frames):
    return set(re.findall(r"Zebra\d+", "".join(frames)))


def test_articulate_from_phones_shows_a_card_only_to_its_describer(evening):
    settings = f"articulate: {{names: {NAMES}, deck: words.txt, buzzer_seconds: 0, "
    settings += "targets: {standard: {4: [1, 2, 3]}}}"
    box = evening("--game articulate --cards box --seconds 0.6", settings, words=WORDS)
    table, host, phones = box.table(), box.host(), [box.phone(name) for name in NAMES]
    everyone, read_by_describers = [table, host, *phones], set()

    while (view := box.view())["screen"] != "over":
        if view["screen"] == "round":
            table.move_on("Go on")
        describer = phones[box.view()["describer"] - 1]
        describer.sees("It's your turn")
        describer.move_on("Start")
        cards = {card["word"] for card in box.reaches(screen="tally")["recap"]}
        for device in everyone:
            device.catch_up()
            until(lambda: words_in(device.frames) >= cards or device.page.wait_for_timeout(10))  # noqa: B023
            early = words_in(frame for frame in device.frames if not re.search("on-(buzzer|tally)", frame))
            if device is describer:
                read_by_describers |= early & cards
            else:
                assert not early & cards
        describer.tap("+1")
        describer.sees("0 counted, +1")
        describer.move_on("Accept")

    assert read_by_describers
    for device in everyone:
        device.sees("You win!")
        assert len(words_in(device.frames)) == 12  # the recaps, and no card that is yet to be dealt
    assert table.page.locator(".confetti").count() == 1


def test_the_describer_plays_a_turn_and_the_others_follow_it(evening):
    settings = f"articulate: {{names: {NAMES}, deck: words.txt}}"
    box = evening("--game articulate --cards box --seconds 600", settings, words=WORDS)
    table, ada, ben = box.table(), box.phone("Ada"), box.phone("Ben")
    ada.move_on("Start")
    for name in ("Dispute", "Correct", "Pass", "Correct"):
        card = ada.page.inner_text(".card h1")
        ada.tap(name)
        until(lambda: ada.page.inner_text(".card h1") != card)  # noqa: B023
    assert ada.button("No pass").is_disabled()
    assert len(words_in(ada.frames)) == 5
    for device in (table, ben):
        device.sees(f"+{box.view()['words']}", ".count")
        assert not words_in(device.frames)


def test_password_from_a_tablet_takes_one_tap_an_answer_and_no_placing(evening):
    box = evening("--game password --seconds 600", QUICK.replace("}", ", blank_turns: 1}"))
    tablet, phones = box.table(TABLET, has_touch=True), {team: box.phone(f"Team {team}") for team in "AB"}
    for number in (1, 2, 3, 4):
        tablet.move_on("Start")
        team = box.view()["team"]
        tablet.read()
        for cell in (0, 5):
            tablet.page.locator(".cell").nth(cell).tap()
        phones[team].catch_up()
        phones[team].page.locator(".cell").nth(10).click()
        until(lambda: [row["tokens"][y] for y, row in enumerate(box.view()["rows"][:3])] == [team] * 3)  # noqa: B023
        if number == 1:
            phones["B"].tap("Dispute")
            tablet.page.wait_for_selector(".token.disputed")
        while box.view()["screen"] == "turn":
            phones[box.view()["team"]].move_on("End turn")
        if number == 1:
            tablet.move_on("Invalid")
        tablet.sees("You could have said")
        if number < 4:
            tablet.move_on("Go on")

    scores = box.reaches(screen="over")["scores"]
    assert scores["B"] > scores["A"]
    for device in (tablet, *phones.values()):
        device.sees("Won by Team B!")
    assert any("on-turn" in frame for frame in tablet.frames)
    assert not any("on-place" in frame for frame in tablet.frames)


def test_a_guest_lifts_a_token_in_a_turn_and_swaps_a_row_in_a_pause(evening):
    box = evening("--game password --seconds 600", QUICK)
    phone = box.phone("Team A")
    phone.move_on("Start")
    subject = box.view()["rows"][1]["subject"]
    table = box.table()
    phone.read()
    phone.page.locator(".cell").first.click()
    phone.tap("Lift or swap")
    assert phone.page.is_visible(".clock")
    phone.page.dblclick("[data-key=lift][data-value='1 1']")
    table.sees("Team A's phone lifted Team A's token from row 1.")
    phone.page.wait_for_selector(".cell .token", state="detached")
    phone.move_on("Pause")
    assert subject not in phone.page.content()
    phone.unfold("Swap")
    phone.move_on("Row 2")
    phone.move_on("Resume")
    assert box.view()["rows"][1]["subject"] != subject


def test_the_timer_counts_down_on_a_device_whose_clock_is_an_hour_wrong(evening):
    box = evening("--game timer --seconds 600")
    table = box.device()
    table.page.add_init_script(AN_HOUR_FAST)
    table.go(f"/{box.code}").go("/table").move_on("Start")

    def shown():
        minutes, seconds = table.page.inner_text("[data-seconds]").split(":")
        return 60 * int(minutes) + int(seconds)

    first = until(lambda: shown() <= 598 and shown())
    until(lambda: 0 <= shown() - box.view()["remaining"] < 1 and shown() < first)
    table.move_on("Stop")
    table.sees("10:00")


def test_the_table_makes_the_sounds_until_it_is_told_not_to(evening):
    box = evening("--game password --cards printed --seconds 600")
    table = box.device((1280, 720))
    table.page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    table.page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    table.go(f"/{box.code}").go("/table").move_on("Start")
    table.sees("Sound on")
    before = table.page.evaluate("notes")
    table.tap("Correct")
    table.sees("+1")
    assert (heard := table.page.evaluate("notes")) > before
    table.tap("Sound on")
    table.sees("Sound off")
    table.tap("Correct")
    table.sees("+2")
    assert table.page.evaluate("notes") == heard
