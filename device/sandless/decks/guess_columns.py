"""Guesses which way a table runs, which row is its header, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest
from typing import TypeVar

from sandless.decks.headings import SUBJECT, WORD, Headings, role
from sandless.decks.layout import ENTRIES, MOST_COLUMNS, TOP_ROWS, Split, Table, Use
from sandless.decks.reading import MOST_NAMED
from sandless.decks.rows import Row
from sandless.files.mistakes import all_of, quoted

T = TypeVar("T")
Columns = Sequence[Sequence[str]]

CURE = f'Head each column to be played "{WORD}", or say what each is on the host\'s page.'
_has_letters = re.compile(r"[^\W\d_]").search
_is_plural = re.compile(r".*[^sui]s$|.*:$").match


def guess_columns(
    table: Table, sample: Sequence[Row], is_json: bool, headings: Headings, doubt: Callable[[int, str], None]
) -> Table:
    """The table with its header and its uses."""
    known = table.header or known_header(sample, headings)
    start = known or next((n for n, row in enumerate(sample[:TOP_ROWS], 1) if row.filled[1:]), 1)
    header = start if known or _is_header(sample, start, table.split, headings) else 0
    top, columns = sample[start - 1], _columns(sample, header or start - 1)
    names = [top.cell(n) if header else "" for n in range(len(columns))]
    uses = {n: use for n, name in enumerate(names) if (use := _use_of(name, headings))}
    unknown = [n for n, name in enumerate(names) if name and n not in uses]
    words = [columns[n] for n in uses if uses[n] == Use.WORDS]

    def ask(what: str, which: Sequence[int]) -> None:
        named = all_of(quoted(top.cell(n) or next(filter(None, columns[n]))) for n in which[:MOST_NAMED])
        doubt(0 if is_json or table.across else top.line, f"{what.format(named)} {CURE}")

    if not set(ENTRIES) & set(uses.values()):
        free = {n: it for n, it in enumerate(columns) if n not in uses and any(map(_has_letters, it))}
        if not (is_json or uses) and _are_lists(names, columns, headings):
            uses = dict.fromkeys(free if header else range(MOST_COLUMNS), Use.HEADED if header else Use.WORDS)
        else:
            uses |= _choose(free, uses, headings)
        played = [n for n in free if uses.get(n) in ENTRIES]
        if played and sum(not _most(headings.category, it) for it in free.values()) > 1:
            what = "column that begins {} is" if len(played) == 1 else "columns that begin {} are"
            first = "" if known else f" Its first row is taken for {'headings' if header else 'entries'}."
            ask(f"could have its words in several columns. The {what} played.{first}", played)
    elif unknown and not (words and Use.CATEGORIES in uses.values()):
        shipped = headings.count_shipped(names)
        if shipped or table.across or (words and not any(map(any, words))):  # the last is a download
            uses |= dict.fromkeys(unknown, Use.HEADED)
            if shipped == 1 and not words:
                ask("each column is taken for a category's words, {} too.", unknown)
        elif not is_json:
            ask("the columns {} are left out." if unknown[1:] else "the column {} is left out.", unknown)
    for n, name in enumerate(names):
        if not name and uses.get(n - 1) == Use.ANSWERS:
            uses[n] = Use.ANSWERS
    found = (uses.get(n, Use.NOTHING) for n in range(max(len(names), len(uses))))
    return table._replace(header=header, uses=tuple(found))


def known_header(sample: Sequence[Row], headings: Headings) -> int:
    """The first row that is mostly known headings, and is wider than the titles above it. From 1, or 0."""
    firsts, widest = [row.cell(0) for row in sample], 1
    has_categories = _most(headings.category, firsts) and not _is_varied(firsts)  # as "Nature,Oak" does
    for order, (row, below) in enumerate(pairwise([*sample[:TOP_ROWS], Row(0, [])]), 1):
        if has_categories and headings.category(row.cell(0)):
            break
        known = share(lambda it: _use_of(it, headings) and it.casefold() not in headings.colours, row.filled)
        categories = list(map(headings.category, row.filled))
        are_colours = all(categories) and not known
        if are_colours and categories[2:] and categories == list(map(headings.category, below.filled)):
            continue  # they stand over their categories, which are the header
        is_likely = known > 0.5 or are_colours or {WORD, SUBJECT} & set(row.cells)
        has_rows = below.cells[1:] if ", " in row.raw else below.cells  # "Red, green, blue" may be an entry
        if len(row.filled) > widest and (known == 1 or (is_likely and has_rows)):
            return order
        widest = max(widest, len(row.filled))
    return 0


def runs_across(sample: Sequence[Row], headings: Headings) -> bool:
    """Whether it is one row, or most rows are another of the board's categories with several words."""
    names = [row.cell(0).casefold() for row in sample if len(row.filled) > 2]
    named = {headings.category(it) for it in names if it not in headings.colours} - {None}
    is_named = len(set(names)) == len(names) and len(named) * 2 > len(sample) and sample[0].filled[2:]
    return (len(sample) == 1 or bool(is_named)) and not known_header(sample, headings)


