"""Everything that a box has been given, as one JSON value. A restore only ever adds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import chain, count

from sandless.box.remote import Refusal
from sandless.decks.reading import counted
from sandless.files import state_files
from sandless.gamekit.cards import distinct
from sandless.gamekit.play import Json
from sandless.gamekit.players import MOST_KNOWN, Lineup
from sandless.store import backup as finished
from sandless.store.database import Unusable, why_unusable
from sandless.web.link.requests import Malformed, checked_name
from sandless.web.services import decks, rules
from sandless.web.services.house import House


def make(house: House) -> Json:
    return {
        "players": house.loop.navigation.records.lineup._asdict(),
        "history": house.history(),
        "rules": rules.own(house),
        "decks": decks.texts(house),
    }


def restore(house: House, saved: Json) -> str:
    """All is checked, and every file is written, before the first thing is kept."""
    _merged(house.loop.navigation.records.lineup, saved["players"])
    try:
        history = finished.checked(saved["history"])
    except ValueError as error:
        raise Malformed(f"The backup is damaged: {error}.") from None
    rules_path = house.folder / state_files.HOUSE_RULES
    with decks.drafts(house, _new_decks(house, saved["decks"])) as new_decks:
        all_decks = state_files.decks(house.folder) | new_decks
        new_rules, mistakes = rules.trial(house, rules.own(house) | saved["rules"], all_decks)
        if mistakes:
            raise Malformed(f"A house rule in the backup will not do: {next(iter(mistakes.values()))}")
        with state_files.draft(rules_path, rules.as_yaml(new_rules)) as rules_draft:
            try:
                games = house.saver.restore(history)
            except Unusable as error:
                raise Refusal(f"The box cannot save: {why_unusable(error)}.") from None
            decks.adopt(house, new_decks)
            state_files.adopt(rules_draft, rules_path)
    with suppress(Refusal):  # merged afresh, since guests may have joined meanwhile
        house.loop.post(_merged(house.loop.navigation.records.lineup, saved["players"]))
    house.apply()
    house.saver.flush()
    news = counted(games, "finished game", "finished games"), counted(len(new_decks), "deck", "decks")
    return f"Restored. New here: {' and '.join(news)}."


def _merged(here: Lineup, saved: dict[str, list[str]]) -> Lineup:
    """Who plays stays as it is, unless this box knows nobody."""
    theirs = Lineup(*(distinct(map(checked_name, saved.get(key, ()))) for key in Lineup._fields))
    known = distinct([*here.known, *theirs.known, *theirs.playing])
    if len(known) > MOST_KNOWN:
        raise Refusal(f"That would make more than {MOST_KNOWN} players. Have the box forget some first.")
    if here.known:
        return here._replace(known=known)
    playing = reduce(Lineup.join, theirs.playing, Lineup(known)).playing
    second_team = tuple(name for name in theirs.second_team if name in playing)
    return Lineup(known, playing, second_team, theirs.team_names if len(theirs.team_names) == 2 else ())


def _new_decks(house: House, saved: dict[str, str]) -> dict[str, str]:
    """One that differs from this box's own of that name is kept beside it."""
    taken, new = {name.casefold(): text for name, text in decks.texts(house).items()}, {}
    for wanted, text in saved.items():
        name = next(each for each in _names_like(wanted) if taken.get(each.casefold(), text) == text)
        if name.casefold() not in taken:
            taken[name.casefold()] = new[name] = text
    return new


def _names_like(name: str) -> Iterator[str]:
    """A deck that was a file on the other box may have any name."""
    short = name[:20].strip()
    stem = short if _is_a_name(f"{short} 2") else "deck"
    return filter(_is_a_name, chain([name], (f"{stem} {number}" for number in count(2))))


def _is_a_name(name: str) -> bool:
    try:
        return decks.checked(name) == name
    except Malformed:
        return False
