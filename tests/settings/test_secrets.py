"""Any setting can be declared secret. tests/wifi tries more slips on the Wi-Fi's password."""

import pytest

from sandless.files.mistakes import Findings
from sandless.gamekit.settings import Setting, whole
from sandless.settings.layers import Layers, shape_of
from sandless.settings.load import read_owners
from sandless.settings.secrets import Secrets
from sandless.settings.yaml_tree import parse


def everything_said(path, is_secret):
    table = [
        Setting("safe.digits", whole(0, 9999), "", is_secret=is_secret),
        Setting("size", whole(0, 9), ""),
    ]
    tree = read_owners(path, table, findings := Findings())
    shipped = parse("safe: {digits: 0}", "shipped.yaml", findings)
    values = Layers(findings, lambda _: None, Secrets(table)).read(shape_of(table), shipped, [tree])
    return str([*findings.mistakes, *findings.warnings, *(entry.written for _, entry in values.walk())])


@pytest.mark.parametrize(
    "text",
    [
        "safe: {digits: 4711}",
        "safe: {digits: 47110}",
        "safe: {digits:4711}",
        "safe: {digits: 0,4711}",
        "safe: [4711]",
        "size: digit=4711",
        "safe: {digits: 4711}  # café",
    ],
)
def test_a_value_is_shown_unless_it_is_secret(tmp_path, text):
    (path := tmp_path / "box.yaml").write_bytes(text.encode("cp1252"))
    assert "4711" in everything_said(path, is_secret=False).replace(str(path), "")
    assert "4711" not in everything_said(path, is_secret=True).replace(str(path), "")
