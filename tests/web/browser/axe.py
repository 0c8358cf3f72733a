"""What axe-core finds wrong with a page's accessibility. npm fetches it once, into the user's cache."""

import os
import shutil
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import pytest
from platformdirs import user_cache_path

VERSION = "4.14.1"
GRAVE = ("serious", "critical")
NPM_SECONDS = 180

FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => [node.impact, rule.help, rule.id, node.target.join(" "), node.html])
  );
}"""


def violations(page) -> list[str]:
    """The serious and critical findings on a Playwright page as it is now, one for each rule and element."""
    if not page.evaluate("'axe' in window && 'run' in axe"):
        page.evaluate(f"() => {{ {_source()}\n}}")  # the pages' policy forbids an inline script
    return [
        f"{sentence} ({rule}): {selector} is {' '.join(html.split())[:160]}"
        for impact, sentence, rule, selector, html in page.evaluate(FINDINGS)
        if impact in GRAVE
    ]


@cache
def _source() -> str:
    script = user_cache_path("sandless-tests") / f"axe-core-{VERSION}.js"
    if not script.exists():
        _fetch(script)
    return script.read_text("utf-8")


def _fetch(script: Path) -> None:
    """The script is moved into place whole, so workers that fetch it at once do each other no harm."""
    if not (npm := shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The accessibility tests need npm on PATH.")
    script.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=script.parent) as folder:
        command = [npm, "pack", "--loglevel", "error", f"axe-core@{VERSION}"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=NPM_SECONDS)
        with tarfile.open(Path(folder, f"axe-core-{VERSION}.tgz")) as package:
            (whole := Path(folder, script.name)).write_bytes(package.extractfile("package/axe.min.js").read())
        whole.replace(script)
