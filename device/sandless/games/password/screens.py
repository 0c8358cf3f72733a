"""Password Express on the screen."""

from collections.abc import Mapping

from sandless.backend import WIDTH
from sandless.gamekit.game import Page
from sandless.gamekit.phases import Buzzer, Over, Ready, RoundEnd, Running, Verdict
from sandless.screens.canvas import BODY, FOOTNOTE, RESULT, UNDER_RESULT, Canvas, strip
from sandless.screens.clock import (
    BIG_CLOCK,
    HOW_IT_GOES,
    WHO,
    draw_clock,
    draw_running_clock,
    draw_time_up,
    sand,
)
from sandless.screens.drawable import legible
from sandless.screens.font import BOLD, FIGURES, LARGE, PLAIN, SMALL
from sandless.screens.typeset import Align, Area, fits

from .board import draw_board, subject_of
from .names import marks
from .play import Dry, Password, Placing, Reveal, StarCount
from .rules import MEANINGS, PLACES, ROUNDS, ROWS, Place, Team

SUBJECT = strip(16, 20)
MISSED = strip(32, 8), strip(40, 8)
NO_CLAIMS = "Nobody claimed with green"


def score(play: Password) -> str:
    """The totals, with the tokens' letters since "0:0" would read as a clock."""
    letters = marks(play.cast.teams)
    totals = (f"{letters[team]} {play.standings.total(team)}" for team in Team)
    return ", ".join(totals) if play.keeps_score else ""


def draw(canvas: Canvas, play: Password, clock: int) -> None:
    match play.phase:
        case Ready():
            _ready(canvas, play)
        case Reveal(row=row):
            _reveal(canvas, play, row)
        case Running() as turn:
            _turn(canvas, play, turn, clock)
        case Buzzer(timed_out=timed_out):
            _buzzer(canvas, play, timed_out)
        case Placing(cursor):
            _place(canvas, play, cursor)
        case Dry():
            _scores(canvas, play)
            canvas.write("No answers. Is the round over?", BODY, BOLD)
        case Verdict():
            _verdict(canvas, play)
        case StarCount(count):
            _scores(canvas, play, play.team)
            stars = "star" if count == 1 else "stars"
            canvas.tally(count, f"{stars} for\n{_name(play)}", "Hold +1 to count up")
        case RoundEnd():
            _round(canvas, play)
        case Over():
            _over(canvas, play)


def _name(play: Password) -> str:
    return play.cast.teams[play.team]


def _terms(play: Password, place: Place) -> tuple[str, str]:
    """What a position asks for and what it earns: "T is 2nd" and "2 stars"."""
    row = play.rows[place[0]]
    position = row.positions[place[1]]
    stars = play.setup.rules.stars[position]
    return f"{row.letter} is {MEANINGS[position]}", "1 star" if stars == 1 else f"{stars} stars"


def _scores(canvas: Canvas, play: Password, lit: Team | None = None, sand: float = 1) -> Area:
    """Each team's total, with one team's lit. Gives the space between them."""
    names, side = play.short_names, (canvas.top.width - 26) // 2
    for team, x, align in (Team.A, 2, Align.LEFT), (Team.B, canvas.top.width - side + 2, Align.RIGHT):
        text = f"{names[team]} {play.standings.total(team)}" if play.keeps_score else names[team]
        width = canvas.write(text, Area(x, 0, side - 4, 15), BOLD, align) + 4
        if team is lit:
            canvas.flip(Area(0 if team is Team.A else canvas.top.width - width, 0, width, 14))
    canvas.rule(sand)
    return Area(side + 1, 0, canvas.top.width - 2 * side - 2, 14)


def _ready(canvas: Canvas, play: Password) -> None:
    between = _scores(canvas, play, play.team)
    if play.round.turn > 1:
        canvas.write("next", between, PLAIN)
        draw_board(canvas, play)
        return
    if play.rows:
        canvas.write(f"{_name(play)} to start", strip(17, 15), BOLD)
        canvas.write(f"Round {play.standings.number} of {ROUNDS}", strip(32, 10), PLAIN)
        canvas.write("Green claims each answer", strip(46, 8), SMALL)
    else:
        draw_clock(canvas, play.setup.seconds, BIG_CLOCK)
        canvas.write(_name(play), WHO, BOLD)
        canvas.write("Turn up the cards and start", HOW_IT_GOES, SMALL)
        _footnote(canvas, play)


