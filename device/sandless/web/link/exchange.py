"""What crosses the link: the server's messages on their way in, and views and replies on their way out."""

import traceback
import unicodedata
from collections.abc import Callable
from concurrent.futures import Future

from sandless.backend import MILLISECOND, Tune
from sandless.box import requests, views, words
from sandless.box.requests import Sender
from sandless.box.room import Asking, Room
from sandless.files.text import is_legible, tidy
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import LONGEST_NAME
from sandless.log import log
from sandless.web import messages
from sandless.web.link.loop import Loop
from sandless.web.link.name_list import read_names
from sandless.web.messages import Job

LONGEST_WORD = 60
Worker = Callable[[Job], Future[object]]


def read_room(sent: Json) -> Room:
    """JSON has made lists of its tuples and sets."""
    room = Room(**sent)
    room = room._replace(
        qr=tuple(room.qr), wifi_qr=tuple(room.wifi_qr), asking=room.asking and Asking(*room.asking)
    )
    known, here, awake = (frozenset(each or ()) for each in (room.known, room.here, room.awake))
    return room._replace(known=known, here=here, awake=awake)


def dispatch(sent: Json, loop: Loop, worker: Worker) -> Future[object]:
    """Hands a message to the worker or to the loop."""
    message = messages.decode(sent["message"])
    if isinstance(message, Job):
        return worker(message)
    try:
        return loop.submit(_checked(message), Sender(*sent["sender"]), sent["moment"])
    except Refusal as refusal:
        refused = Future[object]()
        refused.set_exception(refusal)
        return refused


def reply(number: int, outcome: Future[object]) -> list[object]:
    """The server's number for the message, a status and the answer."""
    match error := outcome.exception():
        case None:
            return [number, 200, outcome.result()]
        case Refusal():
            return [number, error.status, str(error)]
        case OSError():
            log(f"could not do as a page asked: {error}")
            return [number, 503, f"The box cannot save that: {error.strerror or error}."]
    log_bug(error)
    return [number, 500, "The box could not do that. Its log says why."]


def log_bug(error: BaseException) -> None:
    log(f"the pages have met a bug. Play goes on.\n{''.join(traceback.format_exception(error)).rstrip()}")


def update(loop: Loop, tune: Tune) -> Json:
    """The box as it is now."""
    state, frame, *_ = loop.daemon.latest
    return {
        "view": views.views(state, frame),
        "words": words.by_device(state.navigation),
        "clock": views.clock(state, loop.daemon.backend.now()),
        "tune": [[note.hertz, note.lasts / MILLISECOND] for note in tune],
    }


def checked_name(text: str) -> str:
    name = tidy(text)
    if not (0 < len(name) <= LONGEST_NAME and is_legible(name)):
        raise Refusal(f"A name has from 1 to {LONGEST_NAME} characters, which can all be seen.", MALFORMED)
    return name


def _checked_word(text: str) -> str:
    word = tidy(text)
    says_something = any(each.isalnum() or unicodedata.category(each) in ("So", "Cn") for each in word)
    if not (says_something and len(word) <= LONGEST_WORD and is_legible(word)):
        why = f"A word needs a letter, a figure or an emoji, and at most {LONGEST_WORD} visible characters."
        raise Refusal(why, MALFORMED)
    return word


def _checked(ask: requests.PagesAsk) -> requests.Ask:
    """With whatever was typed made tidy. Raises a Refusal if that is no name or no word."""
    match ask:
        case requests.GiveName() | requests.Join() | requests.SaveGroup():
            return ask._replace(name=checked_name(ask.name))
        case requests.Rename(name, value):
            return requests.Rename(name, checked_name(value))
        case requests.PasteNames(text, instead):
            names, remarks = read_names(text)
            if not names:
                raise Refusal(" ".join(["That has no names. Give one a line.", *remarks]), MALFORMED)
            return requests.AddNames(tuple(names), instead, tuple(remarks))
        case requests.NameTeams(first, second):
            return requests.NameTeams(
                *(checked_name(name) if name.strip() else "" for name in (first, second))
            )
        case requests.MakeCorrection(key, value, typed) if typed:
            return requests.MakeCorrection(key, checked_name(value), typed)
        case requests.LookUp(word):
            return requests.LookUp(word.strip()[:LONGEST_WORD])
        case requests.AddWord() | requests.MendWord():
            return ask._replace(word=_checked_word(ask.word))
    return ask
