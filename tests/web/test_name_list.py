"""Lists of people, as they are really pasted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.web.link.name_list import read_names

FOUR = ["Ann", "Ben", "Cy", "Dee"]
FULL = ["Ann Lee", "Ben O'Hara", "Cy Smith-Jones"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nBen\nCy\nDee",
        "\ufeff  Ann \r\n\r\nBen\u00a0\r\nCy\u200b\r\nDee\r\n",
        "Ann, Ben,Cy , Dee,",
        "Ann, Ben\nCy\tDee",
        "Ann\tBen\tCy\tDee",
        "Ann; Ben; Cy; Dee",
        "Ann、Ben，Cy、Dee",
        "Ann, Ben, Cy and Dee.",
        "Ann, Ben, Cy, and Dee",
        "Ann\nBen\nCy & Dee",
        "1. Ann\n2) Ben\n(3) Cy\n4.Dee",
        "1 Ann\n#2 Ben\n3: Cy\n4 - Dee",
        "1\tAnn\n2\tBen\n3\tCy\n4\tDee",
        "1. Ann 2. Ben 3. Cy 4. Dee",
        "- Ann\n* Ben\n• Cy\n☐ Dee\n---",
        "•\tAnn\n•\tBen\no\tCy\na.\tDee",
        "Ann • Ben • Cy • Dee",
        '"Ann","Ben","Cy","Dee"',
        "| Ann | Ben |\n|---|---|\n| **Cy** | Dee |",
        "Ann <ann@example.org>; Ben <ben@example.org>; Cy (cy@example.org); Dee",
        "Ann\tann@example.org\nBen\tben@example.org\nCy\tcy@example.org\nDee\t12/03/2016",
    ],
)
def test_a_list_gives_its_names_and_nothing_else(text):
    assert read_names(text) == (FOUR, [])


@pytest.mark.parametrize(
    ("text", "names", "remark"),
    [
        ("Class 4B:\nAnn\nBen\nCy\nDee", FOUR, 'heading: "Class 4B"'),
        ("Reds: Ann, Ben\nBlues: Cy, Dee", FOUR, 'heading: "Reds" and "Blues"'),
        ("Reds: Ann, Ben\nBlues: Cy, Dee\nGreens: Eve, Fay", [*FOUR, "Eve", "Fay"], "heading"),
        ("Names\nAnn, Ben\nCy, Dee", FOUR, 'heading: "Names"'),
        ("Name,Form\nAnn,4B\nBen,4B\nCy,4C\nDee,4C", FOUR, 'heading: "Name Form"'),
        ("No.\tSurname\tFirst name\n1\tLee\tAnn\n2\tO'Hara\tBen\n3\tSmith-Jones\tCy", FULL, "heading"),
        ("Lee, Ann\nO'Hara, Ben\nSmith-Jones, Cy", FULL, "one person, such as Ann Lee"),
        ("Ann\tLee\nBen\tO'Hara\nCy\tSmith-Jones", FULL, "one person, such as Ann Lee"),
        ("Ann\nHubert Blaine Wolfeschlegelstein\nBen", ["Ann", "Ben"], '"Hubert Blaine Wolfeschlegelstein"'),
        ("Ann\nBen\nCy, Dee", FOUR, 'more than one person: "Cy, Dee"'),
        ("Ann\nben@example.org", ["Ann"], '"ben@example.org"'),
    ],
)
def test_whatever_is_left_out_or_taken_for_granted_is_told(text, names, remark):
    read = read_names(text)
    assert read.names == names
    assert remark in " ".join(read.remarks)


def test_names_keep_their_initials_their_numbers_and_their_letters():
    names = ["J. Smith", "Sam B.", "Sam 2", "Zoë", "太郎", "Mia 🎉", "Anne-Marie", "Sam", "Sam"]
    assert read_names("\n".join(names)) == (names, [])


@given(st.text('ab1 .,:\t\n-•"@&<|\0', max_size=40))
def test_anything_gives_only_names_that_the_box_can_have(text):
    for name in read_names(text).names:
        assert name == name.strip()
        assert 0 < len(name) <= 24
        assert name.isprintable()
