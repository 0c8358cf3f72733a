"""The party's clumsy and cheeky taps, and laws 2, 3 and 4. They go by the buttons that each page shows."""

from html import escape

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from sandless.games import GAMES
from sandless.screens.drawable import legible

ANY = st.integers(0, 59)  # picks one of whatever there is
PRESSES = st.sampled_from(["correct", "pass", "dispute", "key 1 1", "pause", "resume"])
CONCESSIONS = {
    True: {"dispute"},
    False: {"correct", "pass"},
}  # at a verdict, by whether the answer is its own


def pick(number, things):
    things = list(things)
    return things[number % len(things)]


def under_way(machine):
    return machine.match is not None and not machine.match.play.is_over


def game_buttons(page):
    """Pause is left out, since it can do no harm."""
    usable = [each.fields for each in page.buttons().values() if not each.why_grey]
    return [each for each in usable if each.get("do") == "lend" or each.get("press", "pause") != "pause"]


def squashed(text):
    return "".join(text.lower().split())


class Taps:
    """A part of the party's machine."""

    card = None  # the turn that was last seen, the phone that had its card, and those that were to be passed

    def readers(self, word=None):
        """The screens that show that word, or else the card in play."""
        shown = self.evening.play()
        word = word or shown["word"]
        pages = [
            page for page in (self.host, self.evening.tv, *self.awake) if f">{escape(word)}<" in page.html
        ]
        if shown["game"] == "relay":  # the manual's example deals any card on the OLED, less its emoji
            word = legible(word, word)
        is_on_the_box = self.has_box and squashed(word) in squashed("".join(shown["text"]))
        return pages + ["the box"] * is_on_the_box

    def progress(self):
        """All that a tap could change, which the clock alone does not."""
        shown, view = self.evening.play(), self.evening.table.server.view["game"]
        keys = "screen", "tally", "cursor", "team", "describer"
        return self.match.id, self.match.past, view["holder"], *map(shown.get, keys)

    def send(self, page, **fields):
        before = self.evening.play()["screen"]
        status = page.send(**fields)
        shown = self.evening.play()
        if before != shown["screen"] == "turn" and shown.get("word") and self.match.play.reader:
            assert self.readers(), "law 2: a tap started the clock, and the card is on no screen"
        return status

    @precondition(under_way)
    @rule(number=ANY, press=PRESSES)
    def tap_whatever_the_page_shows(self, number, press):
        self.send(pick(number, [self.evening.tv, *self.awake]), press=press)

    @precondition(under_way)
    @rule(number=ANY, button=ANY, gap=st.sampled_from([0.1, 0.2, 0.45, 0.6]), has_redrawn=st.booleans())
    def tap_twice(self, number, button, gap, has_redrawn):
        """The second is a finger on whatever is now in that place, or a phone that has yet to hear."""
        if not (pages := list(filter(game_buttons, [self.evening.tv, self.host, *self.awake]))):
            return
        page = pick(number, pages)
        before, first = self.progress(), pick(button, game_buttons(page)) | {"moment": page.moment}
        if self.send(page, **first) != 200 or not under_way(self):
            assert page.answer or not under_way(self), "law 3: a tap did nothing, and did not say why"
            return
        is_new_screen = before[2:4] != self.progress()[2:4] or before[3] in ("verdict", "place")
        is_new_screen &= self.evening.play()["screen"] != "buzzer" and self.progress()[:4] != before[:4]
        self.evening.play(f"wait {gap}")
        second, between = first, self.progress()
        if has_redrawn and game_buttons(page):
            second = pick(button, game_buttons(page)) | {"moment": page.moment}
        if is_new_screen or (gap < 0.25 and second | {"moment": ""} == first | {"moment": ""}):
            status = self.send(page, **second)
            assert self.progress() == between, "law 3: the second tap did something more"
            assert status == 409, "law 3: a tap did nothing, and did not say why"

    def switch_to(self, game, deck):
        if not (under_way(self) and self.match.game == game):
            self.begin(list(GAMES).index(game), None, deck)
            self.shown = self.evening.play("wait 1")

    @precondition(lambda self: self.awake)
    @rule(number=ANY)
    def pause_and_go_for_the_card(self, number):
        """The phone that has it is locked, and another tries each way to resume."""
        phone = pick(number, self.awake)
        self.switch_to("articulate", deck=0)
        if self.shown["screen"] == "ready":
            self.send(phone, do="lend")
            self.send(phone, press="correct")
        self.a_card_has_one_holder()
        for reader in self.readers() if self.evening.play().get("word") else ():
            if reader in self.awake and len(self.awake) > 1:
                reader.drop()
        for fields in {"press": "pause"}, {"press": "resume"}, {"do": "lend"}, {"press": "resume"}:
            self.evening.play("wait 0.4")
            self.send(pick(number, self.awake), **fields)
            self.a_card_has_one_holder()

    @precondition(lambda self: self.awake)
    @rule(number=ANY, presses=st.permutations(["correct", "pass", "dispute"]))
    def argue(self, number, presses):
        """A token is laid and disputed, and a team's phone does all that it can about it."""
        self.switch_to("password", deck=number % 2)
        phone, play = pick(number, [*filter(self.evening.seat, self.awake)] or self.awake), self.evening.play
        for _ in range(3):
            play({"paused": "dispute", "ready": "correct; wait 7"}.get(play("wait 1")["screen"], ""))
        if not (seat := self.evening.seat(phone)) or seat == "Passed round" or play()["screen"] != "turn":
            return
        own, other = ("A", "B") if seat == "Team A" else ("B", "A")
        before = play("key 3 3; dispute" if play()["rows"] else "correct; dispute")
        disputed = self.match.play.disputed
        for row, column in self.match.play.round.board:
            if before["rows"][row]["tokens"][column] == other or (row, column) in disputed:
                phone.send(do="answer", key="lift", value=f"{row + 1} {column + 1}")
        for value in other, "*", "":
            phone.send(do="seat", value=value)
        assert play()["rows"] == before["rows"], "law 4: a token was lifted"
        assert self.evening.seat(phone) == seat, "law 4: a phone changed sides"
        for _ in range(12):
            play(
                {"turn": "pass; wait 2", "dry": "correct", "place": "correct", "ready": "correct"}.get(
                    play("wait 0.5")["screen"], ""
                )
            )
        for press in presses:
            before = play("wait 0.5")
            if before["screen"] in ("verdict", "tally") and phone.send(press=press) == 200:
                after, is_own = play(), before["team"] == own
                if before["screen"] == "verdict":
                    assert press in CONCESSIONS[is_own], "law 4: a team won a verdict by itself"
                    assert seat in self.evening.tv.html.partition('class="notice')[2], (
                        "law 4: the TV was silent"
                    )
                elif not is_own and press != "correct":
                    assert after["tally"] >= before["tally"], "law 4: a team lowered the other's stars"

    @invariant()
    def a_card_has_one_holder(self):
        shown = self.evening.play()
        if not (shown.get("word") and self.match.play.reader and self.match.turn_left):
            self.card = None
            return
        turn = self.match.id, self.match.play.phase, self.match.play.describer
        last, holder, passed = self.card if self.card and self.card[0] == turn else (None, None, [])
        describer = self.match.play.reader
        readers = self.readers()
        if shown["screen"] == "paused":
            assert not readers, "law 2: a pause shows the card"
            passed = [page for page in self.awake if 'class="yours' in page.html]
        else:
            assert len(readers) == 1 or not (readers or self.has_box), "law 2: the card is not on one screen"
            for reader in readers if last and holder else ():
                is_theirs = reader == "the box" or self.model.owners.get(reader) == describer
                is_a_programs = (
                    not self.has_box and holder not in self.awake and self.evening.seat(reader) == describer
                )
                assert reader in (holder, *passed) or is_theirs or is_a_programs, (
                    "law 2: the card moved unseen"
                )
            holder = next(iter(readers), holder)
        self.card = turn, holder, passed

    @invariant()
    def every_grey_button_says_why(self):
        for page in self.host, self.evening.tv, *self.awake:
            assert " disabled" not in page.html
            assert page.html.count("aria-disabled") == page.html.count('aria-disabled="true" title="')
