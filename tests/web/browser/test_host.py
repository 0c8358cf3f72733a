"""An evening run from the pages alone."""

import re

from tests.web.browser.evening import until

ODD = ["<b>Al", '"Bo', "{{x}}"]


def begin(host, game, decks=(), **options):
    form = host.page.locator(f"[data-game={game}]")
    form.locator("summary", has_text="Options").click()
    for deck in decks:
        form.get_by_label(deck, exact=True).check()
    if decks:
        form.get_by_label("box", exact=True).uncheck()
    for name, value in options.items():
        form.locator(f"select[name={name}]").select_option(value)
    host.move_on(game.title())


def add_players(host, names):
    host.unfold("Who plays")
    for name in names:
        host.submit("join", name)
        host.sees(name, "#players")


def paste(host, text):
    host.go("/decks").page.fill("textarea", text)
    host.button("Read it").click()


def save_deck(host, name):
    host.page.fill("input[name=name]:visible", name)
    host.button("Save the deck").click()
    host.page.wait_for_selector("text=Add a list")


def test_a_game_that_is_begun_from_far_down_the_page_comes_into_view(evening):
    host = evening("--game timer", f"articulate: {{names: {[f'P{n}' for n in range(12)]}}}").host()
    host.page.evaluate(
        "document.querySelectorAll('#players, #another').forEach((each) => (each.open = true))"
    )
    host.button("Articulate").scroll_into_view_if_needed()
    assert host.page.evaluate("scrollY") > 0
    host.move_on("Articulate")
    host.page.wait_for_function("() => document.querySelector('.game-articulate') && scrollY === 0")


def test_a_game_is_begun_put_right_and_quit(evening):
    box = evening(settings="articulate: {turn_seconds: 0.5, buzzer_seconds: 0}")
    host, table = box.host(), box.table()
    add_players(host, ["Ada", "Ben", "Cy", "Di"])
    table.sees("Ada Ben Cy Di")
    begin(host, "articulate", ["kids", "hard"], level="harder")
    assert box.view()["target"] == 9
    box.phone("Pass this phone round")
    host.move_on("Start")
    (card,) = box.reaches(screen="tally")["recap"]
    host.move_on("Accept")
    host.read()
    host.page.locator(".recap button", has_text=card["word"]).click()
    box.reaches(space=1)
    host.move_on("Undo card changed")
    host.move_on("Resume")
    assert box.view()["space"] == 0

    host.unfold("Who left?")
    host.read()
    host.page.click("[data-key=left][data-value=Ben]")
    table.sees("Cy is next")
    host.sees("3 are playing")
    host.move_on("Quit")
    table.sees("Waiting for the host")
    ticked = host.page.locator("[data-game=articulate] :checked[type=checkbox]")
    until(lambda: sorted(each.get_attribute("value") for each in ticked.all()) == ["hard", "kids"])


def test_the_number_of_players_is_changed_and_a_device_removed(evening):
    box = evening("--game articulate")
    host, phone = box.host(), box.phone("Player 2")
    host.unfold("Players: 4")
    host.tap("6")
    phone.sees("turn 1 of 6")
    host.unfold("Devices")
    host.tap("Remove")
    phone.sees("The host has removed this device.")
    phone.go("/play").sees("The code, from the TV or the box")


def test_the_look_up_stays_until_the_verdict(evening):
    box = evening("--game password --seconds 600", "password: {reveal_seconds: 0, buzzer_seconds: 0}")
    host = box.host()
    host.move_on("Start")
    host.read()
    host.page.locator(".cell").first.click()
    host.tap("Dispute")
    while box.view()["screen"] == "turn":
        host.move_on("End turn")
    host.submit("look_up", "<b>")
    host.sees('In "<b>"', "output")
    box.phone()
    host.sees("2 here")
    host.sees('In "<b>"', "output")
    host.move_on("Valid")
    host.page.wait_for_selector("#game output", state="detached")


def test_a_mistake_in_the_house_rules_stands_beside_its_field(evening):
    box = evening()
    host, field = box.host().go("/rules"), """input[name='["timer", "turn_seconds"]']"""
    host.unfold("Timer")
    host.page.fill(field, "soon")
    host.button("Save").click()
    assert "soon" in host.page.inner_text(f"{field} + .wrong")
    host.page.fill(field, "77")
    host.button("Save").click()
    host.page.wait_for_selector("text=Saved.")
    host.go("/host").move_on("Timer")
    box.table().sees("77", ".clock")


def test_a_pasted_deck_and_a_guests_word_are_played_and_move_to_another_box(evening, tmp_path):
    box = evening()
    host, guest = box.host(), box.phone()
    guest.submit("name", "Ada")
    guest.sees("You're in, Ada")
    guest.submit("add_word", "Marmalade")
    guest.sees("Added.")
    paste(host, "English,French\nApple,Pomme\nPear,Poire\nPlum,Prune")
    for label, choice in ("Headings", "1"), ("column 1 holds", "nothing"), ("column 2 holds", "words"):
        with host.page.expect_navigation():
            host.page.get_by_role("combobox", name=label).first.select_option(choice)
    save_deck(host, "fruit")
    assert "Marmalade" not in host.page.content()

    host.go("/host").read()
    begin(host, "articulate", ["fruit", "tonight"], seconds="90")
    guest.move_on("Start")
    dealt = set()
    for _ in range(4):
        guest.catch_up()
        dealt.add(guest.page.inner_text(".card h1"))
        guest.move_on("Correct")
    assert dealt == {"Pomme", "Poire", "Prune", "Marmalade"}

    with host.go("/backup").page.expect_download() as download:
        host.page.click("text=Download everything")
    download.value.save_as(backup := tmp_path / "backup.json")
    other = evening().host().go("/backup")
    other.page.set_input_files("[type=file]", backup)
    with other.page.expect_navigation():
        other.button("Restore").click()
    other.go("/decks").sees("fruit 3 entries")
    other.go("/host").sees("Ada", "#players")


