"""What the box carries from one game to the next."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple, Self

from sandless.box.card import Holder
from sandless.box.match import Ending, Match
from sandless.box.tonight import Tonight
from sandless.gamekit.cards import MIX
from sandless.gamekit.catalogue import TONIGHT
from sandless.gamekit.options import MIX_WITH, Choices, Option, Value
from sandless.gamekit.party import Party
from sandless.gamekit.piles import Seen
from sandless.gamekit.play import Json
from sandless.gamekit.sounds import Sound, Volume

MOST_SEEN = 50_000  # cards. Past that, those seen longest ago count as unseen

Contest = tuple[str, tuple[tuple[str, Value], ...]]  # a game and its options, whose scores compare
# A house rule's path; a handicap's game, person's id and option; or nothing, for the teams' names.
RuleKey = tuple[str | int, ...]


def contest(game: str, choices: Choices) -> Contest:
    return game, tuple(sorted(choices.items()))


class Chosen(NamedTuple):
    """An option that somebody set, with the default that it overrode. An older store did not keep that."""

    value: Value
    default: Value | None


class Recount(NamedTuple):
    """The totals, as the history gives them. The bests leave out the games that Undo can still withdraw."""

    bests: Mapping[Contest, int]
    tonight: Tonight
    finishers: frozenset[str]  # names
    ids: frozenset[str]  # of the games that Undo could still withdraw


class Records(NamedTuple):
    volume: Volume | None = None  # until the players choose, the settings do
    choices: Mapping[str, Mapping[str, Chosen]] = {}  # by game and option
    seen: Seen = {}
    bests: Mapping[Contest, int] = {}
    party: Party = Party()
    tonight: Tonight = Tonight()
    holder: Holder | None = None  # of this turn's card, so that a restart moves no card
    pages_on: bool = False
    own_wifi: bool = False  # it has come on, and nobody has turned it off
    admissions: Json = {}  # the code, and the devices that have given it. Only the pages' server reads them
    # A restore asks before it changes these, even if the host has set them back. No value is kept with them,
    # so such a rule still follows the files.
    edited_rules: frozenset[RuleKey] = frozenset()
    offered_rules: Mapping[str, str] = {}  # by field: a restored backup's, until the host picks

    def chosen(self, game: str) -> Choices:
        return {name: each.value for name, each in self.choices.get(game, {}).items()}

    def choose(self, game: str, options: Iterable[Option], choices: Choices) -> Self:
        """Remembers those that are not the default, in place of the game's earlier choices."""
        chosen = {
            option.name: Chosen(choices[option.name], option.default)
            for option in options
            if choices.get(option.name, option.default) != option.default
        }
        return (
            self
            if chosen == self.choices.get(game, {})
            else self._replace(choices={**self.choices, game: chosen})
        )

    def review_choices(self, game: str, options: tuple[Option, ...]) -> Self:
        """A choice is dropped once its default changes, since that change is the later wish."""
        defaults = {option.name: option.default for option in options}
        earlier = self.choices.get(game, {}).items()
        standing = {name: each.value for name, each in earlier if each.default in (None, defaults.get(name))}
        return self.choose(game, options, standing)

    def note_edits(self, *keys: RuleKey) -> Self:
        return self._replace(edited_rules=self.edited_rules.union(keys))

    def rename_deck(self, old: str, new: str) -> Self:
        """In the remembered choices and the handicaps, alone or in a mix."""

        def renamed(option: str, value: Value) -> Value:
            parts = (new if part.casefold() == old.casefold() else part for part in str(value).split(MIX))
            return MIX.join(parts) if option in ("cards", MIX_WITH) else value

        choices = {
            game: {
                option: each._replace(value=renamed(option, each.value)) for option, each in chosen.items()
            }
            for game, chosen in self.choices.items()
        }
        handicaps = {key: renamed(key[-1], value) for key, value in self.party.handicaps.items()}
        return self._replace(choices=choices, party=self.party._replace(handicaps=handicaps))

    def is_record(self, ending: Ending | None) -> bool:
        """Whether it is a win, with a score higher than every earlier game's, of which there is one."""
        if ending is None or ending.result.sound is not Sound.WIN:
            return False
        return ending.result.score > self.bests.get(contest(ending.game, ending.choices), ending.result.score)

    def with_score(self, ending: Ending | None) -> Self:
        """Takes in the score of a game that can no longer be undone."""
        if ending is None:
            return self
        key, score = contest(ending.game, ending.choices), ending.result.score
        return self._replace(bests={**self.bests, key: max(score, self.bests.get(key, score))})

    def see(self, match: Match | None) -> Self:
        """Takes in the cards that a game has dealt."""
        if match is None or not (cards := match.cards_seen):
            return self
        later = 1 + max(self.seen.values(), default=0)
        seen = {card: when for card, when in self.seen.items() if card not in cards}
        seen |= {card: later + cards[card] for card in sorted(cards, key=cards.__getitem__)}
        return self._replace(seen=dict(islice(seen.items(), max(0, len(seen) - MOST_SEEN), None)))

    def with_words(self, party: Party) -> Self:
        """Takes a party whose words have changed.

        A new word is unseen, even if a deck had it. One that has gone leaves the cards seen, so that no copy
        stays behind. With the last one, the guests' deck leaves any mix that was chosen.
        """
        old, new = ({word.text.casefold() for word in each.words} for each in (self.party, party))
        seen, choices = self.seen, self.choices
        if changed := {key for key in old ^ new if key in seen}:
            seen = {card: when for card, when in seen.items() if card not in changed}
        if old and not new:
            choices = {
                game: {name: _without_tonight(each) for name, each in chosen.items()}
                for game, chosen in choices.items()
            }
        return self._replace(party=party, seen=seen, choices=choices)

    def clear_words(self, only_earlier: bool = False) -> Self:
        kept = tuple(word for word in self.party.words if only_earlier and word.is_from_this_run)
        return self.with_words(self.party._replace(words=kept))


def _without_tonight(chosen: Chosen) -> Chosen:
    parts = str(chosen.value).split(MIX)
    others = MIX.join(part for part in parts if part != TONIGHT)
    return chosen._replace(value=others) if others and TONIGHT in parts else chosen
