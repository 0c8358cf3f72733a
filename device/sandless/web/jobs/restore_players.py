"""Adds those of a backup's players, groups and guests' words that are new to this box."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from sandless.box.line_up import is_in_teams
from sandless.box.requests import AddBackup, SavedWord
from sandless.files.mistakes import all_of
from sandless.files.text import tidy
from sandless.gamekit.cards import distinct
from sandless.gamekit.party import MOST_GROUPS, MOST_KNOWN, MOST_PLAYING, MOST_WORDS, Group, Party
from sandless.gamekit.play import Json
from sandless.gamekit.settings import LONGEST_NAME
from sandless.web.backup_content import read_word
from sandless.web.link.loop import Loop


def restore(loop: Loop, saved: Json, listed: Sequence[str]) -> Json:
    """Gives what came. A backup from before there was one party may have names `listed` among its rules."""
    here, warnings = loop.navigation.party, list[str]()
    people = _new_people(here, saved, listed, is_in_teams(loop.navigation), warnings)
    groups = _new_groups(here, map(Group.read, saved.get("groups", ())), warnings)
    words = _new_words(here, map(read_word, saved.get("words", ())), people.known, warnings)
    teams = loop.ask(people._replace(groups=tuple(groups.values()), words=words))
    playing = [name for name, _ in people.joining]
    return {
        "playing": playing,
        "teams": teams,
        "out": [name for name in people.known if name not in playing],
        "groups": [[name, group.name] for name, group in groups.items()],
        "words": len(words),
        "unplayed": sum(not word.is_played for word in words),
        "warnings": warnings,
    }


def _new_people(
    here: Party, saved: Json, listed: Sequence[str], is_in_teams: bool, warnings: list[str]
) -> AddBackup:
    """People are matched by name, and those whom the box knows stay as they are.

    While a game `is_in_teams`, whoever plays is in it at once, so all come as Out.
    """
    playing, after_first = (
        saved.get("playing", ()),
        [saved.get("second_team", ()), *saved.get("later_teams", ())],
    )
    known = distinct([*saved.get("known", ()), *playing, *listed])
    placed = {tidy(name): team for team, names in enumerate(after_first, 1) for name in names}
    teams: dict[str, int | None] = {name: placed.get(name, 0) for name in distinct(playing)}
    if len(teams) < 2 and listed:
        teams = dict.fromkeys(distinct(listed))
    new = [name for name in distinct([*teams, *known]) if not here.called(name)]  # any who play come first
    room, places = max(0, MOST_KNOWN - len(here.people)), max(0, MOST_PLAYING - len(here.playing))
    players = [name for name in new[:room] if name in teams]
    if left_out := new[room:]:
        warnings.append(
            f"The box knows at most {MOST_KNOWN} players, so it left out {all_of(left_out)}. "
            "Have it forget some, and restore again."
        )
    if is_in_teams and players:
        warnings.append(f"A game in teams is under way, so {all_of(players)} came in as Out.")
        players = []
    if waiting := players[places:]:
        warnings.append(f"At most {MOST_PLAYING} can play, so {all_of(waiting)} came in as Out.")
    taken = set(map(str.casefold, new[:room]))
    joining = tuple((name, teams[name]) for name in players[:places])
    # Beside people who play here, a team that nobody comes for would only stand empty.
    last_team = max((team or 0 for _, team in joining), default=0) if here.playing else len(after_first)
    return AddBackup(tuple(name for name in known if name.casefold() in taken), joining, last_team + 1)


def _new_groups(here: Party, saved: Iterable[Group], warnings: list[str]) -> dict[str, Group]:
    """By their names in the backup. One that differs from its namesake gets a number."""
    new, left_out = dict[str, Group](), []
    for group in saved:
        numbered = (f"{group.name[:LONGEST_NAME].rstrip()} {number}" for number in count(2))
        namesakes = ((name, here.group(name)) for name in chain([group.name], numbered))
        name, same = next((name, it) for name, it in namesakes if not it or it.members == group.members)
        if not same and len(here.groups) < MOST_GROUPS:
            new[group.name] = group._replace(name=name)
            here = here._replace(groups=(*here.groups, new[group.name]))
        elif not same:
            left_out.append(group.name)
    if left_out:
        warnings.append(f"The box keeps at most {MOST_GROUPS} groups, so it left out {all_of(left_out)}.")
    return new


def _new_words(
    here: Party, saved: Iterable[SavedWord], arriving: Sequence[str], warnings: list[str]
) -> tuple[SavedWord, ...]:
    """Those that their authors lack. One with no author here is new only if nobody has it."""
    authors = {person.id: person.name.casefold() for person in here.people}
    names = {*authors.values(), *map(str.casefold, arriving)}
    held = {(who, it.text.casefold()) for it in here.words for who in (None, authors.get(it.author or 0))}
    new = dict[tuple[str | None, str], SavedWord]()
    for word in saved:
        author = word.author.casefold() if word.author and word.author.casefold() in names else None
        if (key := (author, word.text.casefold())) not in held:
            new.setdefault(key, word)
    if (excess := len(here.words) + len(new) - MOST_WORDS) > 0:
        warnings.append(
            f"Tonight holds at most {MOST_WORDS:,} words, so it left out {excess:,} of the backup's. "
            "Restore again once tonight's have gone."
        )
    return tuple(new.values())[: max(0, MOST_WORDS - len(here.words))]
