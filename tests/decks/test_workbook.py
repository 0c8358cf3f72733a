"""Workbooks, written here in the least XML that each format allows."""

import zipfile
from io import BytesIO

import pytest

from sandless.files.mistakes import Mistake
from tests.decks.reading import read

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(sheets, gap=0):
    """`gap` is a number of empty rows above the last."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        cells = (cell(f"{'ABCDEF'[n]}{number}", value) for n, value in enumerate(values) if value)
        return f'<row r="{number}">{"".join(cells)}</row>'

    parts, names, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        body = "".join(row(at + gap * (at == len(rows)), values) for at, values in enumerate(rows, 1))
        parts[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
        names += f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/sheet{n}.xml"/>'
    root = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f"<Relationships>{root}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>'
    return zipped(parts | {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"})


def ods(sheets, gap=0):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        filled = f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"
        return filled if value else "<table:table-cell/>"

    def empty(count):
        cells = '<table:table-cell table:number-columns-repeated="1024"/>'
        return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>' * bool(
            count
        )

    tables = ""
    for name, rows in sheets.items():
        body = [f"<table:table-row>{''.join(map(cell, values))}</table:table-row>" for values in rows]
        body.insert(-1, empty(gap))
        tables += f'<table:table table:name="{name}">{"".join(body)}{empty(1_000_000)}</table:table>'
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


each_format = pytest.mark.parametrize("workbook", [xlsx, ods])


@each_format
def test_a_sheet_is_read_as_its_csv_would_be(workbook):
    rows = [
        ["Ours"],
        ["Nature", "", "Random"],
        ["Fern", "", 1984],
        ["", "", '12" single'],
        ["富", "", "Zoë, 7"],
    ]
    reading = read(workbook({"Sheet1": rows}))
    assert reading.deck.words == {"nature": ["Fern"], "random": ["1984", '12" single', "Zoë, 7"]}
    assert reading.layout == 'a workbook with columns headed "Nature", "Random"'
    (warning,) = reading.warnings
    assert warning.startswith("deck:5: ")


@each_format
def test_commas_in_a_cell_separate_nothing(workbook):
    entries = ["Snap,crackle,pop", "Ready,steady,go"]
    assert read(workbook({"Sheet1": [[entry] for entry in entries]})).deck.words[""] == entries


@each_format
def test_the_first_sheet_in_use_is_read_and_the_others_are_named(workbook):
    reading = read(workbook({"Blank": [], "Ours": [["Fern"]], "Spare": [["Moss"]]}))
    assert reading.deck.words[""] == ["Fern"]
    (warning,) = reading.warnings
    assert 'the sheet "Spare" is left out. Only "Ours" is read' in warning


@each_format
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(workbook):
    with pytest.raises(Mistake, match="reaches row 900,002 and column 2, past the limit"):
        read(workbook({"Sheet1": [["Fern"], ["", "x"]]}, gap=900_000))


def test_the_unpacked_size_is_limited():
    with pytest.raises(Mistake, match="unpacks to more than the limit of 20 MB"):
        read(zipped({"xl/workbook.xml": " " * (20 * 2**20 + 1)}))


@pytest.mark.parametrize(
    "data", [zipped({"word/document.xml": "<p/>"}), xlsx({"A": [["Fern"]]})[:-30]], ids=["document", "half"]
)
def test_another_document_or_half_a_workbook_is_refused_with_the_cure(data):
    with pytest.raises(Mistake, match=r"not a workbook that the box can open\. Use Save As"):
        read(data)


def test_a_dropped_workbook_is_played(folder, start):
    folder.write("decks/ours.xlsx", xlsx({"Sheet1": [["Fern"]]}))
    assert start("--game articulate --cards ours", settings="").play("correct")["word"] == "Fern"
