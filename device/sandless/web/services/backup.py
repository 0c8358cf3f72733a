"""Everything that a box has been given, as one JSON value. A restore only ever adds."""

from functools import reduce
from itertools import chain, count

from sandless.box.remote import Refusal
from sandless.files import kept
from sandless.gamekit.play import Json
from sandless.gamekit.players import MOST_KNOWN, Lineup
from sandless.store import backup as finished
from sandless.store.database import Unusable, why_unusable
from sandless.web.link.requests import Malformed, checked_name
from sandless.web.services import decks, rules
from sandless.web.services.house import House


def make(house: House) -> Json:
    try:
        history = house.saver.export()
    except Unusable as error:
        raise Refusal(f"The history cannot be read: {why_unusable(error)}.") from None
    lineup = house.navigation().records.lineup
    players = {
        "known": lineup.known,
        "playing": lineup.playing,
        "second_team": lineup.second_team,
        "team_names": lineup.team_names,
    }
    return {"players": players, "history": history, "rules": rules.own(house), "decks": decks.texts(house)}


def restore(house: House, saved: Json) -> str:
    """All of it is checked before any is kept."""
    lineup = _merged(house.navigation().records.lineup, saved["players"])
    try:
        history = finished.checked(saved["history"])
    except ValueError as error:
        raise Malformed(f"The backup is damaged: {error}.") from None
    drafts = decks.drafts(house, _new_decks(house, saved["decks"]))
    try:
        new_rules, mistakes = rules.trial(
            house, rules.own(house) | saved["rules"], kept.decks(house.folder) | drafts
        )
        if mistakes:
            raise Malformed(f"A house rule in the backup will not do: {next(iter(mistakes.values()))}")
        games = house.saver.restore(history)
        decks.adopt(house, drafts)
    except Unusable as error:
        raise Refusal(f"The box cannot save: {why_unusable(error)}.") from None
    finally:
        decks.discard(drafts)
    rules.keep(house, new_rules)
    house.tell_box(lineup)
    house.apply()
    return f"Restored. New here: {games} finished games and {len(drafts)} decks."


def _merged(here: Lineup, saved: Json) -> Lineup:
    """Who plays stays as it is, unless this box knows nobody."""
    names = {key: tuple(map(checked_name, saved.get(key, ()))) for key in Lineup._fields}
    everyone = reduce(
        lambda lineup, name: lineup.join(name).sit_out(name), names["known"], Lineup(here.known)
    )
    if len(everyone.known) > MOST_KNOWN:
        raise Refusal(f"That would make more than {MOST_KNOWN} players. Have the box forget some first.")
    if here.known:
        return here._replace(known=everyone.known)
    teams = names["team_names"] if len(set(names["team_names"])) == len(names["team_names"]) == 2 else ()
    return reduce(Lineup.join, names["playing"], everyone)._replace(
        second_team=names["second_team"], team_names=teams
    )


def _new_decks(house: House, saved: dict[str, str]) -> dict[str, str]:
    """One that differs from this box's own of that name is kept beside it."""
    here, new = decks.texts(house), dict[str, str]()
    for name, text in saved.items():
        short = name[:20].strip() if _is_a_name(name[:20].strip()) else "deck"  # a file's name may be any
        names = chain([name], (f"{short} {number}" for number in count(2)))
        taken = {each.casefold(): words for each, words in (here | new).items()}
        free = next(each for each in names if _is_a_name(each) and taken.get(each.casefold(), text) == text)
        if free.casefold() not in taken:
            new[free] = text
    return new


def _is_a_name(name: str) -> bool:
    try:
        return decks.checked(name) == name
    except Malformed:
        return False
