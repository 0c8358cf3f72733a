"""The host's forms for house rules, decks and the backup, in a real browser."""

import json

WIDE = "W" * 24
IN_VIEW = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const isOnTop = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
  return isOnTop(top + 2) && isOnTop(top + height - 2);
}"""
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


def field(host, key):
    return host.page.locator(f"[name='{json.dumps(key.split('.'))}']")


def save(host, typed):
    host.page.evaluate(UNFOLD)
    for key, text in typed.items():
        field(host, key).fill(text)
    with host.page.expect_navigation():
        host.button("Save").click()


def test_two_hosts_each_save_a_rule_and_both_hold_even_after_a_mistake(evening):
    box = evening()
    first, second = box.host().go("/rules"), box.host().go("/rules")
    save(first, {"articulate.turn_seconds": "45"})
    save(second, {"timer.turn_seconds": "soon", "password.turn_seconds": "20"})
    save(second, {"timer.turn_seconds": "9"})
    saved = [
        field(second, f"{game}.turn_seconds").input_value() for game in ("articulate", "password", "timer")
    ]
    assert saved == ["45", "20", "9"]


def test_with_no_script_the_page_opens_at_the_first_mistake(evening):
    box = evening(settings="articulate: {names: [Ada, Ben]}")
    host = box.device(java_script_enabled=False).go(box.host_path).go("/rules")
    for key in "articulate.turn_seconds", "articulate.categories.red", "articulate.handicaps.ben.seconds":
        save(host.go("/rules"), {key: "x" * 25, "timer.turn_seconds": "0"})
        host.page.wait_for_selector("input:focus")
        assert host.page.get_attribute(":focus", "name") == field(host, key).get_attribute("name")
        assert host.page.locator(":focus").evaluate(IN_VIEW)
        assert host.page.locator(":focus + .wrong").evaluate(IN_VIEW)


def test_a_warning_stands_beside_saved_and_a_new_colour_shows_its_category(evening):
    host = evening().host().go("/rules")
    save(host, {"articulate.colours": "gren, red"})
    host.sees(
        'Saved. The rules apply from the next game. Articulate: "gren" has no category', "main [role=status]"
    )
    assert host.page.locator("main [role=status]").evaluate(IN_VIEW)
    assert field(host, "articulate.categories.gren").is_visible()


def test_reset_has_a_question_and_is_well_away_from_save(evening):
    host = evening().host().go("/rules")
    save(host, {"timer.turn_seconds": "9"})
    reset = host.button("Reset every rule")
    reset.scroll_into_view_if_needed()
    above = host.button("Save").bounding_box()
    assert reset.bounding_box()["y"] - above["y"] - above["height"] > 120
    assert "Reset every rule" in reset.get_attribute("data-confirm")
    with host.page.expect_navigation():
        reset.click()
    assert field(host, "timer.turn_seconds").input_value() == "60"


def test_the_keyboard_reaches_every_rule_and_save_never_covers_it(evening):
    host, reached = evening().host().go("/rules"), 0
    page = host.page
    while page.evaluate("document.activeElement.name") != "reset":
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('summary')"):
            page.keyboard.press("Enter")
        if page.evaluate("document.activeElement.matches('.field *')"):
            assert page.locator(":focus").evaluate(IN_VIEW), page.get_attribute(":focus", "name")
            reached += 1
    assert reached == page.locator(".field").count()


def test_each_form_has_a_heading_and_fits_a_narrow_screen_whatever_the_names(evening):
    host = evening(settings=f"articulate: {{names: [{WIDE}, Ben]}}").host()
    page = host.page

    def check():
        page.evaluate(UNFOLD)
        assert page.locator("h1").count() == 1
        for width in 320, 195:
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
            spilling = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
            assert page.locator("button, .button, h1").evaluate_all(spilling) == 0, page.url

    def tap(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).first.click()
        check()

    host.go("/decks").page.fill("textarea", f"{WIDE},French\nApple,Pomme\nPear,Poire\nPlum,Prune")
    tap("Read it")

    page.fill("[name=name]:visible", WIDE)
    tap("Save the deck")
    for path in "/decks", f"/decks?edit={WIDE}", "/backup", "/rules":
        host.go(path)
        check()
    save(host, {"articulate.colours": WIDE[:20]})
    check()
    save(host, {f"articulate.handicaps.{WIDE.lower()}.cards": WIDE * 2})
    check()
