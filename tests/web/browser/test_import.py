"""A list's preview in Chromium."""

from tests.decks.workbooks import xlsx
from tests.web.browser import axe

WIDE = "W" * 24


def test_a_change_reads_the_list_again_and_back_returns_to_it(evening):
    host = evening().host()
    page = host.go("/decks").page
    page.fill("textarea", "Person,Motto\nJo,Onward\nAl,Later")
    host.button("Read it").click()
    host.sees("4 entries")
    with page.expect_navigation():
        page.get_by_label("What column 1 holds").select_option("Nothing")
    host.sees('2 entries: "Onward", "Later"')
    page.wait_for_function("() => document.activeElement.id === 'use0_0'")
    page.fill("input[name=name]:visible", "Mottos")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    host.sees("Mottos 2 entries")
    page.go_back()
    host.sees("How it was read")


def test_the_preview_and_the_list_fit_a_small_phone_and_pass_axe(evening):
    host = evening().host()
    page = host.go("/decks").page
    rows = [["Ours"], [WIDE, "Nature", "Object", "World"], [WIDE * 3, "Fern", "---", "Peru"], ["x", "fern"]]
    files = {"book.xlsx": xlsx({WIDE: rows, "Other": [["Moss"]]}), "old.txt": "Żubr".encode("cp1250")}
    for name, data in files.items():
        page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": data})
        for button in "Read it", "Save the deck":
            page.evaluate("document.dispatchEvent(new Event('input'))")  # or it could pass for a second tap
            with page.expect_navigation():
                host.button(button).click()
            for width in 320, 195:
                page.set_viewport_size({"width": width, "height": 640})
                assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, button)
            assert axe.violations(page) == []


def test_mended_text_outlasts_a_change_of_control_and_is_saved(evening):
    host = evening().host()
    page = host.go("/decks").page
    page.fill("textarea", "Newt")
    host.button("Read it").click()
    page.get_by_text("Mend the text").evaluate("summary => summary.parentNode.open = true")
    page.fill("textarea", "Newt\nToad")
    with page.expect_navigation():
        page.get_by_label("Its lines are").select_option("lines")
    host.sees("2 entries")
    page.get_by_text("Mend the text").evaluate("summary => summary.parentNode.open = true")
    page.fill("textarea", "Newt\nToad\nFrog")
    page.fill("input[name=name]:visible", "Pond")
    host.button("Save the deck").click()
    host.sees("Pond 3 entries")


def test_a_name_that_is_taken_is_said_at_the_top_and_only_of_that_name(evening):
    host = evening().host()
    page = host.go("/decks").page
    page.fill("textarea", "Holly\nIvy")
    host.button("Read it").click()
    page.fill("input[name=name]:visible", "Christmas")
    host.button("Save the deck").click()
    host.sees("Yours replaces it", "[role=alert]")
    page.fill("input[name=name]:visible", "Ours")
    assert (page.inner_text("[name=save]"), page.is_visible("#outcome")) == ("Save the deck", False)
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.click(".sheet-top a")
    assert asked == ["Leave without saving this list?"]
