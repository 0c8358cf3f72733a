"""A real box on loopback, and the devices in its room."""

import json
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from urllib.request import ProxyHandler, Request, build_opener

from sandless.backend import SECOND
from sandless.box.taps import TO_READ
from tests.web.browser.chromium import PATIENCE, new_page

TV, TABLET, PHONE = (1280, 720), (768, 1024), (360, 640)
SIM = shutil.which("sandless-sim", path=sysconfig.get_path("scripts"))


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found


class Device:
    def __init__(self, page, evening):
        self.page, self._evening = page, evening
        self.frames = []  # each message that came, by a socket or a plain request
        self._has_heard = False  # since it last tried a socket
        page.on("websocket", self._listen)
        page.on("requestfinished", self._note_poll)

    def _listen(self, socket):
        self._has_heard = False
        socket.on("framereceived", self._hear)

    def _note_poll(self, request):
        if request.method == "GET" and "/poll/" in request.url:
            from playwright.sync_api import Error

            with suppress(Error):  # the page has gone
                self._hear(request.response().text())

    def _hear(self, frame):
        self.frames.append(frame)
        self._has_heard = True

    def go(self, path):
        self.page.goto(self._evening.origin + path)
        return self

    def catch_up(self):
        """Until it is linked, and the page shows what the box does."""
        until(lambda: self._moment == self._evening.view()["moment"] and self._has_heard)

    @property
    def _moment(self):
        return self.page.get_attribute("#live", "data-moment")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def tap(self, name):
        """Once the screen has been there for long enough to read, so never as the second of two taps."""
        self.read()
        self.button(name).click()

    def read(self):
        self.catch_up()
        time.sleep(TO_READ / SECOND)
        self.catch_up()

    def move_on(self, name):
        """A tap that leads to another screen or card."""
        self.read()
        before = self._evening.view()["moment"]
        self.button(name).click()
        until(lambda: self._evening.view()["moment"] != before)
        self.catch_up()

    def submit(self, form, text):
        self.catch_up()
        field = self.page.locator(f"[data-do={form}] input")
        field.fill(text)
        field.press("Enter")

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).first.click()

    def sees(self, text, within="body"):
        until(lambda: text in " ".join(self.page.inner_text(within).split()))


class Evening:
    def __init__(self, browser, folder):
        self._browser, self.folder, self._port = browser, folder, 0
        self._process, self._devices, self.errors = None, [], []

    def start(self, flags=""):
        """After a `stop`, it comes back on the same port."""
        own = ["--config", self.folder / "box.yaml", "--state-dir", self.folder / "state", "--seed", "1"]
        command = [SIM, "--no-window", "--web", f"127.0.0.1:{self._port}", *own, *flags.split()]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=sys.stderr, text=True)
        join, host = (self._process.stdout.readline().split()[1] for _ in range(2))
        self.origin, self.code = join.rsplit("/", 1)
        self.host_path, self._port = host.removeprefix(self.origin), int(self.origin.rpartition(":")[2])

    def stop(self):
        self._process.terminate()
        self._process.communicate(timeout=PATIENCE)

    def close(self):
        for device in self._devices:
            device.page.context.close()
        if self._process and self._process.returncode is None:
            self.stop()

    def view(self):
        request = Request(f"{self.origin}/api/view", headers={"Authorization": f"Bearer {self.code}"})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)

    def reaches(self, **wanted):
        return until(lambda: (view := self.view()) | wanted == view and view)

    def device(self, size=PHONE, **options):
        self._devices.append(Device(new_page(self._browser, size, self.errors, **options), self))
        return self._devices[-1]

    def phone(self, seat=None):
        phone = self.device().go(f"/{self.code}")
        if seat:
            phone.tap(seat)
            phone.page.wait_for_selector(".game")
        return phone

    def table(self, size=TV, **options):
        return self.device(size, **options).go(f"/{self.code}").go("/table")

    def host(self):
        return self.device().go(self.host_path)
