"""The host's page for editing a deck: its entries under their headings, to add to, mend and delete."""

import asyncio
import json
from collections.abc import Iterator, Mapping
from itertools import count, islice, takewhile
from urllib.parse import urlencode
from zlib import crc32

from sandless.decks import editing
from sandless.decks.editing import Editor, Heading, Line, Unfit
from sandless.decks.own_csv import as_csv, read_own
from sandless.decks.reading import counted
from sandless.files.text import tidy
from sandless.gamekit.cards import Deck
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.messages import ListDecks, SaveDeck, ShowDeck
from sandless.web.server import render
from sandless.web.server.handlers import HostRoute
from sandless.web.server.limits import LARGEST_FORM

PAGE = 120  # entries
MOST_HEADINGS = 30  # that are shown although none of their entries is on this page
COUNTS = {
    "added": "{} added",
    "mended": "{} mended",
    "deleted": "{} deleted",
    "repeats": "{} there already",
}
MERGED = "The deck had been changed elsewhere since you opened it. Those changes are kept too."
GONE = "This deck has been renamed or deleted since you opened it. What you typed is still here, to copy."

_saving = asyncio.Lock()  # so that two hosts' changes are made one after the other


class DeckEditor(HostRoute):
    """Every button saves, so that turning a page or looking for an entry loses nothing."""

    largest = LARGEST_FORM

    async def post(self) -> None:
        fields = self.form()
        name = fields.get("edit", "")
        try:
            async with _saving:
                said = await self._save(name, fields)
        except (Refusal, Unfit) as why:
            self.set_status(why.status if isinstance(why, Refusal) else MALFORMED)
            self.finish(render.page("deck_editor", **_as_typed(fields), wrong=str(why)))
            return
        onward = {key: fields[key] for key in ("find", "hints") if fields.get(key)}
        page = (
            "0"
            if fields.get("find", "") != fields.get("found", "")
            else fields.get("go") or fields.get("page", "0")
        )
        query = {"edit": tidy(fields.get("name", name)), "page": page, **onward, **said}
        self.redirect(f"/decks?{urlencode(query)}", status=303)

    async def _save(self, name: str, fields: Mapping[str, str]) -> Json:
        """Gives what the next page is to say."""
        try:
            deck, version = await _load(self, name)
        except Refusal:
            raise Refusal(GONE) from None
        editor = Editor(deck)
        await asyncio.to_thread(_edit, editor, fields)
        counts = {key: getattr(editor, key) for key in COUNTS if getattr(editor, key)}
        if not counts and fields.get("name", name) == name:
            return {}
        await self.hub.box.job(
            SaveDeck(fields.get("name", name), await asyncio.to_thread(as_csv, deck), name)
        )
        return counts | {"saved": "merged" if fields.get("version") != version else "yes"}


async def show(route: HostRoute, name: str) -> None:
    def asked(key: str) -> str:
        return route.get_query_argument(key, "")

    deck, version = await _load(route, name)
    listed = next(each for each in (await route.hub.box.job(ListDecks()))["decks"] if each["name"] == name)
    page = _number(asked("page"))
    lines = list(islice(editing.lines(deck, asked("find")), page * PAGE, (page + 1) * PAGE + 1))
    parts = editing.headings(deck)
    shown = dict.fromkeys([*islice(parts, MOST_HEADINGS), *(line.heading for line in lines[:PAGE])])
    counts = [text.format(number) for key, text in COUNTS.items() if (number := _number(asked(key)))]
    said = f"Saved{': ' * bool(counts)}{', '.join(counts)}. {MERGED * (asked('saved') == 'merged')}"
    route.finish(
        render.page(
            "deck_editor",
            fields={"edit": name, "name": name, "version": version, "find": asked("find")}
            | {"hints": "yes" * bool(deck.hints or asked("hints"))},
            page=page,
            sections=[(heading, counted(len(parts[heading]), "entry", "entries")) for heading in shown],
            lines=lines[:PAGE],
            has_more=len(lines) > PAGE,
            listed=listed,
            said=said if asked("saved") else "",
            wrong="",
        )
    )


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 7 else 0


async def _load(route: HostRoute, name: str) -> tuple[Deck, str]:
    """The deck as it is now, and a mark that changes when it does."""
    data = (await route.hub.box.job(ShowDeck(name))).encode()
    reading = await asyncio.to_thread(read_own, data, name, await route.headings())
    return reading.deck, str(crc32(data))


def _edit(editor: Editor, fields: Mapping[str, str]) -> None:
    for number, line in enumerate(_lines(fields)):
        if f"delete{number}" in fields:
            editor.delete(line)
        else:
            editor.mend(
                line, fields.get(f"entry{number}", line.entry), fields.get(f"note{number}", line.note)
            )
    for number, heading in enumerate(_sections(fields)):
        editor.add(heading, fields.get(f"add{number}", "").splitlines())
        if heading is not None:
            editor.rename(heading, fields.get(f"heading{number}", heading))
    editor.add(fields.get("new_heading", ""), fields.get("new_entries", "").splitlines())


def _as_typed(fields: Mapping[str, str]) -> Json:
    """The form as it was sent, which needs nothing of the deck."""
    sections = [(heading, "") for heading in _sections(fields)]
    return {
        "fields": fields,
        "page": _number(fields.get("page", "")),
        "sections": sections,
        "lines": _lines(fields),
        "has_more": False,
        "listed": None,
        "said": "",
    }


def _lines(fields: Mapping[str, str]) -> list[Line]:
    lines = []
    for value in _numbered(fields, "was"):
        match value:
            case [str() | None as heading, str(entry), str(note)]:
                lines.append(Line(heading, entry, note))
            case _:
                raise _not_ours()
    return lines


def _sections(fields: Mapping[str, str]) -> list[Heading]:
    headings = list(_numbered(fields, "under"))
    if not all(isinstance(each, str | None) for each in headings):
        raise _not_ours()
    return [each if isinstance(each, str) else None for each in headings]


def _numbered(fields: Mapping[str, str], stem: str) -> Iterator[object]:
    """The JSON in the fields of that stem, from 0 up."""
    for name in takewhile(fields.__contains__, (f"{stem}{number}" for number in count())):
        try:
            yield json.loads(json.dumps(json.loads(fields[name]), ensure_ascii=False).encode())
        except (ValueError, RecursionError):  # which half a surrogate pair is too
            raise _not_ours() from None


def _not_ours() -> Refusal:
    return Refusal("That is not a form of this page's.", MALFORMED)
