"""The few shapes that the wiring's pictures are made of."""

from collections.abc import Iterator

INK, FAINT = "#222", "#6b6b6b"


def text(x: int, y: int, words: object, anchor: str = "middle", fill: str = INK, size: int = 14) -> str:
    """Words whose middle, not their baseline, is at `y`."""
    place = f'x="{x}" y="{y + size // 3}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{fill}">{words}</text>'


def line(path: str, stroke: str = INK, fill: str = "none", width: int = 2) -> str:
    return f'<path d="{path}" stroke="{stroke}" stroke-width="{width}" fill="{fill}"/>'


def rectangle(x: int, y: int, width: int, height: int, fill: str = "white", stroke: str = INK) -> str:
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<rect {place} rx="3" fill="{fill}" stroke="{stroke}" stroke-width="2"/>'


def circle(x: int, y: int, radius: int = 4, fill: str = INK, stroke: str = INK) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="2"/>'


def resistor(x: int, y: int, value: str) -> str:
    """Drawn over a wire, so it comes after it."""
    return rectangle(x - 26, y - 11, 52, 22, "#f6e7c8") + text(x, y, value, size=13)


def picture(title: str, width: int, height: int, shapes: Iterator[str]) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Arial, Helvetica, sans-serif">',
            f"<title>{title}</title>",
            rectangle(0, 0, width, height, stroke="none"),  # or it would vanish on a dark page
            *shapes,
            "</svg>\n",
        ]
    )
