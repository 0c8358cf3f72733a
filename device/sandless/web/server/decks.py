"""The host's page for decks. A list is read here, so that the daemon never parses what is uploaded."""

from sandless.decks.reading import LARGEST_DECK
from sandless.files.text import MB, tidy
from sandless.web.messages import DeleteDeck, ListDecks, ShowDeck
from sandless.web.server import deck_editor, render
from sandless.web.server.cures import with_cure
from sandless.web.server.deck_import import ImportRoute


class Decks(ImportRoute):
    async def get(self) -> None:
        if name := self.get_query_argument("download", ""):
            text = await self.hub.box.job(ShowDeck(name))
            self.download(f"{name}.csv", "text/csv; charset=utf-8")
            self.finish(text.encode("utf-8-sig"))  # without the mark, Excel garbles accents
        elif name := self.get_query_argument("edit", ""):
            await deck_editor.show(self, name)
        elif name := self.get_query_argument("file", ""):
            await self.open_file(name)
        elif self.get_query_argument("held", ""):
            keys = self.request.query_arguments.keys() - {"save"}  # a GET changes nothing
            await self.show_list({key: self.get_query_argument(key, strip=False) for key in keys})
        else:
            listing = await self.hub.box.job(ListDecks())
            name = tidy(self.get_query_argument("saved", "")).casefold()
            saved = next((deck for deck in listing["decks"] if deck["name"].casefold() == name), None)
            self.finish(
                render.page(
                    "decks", **listing, saved=saved, with_cure=with_cure, megabytes=LARGEST_DECK // MB
                )
            )

    async def post(self) -> None:
        fields = self.form()
        if "delete" in fields:
            await self.hub.box.job(DeleteDeck(fields["delete"]))
            self.redirect("/decks", status=303)
        else:
            await self.take_list(fields)
