"""A page's feed over plain requests, for a browser that will not open a WebSocket."""

import asyncio

from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.web.server.feed import UNKNOWN, Feed
from sandless.web.server.handlers import Route


class Mailbox:
    """Holds one page's GET until there is news, which the clock brings at least once a second."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.has_news = asyncio.Event()
        self.farewell: Json | None = None

    def send_unsent(self) -> None:
        self.has_news.set()

    def ask_if_there(self) -> None:
        """Its next GET will say."""

    def hang_up(self, why: str | None) -> None:
        self.farewell = {"closed": why}
        self.has_news.set()


class Poll(Route):
    """`?page=` is any text by which the page tells itself from the device's others."""

    async def get(self, kind: str) -> None:
        if not (device := self.device):
            self.finish({"closed": UNKNOWN})
            return
        if not (found := self._find()):
            mailbox = Mailbox(self.get_query_argument("page", ""))
            found = Feed(self.hub, kind, device, mailbox), mailbox
            found[0].open()
        feed, mailbox = found
        feed.note_life()
        await mailbox.has_news.wait()
        mailbox.has_news.clear()
        self.finish(mailbox.farewell or feed.take())

    async def post(self, kind: str) -> None:
        """With no body, the page is leaving."""
        if not (found := self._find()):
            raise Refusal("That page is not open.")
        if body := self.body():
            await found[0].receive(body)
        else:
            found[0].dismiss(None)

    def _find(self) -> tuple[Feed, Mailbox] | None:
        id = self.get_query_argument("page", "")
        for page in self.device.pages if self.device else ():
            if isinstance(page, Feed) and isinstance(page.line, Mailbox) and page.line.id == id:
                return page, page.line
        return None
