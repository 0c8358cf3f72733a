"""The host's groups: a class or a club, kept with its order and its teams to be brought back."""

from sandless.box import line_up
from sandless.box import requests as asks
from sandless.box.navigation import Navigation, Reaction
from sandless.gamekit.party import MOST_GROUPS, Group, Party
from sandless.gamekit.refusal import Refusal


def carry_out(navigation: Navigation, ask: asks.GroupsAsk) -> Reaction:
    party = navigation.party
    if isinstance(ask, asks.SaveGroup):
        said = f"{ask.name} is saved, with the {len(party.playing)} who play now and their teams."
        return Reaction(navigation.remember(party=_save(party, ask)), said=said)
    if (group := party.group(ask.name)) is None:
        raise Refusal(f"There is no group called {ask.name}.")
    if isinstance(ask, asks.BringGroup):
        return line_up.bring_back(navigation, group)
    party = party._replace(groups=tuple(each for each in party.groups if each is not group))
    return Reaction(navigation.remember(party=party), said=f"{group.name} is deleted. Its people stay.")


def _save(party: Party, ask: asks.SaveGroup) -> Party:
    old = party.group(ask.name)
    if not party.playing:
        raise Refusal("Nobody is playing yet. Add the group's names first.")
    if old and not ask.replace:
        raise Refusal(f"There is a group called {old.name} already. Replace it, or give another name.")
    if not old and len(party.groups) >= MOST_GROUPS:
        raise Refusal(f"The box keeps {MOST_GROUPS} groups already. Delete one first.")
    new = Group(ask.name, party.team_count, tuple((person.name, person.team) for person in party.playing))
    groups = tuple(new if each is old else each for each in party.groups) if old else (*party.groups, new)
    return party._replace(groups=groups)