def test_names_and_words_stay_text_on_every_page(evening):
    box = evening(
        settings="password: {reveal_seconds: 0, buzzer_seconds: 0, blank_turns: 1, turn_seconds: 600}"
    )
    host, table, guest = box.host(), box.table(), box.phone()
    guest.submit("name", ODD[0])
    guest.sees(f"You're in, {ODD[0]}")
    add_players(host, ODD[1:])
    table.sees(" ".join(ODD))
    host.unfold("Teams")
    host.page.fill("[name=first]", ODD[0])
    host.page.fill("[name=second]", ODD[2])
    host.tap("Name")
    host.sees(ODD[2], "[data-do=change_team]:text('{{x}}')")

    host.move_on("Password")
    for device in (host, table, guest):
        device.sees(f"{ODD[0]} to start")
    while (screen := box.view()["screen"]) != "over":
        table.move_on({"ready": "Start", "turn": "End turn", "round": "Go on"}[screen])
    table.sees(f"Tonight: {ODD[0]} 0, {ODD[2]} 0")
    until(lambda: all(name in guest.go("/league").page.inner_text("main") for name in ODD))
    assert ODD[0].lower() in host.go("/rules").page.text_content("main").lower()

    paste(host, word := 'Al <q>"{{x}}</textarea>')
    save_deck(host, ODD[0])
    host.sees(ODD[0])
    begin(host.go("/host"), "articulate", [ODD[0]], seconds="90")
    table.sees(f"{ODD[0]} is next")
    guest.go("/play").move_on("Start")
    guest.sees(word, ".card")


def test_a_game_is_set_aside_carried_on_and_replaced_only_after_a_question(evening):
    box, questions = evening("--game articulate --seconds 600"), []
    host = box.host()
    host.page.on("dialog", lambda dialog: questions.append(dialog.message))
    for name in "Start", "Pause":
        host.move_on(name)
    host.unfold("Another game")
    host.move_on("Timer")
    host.move_on("Carry on Articulate: 0/8")
    box.reaches(game="articulate", screen="paused")
    assert questions == []
    host.move_on("Articulate")
    box.reaches(screen="ready")
    assert questions == ["Discard the unfinished game of Articulate, and begin a new one?"]


def test_the_host_pastes_a_class_shuffles_it_and_brings_it_back(evening):
    box = evening()
    host, table = box.host(), box.table()
    for fold in "Who plays", "Paste a list", "Teams", "Groups":
        host.page.locator("summary", has_text=re.compile(f"^{fold}")).click()
    host.page.fill("textarea", "1. Ada\n2. Ben\n3. Cy\n4. Ben")
    host.tap("Add these")
    host.sees("numbered: Ben 2", within="#paste output")
    assert host.page.input_value("textarea") == ""
    host.page.select_option("#teams select", "4")
    host.tap("Shuffle the teams")
    table.sees("Team D")
    host.page.select_option("select[data-do=change_team][data-name=Cy]", "D")
    host.page.wait_for_selector("[aria-label='Change team: Cy is in Team D']")
    host.submit("save_group", "Club")
    host.page.fill("textarea", "Dee")
    host.page.check("[name=instead]")
    host.tap("Add these")
    table.sees("Dee")
    host.tap("Bring back")
    table.sees("Ben 2")
    assert "Dee" not in table.page.inner_text("body")


def test_each_row_corrects_its_own_name_and_shows_its_own_handicap(evening):
    box = evening(settings="articulate: {names: [Ada, Tmi], handicaps: {Ada: {seconds: 7.5}}}")
    host = box.host()
    host.unfold("Who plays")
    ada, tmi, tim = (host.page.locator(f".person[data-name={name}]") for name in ("Ada", "Tmi", "Tim"))
    assert [row.locator("[data-key=seconds]").input_value() for row in (ada, tmi)] == ["7.5", ""]
    host.read()
    tmi.get_by_text("Rename").click()
    assert tmi.locator("input").input_value() == "Tmi"
    tmi.locator("input").fill("Tim")
    box.phone()
    host.sees("2 here")  # a redraw keeps the fold open, and what has been typed
    tmi.locator("input").press("Enter")
    tim.wait_for()
    assert host.page.evaluate("document.activeElement.matches('#players summary')")  # and not on Begin
    host.read()
    tim.get_by_text("Handicap").click()
    tim.locator("[data-key=seconds]").select_option("45")
    host.sees("Handicap: 45 seconds", ".person[data-name=Tim]")
    assert [row.locator("[data-key=seconds]").input_value() for row in (ada, tim)] == ["7.5", "45"]
