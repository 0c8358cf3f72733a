"""The pause menu, which is the same for every game but for the game's own questions at its end."""

from typing import NamedTuple

from sandless.backend import Button
from sandless.box.match import Match
from sandless.box.menu import Item, NextVolume
from sandless.gamekit.options import after
from sandless.gamekit.play import Question
from sandless.gamekit.players import Lineup


class Paused(NamedTuple):
    match: Match
    item: Item | Question = Item.RESUME
    remark: str | None = None  # what the last press did


class Quitting(NamedTuple):
    match: Match
    item: Item = Item.QUIT


class Answering(NamedTuple):
    """A question is open, and Pass steps through its answers."""

    match: Match
    item: Question
    value: str


Pause = Paused | Quitting | Answering


class Answer(NamedTuple):
    question: Question
    value: str


class Quit:
    """Quitting was confirmed."""


def items(match: Match, lineup: Lineup) -> list[Item | Question]:
    questions = (
        question for question in match.play.questions(lineup) if question.on_box and question.answers
    )
    return [Item.RESUME, Item.UNDO, Item.SOUND, Item.QUIT, *questions]


def undo(match: Match) -> Paused:
    remark = f"Took back: {match.past.action}" if match.past else "Nothing to undo"
    return Paused(match.undo(), Item.UNDO, remark)


def ask(match: Match, question: Question) -> Answering:
    return Answering(match, question, question.current or question.answers[0][0])


def press(pause: Pause, button: Button, lineup: Lineup) -> Pause | Match | Answer | Quit | NextVolume:
    """A bare match is the game resumed."""
    match pause, button:
        case Paused(match, Item.UNDO), Button.CORRECT:
            return undo(match)
        case Paused(_, Item.SOUND), Button.CORRECT:
            return NextVolume()
        case Paused(match, Item.QUIT), Button.CORRECT:
            return Quitting(match)
        case Paused(match, Question() as question), Button.CORRECT:
            return ask(match, question)
        case Paused(match, item), Button.PASS:
            return Paused(match, after(item, items(match, lineup)))

        case Quitting(match), _:
            return Quit() if button is Button.CORRECT else Paused(match, Item.QUIT)

        case Answering(match, question, value), Button.PASS:
            return Answering(match, question, after(value, list(dict(question.answers))))
        case Answering(_, question, value), Button.CORRECT if value != question.current:
            return Answer(question, value)
        case Answering(match, question), _:
            return Paused(match, question if question.on_box else Item.RESUME)
    return pause.match