def _footnote(canvas: Canvas, play: Password) -> None:
    canvas.write(f"Round {play.standings.number} of {ROUNDS}, turn {play.round.turn}", FOOTNOTE, SMALL)


def _reveal(canvas: Canvas, play: Password, number: int) -> None:
    row = play.rows[number]
    canvas.header(f"Row {number + 1} of {ROWS}", score(play))
    subject = subject_of(row)
    canvas.write(subject, strip(16, 30 if len(subject) > 12 else 24), LARGE)
    letter = Area(0, 46, 34, 18)
    canvas.write(row.letter, letter._replace(x=1, width=32), LARGE)
    canvas.flip(letter)
    for column, position in enumerate(row.positions):
        x, stars = 40 + 22 * column, play.setup.rules.stars[position]
        canvas.write(position, Area(x, 46, 22, 10), FIGURES)
        canvas.write("*" * stars if 0 < stars <= 4 else f"{stars}*", Area(x, 56, 22, 8), SMALL)


def _turn(canvas: Canvas, play: Password, turn: Running, clock: int) -> None:
    between = _scores(canvas, play, play.team, sand(turn, clock))
    if play.rows:
        draw_running_clock(canvas, turn, clock, between)
        draw_board(canvas, play)
        return
    draw_running_clock(canvas, turn, clock, BIG_CLOCK)
    canvas.write(_name(play), WHO, BOLD)
    canvas.write(f"+{len(play.round.claims)}", HOW_IT_GOES, FIGURES)
    _footnote(canvas, play)


def _buzzer(canvas: Canvas, play: Password, timed_out: bool) -> None:
    headline = "Full board" if play.round.is_full else "Turn over"
    if play.rows:  # the board stays up, since a key can still dispute a token
        canvas.header("TIME!" if timed_out else headline, score(play))
        canvas.flip(canvas.top)
        draw_board(canvas, play)
    else:
        _scores(canvas, play, play.team)
        if timed_out:
            draw_time_up(canvas, Area(0, 17, WIDTH, 37))
        else:
            canvas.write(headline, BODY, LARGE)


def _place(canvas: Canvas, play: Password, cursor: Place | None) -> None:
    number = play.to_place[0]
    word = "the disputed word" if play.round.claims[number].disputed else f"word {number + 1}"
    if cursor is None:
        canvas.header("Take it back?")
    else:
        question = f"{play.short_names[play.team]}: place {word}"
        canvas.write(question, canvas.top._replace(height=8), SMALL, Align.LEFT)
        canvas.write(": ".join(_terms(play, cursor)), canvas.top._replace(y=8, height=8), SMALL, Align.LEFT)
    draw_board(canvas, play)


def _verdict(canvas: Canvas, play: Password) -> None:
    round = play.round
    (team, place), turn = round.to_judge[0]
    canvas.header(f"Dispute {round.judged + 1}/{len(round.disputes)}", score(play))
    names = play.short_names
    answered, disputing = names[team], names[team.other]
    if place:
        canvas.write(subject_of(play.rows[place[0]]), SUBJECT, LARGE)
        detail = f"{answered}: {', '.join(_terms(play, place))}"
    else:
        order = sum(dispute.turn == turn for dispute in round.disputes[: round.judged + 1])
        canvas.write(f"{_name(play)}'s word", SUBJECT, LARGE)
        detail = f"Turn {turn}, dispute {order}"
    canvas.write(detail, strip(36, 10), PLAIN)
    canvas.pair(f"{answered} -1, token off", f"{disputing} -1", FOOTNOTE, SMALL)


