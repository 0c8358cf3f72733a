"""Fishbowl, saved. Its keys are a promise: to change one, add an Upgrade."""

from sandless.gamekit.save_format import Json, read_phase, read_piles, write_phase, write_piles

from .play import Author, Fishbowl, Setup
from .rules import Bowl, Turn


def write_setup(play: Fishbowl) -> Json:
    setup = play.setup
    return {
        "cards": setup.cards,
        "words": setup.words,
        "seconds": setup.seconds,
        "passes": setup.passes,
        "rounds": setup.rounds,
        "piles": write_piles(setup.piles),
        "authors": [[[author.id, author.name] for author in each] for each in setup.authors],
    }


def read_setup(saved: Json) -> Setup:
    return Setup(
        cards=saved["cards"],
        words=saved["words"],
        seconds=saved["seconds"],
        passes=saved["passes"],
        rounds=tuple(saved["rounds"]),
        piles=read_piles(saved["piles"]),
        authors=tuple(tuple(Author(id, name) for id, name in each) for each in saved["authors"]),
    )


def write_play(play: Fishbowl) -> Json:
    bowl = play.bowl
    return {
        "phase": write_phase(play.phase),
        "size": bowl.size,
        "seed": bowl.seed,
        "out": f"{bowl.out:x}",
        "dealt": bowl.dealt,
        "draws": bowl.draws,
        "points": play.points,
        "described": play.described,
        "team": play.team,
        "turn": play.turn and _write_turn(play.turn),
        "carried": play.carried,
    }


def read_play(saved: Json, setup: Setup) -> Fishbowl:
    return Fishbowl(
        phase=read_phase(saved["phase"]),
        setup=setup,
        bowl=Bowl(saved["size"], saved["seed"], int(saved["out"], 16), saved["dealt"], saved["draws"]),
        points=tuple(map(tuple, saved["points"])),
        described=tuple(saved["described"]),
        team=saved["team"],
        turn=saved["turn"] and _read_turn(saved["turn"]),
        carried=saved["carried"],
    )


def _write_turn(turn: Turn) -> Json:
    return {
        "team": turn.team,
        "describer": turn.describer,
        "word": turn.word,
        "passes": turn.passes,
        "won": turn.won,
        "disputed": turn.disputed,
        "judged": turn.judged,
        "spare": turn.spare,
    }


def _read_turn(saved: Json) -> Turn:
    return Turn(
        team=saved["team"],
        describer=saved["describer"],
        word=saved["word"],
        passes=saved["passes"],
        won=tuple(saved["won"]),
        disputed=tuple(saved["disputed"]),
        judged=saved["judged"],
        spare=saved["spare"],
    )
