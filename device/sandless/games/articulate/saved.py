"""Articulate Express, saved."""

from sandless.gamekit.form import Form, Json, read_phase, read_piles, write_phase, write_piles

from .play import Articulate, Setup
from .rules import Progress, Rules, Score, Turn


def write_setup(play: Articulate) -> Json:
    setup, rules = play.setup, play.setup.rules
    return {
        "level": setup.level,
        "cards": setup.cards,
        "seconds": setup.seconds,
        "targets": {str(turns): targets for turns, targets in rules.targets.items()},
        "colours": rules.colours,
        "passes": rules.passes_per_turn,
        "categories": setup.categories,
        "names": setup.names,
        "piles": write_piles(setup.piles),
    }


def read_setup(saved: Json) -> Setup:
    targets = {int(turns): tuple(targets) for turns, targets in saved["targets"].items()}
    return Setup(
        level=saved["level"],
        cards=saved["cards"],
        seconds=saved["seconds"],
        rules=Rules(targets, tuple(saved["colours"]), saved["passes"]),
        categories=saved["categories"],
        names=tuple(saved["names"]),
        piles=read_piles(saved["piles"]),
    )


def write_play(play: Articulate) -> Json:
    progress, turn = play.progress, play.turn
    return {
        "phase": write_phase(play.phase),
        "players": progress.players,
        "round": progress.round,
        "space": progress.space,
        "turns_played": progress.turns_played,
        "scores": [[score.space, score.target, score.tries] for score in progress.scores],
        "card": turn.card,
        "guessed": turn.guessed,
        "skipped": turn.skipped,
        "disputed": turn.disputed,
        "verdicts": turn.verdicts,
        "used": play.used,
    }


def read_play(saved: Json, setup: Setup) -> Articulate:
    progress = Progress(
        rules=setup.rules,
        players=saved["players"],
        round=saved["round"],
        space=saved["space"],
        turns_played=saved["turns_played"],
        scores=tuple(Score(space, target, tries) for space, target, tries in saved["scores"]),
    )
    turn = Turn(
        card=saved["card"],
        guessed=saved["guessed"],
        skipped=saved["skipped"],
        disputed=tuple(saved["disputed"]),
        verdicts=tuple(saved["verdicts"]),
    )
    return Articulate(read_phase(saved["phase"]), setup, progress, turn, saved["used"])


FORM = Form(write_setup, read_setup, write_play, read_play)
