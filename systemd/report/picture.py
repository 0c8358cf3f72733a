"""What the panel shows when the box has stopped."""

from pathlib import Path

FONT = Path(__file__).with_name("font.txt")  # the ASCII lines of the box's own fixed-10.txt
WIDTH, HEIGHT, LINE_HEIGHT = 128, 64, 10
MARGIN = 4  # which stays dark, since the controllers differ on what lies past their last column
TITLE = "The box has stopped"
ADVICE = ("If this stays, unplug,", "put the card in a", "computer and read", "sandless-report.txt")
CAUSE_TOP, ADVICE_TOP = 11, 24

Columns = list[int]  # from the left, each with its lowest bit on top


def draw(cause: str) -> Columns:
    """The cause, in a few words, is dark on a lit band."""
    columns = [0] * WIDTH
    columns[MARGIN:-MARGIN] = [(1 << LINE_HEIGHT + 1) - 1 << CAUSE_TOP] * (WIDTH - 2 * MARGIN)
    tops = (0, CAUSE_TOP + 1, *range(ADVICE_TOP, HEIGHT, LINE_HEIGHT))
    for top, text in zip(tops, (TITLE, cause, *ADVICE), strict=True):
        ink = written(text)[: WIDTH - 2 * MARGIN]
        for x, column in enumerate(ink, (WIDTH - len(ink)) // 2):
            columns[x] ^= column << top
    return columns


def written(text: str) -> Columns:
    glyphs = {line[0]: line[1:].split() for line in FONT.read_text().splitlines()}
    return [int(column, 16) for character in text for column in glyphs.get(character, glyphs["?"])]


def turned_over(columns: Columns) -> Columns:
    return [int(f"{column:0{HEIGHT}b}"[::-1], 2) for column in reversed(columns)]
