"""Hot potato in the party's machine: its secret clock, and laws 2 and 4 for the guess after the buzzer."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from tests.party.taps import ANY, pick


class Potato:
    """A part of the party's machine."""

    @precondition(lambda self: self.awake)
    @rule(number=ANY, passes_it_round=st.booleans(), presses=st.permutations(["correct", "dispute"]))
    def catch_a_team(self, number, passes_it_round, presses):
        """A round ends, and a phone tries to judge the guess each way."""
        self.switch_to("hot_potato", deck=0)
        phone, play = pick(number, self.awake), self.evening.play
        if passes_it_round:
            phone.send(do="seat", value="*")
        for _ in range(4):
            screen = play("wait 1")["screen"]
            play({"paused": "dispute", "ready": "correct", "turn": "correct; wait 12"}.get(screen, ""))
        if (before := play("wait 1"))["screen"] != "verdict":
            return
        readers, seat = self.readers(), self.evening.seat(phone)
        assert len(readers) <= 1, "law 2: the word is on show before the guess"
        concession = "correct" if seat == f"Team {before['team']}" else "dispute"
        for press in presses:
            if phone.send(press=press) == 200:
                is_neutral = phone in readers or seat not in ("Team A", "Team B")
                assert is_neutral or press == concession, "law 4: a team won a guess by itself"
                assert self.evening.tv in self.readers(before["word"]), "the TV does not say what it was"
                break

    @invariant()
    def a_hidden_clock_is_on_no_page(self):
        if self.match and self.match.play.hides_clock:
            server = self.evening.table.server
            told = server.clock, server.shown["remaining"], server.view["game"]["seconds_left"]
            assert told == (None, None, None), "a page is sent the secret time"
