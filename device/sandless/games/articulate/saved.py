"""Articulate Express, saved. Its keys are a promise: to change one, add an Upgrade."""

import re

from sandless.gamekit.cast import BY_NAME, NUMBERED
from sandless.gamekit.phases import BUZZER_SECONDS
from sandless.gamekit.save_format import (
    Json,
    SaveFormat,
    Upgrade,
    piles_in_dealing_order,
    read_phase,
    read_piles,
    write_phase,
    write_piles,
)

from .play import Articulate, Guess, LastTurn, Setup
from .players import Allowance, Credit
from .rules import START, Outcome, Progress, Rules, Score, Terms, Turn, turns_for


def write_setup(play: Articulate) -> Json:
    setup, rules = play.setup, play.setup.rules
    return {
        "level": setup.level,
        "cards": setup.cards,
        "seconds": setup.seconds,
        "buzzer_seconds": setup.buzzer_seconds,
        "targets": {str(turns): targets for turns, targets in rules.targets.items()},
        "colours": rules.colours,
        "passes": rules.passes_per_turn,
        "categories": setup.categories,
        "handicaps": {name: [own.seconds, own.passes, own.own_deck] for name, own in setup.handicaps.items()},
        "piles": write_piles(setup.piles),
        "hints": setup.hints,
        "luck": rules.luck,
        "first": setup.first,
    }


def read_setup(saved: Json) -> Setup:
    targets = {int(turns): tuple(targets) for turns, targets in saved["targets"].items()}
    return Setup(
        level=saved["level"],
        cards=saved["cards"],
        seconds=saved["seconds"],
        buzzer_seconds=saved["buzzer_seconds"],
        rules=Rules(targets, tuple(saved["colours"]), saved["passes"], saved["luck"]),
        categories=saved["categories"],
        handicaps={name: Allowance(*own) for name, own in saved["handicaps"].items()},
        piles=read_piles(saved["piles"]),
        hints=saved["hints"],
        first=tuple(saved["first"]),
    )


def write_play(play: Articulate) -> Json:
    last = play.last and {
        "outcomes": _write_turn(play.last.turn),
        "words": play.last.words,
        "closed": play.last.closed and _write_progress(play.last.closed),
    }
    return _write_progress(play.progress) | {
        "phase": write_phase(play.phase),
        "order": play.order,
        "outcomes": _write_turn(play.turn),
        "describing": play.describing,
        "used": play.used,
        "credits": [[credit.player, credit.words] for credit in play.credits],
        "last": last,
        "guess": play.guess and [play.guess.card, play.guess.clock],
        "shown": play.shown,
        "read": play.read,
        "cuts": list(play.cuts.items()),
        "on_oled": list(play.on_oled.items()),
        "calls": play.calls,
    }


def read_play(saved: Json, setup: Setup) -> Articulate:
    last = saved["last"]
    closed = last and last["closed"] and _read_progress(last["closed"], setup.rules)
    return Articulate(
        phase=read_phase(saved["phase"]),
        setup=setup,
        progress=_read_progress(saved, setup.rules),
        order=tuple(saved["order"]),
        turn=_read_turn(saved["outcomes"]),
        describing=saved["describing"],
        used=saved["used"],
        credits=tuple(Credit(player, words) for player, words in saved["credits"]),
        last=last and LastTurn(_read_turn(last["outcomes"]), tuple(last["words"]), closed),
        guess=saved["guess"] and Guess(*saved["guess"]),
        shown=saved["shown"],
        read=saved["read"],
        cuts={card: tuple(places) for card, places in saved["cuts"]},
        on_oled=dict(saved["on_oled"]),
        calls=tuple(saved["calls"]),
    )


def _write_turn(turn: Turn) -> str:
    """A letter for each card, since a long turn is saved again at every press."""
    return "".join(map(_LETTERS.__getitem__, turn.outcomes))


def _read_turn(saved: str) -> Turn:
    return Turn(tuple(map(_OUTCOMES.__getitem__, saved)))


_LETTERS = {outcome: outcome.value[0] for outcome in Outcome}
_OUTCOMES = {letter: outcome for outcome, letter in _LETTERS.items()}


