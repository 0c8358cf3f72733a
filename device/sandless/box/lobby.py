"""What can begin now, with whom and on which cards: the party, the rules and the catalogue put together."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sandless.backend import Notice
from sandless.box.records import Records
from sandless.files.mistakes import Mistake, Where, all_of
from sandless.gamekit import cast
from sandless.gamekit.cards import MIX, Deck, TooFew, distinct
from sandless.gamekit.catalogue import TONIGHT, Catalogue, Source, Sources
from sandless.gamekit.game import Game, Table
from sandless.gamekit.options import BOX, PRINTED, Choices, Option, cards_of, cards_option, complete
from sandless.gamekit.piles import MOST_CARDS
from sandless.gamekit.play import Play
from sandless.gamekit.refusal import Refusal

Games = Mapping[str, Game]


class Dealing(NamedTuple):
    """A game that has been asked for. Its cards are drawn off the loop, and come back as `Dealt`."""

    id: str
    game: Game
    table: Table
    sources: Mapping[str, Sources]  # by the deck's name
    seed: str
    notices: Sequence[Notice]
    names: Mapping[str, str] = {}  # of the decks that are one source each, by its path
    request: int | None = None  # the number of a page's, which is answered once the game has begun

    def deal(self, draw: Callable[[Source, Random], Deck], can_draw: Callable[[str], bool]) -> "Dealt":
        """Begins the game. `can_draw` says whether the OLED can show a card."""
        chance = Random(self.seed)
        decks = {name: [draw(source, chance) for source in each] for name, each in self.sources.items()}
        for each in decks.values():  # a file may have changed since it was chosen
            self.game.check_decks(each)
        own = {
            source.path: frozenset(self.game.cards_in(deck))
            for name, each in decks.items()
            for source, deck in zip(self.sources[name], each, strict=True)
            if not deck.is_general
        }
        doubtful = (*own.values(), [word.text for word in self.table.words])
        undrawable = frozenset(card for cards in doubtful for card in cards if not can_draw(card))
        play = self.game.begin(self.table._replace(decks=decks, undrawable=undrawable), chance)
        return Dealt(self.id, play, unseen=self._unseen(own, play))

    def _unseen(self, own: Mapping[str, frozenset[str]], play: Play) -> dict[str, frozenset[str]]:
        """The unseen cards of each theme or deck of the table's own that is small enough to be used up."""
        in_piles, found = {card.casefold() for pile in play.piles.values() for card in pile.cards}, {}
        for path, cards in own.items():
            unseen = frozenset(key for key in map(str.casefold, cards) if key not in self.table.seen)
            if len(unseen) < MOST_CARDS:
                found[self.names.get(path) or path.replace("\\", "/").rpartition("/")[2]] = unseen & in_piles
        return found


class Dealt(NamedTuple):
    id: str
    play: Play | None
    trouble: str = ""  # why there is none
    unseen: Mapping[str, frozenset[str]] = {}  # as a `Match` has it


