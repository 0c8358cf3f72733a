"""No file can stop the box: the costliest are read, or refused, in a process whose memory is capped."""

import json
import subprocess
import sys
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase, digits

import pytest

from sandless.decks.layout import Split, Table, Use
from sandless.decks.limits import check_sheets
from sandless.files.mistakes import Mistake, Where
from tests.decks.reading import read
from tests.decks.workbooks import ods_of, ods_row, xlsx_of, zipped

MB = 2**20
MOST_MIB = 130  # of the 150 that are promised, since a server that is in use holds more
READ = """
import json, resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (400 * 10**6,) * 2)
import sandless.web.server.routes
from sandless.decks.layout import Split, Table, Use
from sandless.decks.limits import check_sheets
from sandless.files.mistakes import Mistake, Where
from sandless.web.server.held_lists import HeldList
from sandless.web.server.preview import Previewer
from tests.decks.reading import HEADINGS
try:
    said = Previewer().preview(HeldList(sys.stdin.buffer.read()), {"save": "1"}, HEADINGS).reading.size
except Mistake as mistake:
    said = mistake.what
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([said, int(peak.split()[1]) // 1024, round(time.process_time(), 1)]))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap and the peak are Linux's")


def words(count):
    return map("".join, islice(product(ascii_lowercase + digits, repeat=4), count))


def table(header, count, width):
    rows = zip(*[words(count * width)] * width, strict=True)
    return "\n".join([header, *map(",".join, rows)])


def shared(count):
    rows = "".join(f'<row><c t="s"><v>{n}</v></c></row>' for n in range(count))
    return xlsx_of({"A": rows}, words(count))


PAST = {
    "a long cell filled down": (
        lambda: xlsx_of({"A": '<row><c t="s"><v>0</v></c></row>' * 20_000}, ["a" * 30_000]),
        "more text in its cells",
    ),
    "the same, repeated": (lambda: ods_of({"A": ods_row(["a" * 30_000], 20_000)}), "more text in its cells"),
    "a far row with no places": (
        lambda: xlsx_of({"A": '<row r="1048576">' + "<c><v>1</v></c>" * 1000 + "</row>"}),
        "reaches row 1,048,576",
    ),
    "a cell repeated far": (lambda: ods_of({"A": ods_row("a", 10**9)}), "reaches row 1,000,000,000"),
    "one endless row": (lambda: xlsx_of({"A": f"<row>{'<c/>' * 2_000_000}</row>"}), "more cells, styles"),
    "empty rows": (lambda: xlsx_of({"A": "<row/>" * 3_000_000}), "more cells, styles"),
    "endless styles": (lambda: xlsx_of({"A": ""}, styles="<xf/>" * 2_000_000), "more cells, styles"),
    "entities": (lambda: zipped({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "more cells"),
    "deep": (lambda: ods_of({"A": "<a>" * 5_000_000}), "not a workbook"),
    "unpacked": (lambda: zipped({"xl/workbook.xml": " " * (20 * MB + 1)}), "limit of 20 MB"),
    "short lines after a stray quote": (lambda: '"' + "a\n" * (5 * MB // 2 - 1), "1,100,000 lines"),
    "too many answers": (lambda: table("subject,answers", 500_000, 2), "150,000 rows with"),
    "too many answers to each": (lambda: table("subject,answers", 100_000, 7), "400,000 answers"),
    "too many headings": (lambda: table("category,word", 500_000, 2), "10,000 categories"),
    "too many hints to a row": (lambda: table("word,hint,word,hint", 100_000, 4), "150,000 rows with"),
    "too many marks": (lambda: "\n".join(f"{word} [UK]" for word in words(500_000)), "150,000 rows with"),
    "a wide row": (lambda: "\t".join(words(500_000)), "100,000 cells in a row"),
    "empty objects": (lambda: "[" + "{}," * 1_000_000 + "{}]", "150,000 objects"),
    "a long key": (lambda: json.dumps({"k" * MB: ["a"] * 500_000}), "limit of 5 MB"),
    "too large": (lambda: "a" * (5 * MB + 1), "limit of 5 MB"),
}
WITHIN = {
    "a million lines": (lambda: "\n".join(words(1_048_000)), 1_048_000),
    "a million and an emoji": (lambda: "a😀b\n" + "\n".join(words(1_040_000)), 1_040_001),
    "a typed line with an emoji": (lambda: "a😀b, " + ", ".join(words(870_000)), 870_001),
    "a long heading": (lambda: "Nature\na\n" + "k" * 2 * MB + ":\n" + "\n".join(words(100_000)), 100_001),
    "a million on one line": (lambda: ",".join(words(1_048_000)), 1_048_000),
    "a million in JSON": (lambda: json.dumps(list(words(740_000)), separators=",:"), 740_000),
    "a million repeats": (lambda: "Яя\n" * 1_040_000, 1),
    "six columns": (lambda: table("Nature,Object,Action,World,Person,Random", 174_000, 6), 1_044_000),
    "answers": (lambda: table("subject,answers", 133_000, 4), 133_000),
    "hints": (lambda: table("word,hint", 149_000, 2), 149_000),
    "a stray quote on each line": (lambda: "\n".join(f'"{word}' for word in words(200_000)), 200_000),
    "commas": (lambda: "," * (5 * MB - 1) + "a", 1),
    "brackets": (lambda: "word\n" + ("<b " * 600 + "\n") * 2900, 0),
    "a large workbook": (lambda: shared(149_000), 149_000),
    "a large OpenDocument": (lambda: ods_of({"A": "".join(map(ods_row, zip(words(150_000))))}), 150_000),
}


def read_apart(content):
    """The count of entries or the refusal, the most memory in MiB, and the processor's seconds."""
    data = content if isinstance(content, bytes) else content.encode()
    root = Path(__file__).parents[2]
    return json.loads(subprocess.check_output([sys.executable, "-c", READ], input=data, cwd=root))


