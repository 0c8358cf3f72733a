"""Finds what a host changed on a form of house rules, which may have been open while the box changed.

The form's hidden field holds what it showed. A field that still has that text is no edit, so it cannot
undo another host's. A handicap belongs to the person whom the form showed, whatever they are called now.
"""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sandless.files.text import tidy
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.web.field_names import name_of, path_of

SHOWN = "shown"  # the hidden field's name


class Edits(NamedTuple):
    texts: dict[str, str]  # by the name that each field has now
    gone: list[str]  # the names of those who were given a handicap, and whom the box has since forgotten


def shown(fields: Sequence[Json]) -> str:
    """The hidden field's value: each text that is not blank, and each player's id by name."""
    texts = {field["name"]: field["text"] for field in fields if field["text"]}
    people = {field["path"][-2]: field["person"] for field in fields if field["is_handicap"]}
    return json.dumps({"texts": texts, "people": people}, ensure_ascii=False, separators=(",", ":"))


def edits(posted: Mapping[str, str], fields: Sequence[Json]) -> Edits:
    """`posted` has the hidden field, and `fields` are those of the form as it would be now."""
    old_texts, old_people = _read_shown(posted[SHOWN])
    handicaps = [field for field in fields if field["is_handicap"]]
    sections = {tuple(field["path"][:2]) for field in fields if not field["is_handicap"]}
    names_now = {field["person"]: field["path"][-2] for field in handicaps if field["person"]}
    listed = {field["path"][-2] for field in handicaps}
    texts, gone = {}, []
    for name, text in posted.items():
        if name == SHOWN or tidy(text) == old_texts.get(name, ""):
            continue
        match path_of(name):
            case (game, section, player, option) if player in old_people and (game, section) not in sections:
                if (player := names_now.get(old_people[player], player)) in listed:
                    texts[name_of((game, section, player, option))] = text
                elif tidy(text):
                    gone.append(player)
            case _:
                texts[name] = text
    return Edits(texts, list(dict.fromkeys(gone)))


def _read_shown(text: str) -> tuple[dict[str, object], dict[str, int | None]]:
    try:
        match json.loads(text):
            case {"texts": dict(texts), "people": dict(people)}:
                if all(isinstance(id, int | None) for id in people.values()):
                    return texts, people
    except (ValueError, RecursionError):
        pass
    raise Refusal("That is not the form for house rules. Open it again.", MALFORMED)
