from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandless.screens.canvas import CARD, block
from sandless.screens.drawable import SURELY_FITS, why_undrawable
from sandless.screens.font import BOLD, FIGURES, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area, fits, nearest, typeset

LETTERS = "WMil -.,éÅжЩΩά"
areas = st.builds(Area, st.integers(0, 28), st.integers(0, 24), st.integers(1, 100), st.integers(1, 40))
styles = st.sampled_from([SMALL, PLAIN, BOLD, LARGE, FIGURES])


@given(st.text() | st.text(LETTERS + "\n", max_size=200), areas, styles, st.sampled_from(Align))
def test_no_text_leaves_its_area(text, area, style, align):
    assert typeset(text, area, style, align).ink & ~block(area) == 0


@given(st.text(LETTERS, min_size=1, max_size=120).map(lambda text: " ".join(text.split())))
def test_an_entry_that_a_deck_accepts_is_drawn_whole(entry):
    assert why_undrawable(entry) or typeset(entry, CARD, LARGE, Align.CENTRE).text == entry


def test_an_entry_too_short_to_be_measured_fits_however_badly_it_wraps():
    widest = max(filter(PLAIN[-1].has, map(chr, range(0x21, 0x2200))), key=PLAIN[-1].width)
    for first, second, gap in product(range(1, 30), range(1, 30), " -"):
        entry = (f"{widest * first}{gap}{widest * second}{gap}" * SURELY_FITS)[:SURELY_FITS]
        assert fits(entry, CARD, PLAIN[-1:]), entry


def test_text_that_cannot_fit_keeps_both_its_ends():
    text = typeset("Things that you find at the beach", Area(0, 0, 76, 10), PLAIN, Align.LEFT).text
    assert text.startswith("Thing")
    assert text.endswith("the beach")
    assert "..." in text


def test_accented_greek_and_cyrillic_letters_each_have_their_own_shape():
    letters = "eéèêëoöøőλξψжщя"
    for font in LARGE[:3]:
        assert len({font.ink(letter) for letter in letters}) == len(letters)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Иван", "Иван"),
        ("Thảo", "Thao"),
        ("Nguyễn", "Nguyên"),
        ("Mia 🎉", "Mia"),
        ("小明", "??"),
        ("🎉", "?"),
        ("Thảo\nMia", "Thao\nMia"),
    ],
)
def test_a_letter_loses_only_the_accents_that_the_font_lacks_and_an_emoji_goes(text, drawn):
    assert nearest(text, PLAIN[-1]) == drawn


@given(st.text(min_size=1))
def test_the_font_can_draw_the_nearest_to_any_text(text):
    assert PLAIN[-1].has(nearest(text, PLAIN[-1]).replace("\n", ""))


@pytest.mark.parametrize(("text", "drawn"), [("Thảo", "Thao"), ("Mia 🎉", "Mia")])
def test_a_letter_that_no_font_has_does_not_shrink_the_text(text, drawn):
    assert typeset(text, CARD, LARGE, Align.CENTRE) == typeset(drawn, CARD, LARGE, Align.CENTRE)
