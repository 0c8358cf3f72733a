"""The accessibility check itself, on a page with the box's own policy for scripts."""

from sandless.web.server.handlers import POLICY
from tests.web.browser.axe import violations
from tests.web.browser.chromium import new_page

# It has no heading and no landmark, which axe-core thinks only moderate.
SOUND = (
    '<!doctype html><html lang="en"><title>Sound</title><button>Start</button><p id="note">Ada is next</p>'
)
SPOIL = """() => {
  document.querySelector("button").textContent = "";
  document.querySelector("p").style.color = "#ccc";
}"""


def test_axe_notices_a_nameless_button_and_poor_contrast(browser):
    page = new_page(browser, (360, 640), errors := [])
    with page.context:
        headers = {"Content-Type": "text/html", "Content-Security-Policy": POLICY.format("127.0.0.1")}
        page.route("**/*", lambda route: route.fulfill(headers=headers, body=SOUND))
        page.goto("http://127.0.0.1/")
        assert violations(page) == []

        page.evaluate(SPOIL)
        nameless, faint = violations(page)
        assert nameless == "Buttons must have discernible text (button-name): button is <button></button>"
        assert "(color-contrast): #note is" in faint

        page.reload()
        assert violations(page) == []
    assert errors == []
