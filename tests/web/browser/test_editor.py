"""Editing a deck on a phone."""

import pytest

from tests.web.browser import axe
from tests.web.browser.test_host import begin, paste, save_deck
from tests.web.browser.test_layout import FLAWS, NARROW, ZOOMED

OURS = "Films:\nJaws\nUp\n\nSongs:\nYesterday\nJolene"


@pytest.fixture
def box(evening):
    return evening()


def editing(box, text=OURS, name="Ours"):
    host = box.host()
    paste(host, text)
    save_deck(host, name)
    return host.go(f"/decks?edit={name}")


def save(host, label="Save the deck"):
    host.page.wait_for_timeout(700)  # or it would be the second of two taps
    with host.page.expect_navigation():
        host.button(label).click()


def entries(host):
    return [each.input_value() for each in host.page.locator(".entry [name^=entry]").all()]


def test_entries_are_added_mended_and_deleted_under_their_headings_in_one_save(box):
    host = editing(box)
    host.page.get_by_label("Add to Films").fill("• Joke\nParis, France\nTea 🍵 time\nDear Santa:")
    host.page.get_by_label("Yesterday", exact=True).fill("Let it be")
    host.page.get_by_label("Delete Up").check()
    save(host)
    host.sees("Saved: 4 added, 1 mended, 1 deleted.")
    assert entries(host) == [
        "Jaws",
        "Joke",
        "Paris, France",
        "Tea 🍵 time",
        "Dear Santa:",
        "Let it be",
        "Jolene",
    ]
    assert host.page.locator("h2").all_inner_texts() == ["Films 5 entries", "Songs 2 entries"]
    for width, height in NARROW, ZOOMED:
        host.page.set_viewport_size({"width": width, "height": height})
        assert host.page.evaluate(FLAWS, [6, True]) == []
    assert axe.violations(host.page) == []


@pytest.mark.parametrize("way", ["the page's", "the browser's"])
def test_back_asks_only_while_something_typed_is_unsaved(box, way):
    host, asked = editing(box), []
    host.page.on("dialog", lambda dialog: asked.append(dialog.type))

    def go_back():
        host.page.wait_for_timeout(700)
        with host.page.expect_navigation():
            host.page.click("text=Back") if way == "the page's" else host.page.evaluate("history.back()")

    host.page.get_by_label("Add to Films").press_sequentially("Cars")
    save(host)
    go_back()
    assert asked == []
    host.go("/decks").go("/decks?edit=Ours").page.get_by_label("Delete Up").check()
    go_back()
    assert asked == ["confirm" if way == "the page's" else "beforeunload"]


def test_a_stale_tab_adds_to_what_another_has_saved_and_says_so(box):
    first = editing(box)
    second, third = (box.host().go("/decks?edit=Ours") for _ in range(2))
    for host, word in (first, "Shrek"), (second, "Frozen"):
        host.page.get_by_label("Add to Films").fill(word)
        save(host)
    second.sees("Those changes are kept too.")
    assert entries(second)[:4] == ["Jaws", "Up", "Shrek", "Frozen"]

    second.page.get_by_label("The deck's name").fill("Theirs")
    save(second)
    third.page.get_by_label("Add to Films").fill("Cars")
    save(third)
    third.sees("Nothing was saved. This deck has been renamed or deleted")
    assert third.page.get_by_label("Add to Films").input_value() == "Cars"


def test_a_long_deck_is_searched_and_a_deck_cut_too_short_says_what_cannot_play_it(box):
    host = editing(box, "subject\n" + "\n".join(f"Subject {number}" for number in range(130)))
    save(host, "Later entries")
    assert entries(host) == [f"Subject {number}" for number in range(120, 130)]
    host.page.get_by_label("Part of an entry").fill("ct 7")
    save(host, "Find")
    assert len(entries(host)) == 11

    host = editing(box, "subject\n" + "\n".join(f"Topic {number}" for number in range(16)), "Few")
    host.page.get_by_label("Delete Topic 0").check()
    save(host)
    host.sees("Password can play it only in a mix")


def test_a_choice_of_decks_outlasts_a_rename_and_a_guests_first_word(box):
    host, guest = editing(box), box.phone()
    begin(host.go("/host"), "articulate", ["Ours", "kids"])
    host.move_on("Quit")
    host.go("/decks?edit=Ours").page.get_by_label("The deck's name").fill("Family")
    save(host)
    host.go("/host").sees("Options: Family+kids cards")

    form = host.page.locator("[data-game=articulate]")
    form.locator("summary", has_text="Options").click()
    form.get_by_label("hard", exact=True).check()
    guest.submit("add_word", "Marmalade")
    form.get_by_label("tonight", exact=True).wait_for()
    ticked = {each.get_attribute("value") for each in form.locator(":checked[type=checkbox]").all()}
    assert ticked - {"tonight"} == {"Family", "kids", "hard"}