@pytest.mark.parametrize("case", PAST)
def test_a_file_past_a_limit_is_refused_in_little_memory(case):
    make, why = PAST[case]
    said, mib, _ = read_apart(make())
    assert (why in said, mib < MOST_MIB) == (True, True), (said, mib)


@pytest.mark.slow
@pytest.mark.parametrize("case", WITHIN)
def test_a_file_within_the_limits_is_read_in_little_memory(case):
    make, size = WITHIN[case]
    said, mib, _ = read_apart(make())
    assert (said, mib < MOST_MIB) == (pytest.approx(size, abs=20), True), mib


@pytest.mark.parametrize("part", ["{},a", '"{}, b",a', "{}:\na", "## {}\na", "{}\n- a", "- {}\n  - a"])
def test_too_many_categories_are_refused_before_any_row_is_read(monkeypatch, part):
    monkeypatch.setattr("sandless.decks.builder.Builder.read", None)
    with pytest.raises(Mistake, match="10,000 categories"):
        read("category,word\n" * ("," in part) + "\n".join(map(part.format, words(10_100))))


@pytest.mark.parametrize(
    ("split", "part"), [(Split.LIST, "**{}**\na"), (Split.BLOCKS, "{}\na\n"), (Split.ITEMS, "{}: a, b")]
)
def test_so_are_too_many_plainer_headings(split, part):
    text, table = (
        "\n".join(map(part.format, words(10_100))),
        Table(0, split, uses=(Use.WORDS, Use.CATEGORIES)),
    )
    with pytest.raises(Mistake, match="10,000 categories"):
        check_sheets([(text, table)], Where("list"))


@pytest.mark.parametrize("entry", ["{}", "- {}", "**{}**", "  {}", "1. {}\n"])
def test_entries_are_not_counted_as_categories(entry):
    assert read("Pets:\n" + "\n".join(map(entry.format, words(10_100)))).size == 10_100