def _write_progress(progress: Progress) -> Json:
    return {
        "players": progress.players,
        "round": progress.round,
        "space": progress.space,
        "turns_played": progress.turns_played,
        "scores": [[score.space, score.target, score.tries] for score in progress.scores],
        "last_target": progress.last_target,
        "agreed": progress.agreed and [progress.agreed.target, progress.agreed.turns],
        "skips": progress.skips,
        "pace": progress.pace,
        "extra": progress.extra,
    }


def _read_progress(saved: Json, rules: Rules) -> Progress:
    return Progress(
        rules=rules,
        players=saved["players"],
        round=saved["round"],
        space=saved["space"],
        turns_played=saved["turns_played"],
        scores=tuple(Score(space, target, tries) for space, target, tries in saved["scores"]),
        last_target=saved["last_target"],
        agreed=saved["agreed"] and Terms(*saved["agreed"]),
        skips=saved["skips"],
        pace=saved["pace"],
        extra=saved["extra"],
    )


def _setup_from_1(setup: Json) -> Json:
    return setup | {"buzzer_seconds": BUZZER_SECONDS, "handicaps": {}}


def _play_from_1(play: Json, setup: Json) -> Json:
    """Version 1 had the printed targets for however many played, so a game from then keeps those.

    It counted a turn's guesses and passes without their order, so the passes are taken to have come last.
    """
    turns = turns_for(play["players"])
    printed = (START, *setup["targets"][str(turns)])
    in_turn = play["phase"]["screen"] in ("turn", "buzzer", "verdict", "tally")
    given = setup["names"]
    apart = (
        f"{name} {given[:at].count(name) + 1}" if name in given[:at] else name
        for at, name in enumerate(given)
    )
    names = [*apart, *(f"Player {number}" for number in range(len(given) + 1, 9))][: play["players"]]
    verdicts = iter("v" if valid else "i" for valid in play["verdicts"])
    others = iter("g" * play["guessed"] + "p" * play["skipped"])
    cards = range(play["card"] + 1)
    return play | {
        "last_target": printed[play["round"] - 1],
        "agreed": [printed[play["round"]], turns] if in_turn or play["turns_played"] else None,
        "skips": 0,
        "names": names,
        "outcomes": "".join(
            next(verdicts, "d") if card in play["disputed"] else next(others, "u") for card in cards
        ),
        "describing": names[play["turns_played"] % play["players"]] if in_turn else None,
        "credits": [],
        "last": None,
    }


def _play_from_2(play: Json, setup: Json) -> Json:
    """Version 2 knew players only by name, and took "Player 3" for nobody's. Those names become the keys."""
    names = dict.fromkeys([*play["names"], *(name for name, _ in play["credits"]), play["describing"]])
    cast = [[name, NUMBERED if re.fullmatch(r"Player \d", name) else BY_NAME, name] for name in names if name]
    return play | {"order": play["names"], "cast": cast}


def _play_from_3(play: Json, setup: Json) -> Json:
    """Version 3 kept neither the time of a green nor the cards that Undo had wound back."""
    return play | {"guess": None, "shown": {}, "read": {}, "cuts": []}


def _setup_from_4(setup: Json) -> Json:
    return setup | {"piles": piles_in_dealing_order(setup["piles"]), "hints": {}}


def _play_from_4(play: Json, setup: Json) -> Json:
    """Version 4 had no side piles."""
    return play | {"cuts": [[card, [place, 0, 0]] for card, place in play["cuts"]], "on_oled": []}


def _setup_from_5(setup: Json) -> Json:
    return setup | {"luck": 0, "first": []}


def _play_from_5(play: Json, setup: Json) -> Json:
    """Version 5 had only printed targets, and did not keep who had been skipped."""
    last, printed = play["last"], {"pace": None, "extra": 0}
    last = last and last | {"closed": last["closed"] and last["closed"] | printed}
    return play | printed | {"last": last, "calls": [player for player, _ in play["credits"]]}


UPGRADES = (
    Upgrade(_setup_from_1, _play_from_1),
    Upgrade(play=_play_from_2),
    Upgrade(play=_play_from_3),
    Upgrade(_setup_from_4, _play_from_4),
    Upgrade(_setup_from_5, _play_from_5),
)
SAVE_FORMAT = SaveFormat(write_setup, read_setup, write_play, read_play, UPGRADES)
