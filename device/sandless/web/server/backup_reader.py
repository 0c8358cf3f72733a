"""Reads and checks a backup's file. That is done here, so that the daemon never parses what is uploaded."""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from sandless.decks.headings import Headings
from sandless.decks.limits import check_own
from sandless.decks.reading import LARGEST_DECK
from sandless.files.mistakes import Mistake, Where, quoted
from sandless.files.packed import Packed
from sandless.files.text import KB, MB, is_legible, tidy
from sandless.gamekit.cards import LONGEST_ENTRY, distinct
from sandless.gamekit.party import MOST_GROUPS, MOST_KNOWN, MOST_PLAYING, MOST_WORDS, TEAM_COUNTS, Group
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.gamekit.settings import LONGEST_NAME
from sandless.store.possible import why_impossible, why_no_text
from sandless.web.backup_content import PLAYERS, Content, fingerprint, read_word, stretches_of
from sandless.web.server import limits
from sandless.web.server.backup_limits import LARGEST_GAME, LARGEST_PLAYERS, LARGEST_RULES, MOST_RULES, Tally
from sandless.web.server.backup_writer import FORMAT, VERSION, checksum
from sandless.web.server.json_walker import Excess, Walker

NO_BACKUP = "That is not a sandless backup, or it is damaged."
WRONG_FILE = f"{NO_BACKUP} Choose the file whose name begins sandless-backup. If it is zipped, unzip it."
BROKEN = f"{NO_BACKUP} It begins as one, so it may have been cut short. Download or copy it again."
CHANGED = (
    "The backup is damaged: it has been changed since it was downloaded, and fails its checksum. "
    "An editor can lose letters as it saves, so choose the file as it was downloaded."
)
NOT_UNICODE = (
    "The backup is damaged: it is no longer Unicode, as when an editor saves it as ANSI. "
    "Choose the file as it was downloaded, or save it as UTF-8."
)
NEWER = "That backup is from a newer release of sandless. Upgrade this box first."
CHUNK = 256 * KB
MOST_KEYS = 20  # of the file's own object
LONGEST_HEADER = 64 * KB  # of a deck
LONGEST_PLAYER = LONGEST_NAME + 3  # the settings' second Ben is Ben 2


def read(data: bytearray) -> Content:
    """Raises a Refusal that names the first thing wrong. The decks' text is left to `read_decks`."""
    content = _read(_as_utf_8(data))
    content.players |= {key: list(map(tidy, content.players.get(key, ()))) for key in PLAYERS}
    return content


def too_large() -> Refusal:
    return Refusal(f"That is larger than the limit of {limits.LARGEST_BACKUP // MB} MB.", 413)


def read_decks(content: Content, headings: Headings) -> dict[str, str]:
    """Gives each deck's fingerprint as this release would write it. Raises a Refusal if one is no deck."""
    return {name: _rewritten(name, stretches, headings) for name, stretches in content.decks.items()}


def _as_utf_8(data: bytearray) -> bytearray:
    """Empties `data`. It is recoded in chunks, since as one string it could take four times the room."""
    chunks = (bytes(data[start : start + CHUNK]) for start in range(0, len(data), CHUNK))
    recoded = bytearray()
    try:
        for text in codecs.iterdecode(chunks, json.detect_encoding(data)):
            recoded += text.encode()
            if len(recoded) > limits.LARGEST_BACKUP:
                raise too_large()
    except UnicodeError:
        raise Refusal(NOT_UNICODE if data.startswith(b"{") else WRONG_FILE, MALFORMED) from None
    data.clear()
    return recoded


def _read(data: bytearray) -> Content:
    walker, top = Walker(data), dict[str, Any]()
    try:
        for number, key in enumerate(walker.keys()):
            top[key] = _content(walker) if key == "content" else walker.value(4 * KB)
            if top.get("format") == FORMAT and type(top.get("version")) is int and top["version"] > VERSION:
                raise Refusal(NEWER, MALFORMED)
            if number > MOST_KEYS:
                raise ValueError("it has too many keys")
        walker.end()
    except (ValueError, Excess):
        raise Refusal(BROKEN if top.get("format") == FORMAT else WRONG_FILE, MALFORMED) from None
    content: Content | None = top.get("content")
    if not content or top.get("format") != FORMAT or top.get("version") not in range(1, VERSION + 1):
        raise Refusal(WRONG_FILE, MALFORMED)
    if top.get("crc") != checksum(content):
        raise Refusal(CHANGED, MALFORMED)
    return content


def _content(walker: Walker) -> Content:
    """The history is slow to check, so it is only counted until all else has been read."""
    content, tally, history = Content(), Tally(), None
    sections = {"players": _players, "history": _count_history, "rules": _rules, "decks": _decks}
    for key in walker.keys():  # noqa: SIM118
        if key not in sections:
            raise ValueError("it has an unknown key, or one twice")
        history = copy(walker) if key == "history" else history
        sections.pop(key)(walker, content, tally)
    if sections or not history:
        raise ValueError("it lacks a key")
    _history(history, content, Tally())
    return content


def _players(walker: Walker, content: Content, _: Tally) -> None:
    with _naming("its list of players"):
        content.players = players = walker.value(LARGEST_PLAYERS)
    if not (isinstance(players, dict) and all(isinstance(names, list) for names in players.values())):
        raise _damaged("its players", "are not lists of names")
    checks = {"later_teams": _check_teams, "groups": _check_groups, "words": _check_words}
    for key, listed in players.items():
        checks.get(key, _check_names)(listed)


