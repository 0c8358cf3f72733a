"""Works out which of a backup's players and groups are new to this box, and who of them plays."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from sandless.files.mistakes import all_of
from sandless.gamekit.cards import distinct
from sandless.gamekit.party import MOST_GROUPS, MOST_KNOWN, MOST_PLAYING, Group, Party
from sandless.gamekit.settings import LONGEST_NAME


class Arrivals(NamedTuple):
    known: tuple[str, ...]  # all who are new, in the order in which the other box met them
    joining: tuple[tuple[str, int | None], ...]  # those of them who play, in turn order, with their teams
    out: list[str]  # the rest
    warnings: list[str]


def arrivals(
    here: Party, saved: Mapping[str, Sequence[str]], listed: Sequence[str], is_in_teams: bool
) -> Arrivals:
    """People are matched by name, and those whom the box knows stay as they are.

    A backup from before there was one party may have names `listed` among its rules too. While a game
    `is_in_teams`, whoever plays is in it at once, so all come as Out.
    """
    playing, second_team = saved.get("playing", ()), saved.get("second_team", ())
    known = distinct([*saved.get("known", ()), *playing, *listed])
    teams: dict[str, int | None] = {name: int(name in second_team) for name in distinct(playing)}
    if len(teams) < 2 and listed:
        teams = dict.fromkeys(distinct(listed))
    new = [name for name in distinct([*teams, *known]) if not here.called(name)]  # any who play come first
    room, places = max(0, MOST_KNOWN - len(here.people)), max(0, MOST_PLAYING - len(here.playing))
    players, warnings = [name for name in new[:room] if name in teams], []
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
    return Arrivals(
        tuple(name for name in known if name.casefold() in taken),
        tuple((name, teams[name]) for name in players[:places]),
        [name for name in new[:room] if name not in players[:places]],
        warnings,
    )


def new_groups(here: Party, saved: Iterable[Group]) -> tuple[dict[str, Group], list[str]]:
    """By their names in the backup, with any warning. One that differs from its namesake gets a number."""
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
        return new, [f"The box keeps at most {MOST_GROUPS} groups, so it left out {all_of(left_out)}."]
    return new, []
