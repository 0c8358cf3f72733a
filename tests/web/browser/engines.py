"""A window of Debian's WebKitGTK, driven through Selenium, or of Firefox, driven through Marionette."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress
from importlib.util import find_spec

from tests.virtual_pi import wait_until
from tests.web.browser.chromium import PATIENCE

CSS = "css selector"
WIDTH, HEIGHT = 500, 900  # Firefox's window goes no narrower
NEEDS = {
    "webkit": (["WebKitWebDriver", "Xvfb"], "selenium"),
    "firefox": (["firefox-esr"], "marionette_driver"),
}
# Marionette's own profile turns off updates and telemetry. With no names to look up, nothing else gets out.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}

LAST_ERROR = "The last error"
NOTE_ERRORS = """
const note = (text) => (sessionStorage.errors = (sessionStorage.errors || "") + text + "\\n");
addEventListener("error", (event) => note(`${event.filename}:${event.lineno}: ${event.message}`));
addEventListener("unhandledrejection", (event) => note(event.reason));
"""


def why_unavailable(engine):
    programs, client = NEEDS[engine]
    if missing := [program for program in programs if not shutil.which(program)]:
        return f"This test needs {' and '.join(missing)} on PATH."
    return None if find_spec(client) else f"This test needs the Python package {client}."


class Window:
    """What the two clients do alike. `misses` are their exceptions for an element that cannot be reached."""

    def __init__(self, client, misses):
        self._client, self._misses, self.last_miss = client, misses, None
        client.set_window_rect(width=WIDTH, height=HEIGHT)

    def text(self, selector):
        """None if there is no such element."""
        with suppress(*self._misses):
            return self._client.find_element(CSS, selector).get_property("innerText")

    def attribute(self, selector, name):
        with suppress(*self._misses):
            return self._client.find_element(CSS, selector).get_attribute(name)

    def click(self, selector):
        """With the pointer, as a person does. Whether there was anything to click."""
        try:
            self._client.find_element(CSS, selector).click()
        except self._misses as miss:
            self.last_miss = miss
            return False
        return True

    def errors(self):
        """Those of the pages' scripts. It causes one more and waits for that, to know that none is missed."""
        self._cause_error()
        wait_until(
            lambda: any(LAST_ERROR in each for each in self._errors()), PATIENCE, "an error to be noted"
        )
        return [each for each in self._errors() if LAST_ERROR not in each]


class WebKitWindow(Window):
    """Its driver tells of no errors, so each page notes its own. It misses any that come as it loads."""

    def go(self, url):
        self._client.get(url)
        self._client.execute_script(NOTE_ERRORS)

    def _cause_error(self):
        self._client.execute_script(f"setTimeout(() => {{ throw Error('{LAST_ERROR}'); }})")

    def _errors(self):
        return self._client.execute_script("return sessionStorage.errors || ''").splitlines()


class FirefoxWindow(Window):
    """Firefox prints the pages' errors to its log, among those of its own scripts."""

    def __init__(self, client, misses, log):
        super().__init__(client, misses)
        self._log = log

    def go(self, url):
        self._client.navigate(url)

    def _cause_error(self):
        self.go(f"data:text/html,<script>throw Error('{LAST_ERROR}')</script>")

    def _errors(self):
        return re.findall(r"JavaScript error: ((?:http|data):.*)", self._log.read_text(errors="replace"))


@contextmanager
def webkit(folder):
    from selenium.common import exceptions
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    misses = (
        exceptions.NoSuchElementException,
        exceptions.StaleElementReferenceException,
        exceptions.ElementNotInteractableException,
        exceptions.ElementClickInterceptedException,
    )
    with _display() as display, (folder / "webkit.log").open("w") as log:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        # Given the driver's path, Selenium downloads nothing.
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), log_output=log, env=environment)
        with WebKitGTK(service=service) as client:
            yield WebKitWindow(client, misses)


@contextmanager
def firefox(folder):
    from marionette_driver import errors
    from marionette_driver.marionette import Marionette

    log = folder / "firefox.log"
    misses = (
        errors.NoSuchElementException,
        errors.StaleElementException,
        errors.ElementNotInteractableException,
        errors.ElementClickInterceptedException,
    )
    client = Marionette(
        bin=shutil.which("firefox-esr"),
        app="fxdesktop",
        port=0,
        headless=True,
        prefs=FIREFOX_PREFERENCES,
        workspace=str(folder),
        gecko_log=str(log),
    )
    try:
        client.start_session()
        yield FirefoxWindow(client, misses, log)
    finally:
        client.cleanup()
        for profile in client.instance.profile, client.instance.runner.profile:
            profile.restore = False  # or it tidies itself again as Python exits, with a traceback


@contextmanager
def _display():
    """The name of a virtual screen of its own, since WebKitGTK cannot do without one."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()
