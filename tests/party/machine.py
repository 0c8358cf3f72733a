"""A state machine that plays whole parties, and checks the laws of docs/architecture.md after every step.

Laws 2, 3 and 4, with their steps, are in taps.py. Each feature's steps have a file, such as words.py.
A new game needs none: it is found among the games, and played by its green button.
"""

import html
import json
import re
import sys
from collections import Counter
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sandless.box.report import report
from sandless.box.room import Hotspot, Joined
from sandless.gamekit.options import DECK_FLAG
from sandless.gamekit.piles import FAVOURED, PHONE_ONLY
from sandless.gamekit.refusal import Refusal
from sandless.games import GAMES
from sandless.recording.file import copy_out
from sandless.recording.replay import Replay
from sandless.web import messages
from sandless.web.field_names import name_of
from tests.party.bowl import Bowl
from tests.party.crowds import Crowds
from tests.party.evening import DAY, EASY, HOUR, Evening, found
from tests.party.groups import Groups
from tests.party.model import Model, league_of, side_that_won
from tests.party.potato import Potato
from tests.party.taps import ANY, Taps, pick, under_way
from tests.party.words import WORDS, Words

NAMES = st.sampled_from(["Ann", "Ben", "Jhon", "*", "Player 2"])
SECONDS = st.sampled_from([5, 20, 30])
PHONES = 4
WIFI_PASSWORD = "plumtree1234"
SHORT_ROUNDS = "hot_potato: {secret_seconds: [6, 9]}\nfishbowl: {words: 2}\n"


def rule_of(game):
    """A number that is both a setting and an option, by those two names. The model calls it seconds."""
    flags, keys = GAMES[game].flags, [setting.key for setting in GAMES[game].settings]
    return ("turn_seconds", "seconds") if "seconds" in flags else next((it, it) for it in flags if it in keys)


def standing(match):
    """Which game it is and how far it has come, if a turn has begun and it is unfinished."""
    if match and not match.play.is_over and (match.clock or match.time_left is not None):
        return match.id, match.clock, match.play.phase, match.past and match.past.number, match.dealt
    return None


