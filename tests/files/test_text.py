"""Bytes to text, whichever editor saved them."""

import os
from pathlib import Path

import pytest

from sandless.files.mistakes import Findings, Mistake, Where
from sandless.files.text import KB, decode, read_text

SHORT = ["À", "£5\n", "Café", "Zoë\n", "Zoë\nElm\n", "Café\nDéjà", "€uro", "“Hi”"]
ACCENTS = "Crème brûlée\nSmørrebrød\nPiñata\nIt’s £5\n"


def decoded(data):
    findings = Findings()
    return decode(data, Where("list.txt"), findings), findings.warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_with_no_warning(encoding):
    for text in ("", "Oak\n", ACCENTS, "Łódź\nΕλλάδα\nМосква\n", "🎣 Bob", *SHORT):
        assert decoded(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize("text", SHORT)
def test_a_word_or_two_in_windows_1252_is_read(text):
    assert decoded(text.encode("cp1252"))[0] == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [ACCENTS, "Oak\n", "Zoë\nElm\n", "Ελλάδα\nМосква\n"])
def test_utf_16_is_read_with_its_mark_and_refused_without(text, encoding):
    assert decoded(f"\ufeff{text}".encode(encoding)) == (text, [])
    with pytest.raises(Mistake, match="Save it as UTF-8"):
        decoded(text.encode(encoding))


def test_a_stray_nul_is_refused_with_its_line():
    with pytest.raises(Mistake, match="txt:2: is not a text file"):
        decoded(b"Nature,Object\nOak,Ke\0ttle\nElm,Cups\n\n")


def test_windows_1252_is_read_with_a_warning_that_shows_some_lines():
    assert decoded(f"Oak\n{ACCENTS}".encode("cp1252")) == (
        f"Oak\n{ACCENTS}",
        [
            "list.txt:2: warning: is not Unicode, so it was read as Windows-1252, "
            'which gives "Crème brûlée", "Smørrebrød", "Piñata", "It’s £5". '
            "If that is wrong, save it as UTF-8."
        ],
    )


def test_the_warning_shows_the_part_of_a_long_line_that_is_in_doubt():
    _, (warning,) = decoded(("Oak, " * 50 + "Pociąg").encode("cp1250"))
    assert 'Poci¹g"' in warning


def test_a_file_that_mixes_two_encodings_shows_its_garbled_line():
    _, (warning,) = decoded("Grandma Zoë\n".encode() + "Café table\n".encode("cp1252"))
    assert '"Grandma ZoÃ«"' in warning


def test_bytes_that_fit_no_encoding_are_refused():
    with pytest.raises(Mistake, match="Save it as UTF-8"):
        decoded("Šťáva".encode("cp1250"))


def test_a_pipe_is_read_to_its_end():
    """As in `--config <(echo ...)`."""
    out, into = os.pipe()
    os.write(into, b"sound: quiet\n")
    os.close(into)
    assert read_text(Path(f"/dev/fd/{out}"), KB, Findings()) == "sound: quiet\n"
    os.close(out)
