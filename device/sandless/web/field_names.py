"""A field of the form for house rules is named by its path, as JSON, since a player's name may have a dot."""

import json
from contextlib import suppress

from sandless.files.text import is_legible, tidy
from sandless.gamekit.settings import KeyPath


def name_of(path: KeyPath) -> str:
    return json.dumps(path)


def path_of(name: str) -> KeyPath:
    """The path that a name stands for. It is empty if the name is not a path."""
    with suppress(ValueError, RecursionError):
        if isinstance(keys := json.loads(name), list) and all(
            isinstance(key, str) and is_legible(key) for key in keys
        ):
            return tuple(tidy(key).lower() for key in keys)
    return ()
