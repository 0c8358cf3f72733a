"""Moves a backup between its file and the daemon, with the slow work off the server's loop."""

from asyncio import to_thread
from collections.abc import Iterator

from sandless.decks.headings import Headings
from sandless.files.text import KB
from sandless.gamekit.play import Json
from sandless.web.backup_content import Content, pieces
from sandless.web.messages import ContinueBackup, HoldPiece, MakeBackup, Restore
from sandless.web.server import backup_reader, backup_writer
from sandless.web.server.box import Box

CHUNK = 64 * KB


async def fetch(box: Box, part: int = 1) -> backup_writer.Parts:
    """Goes through all that the box has, and keeps what belongs in that file of its backup."""
    parts, piece = backup_writer.Parts(part), await box.job(MakeBackup())
    while piece:
        await to_thread(parts.add, piece)
        piece = await box.job(ContinueBackup())
    await to_thread(parts.add, None)
    return parts


async def file_of(content: Content) -> Iterator[bytes]:
    """The file, in chunks."""
    crc = await to_thread(backup_writer.checksum, content)

    def chunks() -> Iterator[bytes]:
        chunk = bytearray()
        for text in backup_writer.write(content, crc):
            chunk += text.encode()
            if len(chunk) >= CHUNK:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk)

    return chunks()


async def restore(box: Box, file: bytearray, headings: Headings) -> Json:
    """Gives what came. The file is emptied as it is read, to make room for reading its decks."""
    content = await to_thread(backup_reader.read, file)
    rewritten = await to_thread(backup_reader.read_decks, content, headings)
    rest = pieces(content.players, content.rules, content.decks.items(), content.history)
    piece, number = next(rest), 0
    for following in rest:
        await box.job(HoldPiece(piece, number))
        piece, number = following, number + 1
    came: Json = await box.job(Restore(piece, number, rewritten))
    return came
