"""A game with decks begins when its cards come back."""

import pytest

from sandless.box.lobby import Dealt
from sandless.box.requests import BeginGame, Request, Undo
from sandless.box.state import Reply
from sandless.gamekit.refusal import Refusal
from tests.moves import ARTICULATE, WIN, expect


@pytest.fixture
def waiting(start):
    """A box that a page has asked for Password, its replies, and the deal's messages, which are held back."""
    box, replies, held = start(ARTICULATE), [], []
    box.play(WIN + "wait 2; dispute")
    deal = box.daemon._deal
    box.daemon._deal = lambda dealing: held.extend(deal(dealing)) or ()
    box.daemon.watchers.append(lambda step: replies.extend(step.replies))
    box.tell(Request(1, BeginGame("password", {})))
    return box, replies, held


def test_the_page_is_answered_once_the_game_has_begun(waiting):
    box, replies, held = waiting
    assert (box.play()["screen"], replies) == ("menu", [])
    for message in held:
        box.tell(message)
    expect(box.play(), screen="ready", game="password")
    assert replies == [Reply(1, None)]


def test_a_deal_that_fails_says_why_on_the_box_and_the_page(waiting):
    box, replies, _ = waiting
    box.tell(Dealt(box.state.navigation.dealing.id, None, "ours.txt has gone."))
    assert " ".join(box.state.notice) == "ours.txt has gone."
    assert [(type(each.answer), str(each.answer)) for each in replies] == [(Refusal, "ours.txt has gone.")]
    expect(box.play("wait 1; pass"), screen="menu", selected="Password")


def test_undo_is_refused_during_a_deal_and_both_pages_are_answered(waiting):
    box, replies, held = waiting
    for message in (Request(2, Undo()), *held):
        box.tell(message)
    expect(box.play(), screen="ready", game="password")
    assert [(reply.number, isinstance(reply.answer, Refusal)) for reply in replies] == [(2, True), (1, False)]
