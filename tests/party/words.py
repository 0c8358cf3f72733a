"""The guests' words in the party's machine: laws 5 and 6 for them."""

from html import escape

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from sandless.games import GAMES
from tests.party.evening import found
from tests.party.taps import ANY, pick

WORDS = ["Wombatron", "Zebulon & Co", "Pizza 🍕"]  # which no shipped deck has
NEEDS_A_PHONE = WORDS[-1]


def own_words(page):
    """Oldest first."""
    return found(r'data-do="mend_word" data-value="(.*?)"', page)[::-1]


class Words:
    """A part of the party's machine."""

    @precondition(lambda self: self.awake)
    @rule(number=ANY, word=st.sampled_from(WORDS))
    def add_word(self, number, word):
        phone = pick(number, self.awake)
        assert phone.send(do="add_word", word=word) == 200
        self.model.add_word(phone, word)

    @precondition(lambda self: self.awake and self.model.words)
    @rule(number=ANY, which=ANY, new=st.none() | st.sampled_from(WORDS))
    def mend_or_delete_a_word(self, number, which, new):
        """It may be another guest's."""
        phone, (_, word) = pick(number, self.awake), pick(which, self.model.words)
        status = phone.send(do="mend_word" if new else "delete_word", value=word, word=new or "")
        is_own = word in self.model.words_of(phone)
        assert (status == 200) == is_own, "law 6: whose word it is"
        if is_own and new != word:
            self.model.delete_word(phone, word)
            if new:
                self.model.add_word(phone, new)

    @precondition(lambda self: self.awake)
    @rule(number=ANY, word=st.sampled_from(WORDS), games=st.integers(1, 2), has_theme=st.booleans())
    def play_the_guests_words_in_a_mix(self, number, word, games, has_theme=False):
        self.add_word(number, word)
        for _ in range(games):
            self.play_a_mix("+christmas" * has_theme)

    def play_a_mix(self, theme=""):
        due, played, dealt, is_on_the_box = set(self.model.unplayed), set(self.model.played), [], False
        self.begin(list(GAMES).index("articulate"), 30, deck=0, mix=f"{theme}+tonight")
        self.evening.play("wait 1")
        while len(dealt) < 4 * len(due) + 4:
            shown = self.evening.play("wait 2" if self.evening.play()["screen"] == "buzzer" else "correct")
            if shown["screen"] == "turn":
                dealt.append(shown["word"])
                if "the box" in self.readers():
                    is_on_the_box = True
                    assert shown["word"] != NEEDS_A_PHONE, "law 2: the box has a card that it cannot draw"
        assert due - set([NEEDS_A_PHONE] * is_on_the_box) <= set(dealt), "law 5: a word was not dealt"
        assert len(set(dealt) - played) == len(dealt), "law 2: a word came again"
        self.model.played |= set(dealt) & self.model.texts
        self.card = None

    def words_held(self):
        """What a backup is to keep. A phone is no author there."""
        words = [(author if isinstance(author, str) else None, word) for author, word in self.model.words]
        return words, set(self.model.unplayed), set(self.model.played)

    def restore_words(self, words, unplayed, played):
        """Gives how many are new."""
        model, had = self.model, self.model.texts
        new = [it for it in dict.fromkeys(words) if (it not in model.words if it[0] else it[1] not in had)]
        model.words += new
        model.unplayed |= unplayed - had
        model.played |= played - had
        return len(new)

    @invariant()
    def each_guest_has_their_words_and_no_others(self):
        for page in self.host, self.evening.tv, *self.awake:
            own = self.model.words_of(page)
            assert sorted(own_words(page)) == sorted(own), "law 6: a guest's words"
            for word in set(WORDS) - set(own) if not self.match else ():  # a game shows those that it deals
                assert escape(word) not in page.html, "law 2: a page has another's word"
