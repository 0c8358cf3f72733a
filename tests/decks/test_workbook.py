"""Workbooks. Those in `saved` were saved by LibreOffice."""

from pathlib import Path

import pytest

from sandless.decks.layout import Layout, Split, Table, Use
from sandless.files.mistakes import Mistake
from tests.decks.reading import read
from tests.decks.workbooks import ods, xlsx, xlsx_of, zipped

SAVED = Path(__file__).with_name("saved")

each_format = pytest.mark.parametrize("workbook", [xlsx, ods])


@each_format
def test_a_sheet_is_read_as_its_csv_would_be(workbook):
    rows = [
        ["Ours"],
        ["Nature", "", "Random"],
        ["Fern", "", 1984],
        ["", "", '12" single'],
        ["---", "", "Zoë, 7"],
    ]
    reading = read(workbook({"Sheet1": rows}))
    assert reading.deck.words == {"Nature": ["Fern"], "Random": ["1984", '12" single', "Zoë, 7"]}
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
    assert 'the sheet "Spare" is left out' in warning


@each_format
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(workbook):
    with pytest.raises(Mistake, match="reaches row 900,002 and column 2, past the limit"):
        read(workbook({"Sheet1": [["Fern"], ["", "x"]]}, gap=900_000))


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_cell_is_dealt_as_the_spreadsheet_shows_it(kind):
    reading = read((SAVED / f"shown.{kind}").read_bytes())
    numbers = ["25.0%", "$1,250.00", "20/07/1969", "TRUE", "24:07", "007", "1984", "42", "2 1/2"]
    assert reading.deck.words == {"": ["Hammock", *numbers, "Two lines", '12" single, boxed']}
    assert reading.warnings == (
        'deck:12: warning: "#DIV/0!" is left out: the spreadsheet shows an error there.',
    )


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_merged_categories_are_read_past_a_read_me_and_any_visible_sheet_can_be_chosen(kind):
    data = (SAVED / f"sheets.{kind}").read_bytes()
    reading = read(data)
    assert reading.deck.words == {"Nature": ["Heron", "Moss"], "Puddings": ["Trifle", "Jelly", "Flan"]}
    assert [warning.split('"')[1] for warning in reading.warnings] == ["Read me", "Spare"]
    assert read(data, Layout("", (Table(2, Split.TAB, uses=(Use.HEADED,)),))).deck.words == {
        "Spare": ["Sledge"]
    }


@each_format
def test_sheets_may_be_named_after_categories(workbook):
    reading = read(workbook({"Nature": [["Fern"], ["Moss"]], "Objects": [["Mop"]]}))
    assert (reading.deck.words, reading.warnings) == ({"Nature": ["Fern", "Moss"], "Objects": ["Mop"]}, ())


def test_a_workbook_with_an_impossible_date_is_skipped_and_named(folder):
    folder.write("decks/odd.xlsx", xlsx_of({"A": '<row r="3"><c s="1"><v>-5e17</v></c></row>'}))
    (warning,) = folder.warnings()
    assert warning.startswith("decks/odd.xlsx:3: warning: column 1 has -5e+17, which its format cannot show.")
    assert warning.endswith("is skipped.")


@pytest.mark.parametrize(
    "data", [zipped({"word/document.xml": "<p/>"}), xlsx({"A": [["Fern"]]})[:-30]], ids=["document", "half"]
)
def test_another_document_or_half_a_workbook_is_refused_with_the_cure(data):
    with pytest.raises(Mistake, match=r"not a workbook that the box can open\. Use Save As"):
        read(data)


def test_a_dropped_workbook_is_played(folder, start):
    folder.write("decks/ours.xlsx", xlsx({"Sheet1": [["Fern"]]}))
    assert start("--game articulate --cards ours", settings="").play("correct")["word"] == "Fern"
