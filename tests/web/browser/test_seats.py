"""Getting in, and staying in."""

from tests.web.browser.evening import TV, until

DEALT = "--game articulate --cards box --seconds 600"
NAMED = "articulate: {names: [Ada, Ben]}"


def test_two_taps_lead_from_the_code_to_a_card_and_the_page_is_light(evening):
    box = evening(DEALT, NAMED)
    phone, loaded = box.device(), []
    phone.page.on("response", lambda response: loaded.append(response))
    phone.go(f"/{box.code.lower()}").tap("Ada")
    phone.move_on("Start")
    assert phone.page.inner_text(".card h1").strip()
    assert all(response.url.startswith(box.origin) for response in loaded)
    assert 10_000 < sum(len(response.body()) for response in loaded) < 100_000


def test_a_tv_reaches_the_table_with_only_a_remote(evening):
    box = evening(DEALT)
    tv = box.device(TV).go("/")
    tv.page.locator(":focus").wait_for()
    tv.page.keyboard.type(box.code + "\n")
    tv.page.wait_for_selector("html.table .track")


def test_a_seat_is_kept_over_a_reload_a_lost_network_and_a_restart(evening):
    box = evening(DEALT, NAMED)
    table, ada = box.table(), box.phone("Ada")
    ada.page.reload()
    ada.sees("It's your turn")
    ada.move_on("Start")
    card = ada.page.inner_text(".card h1")

    ada.page.context.set_offline(True)
    ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # as on waking out of range
    ada.sees("Cut off from the box")
    table.sees("The card's phone dropped out")
    assert box.view()["screen"] == "paused"
    ada.page.context.set_offline(False)
    ada.page.wait_for_selector("#cut-off", state="hidden")
    ada.move_on("Resume")
    ada.sees(card, ".card")

    box.stop()
    ada.sees("Cut off from the box")
    box.start()
    until(lambda: ada.page.is_hidden("#cut-off") and table.page.is_hidden("#cut-off"))
    ada.move_on("Resume")
    ada.sees(card, ".card")


def test_a_second_phone_with_a_name_is_asked_and_a_yes_moves_the_person_to_it(evening):
    box = evening()
    host, old, new = box.host(), box.phone(), box.phone()
    old.submit("name", "Sam")
    old.sees("You're in, Sam")
    new.submit("name", "sam")
    new.sees("Are you the same Sam?")
    new.tap("Yes, use this phone instead")
    new.sees("You're in, Sam")
    assert "Are you the same" not in new.page.inner_text("#live")
    old.sees("Are you the same Sam?")
    assert host.page.inner_text("#players summary small") == "Sam (here)"
