from PIL import Image

from tests.screens.gallery import MANUAL
from tests.web.browser.pictures import PICTURES, redraw


def test_the_manuals_pictures_show_the_pages_as_they_are(browser, tmp_path):
    redraw(browser, tmp_path)
    for name in PICTURES:
        with Image.open(tmp_path / f"{name}.png") as drawn, Image.open(MANUAL / f"{name}.png") as kept:
            assert drawn.size == kept.size
            assert len(drawn.getcolors()) > 50
            cure = f"{name}.png is out of date. Run: python -m tests.web.browser.pictures"
            assert kept.info.get("fingerprint") == drawn.info["fingerprint"], cure
