"""A workbook, `.xlsx` or `.ods`, to sheets of the text that its spreadsheet shows."""

import zipfile
from io import BytesIO

from sandless.decks.cells import SAVE_AS, Cells
from sandless.decks.reading import too_many
from sandless.decks.sheets import Contents
from sandless.files.mistakes import Mistake, Where
from sandless.files.text import MB

LARGEST_UNPACKED = 20 * MB
MOST_PARTS = 1000  # files in its archive


def read_workbook(data: bytes, where: Where) -> Contents:
    """Gives the visible sheets that have anything in them."""
    cells = Cells(where)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if len(parts := archive.infolist()) > MOST_PARTS:
                raise too_many(where, MOST_PARTS, "parts")
            if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
                raise Mistake(
                    where, f"unpacks to more than the limit of {LARGEST_UNPACKED // MB} MB. {SAVE_AS}"
                )
            if "content.xml" in archive.namelist():  # each format pays only for its own imports
                from sandless.decks.ods import read_ods

                read_ods(archive, cells)
            else:
                from sandless.decks.xlsx import read_xlsx

                read_xlsx(data, archive, cells)
    except Mistake:
        raise
    except ImportError as error:
        what = f"is a workbook, which needs {error.name}. Install the box again, or save it as CSV UTF-8."
        raise Mistake(where, what) from error
    except Exception:  # between them, the libraries have a dozen ways to say that it is damaged
        what = f"is a zipped document, but not a workbook that the box can open. {SAVE_AS}"
        raise Mistake(where, f"{what} From Word, save it as plain text, or paste its words.") from None
    return cells.contents()
