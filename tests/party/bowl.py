"""Fishbowl in the party's machine: laws 2 and 5 for the words in its bowl, and law 4 for its verdicts."""

from html import escape

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from sandless.games import GAMES
from tests.party.taps import ANY, pick, under_way
from tests.party.words import NEEDS_A_PHONE, WORDS


class Bowl:
    """A part of the party's machine."""

    @precondition(lambda self: self.awake and self.model.playing - set(self.model.owners.values()))
    @rule(number=ANY, who=ANY, word=st.sampled_from(WORDS))
    def add_a_word_on_a_borrowed_phone(self, number, who, word):
        name = pick(who, sorted(self.model.playing - set(self.model.owners.values())))
        assert pick(number, self.awake).send(do="add_word", word=word, name=name) == 200
        self.model.add_word(name, word)

    @precondition(lambda self: self.awake)
    @rule(number=ANY, word=st.sampled_from(WORDS), teams=st.integers(2, 6), finishes=st.booleans())
    def empty_the_bowl(self, number, word, teams, finishes):
        self.add_word(number, word)
        due, played = self.model.unplayed - set([NEEDS_A_PHONE] * self.has_box), set(self.model.played)
        self.begin(list(GAMES).index("fishbowl"), 30, deck=0, teams=str(teams))
        shown = self.evening.play("wait 1; correct")
        assert len(shown["scores"]) == teams, "law 5: the number of teams is ignored"
        won = [each["word"] for each in self.evening.play("correct;" * shown["left"])["recap"]]
        assert due <= set(won), "law 5: a word was not in the bowl"
        assert len(set(won) - played) == len(won), "law 2: a word came again"
        self.model.played |= set(won) & self.model.texts
        self.card = None
        if finishes:
            self.read_who_wrote_each(due)

    def read_who_wrote_each(self, words):
        result, said = self.evening.finish(), set()
        for _ in self.match.play.afterword.pages if self.match.play.afterword else ():
            shown = self.evening.play("pass")
            assert (shown["screen"], shown["scores"]) == ("over", result["scores"])
            said |= set(shown["text"])
        assert words - {NEEDS_A_PHONE} <= said, "law 5: the box does not say who wrote a word"

    @precondition(lambda self: self.awake)
    @rule(number=ANY, presses=st.permutations(["correct", "dispute"]))
    def dispute_a_word_of_the_bowl(self, number, presses):
        """A phone is lent if it can be, and then tries each verdict."""
        self.switch_to("fishbowl", deck=0)
        phone, play = pick(number, self.awake), self.evening.play
        for _ in range(4):
            screen = play("wait 1")["screen"]
            if screen == "ready":
                phone.send(do="lend")
            scripts = {
                "paused": "dispute",
                "ready": "correct",
                "round": "correct",
                "turn": "dispute; wait 50",
            }
            play(scripts.get(screen, ""))
        before, seat = play("wait 1"), self.evening.seat(phone)
        if before["screen"] == "verdict" and seat in self.match.play.cast.teams:
            concession = "dispute" if seat == self.match.play.cast.teams[self.match.play.team] else "correct"
            given = next((press for press in presses if phone.send(press=press) == 200), concession)
            assert given == concession, "law 4: a team won a verdict by itself"

    @invariant()
    def a_word_in_the_bowl_is_on_no_page(self):
        """But for the one in play or being judged, and a guest's own list."""
        if not (under_way(self) and self.match.game == "fishbowl"):
            return
        shown, play = self.evening.play(), self.match.play
        known = {shown["word"], play.being_judged, *(each["word"] for each in shown["recap"] or ())}
        for page in self.host, self.evening.tv, *self.awake:
            for word in set(WORDS) - known - set(self.model.words_of(page)):
                is_announced = word in (self.evening.table.navigation.announcement or "")
                assert is_announced or escape(word) not in page.html, "law 2: a page has a word of the bowl"