def _check_names(names: list[Any]) -> None:
    if len(names) > MOST_KNOWN:
        raise _damaged("it", f"has more than {MOST_KNOWN} players")
    for name in names:
        if not isinstance(name, str):
            raise _damaged("its players", "are not lists of names")
        if why := why_no_text(name):
            raise _damaged(f"the name {quoted(name)}", f"has {why}")
        if not (len(tidy(name)) <= LONGEST_PLAYER and is_legible(tidy(name))):
            raise _damaged(f"the name {quoted(name)}", "is too long, or cannot be seen")


def _check_teams(later: list[Any]) -> None:
    if 2 + len(later) not in TEAM_COUNTS or not all(isinstance(names, list) for names in later):
        raise _damaged("it", "has a team that no box could have")
    for names in later:
        _check_names(names)


def _check_words(words: list[Any]) -> None:
    """No message quotes one."""
    _check_limit(f"{MOST_WORDS:,} guests' words" if len(words) > MOST_WORDS else None)
    for number, saved in enumerate(words, 1):
        try:
            text, author, is_played = read_word(saved)
        except (KeyError, TypeError, ValueError):
            text, author, is_played = "", None, False
        if not (0 < len(text) <= LONGEST_ENTRY and isinstance(is_played, bool)) or why_no_text(text):
            raise _damaged(f"guest's word {number}", "is not one that a box could have")
        _check_names([] if author is None else [author])


def _check_groups(groups: list[Any]) -> None:
    _check_limit(f"{MOST_GROUPS} groups" if len(groups) > MOST_GROUPS else None)
    for number, saved in enumerate(groups, 1):
        try:
            group = Group.read(saved)
        except (KeyError, TypeError, ValueError):
            raise _damaged(f"group {number}", "is not a name with its teams and members") from None
        names = [name for name, _ in group.members]
        _check_names([group.name, *names])
        if any(name != tidy(name) for name in (group.name, *names)):
            raise _damaged(f"group {number}", "has a name with stray spaces")
        if not 0 < len(distinct(names)) == len(names) <= MOST_PLAYING:
            raise _damaged(f"group {number}", f"does not have from 1 to {MOST_PLAYING} different people")
        count, teams = group.team_count, [team for _, team in group.members]
        if (
            {*map(type, (count, *teams))} != {int}
            or count not in TEAM_COUNTS
            or set(teams) - set(range(count))
        ):
            raise _damaged(f"group {number}", "has a team that no box could have")


def _count_history(walker: Walker, _: Content, tally: Tally) -> None:
    start = copy(walker)
    try:
        for games in walker.runs():
            _check_limit(tally.add_unread(games))
    except ValueError:
        _history(start, Content(), Tally())  # which names the game that is wrong
        raise


def _history(walker: Walker, content: Content, tally: Tally) -> None:
    for number, _ in enumerate(walker.items(), 1):
        with _naming(part := f"finished game {number}"):
            game, text = walker.value_and_text(LARGEST_GAME)
        if why := why_impossible(game):
            raise _damaged(part, why)
        _check_limit(tally.add_game(game))
        content.history.append(text)


def _rules(walker: Walker, content: Content, _: Tally) -> None:
    with _naming("its list of house rules"):
        content.rules = rules = walker.value(LARGEST_RULES)
    if not (isinstance(rules, dict) and all(isinstance(text, str) for text in rules.values())):
        raise _damaged("its house rules", "are not text")
    _check_limit(f"{MOST_RULES:,} house rules" if len(rules) > MOST_RULES else None)
    for field, text in rules.items():
        if not _is_unicode(field + text):
            raise _damaged(f"the house rule {quoted(field)}", "has half a surrogate pair")


def _decks(walker: Walker, content: Content, tally: Tally) -> None:
    for name in walker.keys():  # noqa: SIM118
        _check_limit(tally.add_deck())
        part, size = f"the deck {quoted(name)}", 0
        if why := why_no_text(name):
            raise _damaged(part, f"has {why} in its name")
        stretches = []
        for stretch in walker.stretches():
            if not _is_unicode(stretch):
                raise _damaged(part, "has half a surrogate pair")
            if "\0" in stretch:
                raise _damaged(part, "is not text")
            if (size := size + len(stretch.encode())) > LARGEST_DECK:
                _check_limit(f"{LARGEST_DECK // MB} MB in {part}")
            stretches.append(stretch)
        try:
            check_own("".join(stretches), Where(name))
        except Mistake as mistake:
            raise Refusal(f"The backup's deck {quoted(name)} {mistake.what}", 413) from None
        content.decks[name] = Packed(stretches)


def _rewritten(name: str, stretches: Packed, headings: Headings) -> str:
    from sandless.decks.own_csv import as_csv, read_own  # only a host who brings a deck pays for this

    data = b"".join(map(str.encode, stretches))
    if len(data) > LONGEST_HEADER and b"\n" not in data[:LONGEST_HEADER]:
        raise _damaged(f"the deck {quoted(name)}", "has far more columns than a deck can")
    try:
        deck = read_own(data, name, headings).deck
    except Mistake as mistake:
        raise Refusal(f"The backup's deck {quoted(name)} {mistake.what}", MALFORMED) from None
    return fingerprint(stretches_of(as_csv(deck)))


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeError:
        return False
    return True


def _check_limit(passed: str | None) -> None:
    if passed:
        raise Refusal(f"That backup has more than the limit of {passed}.", 413)


def _damaged(part: str, why: str) -> Refusal:
    return Refusal(f"The backup is damaged: {part} {why}.", MALFORMED)


@contextmanager
def _naming(part: str) -> Iterator[None]:
    try:
        yield
    except Excess as excess:
        raise _damaged(part, str(excess)) from None