class PartyMachine(Taps, Words, Groups, Crowds, Potato, Bowl, RuleBasedStateMachine):
    has_box = True

    def __init__(self):
        super().__init__()
        self._folder = TemporaryDirectory()
        self.evening = Evening(Path(self._folder.name), EASY + SHORT_ROUNDS, has_box=self.has_box)
        self.host, self.phones = self.evening.host, [self.evening.open() for _ in range(PHONES)]
        self.model, self.backups, self.shown = Model(), [], self.evening.play()
        self.edited = set()  # the games whose rule the host has changed, if only to set it back
        self.model.rules = {name: game.values.get(rule_of(name)[0]) for name, game in self.games.items()}

    def teardown(self):
        with self._folder, self.evening:
            if self.match and sys.exception() is None:
                self.check_the_replay()

    def check_the_replay(self):
        box, copy = self.evening.table.box, Path(self._folder.name, "copy")
        box.play()
        box.play()  # which saves whatever the first has brought about
        copy_out(self.evening.state, copy)
        replay = Replay.load(copy)
        last = replay.state_at(replay.length)
        assert report(last.navigation) == report(box.state.navigation), "the replay ends elsewhere"
        assert replay.painter.frame(last) == box.backend.frame, "the replay ends on another picture"
        guests = self.evening.table.hub.guests
        for secret in WIFI_PASSWORD, guests.code, guests.host_key, *(device.token for device in guests):
            assert secret.encode() not in copy.read_bytes(), "the recording holds a secret"

    @property
    def games(self):
        return self.evening.table.navigation.games

    @property
    def match(self):
        return self.evening.table.navigation.match

    @property
    def awake(self):
        return [phone for phone in self.phones if phone in phone.device.pages]

    @initialize(names=st.lists(NAMES, max_size=PHONES, unique=True), game=ANY, word=st.booleans())
    def guests_arrive(self, names, game, word):
        for number, name in enumerate(names):
            self.give_name(number, name, is_same=False)
        if word:
            self.add_word(0, WORDS[0])
        self.begin(game, None, deck=0)

    # Phones

    @precondition(lambda self: self.awake)
    @rule(number=ANY, name=NAMES, is_same=st.booleans())
    def give_name(self, number, name, is_same):
        phone = pick(number, self.awake)
        is_anothers = name in self.model.owners.values() and self.model.owners.get(phone) != name
        status = phone.send(do="name", name=name, same="yes" * is_same)
        if is_anothers and not is_same:
            assert f"Are you the same {name}?" in phone.answer, "law 1: two people have one name"
        elif status == 200:
            self.model.give_name(phone, name)
        else:
            assert re.search(
                "card is in play|in this game|in the unfinished|stays with its team", phone.answer
            )

    @precondition(lambda self: self.awake and self.match)
    @rule(number=ANY, seat=ANY)
    def take_seat(self, number, seat):
        phone, seats = pick(number, self.awake), self.evening.table.server.view["game"]["seats"]
        wanted = pick(seat, [*seats, {"value": "*", "label": "Passed round"}, {"value": "", "label": None}])
        if phone.send(do="seat", value=wanted["value"]) == 200 and seats:
            name, label = self.model.owners.get(phone), self.evening.seat(phone)
            is_now_theirs = name and label == name != wanted["label"]
            assert is_now_theirs or label == wanted["label"], "law 5: the seat was accepted, and not given"
            if name and (is_now_theirs or "people" in wanted):
                self.model.join(name)

    @rule(number=ANY)
    def sleep_or_wake(self, number):
        phone = pick(number, self.phones)
        phone.drop() if phone in self.awake else self.evening.wake(phone)

    # The host

    @rule(name=NAMES)
    def add_player(self, name):
        if self.host.send(do="join", name=name) == 200:
            assert bool(self.host.answer) == (name in self.model.playing), "law 5: a repeat went unremarked"
            self.model.join(name, by_host=True)

    @precondition(lambda self: self.model.known)
    @rule(number=ANY, verb=st.sampled_from(["sit_out", "forget", "go_earlier", "change_team", "shuffle"]))
    def edit_player(self, number, verb):
        name = pick(number, sorted(self.model.known))
        if self.host.send(do=verb, name=name) == 200 and verb in ("sit_out", "forget"):
            (self.model.forget if verb == "forget" else self.model.playing.discard)(name)

    @precondition(lambda self: self.evening.table.server.view["absent"])
    @rule()
    def sit_out_last_times_guests(self):
        absent = set(self.evening.table.server.view["absent"])
        assert not absent & {self.model.owners.get(phone) for phone in self.awake}, (
            "law 1: one of them is here"
        )
        self.evening.do("sit_out_absent")
        self.model.playing -= absent

    @rule(number=ANY)
    def remove_device(self, number):
        self.evening.do("remove", value=str((phone := pick(number, self.phones)).device.number))
        self.model.playing.discard(self.model.owners.pop(phone, None))
        self.phones[self.phones.index(phone)] = self.evening.open()

    @rule(game=ANY, seconds=SECONDS)
    def save_rule(self, game, seconds):
        name = pick(game, GAMES)
        assert self.evening.save_rules({f"{name}.{rule_of(name)[0]}": str(seconds)}) == {}
        self.edited |= {name} if seconds != self.model.rules[name] else set()
        self.model.set_rule(name, seconds)

    @precondition(lambda self: self.model.known)
    @rule(number=ANY, seconds=st.sampled_from([7, 45]), is_a_tap=st.booleans())
    def set_handicap(self, number, seconds, is_a_tap):
        name = pick(number, sorted(self.model.known))
        if is_a_tap:
            self.evening.do("handicap", name=name, game="articulate", key="seconds", value=str(seconds))
        else:
            assert self.evening.save_rules({f"articulate.handicaps.{name}.seconds": str(seconds)}) == {}
        self.model.handicaps[name] = seconds

    @rule(name=st.sampled_from(["Pets", "Kids"]))
    def save_or_delete_deck(self, name):
        text = "word\n" + "".join(f"{name} {number}\n" for number in range(20))
        self.evening.table.job(
            messages.DeleteDeck(name) if name in self.model.decks else messages.SaveDeck(name, text, "")
        )
        self.model.decks ^= {name}

    @precondition(lambda self: len(self.backups) < 2)
    @rule()
    def back_up(self):
        held = self.seconds_set(), set(self.model.playing), self.words_held()
        self.backups.append((self.evening.table.download(), *held))

    def seconds_set(self):
        """The rules and handicaps that are not as shipped, by the path of their field."""
        shipped = self.evening.table.resources.settings.from_files
        rules = {
            (game, rule_of(game)[0]): seconds
            for game, seconds in self.model.rules.items()
            if seconds != shipped.section(game).get(rule_of(game)[0])
        }
        return rules | {
            ("articulate", "handicaps", name, "seconds"): each for name, each in self.model.handicaps.items()
        }

    @precondition(lambda self: self.backups)
    @rule(number=ANY, picks=st.booleans())
    def restore(self, number, picks):
        table, model, teams = self.evening.table, self.model, self.evening.teams
        file, saved, playing, words = pick(number, self.backups)
        content, own = json.loads(file)["content"], self.seconds_set()
        own |= {(game, rule_of(game)[0]): model.rules[game] for game in self.edited}
        games = {game["key"] for game in (*content["history"], *table.job(messages.MakeBackup())["history"])}
        came = table.upload(file)
        assert teams.items() <= self.evening.teams.items(), "law 6: a restore changed somebody's team"
        assert came["words"] == self.restore_words(*words), "law 5: the host is not told of the words"
        differing = [path for path in saved if own.get(path, saved[path]) != saved[path]]
        assert sorted((each["here"], each["saved"]) for each in came["differences"]) == sorted(
            (str(own[path]), str(saved[path])) for path in differing
        ), "law 5: the host is not shown a rule that was left out"
        if picks:
            table.job(messages.TakeRules({each["field"]: each["value"] for each in came["differences"]}))
        is_reminded = "under Backup" in self.host.html
        assert is_reminded == bool(differing and not picks), "law 5: the choice is forgotten"
        for (game, *rest), seconds in (own | saved if picks else saved | own).items():
            if rest[0] == "handicaps":
                model.handicaps[rest[1]] = seconds
            else:
                model.set_rule(game, seconds)
        now = table.job(messages.MakeBackup())
        assert {
            name_of(path).lower(): str(seconds) for path, seconds in self.seconds_set().items()
        }.items() <= now["rules"].items(), "law 6: a restore lost a rule, or changed one unasked"
        assert {game["key"] for game in now["history"]} == games, "law 6: a restore lost a game"
        new = set(content["players"]["known"]) - model.known
        assert {*came["playing"], *came["out"]} == new, "law 5: the host is not told who came"
        if not (self.match and self.match.play.cast.teams and not self.match.play.is_over):
            model.playing |= new & playing
        model.listed |= new
        model.known |= new
        model.decks |= set(content["decks"])
        for group in content["players"].get("groups", ()):
            teams = {name: "ABCDEF"[team] for name, team in group["members"]}
            if name := dict(came["groups"]).get(group["name"]):
                assert name not in model.groups, "law 6: a restore replaced a group"
                model.groups[name] = teams
            assert teams in model.groups.values(), "law 6: a restore lost a group"

    @rule(number=ANY, finishes=st.booleans(), restarts=st.booleans())
    def delete_game(self, number, finishes, restarts):
        if finishes and self.match and self.match.play.undo_limit is None:  # few parties get that far unaided
            self.finish(words=2, again=False)
            self.every_total_is_a_recount()
        job = self.evening.table.job
        if not (before := self.evening.history()):
            return
        key = pick(number, job(messages.ListGames(1))["games"])["key"]
        kept = [game for game in job(messages.MakeBackup())["history"] if game["key"] != key]
        job(messages.DeleteGame(key))
        with pytest.raises(Refusal, match="already gone"):
            job(messages.DeleteGame(key))
        assert len(self.evening.history()) == len(before) - 1, "law 3: a delete did not act just once"
        self.every_total_is_a_recount()
        if restarts:
            self.restart(slow_by=0)
        assert self.evening.table.job(messages.MakeBackup())["history"] == kept, "law 6: the wrong game went"
        previous = self.evening.table.navigation.previous
        assert not (previous and previous.id == key), "law 8: Undo could bring a deleted game back"

    # Games

    @rule(game=ANY, seconds=st.none() | SECONDS, deck=ANY, plays=st.booleans())
    def begin(self, game, seconds, deck, plays=False, mix="", **more):
        name, unfinished = pick(game, GAMES), self.unfinished()
        printed = ["printed"] * (GAMES[name].flags.get("cards") != DECK_FLAG)
        options = {"cards": pick(deck, ["box", *printed, *sorted(self.model.decks)]) + mix} | more
        options |= {rule_of(name)[1]: str(seconds)} if seconds else {}
        if name in unfinished:
            assert self.host.send(do="begin", game=name, **options) == 409, "law 6: nobody was asked"
            assert self.host.answer in found(r'data-confirm="(.*?)"', self.host), (
                "law 6: the page does not ask"
            )
            options["confirm"] = "yes"
        if self.host.send(do="begin", game=name, **options) == 200:
            self.model.choose(name, seconds)
            self.model.aside = {game: each for game, each in unfinished.items() if game != name}
            self.check_the_new_game()
            self.evening.play("wait 1; correct" * plays)
        else:
            assert html.escape(self.host.answer) in self.host.html, "the page did not say why it cannot begin"

    def unfinished(self):
        """Pauses a turn, since the host's page offers no other game during one."""
        if self.evening.table.navigation.turn_runs:
            self.host.send(press="pause")
        return self.model.aside | ({self.match.game: now} if (now := standing(self.match)) else {})

    @precondition(lambda self: self.model.aside)
    @rule(number=ANY, on_the_box=st.booleans())
    def carry_on(self, number, on_the_box):
        name, unfinished = pick(number, self.model.aside), self.unfinished()
        if on_the_box and not self.match:
            self.evening.play("dispute; dispute")  # the first may only wake the screen
            row = len(GAMES) + [game for game in self.games if game in unfinished].index(name)
            self.evening.play("pass;" * row + "correct")
        else:
            self.evening.do("carry_on", game=name)
        assert self.evening.play()["screen"] == "paused"
        assert standing(self.match) == unfinished.pop(name), "law 6: the game came back changed"
        self.model.aside = unfinished

    @precondition(lambda self: self.shown["screen"] == "over")
    @rule()
    def play_again(self):
        self.evening.play("wait 2")
        if self.evening.play("correct")["screen"] == "over":  # that press woke the screen
            self.evening.play("correct")
        if not self.match.play.is_over:
            self.check_the_new_game()

    def check_the_new_game(self):
        game, play, shown = self.match.game, self.match.play, self.evening.play()
        if "tonight" in play.choices.get("cards", "") or game == "fishbowl":
            self.model.unplayed.clear()
        assert play.choices[rule_of(game)[1]] == self.model.seconds(game), (
            "law 5: a rule or a choice is ignored"
        )
        if any(play.cast):
            players = {play.cast.players[key].name for key in play.in_play if play.cast.players[key].is_named}
            left_out = " ".join(shown["text"])
            assert players <= self.model.playing, "law 1: somebody who sits out is in the game"
            assert all("left out" in left_out for _ in self.model.playing - players), "law 5: nobody was told"
        if "players" in shown:
            assert [name for name in self.evening.listed if name in shown["players"]] == [
                name for name in shown["players"] if name in self.model.known
            ], "law 1: the order differs"
            expected = self.model.handicaps.get(play.describer_name, self.model.seconds(game))
            assert play.allowance.seconds == expected, "law 5: a handicap is ignored"
        for phone, name in self.model.owners.items():
            if phone in self.awake and any(play.cast) and self.evening.seat(phone) != "Passed round":
                own = self.team_of(name) if play.cast.teams else name if name in players else None
                assert self.evening.seat(phone) == own, "law 1: a phone does not sit as the party says"

    def team_of(self, name):
        team = self.evening.teams.get(name)
        return team and f"Team {team}"

    @precondition(under_way)
    @rule(
        script=st.sampled_from(
            [
                *("correct", "pass", "dispute", "hold pass", "key 2 2", "wait 50"),
                *("correct; dispute", "correct; correct; wait 50; correct"),
            ]
        )
    )
    def press_on_the_box(self, script):
        if self.shown["screen"] == "paused":
            script = "dispute"
        for line in script.split(";"):
            if self.evening.play(line)["screen"] == "over":
                break

    @precondition(lambda self: self.match and self.match.play.undo_limit is None)  # it has an end
    @rule(words=st.integers(1, 3), again=st.booleans())
    def finish(self, words, again):
        self.evening.finish(words)
        if again:
            self.every_total_is_a_recount()
            self.play_again()

    @precondition(lambda self: self.evening.table.navigation.corrections)
    @rule(which=ANY, value=ANY)
    def make_correction(self, which, value):
        correction = pick(which, self.evening.table.navigation.corrections)
        with self.following_the_game():
            self.evening.do("answer", key=correction.key, value=pick(value, correction.answers)[0])

    @rule()
    def undo(self):
        with self.following_the_game():
            self.host.send(do="undo")

    @precondition(lambda self: self.shown["screen"] == "tally" and self.shown.get("recap"))
    @rule()
    def undo_from_the_tally_and_resume(self):
        listed, play = {card["word"] for card in self.shown["recap"]} - {None}, self.match.play
        self.undo()
        self.evening.play("dispute")
        main = {name: pile for name, pile in play.piles.items() if not name.endswith((FAVOURED, PHONE_ONLY))}
        if all(pile.unseen > 2 * play.dealt.get(name, 0) for name, pile in main.items()):
            assert self.evening.play()["word"] not in listed, "law 2: a card that was read is in play"

    @contextmanager
    def following_the_game(self):
        """Whoever leaves the game sits out, and whoever joins it plays."""
        match, before = self.match, set(self.shown.get("players", ()))
        yield
        if match and self.match.id == match.id:
            after = set(self.evening.play().get("players", ()))
            self.model.playing = self.model.playing - (before - after) | (after - before) & self.model.known

    @precondition(lambda self: self.match)
    @rule()
    def quit(self):
        self.evening.do("quit")

    # Time and power

    @rule(is_on=st.booleans())
    def switch_own_wifi(self, is_on):
        self.evening.table.loop.post(Hotspot(True, "sandless-ab12", WIFI_PASSWORD) if is_on else Joined())

    @rule(slow_by=st.sampled_from([0, 0, 3 * DAY]))
    def restart(self, slow_by):
        if under_way(self):
            self.host.send(press="pause")
        elif self.match:  # a restart opens on the menu, with the result one Undo away
            self.evening.do("quit")
        before = self.all_that_is_seen()
        self.evening.restart(after=60, slow_by=slow_by)
        self.evening.tell_the_time()
        assert self.all_that_is_seen() == before, "law 7: a restart changed something"

    def all_that_is_seen(self):
        shown, view = self.evening.play(), self.evening.table.server.view
        for key in "text", "sounds", "selected", "brightness":
            del shown[key]
        seats = list(map(self.evening.seat, self.awake))
        holder = view["game"] and view["game"]["holder"]
        return (
            shown,
            seats,
            holder,
            view["party"],
            view["games"],
            view["aside"],
            view["undo"],
            self.evening.table.navigation.records.own_wifi,
            self.evening.tables(),
            self.evening.decks(),
        )

    @rule(switches_off=st.booleans())
    def night_falls(self, switches_off):
        self.host.send(press="pause") if under_way(self) else None
        self.evening.restart(after=13 * HOUR) if switches_off else self.evening.play(f"wait {13 * HOUR}")
        self.model.keep_words([])
        self.model.last_night = self.evening.now - HOUR

    # The laws

    @invariant()
    def there_is_one_party(self):
        evening, model = self.evening, self.model
        self.shown = evening.play("wait 1")
        assert sorted(evening.listed) == sorted(model.playing), "law 1: the host's page"
        assert sorted(evening.sitting_out) == sorted(model.known - model.playing), "law 1: the host's page"
        owners = {phone: evening.table.hub.owner(phone.device) for phone in self.phones}
        assert owners == dict.fromkeys(self.phones, "") | model.owners, "law 1: whose phones they are"
        if not self.match and (line_up := evening.line_up(evening.tv)):
            assert line_up == evening.teams, "law 1: the TV"
        elif not self.match:
            assert found(r'class="chip">(.*?)<', evening.tv) == evening.listed, "law 1: the TV"
        elif not (play := self.match.play).is_over:
            players = self.shown.get("players", [])
            assert len(set(players)) == len(players), "law 1: two players have one name"
            teams = {
                name: label for team, label in enumerate(play.cast.teams) for name in play.cast.members(team)
            }
            assert teams == {name: self.team_of(name) for name in model.playing if play.cast.teams}, (
                "law 1: the teams"
            )
            seats = {phone: evening.seat(phone) for phone in self.awake}
            alone = [seat for seat in seats.values() if seat and seat not in play.cast.teams]
            assert len(set(alone)) == len(alone), "law 1: two phones have one seat"
            for phone, seat in seats.items():
                if (name := model.owners.get(phone)) and seat in play.cast.teams:
                    assert seat == teams.get(name), "law 1: a phone sits with another team than its owner"
                elif (
                    name in players
                    and seat is None
                    and phone.device.number not in evening.table.navigation.party.seats
                ):
                    assert name in alone, "law 1: a player's own phone has no seat"

    @invariant()
    def what_was_accepted_is_in_force(self):
        words = {"tonight": len(self.model.texts)} if self.model.words else {}
        assert self.evening.decks() == dict.fromkeys(self.model.decks, 20) | words, "law 5: decks and words"
        for game in self.evening.table.server.view["games"] or ():
            offered = {option["name"]: option["chosen"] for option in game["options"]}
            assert offered[rule_of(game["name"])[1]] == self.model.seconds(game["name"]), (
                "law 5: what Begin offers"
            )

    @invariant()
    def no_game_is_lost(self):
        navigation = self.evening.table.navigation
        kept = {name: standing(match) for name, match in navigation.aside.items()}
        assert kept == self.model.aside, "law 6: the games that are set aside"
        assert not (self.match and self.match.game in kept), "law 6: two games of one kind"
        if not navigation.turn_runs:
            offered = found(r'data-do="carry_on" data-game="(.*?)"', self.host)
            assert set(offered) == set(kept), "law 6: the host's page"

    @invariant()
    def every_total_is_a_recount(self):
        evening, games = self.evening, self.evening.history()
        tonights = [
            game for game in games if datetime.fromisoformat(game.date).timestamp() > self.model.last_night
        ]
        self.model.finished |= set(league_of(games)) & self.model.known
        assert evening.league() == league_of(games), "law 8: the league"
        assert evening.league("Tonight") == league_of(tonights), "law 8: tonight's league"
        view = evening.table.server.view["game"]
        if view and (ending := self.match.ending):
            wins = Counter(side_that_won(game) for game in tonights if game.game == ending.game)
            assert view["tonight"] == ", ".join(f"{side} {wins[side]}" for side in ending.result.sides), (
                "law 8: tonight"
            )
            scores = [
                game.score for game in games if (game.game, game.options) == (ending.game, ending.choices)
            ]
            scores.remove(ending.result.score)
            is_best = (
                bool(scores)
                and ending.result.score > max(scores)
                and ending.result.outcome not in ("lost", "draw")
            )
            assert view["is_record"] == is_best, "law 8: the best score"


class LaptopMachine(PartyMachine):
    """There are only the pages, so a press on the box stands for a program's."""

    has_box = False
