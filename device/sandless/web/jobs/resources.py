"""What the jobs work on."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sandless.box.requests import NoteRules, SetParty
from sandless.decks.shelf import Scan, Shelf, headings_of
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import Refusal
from sandless.settings.rules import Settings
from sandless.store.database import Unusable, why_unusable
from sandless.store.saver import Saver
from sandless.web.link.loop import Loop
from sandless.wifi.switch import WifiSwitch


@dataclass
class Resources:
    folder: Path
    settings: Settings
    shelf: Shelf
    saver: Saver
    loop: Loop
    wifi: WifiSwitch

    def put_in_force(self, settings: Settings, party: SetParty, note: NoteRules) -> None:
        """From the next game on. Only new categories can change which decks can be read."""
        old, self.settings = self.settings, settings
        self.loop.post(settings.event)
        if headings_of(settings.games) != headings_of(old.games):
            self.scan()
        self.loop.ask(party)
        self.loop.ask(note)
        self.saver.flush()

    def scan(self) -> Scan:
        """Looks for decks that have come, gone or changed, and tells the loop."""
        scan = self.shelf.scan(self.settings.games)
        if scan.catalogue != self.loop.navigation.catalogue:
            self.loop.post(scan.catalogue)
            self.loop.catch_up()
        return scan

    def history(self) -> Iterator[Json]:
        """Oldest first."""
        try:
            return self.saver.export()
        except Unusable as error:
            raise Refusal(f"The history cannot be read: {why_unusable(error)}.") from None
