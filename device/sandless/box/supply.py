"""What the table is told about a game's cards: which the OLED leaves out, and which are used up."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from sandless.backend import Notice
from sandless.box.match import Match
from sandless.files.mistakes import all_of
from sandless.gamekit.party import Word
from sandless.gamekit.piles import FAVOURED, PHONE_ONLY, Pile
from sandless.gamekit.play import Play

MOST_NAMED = 3


class UsedUp(Notice):
    """The pages leave it out of their notices, since they say the same for as long as it is true."""


def phone_only(play: Play) -> tuple[str, ...]:
    """The game's cards that the OLED cannot draw."""
    return _cards_of(tuple(pile for name, pile in play.piles.items() if name.endswith(PHONE_ONLY)))


@lru_cache(maxsize=2)
def _cards_of(piles: tuple[Pile, ...]) -> tuple[str, ...]:
    return tuple(sorted({card for pile in piles for card in pile.cards}))


def left_out(play: Play, secret: Iterable[Word]) -> list[Notice]:
    """Names the first few cards that the OLED cannot draw, but no guest's word."""
    if not (cards := phone_only(play)):
        return []
    hidden = {word.text.casefold() for word in secret}
    named = [card for card in cards if card.casefold() not in hidden][:MOST_NAMED]
    rest = len(cards) - len(named)
    others = f"{rest} more" if named else f"{rest} of the guests' words"
    return [Notice("Left out on the box:", all_of([*named, others] if rest else named))]


def used_up(match: Match) -> list[str]:
    """The table's own decks that have no unseen card left, and the piles that have run out in this game."""
    piles, dealt = match.play.piles, match.dealt
    seen = match.cards_seen.keys() if match.unseen else ()
    decks = [name for name, cards in match.unseen.items() if cards.issubset(seen)]
    names = [name for name in piles if not name.endswith((FAVOURED, PHONE_ONLY))]
    if decks and len(names) == 1:  # a game's only pile says nothing more
        return decks
    return decks + [name for name in names if _has_run_out((name, name + FAVOURED), piles, dealt)]


def _has_run_out(names: Collection[str], piles: Mapping[str, Pile], dealt: Mapping[str, int]) -> bool:
    unseen = {name: piles[name].unseen for name in names if name in piles}
    return any(unseen.values()) and all(dealt.get(name, 0) >= count for name, count in unseen.items())


def used_up_notice(names: Collection[str]) -> list[Notice]:
    return [UsedUp("No new cards are left in", all_of(names))] if names else []
