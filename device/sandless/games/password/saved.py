"""Password Express, saved."""

from sandless.gamekit.form import Form, Json, read_phase, read_piles, write_phase, write_piles
from sandless.gamekit.phases import Phase

from .play import Dry, Password, Placing, Reveal, Setup, StarCount
from .rules import Claim, Dispute, Place, Round, Row, Rules, Standings, Team, Token


def write_setup(play: Password) -> Json:
    setup, rules = play.setup, play.setup.rules
    return {
        "level": setup.level,
        "cards": setup.cards,
        "seconds": setup.seconds,
        "tokens_per_team": rules.tokens_per_team,
        "blank_turns": rules.blank_turns,
        "stars": rules.stars,
        "names": setup.names,
        "colours": setup.colours,
        "rows": [[row.subject, row.letter, row.positions] for row in setup.rows],
        "piles": write_piles(setup.piles),
    }


def read_setup(saved: Json) -> Setup:
    return Setup(
        level=saved["level"],
        cards=saved["cards"],
        seconds=saved["seconds"],
        rules=Rules(saved["tokens_per_team"], saved["blank_turns"], saved["stars"]),
        names=tuple(saved["names"]),
        colours=tuple(saved["colours"]),
        rows=tuple(Row(subject, letter, tuple(positions)) for subject, letter, positions in saved["rows"]),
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
    return Password(_read_phase(saved["phase"]), setup, standings, keyed, saved["silence_is_play"])


def _write_phase(phase: Phase) -> Json:
    match phase:
        case Reveal(ends, row):
            return {"screen": "reveal", "ends": ends, "row": row}
        case Placing(cursor):
            return {"screen": "place", "cursor": cursor}
        case StarCount(count, team):
            return {"screen": "tally", "count": count, "team": team.name}
    return write_phase(phase)


def _read_phase(saved: Json) -> Phase:
    match saved["screen"]:
        case "reveal":
            return Reveal(saved["ends"], saved["row"])
        case "place":
            return Placing(_place(saved["cursor"]))
        case "tally":
            return StarCount(saved["count"], Team[saved["team"]])
        case "dry":
            return Dry()
    return read_phase(saved)


def _place(saved: list[int] | None) -> Place | None:
    return (saved[0], saved[1]) if saved else None


def _token(team: str, place: list[int] | None) -> Token:
    return Token(Team[team], _place(place))


FORM = Form(write_setup, read_setup, write_play, read_play)
