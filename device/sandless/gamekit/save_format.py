"""What a saved form is, and the parts that games share."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from sandless.gamekit.cast import Cast, Player
from sandless.gamekit.phases import Buzzer, Over, Phase, Ready, RoundEnd, Running, Tally, Verdict
from sandless.gamekit.piles import Pile
from sandless.gamekit.play import Json as Json
from sandless.gamekit.play import Play


class Upgrade(NamedTuple):
    """Turns the JSON of one version of a form into that of the next.

    A play's `cast` and `teams` are the box's own keys, and must stay at its top level.
    """

    setup: Callable[[Json], Json] = lambda setup: setup
    play: Callable[[Json, Json], Json] = lambda play, setup: play  # given the older setup too


class SaveFormat(NamedTuple):
    """A game is saved in two parts: its setup once, and its play after every press."""

    write_setup: Callable[[Any], Json]  # from the play
    read_setup: Callable[[Json], Any]
    write_play: Callable[[Any], Json]
    read_play: Callable[[Json, Any], Play]  # given the setup too
    upgrades: tuple[Upgrade, ...] = ()  # from version 1 on. Add to them, and never edit one.

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def write(self, play: Play) -> Json:
        """The play, with its cast if it has one."""
        players = [[key, *player] for key, player in play.cast.players.items()]
        cast = {"cast": players, "teams": play.cast.teams} if any(play.cast) else {}
        return self.write_play(play) | cast

    def reader(self, setup: Json, version: int) -> Callable[[Json], Play]:
        """What reads the plays of a game that was saved with that setup, in that version."""
        if version == self.version:
            read = self.read_setup(setup)
            return lambda play: replace(self.read_play(play, read), cast=_read_cast(play))
        upgrade = self.upgrades[version - 1]
        read_next = self.reader(upgrade.setup(setup), version + 1)
        return lambda play: read_next(upgrade.play(play, setup))


def _read_cast(play: Json) -> Cast:
    return Cast({key: Player(*player) for key, *player in play.get("cast", ())}, tuple(play.get("teams", ())))


def write_phase(phase: Phase) -> Json:
    match phase:
        case Running(ends, lasts):
            return {"screen": "turn", "ends": ends, "lasts": lasts}
        case Buzzer(ends, timed_out):
            return {"screen": "buzzer", "ends": ends, "timed_out": timed_out}
        case Tally(count):
            return {"screen": "tally", "count": count}
    return {"screen": phase.screen}


def read_phase(saved: Json) -> Phase:
    match saved["screen"]:
        case "turn":
            return Running(saved["ends"], saved["lasts"])
        case "buzzer":
            return Buzzer(saved["ends"], saved["timed_out"])
        case "tally":
            return Tally(saved["count"])
    return {"ready": Ready, "verdict": Verdict, "round": RoundEnd, "over": Over}[saved["screen"]]()


def write_piles(piles: Mapping[str, Pile]) -> Json:
    return {
        name: {"cards": pile.cards, "unseen": pile.unseen, "seed": pile.seed} for name, pile in piles.items()
    }


def read_piles(saved: Json) -> dict[str, Pile]:
    return {name: Pile(tuple(pile["cards"]), pile["unseen"], pile["seed"]) for name, pile in saved.items()}


def piles_in_dealing_order(saved: Json) -> Json:
    """For an Upgrade. Older forms put the cards that earlier games had seen first, and began after them."""
    piles = {}
    for name, pile in saved.items():
        spent, fresh, seed = pile["cards"][: pile["spent"]], pile["cards"][pile["spent"] :], pile["seed"]
        cards = [*fresh, *Random(seed + 1).sample(spent, len(spent))]
        piles[name] = {"cards": cards, "unseen": len(fresh), "seed": seed}
    return piles
