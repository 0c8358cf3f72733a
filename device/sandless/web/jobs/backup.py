"""Everything that a box has been given, as one JSON value. A restore only ever adds."""

from collections.abc import Iterator
from itertools import chain, count

from sandless.box.requests import SetParty
from sandless.decks.reading import counted
from sandless.files import state_files
from sandless.gamekit.cards import distinct
from sandless.gamekit.party import MOST_KNOWN, Party
from sandless.gamekit.play import Json
from sandless.gamekit.refusal import MALFORMED, Refusal
from sandless.store import backup as finished
from sandless.store.database import Unusable, why_unusable
from sandless.web.jobs import decks, rules
from sandless.web.jobs.resources import Resources
from sandless.web.link.exchange import checked_name

PLAYERS = ("known", "playing", "second_team", "team_names")


def make(box: Resources) -> Json:
    party = box.loop.navigation.party
    second_team = [person for person in party.playing if person.team == 1]
    names = (
        [person.name for person in people] for people in (sorted(party.people), party.playing, second_team)
    )
    return {
        "players": dict(zip(PLAYERS, (*names, party.given_team_names), strict=True)),
        "history": list(box.history()),
        "rules": rules.own(box),
        "decks": decks.texts(box),
    }


def restore(box: Resources, saved: Json) -> str:
    """All is checked, and every file is written, before the first thing is kept."""
    try:
        history = finished.checked(saved["history"])
    except ValueError as error:
        raise Refusal(f"The backup is damaged: {error}.", MALFORMED) from None
    settings, from_rules, mistakes = rules.trial(box, saved["rules"], is_backup=True)
    if mistakes:
        raise Refusal(f"A house rule in the backup will not do: {next(iter(mistakes.values()))}", MALFORMED)
    players, rules_path = (
        _players(box.loop.navigation.party, saved["players"], from_rules),
        box.folder / state_files.HOUSE_RULES,
    )
    with (
        decks.drafts(box, _new_decks(box, saved["decks"]), settings.games) as new_decks,
        state_files.draft(rules_path, rules.as_text(settings)) as rules_draft,
    ):
        try:
            games = box.saver.restore(history)
        except Unusable as error:
            raise Refusal(f"The box cannot save: {why_unusable(error)}.") from None
        decks.adopt(box, new_decks)
        state_files.adopt(rules_draft, rules_path)
    box.put_in_force(settings, players)
    box.scan()
    box.saver.recount()
    box.loop.catch_up()
    added = counted(games, "finished game", "finished games"), counted(len(new_decks), "deck", "decks")
    return f"Restored. New here: {' and '.join(added)}."


def _players(here: Party, saved: dict[str, list[str]], from_rules: SetParty) -> SetParty:
    """People are matched by name. Who plays stays as it is, unless this box knows nobody.

    A backup from before there was one party may have names among its rules too.
    """
    known, playing, second_team, team_names = (
        distinct(map(checked_name, saved.get(key, ()))) for key in PLAYERS
    )
    players = SetParty(distinct([*known, *playing, *from_rules.playing]), handicaps=from_rules.handicaps)
    if len(distinct([*(person.name for person in here.people), *players.known])) > MOST_KNOWN:
        raise Refusal(f"That would make more than {MOST_KNOWN} players. Have the box forget some first.")
    if not here.given_team_names:
        players = players._replace(team_names=team_names if len(team_names) == 2 else from_rules.team_names)
    if here.people:
        return players
    if len(playing) < 2 and from_rules.playing:
        return players._replace(playing=from_rules.playing)
    return players._replace(playing=playing, second_team=second_team)


def _new_decks(box: Resources, saved: dict[str, str]) -> dict[str, str]:
    """One that differs from this box's own of that name is kept beside it."""
    taken, new = {name.casefold(): text for name, text in decks.texts(box).items()}, {}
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
    except Refusal:
        return False
