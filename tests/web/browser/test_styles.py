import re
import shutil

from sandless.web.server import render


def test_the_styles_use_nothing_that_chrome_53_lacks():
    styles = re.sub(r"/\*.*?\*/", "", render.styles() + render.form_styles(), flags=re.DOTALL)
    newer = r"\bgrid\b|\bgap:|\binset:|[^-]aspect-ratio:|\b(?:min|max|clamp|is|has|where)\(|\d[dsl]vh|&"
    assert re.findall(newer, styles) == []


def test_a_copied_game_has_styles_of_its_own(tmp_path, monkeypatch):
    shutil.copytree(render.GAMES / "password" / "templates", tmp_path / "twin" / "templates")
    monkeypatch.setattr(render, "GAMES", tmp_path)
    styles = render.styles.__wrapped__()
    assert ".game-twin .board" in styles
    assert "password" not in styles
