"""The guests' words: what a phone can do to its own, and what it and the host are told of them."""

from collections.abc import Sequence

from sandless.box import requests as asks
from sandless.box.navigation import Navigation, Reaction
from sandless.gamekit.party import MOST_WORDS, Party, Word

WILL_COME = "It will come in the next game that uses tonight's words."
NOT_NOW = "This game's cards are dealt already."
STILL_DEALT = "The game under way may still deal the old one."


def carry_out(navigation: Navigation, ask: asks.WordsAsk, device: int | None, date: float) -> Reaction:
    """What it says is the same whether or not another guest has that word."""
    party, match = navigation.party, navigation.match
    is_dealt = bool(match and match.play.piles and not match.play.is_over)
    match ask:
        case asks.AddWord(word, name) if name:  # a repeat is not remarked on, or anyone could try guesses
            party = party.add_word_for(name, word, date)
            said = [f"Added for {name}.", NOT_NOW * is_dealt, WILL_COME]
        case asks.AddWord(word):
            party = party.add_word(word, device, date)
            said = ["Added.", NOT_NOW * is_dealt, WILL_COME]
            if party is navigation.party:
                said = ["You have added that already."]
        case asks.MendWord(old, word):
            party, said = party.mend_word(old, word, device, date), ["Saved."]
            if word.casefold() != old.casefold():
                said += [WILL_COME, STILL_DEALT * is_dealt]
        case asks.DeleteWord(old):
            party, said = party.delete_word(old, device), ["Deleted.", STILL_DEALT * is_dealt]
    return Reaction(_with_words(navigation, party, date), said=" ".join(filter(None, said)))


def saved(navigation: Navigation) -> list[asks.SavedWord]:
    """All of them, for a backup."""
    party, played = navigation.party, _played(navigation)
    names = {person.id: person.name for person in party.people}
    return [
        asks.SavedWord(it.text, names.get(it.author or 0), it.text.casefold() in played) for it in party.words
    ]


def restore(navigation: Navigation, words: Sequence[asks.SavedWord], date: float) -> Navigation:
    """A backup's count as added now, however old it is. One that was played there is played here."""
    party, ids = navigation.party, {person.name.casefold(): person.id for person in navigation.party.people}
    new = (Word(text, ids.get((author or "").casefold()), date) for text, author, _ in words)
    played = {word.text.casefold() for word in words if word.is_played} - _keys(party)
    navigation = _with_words(navigation, party._replace(words=(*party.words, *new)[:MOST_WORDS]), date)
    seen = navigation.records.seen
    return navigation.remember(seen={**seen, **dict.fromkeys(sorted(played), max(seen.values(), default=0))})


def _with_words(navigation: Navigation, party: Party, date: float) -> Navigation:
    if new := _keys(party) - _keys(navigation.party):
        navigation = _renew(navigation, new)
    records = navigation.records.with_words(party)
    return navigation._replace(records=records._replace(tonight=records.tonight.touch(date, precision=0)))


def _keys(party: Party) -> set[str]:
    return {word.text.casefold() for word in party.words}


def _renew(navigation: Navigation, words: set[str]) -> Navigation:
    """In every game that could yet count them as played."""
    match, previous = navigation.match, navigation.previous
    aside = {name: each.renew(words) for name, each in navigation.aside.items()}
    navigation = navigation._replace(aside=aside, previous=previous and previous.renew(words))
    return navigation.with_match(match.renew(words)) if match else navigation


def unplayed(navigation: Navigation) -> int:
    """How many different ones no game has dealt."""
    return len(_keys(navigation.party) - _played(navigation))


def _played(navigation: Navigation) -> set[str]:
    keys = _keys(navigation.party)
    dealt = navigation.match.cards_seen if keys and navigation.match else {}
    return {key for key in keys if key in navigation.records.seen or key in dealt}


def by_device(navigation: Navigation) -> dict[int, list[tuple[str, bool]]]:
    """Each phone's own, with whether it has been played. A game under way gives none of its cards away."""
    party, match, seen = navigation.party, navigation.match, navigation.records.seen
    dealt = match.cards_seen if party.words and match and match.play.is_over else {}
    phones, found = {id: device for device, id in party.owners.items()}, dict[int, list[tuple[str, bool]]]()
    for word in party.words:
        if device := word.device or phones.get(word.author or 0):
            key = word.text.casefold()
            found.setdefault(device, []).append((word.text, key in seen or key in dealt))
    return found
