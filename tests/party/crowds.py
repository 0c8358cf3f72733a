"""The state machine's steps for Articulate's crowds and its matched level."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from sandless.games import GAMES


def articulate(machine):
    """Its play, while one is unfinished."""
    match = machine.match
    return match.play if match and match.game == "articulate" and not match.play.is_over else None


class Crowds:
    @rule(players=st.sampled_from(["2", "4", "9", "26"]), level=st.sampled_from(["standard", "matched"]))
    def begin_articulate(self, players, level):
        self.begin(list(GAMES).index("articulate"), None, deck=1, players=players, level=level)
        assert (len(articulate(self).order), articulate(self).setup.level) == (int(players), level)
        is_told = "A game is 24 turns, so 2" in (self.host.answer or "")
        assert is_told == (players == "26"), "law 5: the host is not told who may get no turn"
        if level == "matched":
            self.check_the_targets()

    @precondition(lambda self: len(self.model.playing) > 1)
    @rule()
    def finish_and_begin_a_matched_game(self):
        """Few parties come by a history unaided."""
        self.begin_articulate("2", "standard")
        self.evening.finish(words=2)
        self.every_total_is_a_recount()
        self.begin_articulate("2", "matched")

    def check_the_targets(self):
        play, speeds = articulate(self), {}
        games = [game for game in self.evening.history() if game.game == "articulate"]
        for name in set(play.names) & self.model.known:
            own = [
                (each["words"], each["turns"] * each.get("seconds", game.options["seconds"]))
                for game in games
                for each in game.players
                if each["named"] and each["name"] == name and each["turns"]
            ][-10:]
            if own:
                speeds[name] = sum(words for words, _ in own) / sum(seconds for _, seconds in own)
        is_known = 4 * len(speeds) >= 3 * len(play.names) and any(speeds.values())
        assert (self.evening.play()["target"] is not None) == is_known, "law 8: who has a history"
        if is_known and len(speeds) == len(play.names) <= 8:
            seconds = self.model.seconds("articulate")
            lap = sum(speed * self.model.handicaps.get(name, seconds) for name, speed in speeds.items())
            game = 3 * lap * play.progress.terms.turns / len(speeds)
            assert -1 < play.progress.targets[-1] - game <= 2, "law 8: the matched targets"

    @precondition(articulate)
    @rule(turns=st.integers(3, 10))
    def play_some_turns(self, turns):
        for _ in range(turns):
            if self.evening.play()["screen"] in ("ready", "round"):
                self.evening.play("correct;" * 2 + "wait 50; correct")
                self.nobody_in_a_crowd_is_left_out()

    @invariant()
    def nobody_in_a_crowd_is_left_out(self):
        if (play := articulate(self)) and len(play.order) > 8 and not play.describing:
            described, asked, step = {credit.player for credit in play.credits}, set(), self.match.past
            while step:
                asked |= {step.play.describer} if step.action.endswith(" skipped") else set()
                step = step.before
            if play.describer in described:
                assert described | asked >= set(play.order), "law 5: somebody in a crowd has had no turn"
