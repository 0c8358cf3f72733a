import os

import pytest

from tests.web.browser import chromium
from tests.web.browser.evening import Evening


@pytest.fixture(scope="package")  # no wider, since Playwright keeps an event loop running in this thread
def browser():
    if reason := chromium.why_unavailable():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def evening(browser, tmp_path):
    """Starts a real box with these flags and this YAML as its settings. No page's script may fail."""
    evenings = []

    def begin(flags="", settings="", **files):
        (folder := tmp_path / f"box{len(evenings)}").mkdir()
        for name, text in {
            "box.yaml": settings,
            **{f"{name}.txt": each for name, each in files.items()},
        }.items():
            (folder / name).write_text(text, encoding="utf-8")
        evenings.append(Evening(browser, folder))
        evenings[-1].start(flags)
        return evenings[-1]

    yield begin
    for each in evenings:
        each.close()
    assert [error for each in evenings for error in each.errors] == []
