"""The loop's part in a restore: taking in people and words, and knowing which rules the host has chosen."""

from contextlib import suppress

from sandless.box import line_up, words
from sandless.box import requests as asks
from sandless.box.navigation import Navigation, Reaction
from sandless.gamekit.refusal import Refusal

SOUND = ("sound",)  # the one rule that the box's menu sets too


def add_backup(navigation: Navigation, ask: asks.AddBackup, date: float) -> Reaction:
    """Nobody who is here changes team. It says so if there are now more teams."""
    party, count = navigation.party, navigation.party.team_count
    with suppress(Refusal):  # a guest has just taken the last place, which must not lose the rest
        for name in ask.known:
            party, _ = party.add(name)
        if not line_up.is_in_teams(navigation):
            party = party._replace(team_count=max(count, ask.team_count))
            for name, team in ask.joining:
                party, person = party.join(name).add(name)
                party = party if team is None else party.change(person.id, team=team)
    groups = (*party.groups, *(group for group in ask.groups if not party.group(group.name)))
    navigation = navigation.remember(party=party._replace(groups=groups))
    navigation = words.restore(navigation, ask.words, date) if ask.words else navigation
    if party.team_count == count:
        return Reaction(navigation)
    navigation = line_up.offer_teams(navigation)
    said = [f"There are now {party.team_count} teams.", *line_up.other_counts(navigation)]
    return Reaction(navigation, said=" ".join(said))


def note_rules(navigation: Navigation, ask: asks.NoteRules) -> Navigation:
    """The menu's sound gives way to a later rule."""
    records = navigation.records.note_edits(*ask.edited)
    if SOUND in ask.edited or (ask.is_reset and records.volume is navigation.preferences.volume):
        records = records._replace(volume=None)
    edited = frozenset() if ask.is_reset else records.edited_rules
    offered = records.offered_rules if ask.offered is None else ask.offered
    return navigation._replace(records=records._replace(edited_rules=edited, offered_rules=offered))
