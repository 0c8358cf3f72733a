from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from sandless.screens.canvas import CARD, block
from sandless.screens.drawable import SURELY_FITS, why_undrawable
from sandless.screens.font import BOLD, FIGURES, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area, fits, typeset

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
