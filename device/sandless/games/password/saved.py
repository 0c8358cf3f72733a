"""Password Express, saved. Its keys are a promise: to change one, add an Upgrade."""

from typing import Any

from sandless.gamekit.cast import BY_NAME
from sandless.gamekit.phases import BUZZER_SECONDS, Phase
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

from .dealing import Deal
from .play import BY_BOX, Dry, Password, Placing, Reveal, Setup, StarCount
from .rules import ROWS, TURNED_OVER, Claim, Dispute, Place, Round, Row, Rules, Standings, Team, Token


def write_setup(play: Password) -> Json:
    setup, rules, deal = play.setup, play.setup.rules, play.setup.deal
    return {
        "level": setup.level,
        "cards": setup.cards,
        "seconds": setup.seconds,
        "zeros": setup.zeros,
        "scoring": setup.scoring,
        "reveal_seconds": setup.reveal_seconds,
        "buzzer_seconds": setup.buzzer_seconds,
        "tokens_per_team": rules.tokens_per_team,
        "blank_turns": rules.blank_turns,
        "stars": rules.stars,
        "colours": setup.colours,
        "rows": list(map(_write_row, deal.rows)),
        "spares": deal.spares,
        "depths": deal.depths,
        "answers": deal.answers,
        "letters": deal.letters,
        "fair": deal.is_fair,
        "own": deal.own,
        "piles": write_piles(setup.piles),
    }


def read_setup(saved: Json) -> Setup:
    return Setup(
        level=saved["level"],
        cards=saved["cards"],
        seconds=saved["seconds"],
        zeros=saved["zeros"],
        scoring=saved["scoring"],
        reveal_seconds=saved["reveal_seconds"],
        buzzer_seconds=saved["buzzer_seconds"],
        rules=Rules(saved["tokens_per_team"], saved["blank_turns"], saved["stars"]),
        colours=tuple(saved["colours"]),
        deal=Deal(
            rows=tuple(map(_read_row, saved["rows"])),
            spares=tuple(saved["spares"]),
            depths=saved["depths"],
            answers={subject: tuple(answers) for subject, answers in saved["answers"].items()},
            letters=tuple(saved["letters"]),
            is_fair=saved["fair"],
            own=tuple(saved["own"]),
        ),
        piles=read_piles(saved["piles"]),
    )


def write_play(play: Password) -> Json:
    standings, round = play.standings, play.round
    return {
        "phase": _write_phase(play.phase),
        "starter": standings.starter.name,
        "points": standings.points,
        "team": round.team.name,
        "turn": round.turn,
        "blanks": round.blanks,
        "tokens": [[token.team.name, token.place] for token in round.tokens],
        "claims": [[claim.place, claim.disputed] for claim in round.claims],
        "disputes": [[each.token.team.name, each.token.place, each.turn] for each in round.disputes],
        "judged": round.judged,
        "keyed": play.keyed,
        "silence_is_play": play.silence_is_play,
        "swaps": [[number, _write_row(row)] for number, row in play.swaps],
    }


def read_play(saved: Json, setup: Setup) -> Password:
    round = Round(
        rules=setup.rules,
        team=Team[saved["team"]],
        turn=saved["turn"],
        blanks=saved["blanks"],
        tokens=tuple(_token(team, place) for team, place in saved["tokens"]),
        claims=tuple(Claim(_place(place), disputed) for place, disputed in saved["claims"]),
        disputes=tuple(Dispute(_token(team, place), turn) for team, place, turn in saved["disputes"]),
        judged=saved["judged"],
    )
    standings = Standings(round, Team[saved["starter"]], tuple((a, b) for a, b in saved["points"]))
    keyed = tuple(((row, column), clock) for (row, column), clock in saved["keyed"])
    swaps = tuple((number, _read_row(row)) for number, row in saved["swaps"])
    return Password(_read_phase(saved["phase"]), setup, standings, keyed, saved["silence_is_play"], swaps)


def _write_row(row: Row) -> list[Any]:
    return [row.subject, row.letter, row.positions]


def _read_row(saved: list[Any]) -> Row:
    subject, letter, positions = saved
    return Row(subject, letter, tuple(positions))


def _write_phase(phase: Phase) -> Json:
    match phase:
        case Reveal(ends, row):
            return {"screen": "reveal", "ends": ends, "row": row}
        case Placing(cursor):
            return {"screen": "place", "cursor": cursor}
        case StarCount(count, team, is_typing):
            return {"screen": "tally", "count": count, "team": team.name, "typing": is_typing}
    return write_phase(phase)


def _read_phase(saved: Json) -> Phase:
    match saved["screen"]:
        case "reveal":
            return Reveal(saved["ends"], saved["row"])
        case "place":
            return Placing(_place(saved["cursor"]))
        case "tally":
            return StarCount(saved["count"], Team[saved["team"]], saved["typing"])
        case "dry":
            return Dry()
    return read_phase(saved)


def _place(saved: list[int] | None) -> Place | None:
    return (saved[0], saved[1]) if saved else None


def _token(team: str, place: list[int] | None) -> Token:
    return Token(Team[team], _place(place))


def _setup_from_1(setup: Json) -> Json:
    rows = setup["rows"]
    zeros = sum(TURNED_OVER in positions for *_, positions in rows[:ROWS])
    return setup | {
        "zeros": zeros if rows and setup["level"] == "advanced" else ROWS,
        "scoring": BY_BOX,
        "reveal_seconds": 1.5,
        "buzzer_seconds": BUZZER_SECONDS,
        "members": [[], []],
        "spares": [],
        "depths": {subject: depth for depth, (subject, *_) in enumerate(rows, 1)},
        "answers": {},
        "letters": [letter for _, letter, _ in rows],
        "fair": False,
    }


def _play_from_2(play: Json, setup: Json) -> Json:
    """Version 2 fixed the teams as the game began, and knew their members only by name."""
    cast = [[name, BY_NAME, name, team] for team, names in enumerate(setup["members"]) for name in names]
    return play | {"cast": cast, "teams": setup["names"]}


def _play_from_3(play: Json, setup: Json) -> Json:
    """In version 3 a count of stars could not be typed."""
    return play | {"phase": play["phase"] | {"typing": False}}


def _setup_from_4(setup: Json) -> Json:
    return setup | {"piles": piles_in_dealing_order(setup["piles"]), "own": []}


UPGRADES = (
    Upgrade(_setup_from_1, lambda play, setup: play | {"swaps": []}),
    Upgrade(play=_play_from_2),
    Upgrade(play=_play_from_3),
    Upgrade(_setup_from_4),
)
SAVE_FORMAT = SaveFormat(write_setup, read_setup, write_play, read_play, UPGRADES)
