"""Pasted and corrected names, new teams and saved groups in the party's machine: laws 1, 5 and 6 for them."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from tests.party.evening import found
from tests.party.model import renamed
from tests.party.taps import ANY, pick

LISTS = st.lists(st.sampled_from(["Ann", "Ben", "Jhon", "Cy", "Dee"]), min_size=1, unique=True)
GROUPS = st.sampled_from(["Club", "Class <4B>"])


class Groups:
    """A part of the party's machine."""

    def may_be_refused(self, **fields):
        """Gives whether it was done. Only a game of teams that is under way may stand in its way."""
        if self.host.send(**fields) == 200:
            return True
        assert self.match.play.cast.teams, self.host.answer
        assert not self.match.play.is_over, self.host.answer
        return False

    def take_in(self, names, instead):
        self.model.playing &= set(names) if instead else self.model.playing
        for name in names:
            self.model.join(name, by_host=True)

    @rule(names=LISTS, between=st.sampled_from(["\n", ", ", "\t", "\n• "]), instead=st.booleans())
    def paste_names(self, names, between, instead):
        if self.may_be_refused(do="paste_names", names=between.join(names), instead="yes" * instead):
            for name in () if instead else self.model.playing & set(names):
                assert name in self.host.answer, "law 5: a repeat went unremarked"
            self.take_in(names, instead)

    @precondition(lambda self: self.model.known)
    @rule(number=ANY, new=st.sampled_from(["Ann", "John", "Dee", "Player 2"]))
    def correct_a_name(self, number, new):
        old, teams = pick(number, sorted(self.model.known)), self.evening.teams
        is_taken = new in (*self.model.playing, *self.model.owners.values())
        if self.host.send(do="rename", name=old, value=new) != 200:
            assert is_taken or "Somebody else in th" in self.host.answer, self.host.answer
        elif new != old:
            assert not is_taken, "law 1: two people have one name"
            assert list(self.evening.teams.items()) == list(renamed(teams, old, new).items()), (
                "law 1: a new name has another place"
            )
            self.model.rename(old, new)

    @precondition(lambda self: len(self.model.playing) > 1)
    @rule(number=ANY)
    def shuffle_into_teams(self, number):
        count = pick(number, range(2, min(6, len(self.model.playing)) + 1))
        if self.may_be_refused(do="shuffle", teams=str(count)):
            sizes = Counter(self.evening.teams.values()).values()
            assert (len(sizes), max(sizes) - min(sizes) <= 1) == (count, True), "law 5: the teams are uneven"

    @precondition(lambda self: self.model.playing)
    @rule(name=GROUPS, replaces=st.booleans())
    def save_group(self, name, replaces):
        is_saved = self.host.send(do="save_group", name=name, replace="yes" * replaces) == 200
        assert is_saved == (replaces or name not in self.model.groups), "law 6: a group was replaced unasked"
        if is_saved:
            self.model.groups[name] = self.evening.teams

    @precondition(lambda self: self.model.groups)
    @rule(number=ANY, deletes=st.sampled_from([False, False, True]))
    def bring_back_or_delete_a_group(self, number, deletes):
        name, teams = pick(number, self.model.groups.items())
        if deletes:
            self.evening.do("delete_group", name=name)
            del self.model.groups[name]
        elif self.may_be_refused(do="bring_group", name=name):
            assert list(self.evening.teams.items()) == list(teams.items()), "law 6: a group came back changed"
            self.take_in(teams, instead=True)

    @invariant()
    def every_group_is_offered(self):
        offered = found(r'data-do="bring_group" data-name="(.*?)"', self.host)
        assert offered == list(self.model.groups), "law 6: the groups"