def _round(canvas: Canvas, play: Password) -> None:
    _scores(canvas, play)
    number, names = play.standings.number, play.short_names
    gains = ", ".join(f"{names[team]} {play.standings.points[-1][team]:+}" for team in Team)
    following = f"Round {number + 1}: {names[play.team]} to start"
    if missed := _missed(play):
        canvas.write(NO_CLAIMS if play.nobody_claimed else f"Round {number}: {gains}", strip(16, 8), SMALL)
        canvas.write("You could have said:", strip(24, 8), SMALL)
        for example, line in zip(_fitting_first(missed), MISSED, strict=False):
            canvas.write(example, line, SMALL)
        canvas.write(following, FOOTNOTE, SMALL)
    else:
        canvas.write(f"Round {number} is over", strip(17, 15), BOLD)
        outcome = gains if play.keeps_score else "Whoever is behind starts"
        canvas.write(NO_CLAIMS if play.nobody_claimed else outcome, strip(34, 10), PLAIN)
        canvas.write(following, strip(45, 10), PLAIN)


def _over(canvas: Canvas, play: Password) -> None:
    leader = play.standings.leader
    _scores(canvas, play, leader)
    if not play.keeps_score:
        canvas.write("Add up the cards", RESULT, BOLD)
        return
    canvas.write("A draw" if leader is None else f"Won by {_name(play)}!", RESULT, BOLD)
    opening = "No claims." if play.nobody_claimed else "Missed:"
    if missed := [f"{opening} {example}" for example in _missed(play)]:
        canvas.write(_fitting_first(missed)[0], UNDER_RESULT, SMALL)
    elif play.nobody_claimed:
        canvas.write("No claims in the last round", UNDER_RESULT, SMALL)


def _missed(play: Password) -> list[str]:
    """Open positions, each with an answer, going round the rows so that each has its say."""
    examples, board = list(map(play.examples, play.rows)), play.round.board
    places = sorted(PLACES if examples else (), key=lambda place: (place[1] - place[0]) % ROWS)
    missed = ((place, examples[place[0]][place[1]]) for place in places if place not in board)
    return [f"{play.name_of(place)}: {answer}" for place, answer in missed if answer and legible(answer, "")]


def _fitting_first(lines: list[str]) -> list[str]:
    """Those that need not shrink come before the rest."""
    return sorted(lines, key=lambda line: not fits(line, FOOTNOTE, SMALL[:1]))


def lesson(stars: Mapping[str, int]) -> tuple[Page, ...]:
    first, second, third, later, absent = (stars[position] for position in MEANINGS)
    worth = f"1st earns {first}, 2nd earns {second}, 3rd earns {third}, later earns {later}, absent {absent}"
    return (
        Page("Two teams", "The smaller team, or else the younger, is A and starts. Agree how strict to be."),
        Page("The board", "Each row has a subject and a letter. Call out an answer that fits both."),
        Page("1 2 3 + 0", "These say where the letter first comes. + is 4th or later, and 0 is not at all."),
        Page("Animals, T", "1 Tiger    2 sTag\n3 caT      + goaT\n0 dog\noTter is 2, never 3."),
        Page("Stars", f"Dots show stars. A letter {worth}.", f"A letter {worth}."),
        Page(
            "Your turn",
            "Press green for each answer, and place them after the buzzer. Yellow ends the turn.",
            "Tap a position on the board for each answer.",
        ),
        Page(
            "Keypad",
            "If there is one, a key takes its position at once. Press it again to dispute.",
            "A tablet that shows the game is a keypad for both teams.",
        ),
        Page(
            "Disputes",
            "Red disputes an answer of this turn. Whoever was wrong loses a point at the end.",
            "Tap a token of this turn to dispute it. Whoever was wrong loses a point at the end.",
        ),
        Page("Four rounds", "A round ends when the board is full or answers dry up. The higher total wins."),
        Page(
            "A slip?",
            "Hold red to pause. From there you can undo, quit, lift or add a token, or swap a row.",
            "Tap Lift or swap to take a token back or change a row. The host can undo.",
        ),
        Page(
            "Two for one", "One answer takes several positions if it fits several rows, or has several words."
        ),
    )
