"""Putting a game right without a press: what the latest turn won, and who describes next."""

from sandless.gamekit.party import Party
from sandless.gamekit.phases import Buzzer, Ready, Verdict
from sandless.gamekit.play import Correction, Move, listed

from .play import Fishbowl


def offered(play: Fishbowl, party: Party) -> tuple[Correction, ...]:
    """The recap can be mended until the next turn or the round's end."""
    if not isinstance(play.phase, Buzzer | Verdict | Ready):
        return ()
    won = tuple((str(place), each["word"]) for place, each in enumerate(play.recap or ()))
    found = [Correction("card", "Put a word back", won, on_page=False)]
    if isinstance(play.phase, Ready):
        if _at_the_buzzer(play) is not None:
            found.append(Correction("missed", "Count the last word", (("yes", "It was guessed in time"),)))
        if play.after(play.next_up) != play.next_up:
            found.append(Correction("skip", "Skip a describer", listed([play.reader])))
    return tuple(found)


def apply(play: Fishbowl, correction: Correction, value: str, party: Party, clock: int) -> Move:
    """A word that goes back is not named, since it is a secret again."""
    if correction.key == "skip":
        skipped = play.with_describer(play.after(play.next_up) if play.carried else play.next_up)
        return Move(skipped, f"{value} skipped", told=f"skipped {value}")
    if correction.key == "missed" and (word := _at_the_buzzer(play)) is not None:
        return Move(play.score(word).between_turns(), "word counted", told=f"counted {play.text_of(word)}")
    assert play.turn
    return Move(play.unscore(play.turn.won[int(value)]), "word put back", told="put a word back in the bowl")


def _at_the_buzzer(play: Fishbowl) -> int | None:
    """The word that was then in play, unless it has been counted."""
    return play.turn.word if play.turn and play.turn.word not in play.turn.won else None
