"""Debian's Chromium, driven through Playwright."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

PATIENCE = 60  # seconds, for any one condition
STAY_AT_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def why_unavailable():
    if not shutil.which("chromium"):
        return "The browser tests need chromium on PATH."
    return None if find_spec("playwright") else "The browser tests need Playwright."


@contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=STAY_AT_HOME)
        yield browser
        browser.close()


def new_page(browser, size, errors, **options):
    """A device, with cookies of its own. Nothing on it is animated, which spares the processor."""
    width, height = size
    context = browser.new_context(
        viewport={"width": width, "height": height}, reduced_motion="reduce", **options
    )
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def set_font(page, size):
    """As the browser's own settings would. The usual size is 16."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": size}})
