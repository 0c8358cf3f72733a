import os

import pytest

if not os.environ.get("CI"):
    pytest.importorskip("manifold3d", reason="the case extra is not installed")

import numpy as np
from PIL import Image

from case import pictures, render, stl
from case.__main__ import main
from case.shapes import areas, at, block

PARTS = {"shell.stl", "base.stl", "bezel.stl", "clamp.stl", "test-print.stl"}


def spread(surface):
    """A figure that changes when any face moves, but not with how the faces are cut into triangles."""
    midpoints = (surface + np.roll(surface, 1, axis=1)) / 2
    return np.linalg.norm(areas(surface), axis=1) @ (midpoints**2).mean(axis=1).sum(axis=1)


def written(folder, flags):
    assert main(["--out", str(folder), "--no-pictures", *flags.split()]) == 0
    return {path.name: spread(stl.decode(path.read_bytes())) for path in folder.iterdir()}


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return written(tmp_path_factory.mktemp("default"), "")


@pytest.mark.parametrize(
    ("flags", "changed"),
    [
        ("--panel 1.3", "bezel clamp"),
        ("--glass 60.5 37", "bezel"),
        ("--thickness 5", "clamp"),
        ("--rise 0", "bezel"),
        ("--no-led", "bezel"),
        ("--no-keypad", "shell base"),
        ("--button-hole 30.2", "shell test-print"),
        ("--button-depth 60", "shell"),
        ("--slack 0.2", "shell base bezel clamp test-print"),
    ],
)
def test_a_flag_changes_only_the_parts_that_the_manual_says(tmp_path, default, flags, changed):
    files = written(tmp_path, flags)
    assert set(files) == PARTS
    differ = {name for name in PARTS if files[name] != pytest.approx(default[name], rel=3e-5)}
    assert differ == {f"{name}.stl" for name in changed.split()}


def test_a_case_that_would_not_work_is_not_written(tmp_path, capsys):
    assert main(["--out", str(tmp_path), "--glass", "62", "60"]) == 2
    assert "the shell and the panel overlap" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--slack 3", "3 is not from -0.1 to 0.5 mm"),
        ("--slack nan", "nan is not from"),
        ("--button-hole wide", "invalid length value: 'wide'"),
        ("--glass 34.5 23", "a 2.42-inch picture does not fit that glass"),
    ],
)
def test_a_wrong_length_is_refused(tmp_path, capsys, flags, message):
    with pytest.raises(SystemExit, match="2"):
        main(["--out", str(tmp_path), *flags.split()])
    assert message in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert main(["--out", str(tmp_path / "taken")]) == 2
    assert "taken" in capsys.readouterr().err


def test_the_picture_shows_red_yellow_and_green_from_left_to_right(tmp_path, monkeypatch):
    monkeypatch.setattr(render, "LIGHTS", 2)
    monkeypatch.setattr(render, "SHADOW_MAP", 60)
    monkeypatch.setattr(
        pictures, "render", lambda scene, turn, tilt, width: render.render(scene, turn, tilt, 120)
    )
    assert main(["--out", str(tmp_path)]) == 0
    assert len(list(tmp_path.glob("case-*.png"))) == 4

    with Image.open(tmp_path / "case-assembled.png") as picture:
        hue, saturation, _ = np.asarray(picture.convert("HSV")).transpose(2, 0, 1)
    red, yellow, green = (
        np.median(np.nonzero((saturation > 150) & (abs(hue / 255 * 360 - h) < 12))[1]) for h in (3, 44, 140)
    )
    assert red < yellow < green


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_solid_hides_the_further(monkeypatch, order):
    monkeypatch.setattr(render, "LIGHTS", 1)
    near = render.Painted(at(block(40, 2, 0, 40), (0, -9)), "#ff0000", glows=True)
    far = render.Painted(at(block(40, 2, 0, 40), (0, 9)), "#0000ff", glows=True)
    picture = render.render([near, far][::order], turn=0, tilt=10, width=40)
    assert picture.getpixel((20, picture.height // 2)) == (255, 0, 0)