def _is_header(sample: Sequence[Row], order: int, split: Split, headings: Headings) -> bool:
    """Whether this row, which is the first with several cells, is set apart from those below it."""
    top, columns = sample[order - 1], _columns(sample, order)
    named = [(name, list(filter(None, it))) for name, it in zip(top.cells, columns, strict=False) if name]
    if any(headings.category(name) and _most(headings.category, cells) for name, cells in named):
        return False
    is_padded = split == Split.TAB or len({len(row.cells) for row in sample}) == 1
    signs = (
        top.raw.startswith("|"),  # Markdown's tables always have one
        any(_use_of(name, headings) not in (None, Use.HEADED) for name in top.filled),
        top.filled[0].casefold() in headings.categories or headings.count_shipped(top.filled) > 1,
        any(cells and _has_letters(name) and not any(map(_has_letters, cells)) for name, cells in named),
        all(map(_has_letters, top.filled)) and (order > 1 or (is_padded and _are_uneven(columns))),
        stands_out(top.filled, [cell for _, cells in named for cell in cells]),
    )
    return len(sample) > order and any(signs)


def _are_lists(names: Sequence[str], columns: Columns, headings: Headings) -> bool:
    """Whether every column is a list to be played: by their headings, or since three or more are alike."""
    if any(names) and (_most(_is_plural, list(filter(None, names))) or _are_uneven(columns)):
        return True
    filled = [cells for column in columns if (cells := list(filter(None, column)))]
    are_short = all(_is_varied(it) and _most(_has_letters, it) and _length(it) < 3 for it in filled)
    has_labels = any(_most(headings.category, it) for it in filled) or _has_subjects(columns)
    return len(filled) > 2 and are_short and not has_labels


def _choose(free: dict[int, Sequence[str]], uses: dict[int, Use], headings: Headings) -> dict[int, Use]:
    """The words are the first column that seldom repeats itself. Questions and long phrases are hints."""
    for at in (n for n in uses if uses[n] == Use.ANSWERS):  # to questions, or else to what is on their left
        return {at - 1: Use.SUBJECTS} if at and Use.HINTS not in uses.values() else {at: Use.WORDS}
    if not uses and _has_subjects(list(free.values())):
        return dict.fromkeys(free, Use.ANSWERS) | {min(free): Use.SUBJECTS}
    chosen = {n: Use.CATEGORIES for n in free if _most(headings.category, free[n])}
    chosen |= {n: Use.HINTS for n in free if _most(lambda it: it.endswith("?"), free[n])}
    varied = [n for n in free if n not in chosen and _is_varied(free[n])] or list(free)
    for at in varied[:1]:
        if at - 1 in free and not _is_varied(free[at - 1]) and Use.CATEGORIES not in uses.values():
            chosen[at - 1] = Use.CATEGORIES
        if len(varied) == 2 and _length(free[varied[1]]) >= 2 * _length(free[at]):
            chosen[varied[1]] = Use.HINTS
        chosen[at] = Use.WORDS
    return chosen


def _has_subjects(columns: Columns) -> bool:
    """Whether its rows are like "Birds,robin,wren"."""
    return len(columns) > 2 and _most(_is_plural, columns[0]) and not _most(_is_plural, columns[1])


def stands_out(names: Sequence[str], below: Sequence[str]) -> bool:
    """Whether they are written otherwise than what is below them, as headings are."""
    styles = str.isupper, str.islower, lambda it: it[0].isupper(), _is_plural
    return any(share(style, names) - share(style, below) > 0.5 for style in styles)


def share(test: Callable[[T], object], items: Sequence[T]) -> float:
    return sum(bool(test(it)) for it in items) / max(1, len(items))


def _most(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return share(test, cells) > 0.5


def _use_of(heading: str, headings: Headings) -> Use | None:
    """Among columns, "Word 2" and "Answer 3" are headings too."""
    return Use.HEADED if headings.category(heading) else role(re.sub(r"[ _]?[0-9]{1,3}$", "", heading[:100]))


def _columns(sample: Sequence[Row], header: int) -> Columns:
    """The cells below the header, for each column of the whole sample."""
    columns = zip_longest(*(row.cells[:MOST_COLUMNS] for row in sample), fillvalue="")
    return [column[header:] for column in columns]


def _are_uneven(columns: Columns) -> bool:
    """Whether each runs down from the top without a gap, and they are of different lengths."""
    lengths = [sum(map(bool, column)) for column in columns]
    return len(set(lengths) - {0}) > 1 and all(all(it[:n]) for it, n in zip(columns, lengths, strict=True))


def _is_varied(cells: Sequence[str]) -> bool:
    return len(set(cells)) * 4 > len(cells) * 3


def _length(cells: Sequence[str]) -> float:
    """In words, on average."""
    return len(" ".join(cells).split()) / len(cells)
