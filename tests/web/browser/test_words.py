"""A guest's words and a card's hint, in Chromium."""

import pytest

from sandless.box.requests import AddWord, Request, Sender
from tests.hand_made import with_changes
from tests.moves import DEALT_ARTICULATE
from tests.screens.gallery import DECKS, Scene, staged
from tests.web.browser import axe
from tests.web.browser.evening import until
from tests.web.browser.stage import FOLDS, OPEN, Stage, with_phones
from tests.web.browser.test_layout import CRAMPED, DEVICES, FLAWS, TABLES

PLACES = """() => [...document.querySelectorAll(".buttons button, .top > *, .card")]
    .map((each) => each.getBoundingClientRect().toJSON())"""
HINTS = dict(
    zip(
        DECKS["words.txt"].splitlines(),
        ["le phare", "A bird that cannot fly, and " * 7, "keeping three balls in the air", "la montgolfière"],
        strict=True,
    )
)
TURN = Scene("turn", DEALT_ARTICULATE, "correct")


@pytest.mark.parametrize(("size", "font"), DEVICES["play"], ids=str)
def test_a_hint_turns_over_moves_nothing_and_closes_with_the_next_card(browser, size, font):
    stage, limits = Stage(browser, "play", size, font=font), [min(6, size[0] / 50), (size, font) in CRAMPED]
    with staged(TURN) as box:
        stage.show(box)
        plain = stage.page.evaluate(PLACES)
    with with_changes(hints=HINTS), staged(TURN) as box:
        for _ in HINTS:
            stage.show(box)
            hint = stage.page.locator(".hint p")
            assert (hint.is_visible(), stage.page.evaluate(FLAWS, limits)) == (False, [])
            stage.page.evaluate(OPEN, [".hint summary", 0])
            assert (hint.is_visible(), hint.inner_text()) == (True, HINTS[box.play()["word"]].strip())
            assert (stage.page.evaluate(FLAWS, limits), stage.page.evaluate(PLACES)) == ([], plain)
            box.play("correct")
    assert axe.violations(stage.page) + stage.errors == []
    stage.page.context.close()


@pytest.mark.parametrize(
    ("kind", "size"), [("table", TABLES[0]), *(("play", s) for s, _ in DEVICES["play"][:3])]
)
def test_the_recap_has_room_for_hints(browser, kind, size):
    stage = Stage(browser, kind, size)
    with with_changes(hints=HINTS), staged(TURN) as box:
        box.play("correct; correct; correct; wait 32")
        stage.show(box)
    assert "le phare" in stage.page.inner_text(".recap")
    assert stage.page.evaluate(FLAWS, [6, False]) == []
    stage.page.context.close()


@pytest.mark.parametrize(("size", "font"), DEVICES["play"], ids=str)
@pytest.mark.parametrize("is_host", [False, True])
def test_a_seated_phones_own_words_fit_in_its_sheet(browser, size, font, is_host):
    stage, limits = Stage(browser, "play", size, font=font), [min(6, size[0] / 50), (size, font) in CRAMPED]
    with staged(Scene("ready", "--game password", "")) as box:
        for word in "Pizza 🍕", "W" * 60:
            with_phones(box).tell(Request(0, AddWord(word), Sender(101)))
        box.play("correct; wait 7")
        stage.show(box, is_host=is_host)
    assert stage.page.evaluate(FLAWS, limits) == []
    stage.page.evaluate(FOLDS, True)
    assert stage.page.locator("[data-do=mend_word] input").count() == 2
    assert stage.page.evaluate(FLAWS, limits) + axe.violations(stage.page) == []
    stage.page.context.close()


def test_a_guest_types_on_as_a_game_begins_and_then_mends_and_deletes_the_word(evening):
    box = evening("", "articulate: {names: [Ada, Ben]}")
    host, ben = box.host(), box.phone()
    ben.submit("name", "Ben")
    ben.sees("You're in, Ben")
    ben.page.locator("[data-do=add_word] input").focus()
    ben.page.keyboard.type("Womba")
    host.move_on("Articulate")
    ben.page.wait_for_selector(".game")
    ben.page.keyboard.type("torn\n")
    ben.sees("It will come in the next game")
    ben.unfold("Your words: 1")
    field = ben.page.locator("[data-do=mend_word] input")
    assert (field.input_value(), ben.page.input_value("[data-do=add_word] input")) == ("Wombatorn", "")
    field.fill("Wombatron")
    host.move_on("Pause")
    ben.catch_up()
    field.press("Enter")
    until(lambda: field.get_attribute("value") == "Wombatron")
    ben.tap("Delete")
    until(lambda: field.count() == 0)
    assert not any("Womba" in frame for frame in host.frames)


def test_a_guests_word_ticks_tonight_unless_the_host_has_ticked_something(evening):
    box = evening()
    untouched, choosing, guest = box.host(), box.host(), box.phone()
    ticked = "[data-game=articulate] input:checked"
    choosing.unfold("Options")
    for deck in "kids", "box":
        choosing.page.locator(f"[data-game=articulate] [value={deck}]").click()
    guest.submit("add_word", "Wombatron")
    for host, decks in (untouched, ["box", "tonight"]), (choosing, ["kids"]):
        host.sees("A guest's word is waiting.")
        assert [each.get_attribute("value") for each in host.page.locator(ticked).all()] == decks


def test_a_word_for_somebody_who_has_just_been_renamed_is_not_taken_for_the_lenders(evening):
    box = evening(settings="articulate: {names: [Hana, Gran]}")
    host, lender = box.host(), box.phone()
    lender.page.get_by_label("Whose word?").select_option("Hana")
    host.unfold("Who plays")
    row = host.page.locator(".person[data-name=Hana]")
    host.read()
    row.get_by_text("Rename").click()
    row.locator("input").fill("Hannah")
    row.locator("input").press("Enter")
    lender.page.wait_for_selector("option[data-value=Hannah]", state="attached")
    lender.submit("add_word", "Quokka")
    lender.sees("The box knows nobody called Hana.", "body")
