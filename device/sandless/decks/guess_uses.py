"""Guesses what each column of a table holds."""

from collections.abc import Callable, Sequence

from sandless.decks.guess_header import column_role
from sandless.decks.headings import ANSWERS, ASIDE, CATEGORY, HINT, SUBJECT, WORD, Headings
from sandless.decks.layout import MOST_COLUMNS, Table, Use
from sandless.decks.markup import is_rule
from sandless.decks.rows import Row
from sandless.files.mistakes import all_of, quoted

MOST_NAMED = 8  # columns in a message
CURE = f'Head each column to be played "{WORD}", or say what each is on the host\'s page.'

_BY_ROLE = {
    WORD: Use.WORDS,
    CATEGORY: Use.CATEGORIES,
    SUBJECT: Use.SUBJECTS,
    ANSWERS: Use.ANSWERS,
    HINT: Use.HINTS,
    ASIDE: Use.NOTHING,
}


def guess_uses(
    table: Table, sample: Sequence[Row], headings: Headings, doubt: Callable[[int, str], None], is_json: bool
) -> Table:
    """With the header too, if it has none yet and the first full row looks like one."""
    if not sample:
        return table._replace(uses=(Use.WORDS,))
    width = min(MOST_COLUMNS, max(len(row.cells) for row in sample))
    header = table.header or _unknown_header(sample, width)
    top = sample[max(0, min(header, len(sample)) - 1)]
    names = [top.cell(n) if header else "" for n in range(width)]
    columns = [[row.cell(n) for row in sample[header:] if not is_rule(row.cell(n))] for n in range(width)]
    uses = [Use.HEADED if headings.category(it) else _BY_ROLE.get(column_role(it) or "") for it in names]
    unknown = [n for n, use in enumerate(uses) if use is None and names[n]]
    words = [columns[n] for n, use in enumerate(uses) if use == Use.WORDS]

    def ask(what: str, which: Sequence[int]) -> None:
        named = all_of(quoted(top.cell(n) or next(filter(None, columns[n]))) for n in which[:MOST_NAMED])
        doubt(0 if is_json or table.across else top.line, f"{what.format(named)} {CURE}")

    if not {Use.WORDS, Use.HEADED, Use.SUBJECTS} & set(uses):
        lettered = [n for n in range(width) if uses[n] is None and any(map(_has_letters, columns[n]))]
        chosen = _choose(lettered, columns, names if Use.CATEGORIES not in uses and not is_json else [])
        uses = [chosen.get(n, use) for n, use in enumerate(uses)]
        if len(lettered) > 1:
            played = [n for n, use in chosen.items() if use != Use.HINTS]
            what = "column that begins {} is" if len(played) == 1 else "columns that begin {} are"
            first = f" Its first row is taken for {'headings' if header else 'entries'}." * (not table.header)
            ask(f"could have its words in several columns. The {what} played.{first}", played)
    elif Use.CATEGORIES not in uses or not words:
        shipped = headings.count_shipped(names)
        if shipped or table.across or (words and not any(map(any, words))):  # the box's own empty column
            uses = [Use.HEADED if n in unknown else use for n, use in enumerate(uses)]
            if unknown and shipped == 1 and not words:
                ask("each column is taken for a category's words, {} too.", unknown)
        elif unknown and not is_json:
            ask("the columns {} are left out." if unknown[1:] else "the column {} is left out.", unknown)
    for n in range(1, width):
        if uses[n - 1] == Use.ANSWERS and not names[n]:
            uses[n] = Use.ANSWERS
    return table._replace(header=header, uses=tuple(use or Use.NOTHING for use in uses))


def _unknown_header(sample: Sequence[Row], width: int) -> int:
    """The first row with several cells, if it is set apart from those below. From 1, or 0 for none."""
    order, top = next(((n, row) for n, row in enumerate(sample, 1) if len(row.filled) > 1), (1, sample[0]))
    body = sample[order:]
    columns = [[row.cell(n) for row in body] for n in range(width) if top.cell(n)]
    are_lists = _are_lists(columns) and all(map(_has_letters, top.filled))
    return order if body and (order > 1 or are_lists or stands_out(top, body)) else 0


def stands_out(top: Row, body: Sequence[Row]) -> bool:
    """Whether the row is written otherwise than those below, as headings are."""
    names = top.filled
    columns = [[row.cell(n) for row in body] for n, name in enumerate(top.cells[:MOST_COLUMNS]) if name]
    below = [cell for column in columns for cell in column if cell]
    signs = (
        any(map(column_role, names)),
        any(
            _has_letters(it) and any(cells) and not _has_letters("".join(cells))
            for it, cells in zip(names, columns, strict=False)
        ),
        any(all(map(style, names)) and not any(map(style, below)) for style in (str.isupper, str.islower)),
        all(map(_is_plural, names)) and not all(map(_is_plural, below)),
        any(map(is_rule, body[0].filled if body else ())),
    )
    return bool(body) and any(signs)


def _choose(lettered: Sequence[int], columns: Sequence[list[str]], names: Sequence[str]) -> dict[int, Use]:
    """Columns under the owner's categories; or else the first that seldom repeats itself, and its hints."""
    headed = [n for n in lettered if names and names[n]]
    are_plural = all(_is_plural(names[n]) for n in headed)
    if len(headed) > 1 and (are_plural or _are_lists([columns[n] for n in headed])):
        return dict.fromkeys(headed, Use.HEADED)
    varied = [n for n in lettered if len(set(columns[n])) * 4 > len(columns[n]) * 3] or lettered
    chosen = dict.fromkeys(varied[:1], Use.WORDS)
    lengths = [len(" ".join(columns[n]).split()) for n in varied]  # in words
    if len(varied) == 2 and lengths[1] >= 2 * lengths[0]:
        chosen[varied[1]] = Use.HINTS
    return chosen


def _are_lists(columns: Sequence[list[str]]) -> bool:
    """Whether each runs down from the top without a gap, and they are of different lengths."""
    lengths = [sum(map(bool, column)) for column in columns]
    return len(set(lengths) - {0}) > 1 and all(all(it[:n]) for it, n in zip(columns, lengths, strict=True))


def _is_plural(name: str) -> bool:
    return name.endswith(("s", ":")) and not name.endswith(("ss", "us", "is"))


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))