class Lobby(NamedTuple):
    games: Games
    catalogue: Catalogue
    records: Records
    aside: Collection[str] = ()  # the games of which one is set aside

    def decks(self, game: Game) -> dict[str, Sources]:
        """Those that the game can play or mix, in the menu's order. An owner's hides a shipped namesake."""
        if not game.needs.decks:
            return {}
        own, shipped = dict(self.catalogue.decks), self.catalogue.shipped.get(game.name, {})
        if game.needs.guests_words and (words := self.records.party.words):
            own[TONIGHT] = Source(
                "",
                Deck.empty(Where(TONIGHT))._replace(words={"": list(distinct(word.text for word in words))}),
            )
        decks = {name: sources for name, sources in shipped.items() if name == BOX}
        decks |= {name: (source,) for name, source in own.items() if suits(game, source)}
        taken = set(map(str.casefold, decks))
        return decks | {name: sources for name, sources in shipped.items() if name not in taken}

    def options(self, game: Game) -> tuple[Option, ...]:
        return game.options(len(self.records.party.playing), list(self.decks(game)))

    def handicaps(self, name: str) -> list[Option]:
        """The options of that game which a player can have their own value for."""
        if (game := self.games.get(name)) is None:
            return []
        keys = {each.key.rpartition(".")[2] for each in game.settings if each.fills == "handicaps"}
        return [option for option in self.options(game) if option.name in keys] if keys else []

    def deck_named(self, game: Game, text: object) -> str | None:
        """As `--cards` would take it."""
        name = cards_option(PRINTED, self.decks(game)).read(str(text))
        return None if name is None else str(name)

    def table(self, game: Game, wanted: Choices) -> Table:
        """A handicap whose deck has gone is left with the table's."""
        party, needs, choices = self.records.party, game.needs, complete(self.options(game), wanted)
        if needs.teams:
            players = cast.in_teams(party.in_teams(int(choices.get("teams", needs.teams))))
        else:
            usual = (
                min(max(len(party.playing), needs.players.start), needs.players[-1]) if needs.players else 0
            )
            players = cast.in_order(party, int(choices.get("players", usual)))
        handicaps = {name: dict(own) for name, own in party.handicaps_in(game.name).items()}
        for own in handicaps.values():
            if "cards" in own and (deck := self.deck_named(game, own.pop("cards"))):
                own["cards"] = deck
        words, names = (
            party.words if needs.guests_words else (),
            {each.id: each.name for each in party.people},
        )
        return Table(choices, players, handicaps, words, self.records.seen, names=names)

    def left_out(self, game: Game, table: Table) -> list[Notice]:
        """Who plays but gets no place at this table, and why."""
        places = len(table.cast.players)
        names = [person.name for person in self.records.party.playing[places:]]
        if not (game.needs.players and names):
            return []
        why = (
            f"{game.title} takes up to {places}"
            if places == game.needs.players[-1]
            else f"Players is set to {places}"
        )
        return [Notice(f"{all_of(names)} {'is' if len(names) == 1 else 'are'} left out:", why)]

    def warnings(self, game: Game, table: Table) -> list[Notice]:
        """What the table should know, though the game can begin."""
        players = table.cast
        empty = [name for team, name in enumerate(players.teams) if not players.members(team)]
        lopsided = [Notice(f"Nobody is in {all_of(empty)}:", "set the teams in Who plays")] if empty else []
        return [*self.left_out(game, table), *(lopsided if players.players else ()), *game.warnings(table)]

    def lost_decks(self, game: Game) -> dict[str, Notice]:
        """The handicaps that name a deck which has gone, by the player's name in lower case."""
        party, lost = self.records.party, {}
        for name, own in party.handicaps_in(game.name).items():
            if "cards" in own and not self.deck_named(game, own["cards"]):
                who = person.name if (person := party.called(name)) else name.title()
                lost[name] = Notice(f"{who} gets the table's cards:", f"there is no deck {own['cards']}")
        return lost

    def order(self, game: Game, wanted: Choices, id: str, seed: str) -> Dealing:
        """Raises a Refusal if the game cannot begin yet."""
        table, decks = self.table(game, wanted), self.decks(game)
        if why := game.why_not(table):
            raise Refusal(why)
        names = [cards_of(table.choices)] if game.needs.decks else []
        names += (str(own["cards"]) for own in table.handicaps.values() if "cards" in own)
        sources = {
            name: decks.get(name)
            or tuple(each for part in dict.fromkeys(name.split(MIX)) for each in decks[part])
            for name in names
            if name != PRINTED
        }
        for name, each in sources.items():
            if isinstance(mistake := why_unplayable(game, each), TooFew):
                raise Refusal(f"The deck {name} {mistake.what}")
        here = {player.name.lower() for player in table.cast.players.values()}
        lost = [notice for name, notice in self.lost_decks(game).items() if name in here]
        by_path = {each[0].path: name for name, each in decks.items() if len(each) == 1}
        return Dealing(id, game, table, sources, seed, [*self.warnings(game, table), *lost], by_path)


def suits(game: Game, source: Source) -> bool:
    """Whether the game can play it, alone or in a mix."""
    return game.needs.decks and isinstance(why_unplayable(game, [source]), TooFew | None)


def why_unplayable(game: Game, sources: Sequence[Source]) -> Mistake | None:
    """Why the game cannot play these together. A shipped deck has no outline, and fills any mix."""
    try:
        if outlines := [source.outline for source in sources if source.outline]:
            game.check_decks(outlines)
    except TooFew as mistake:
        return mistake if len(outlines) == len(sources) else None
    except Mistake as mistake:
        return mistake
    return None
