"""Stretches of play, in the script's words, and a way to say what `show` should hold."""

ARTICULATE = "--game articulate"
DEALT_ARTICULATE = "--game articulate --cards box"
MATCHED = "--game articulate --level matched"
PASSWORD = "--game password"
PRINTED_PASSWORD = "--game password --cards printed"
TIMER = "--game timer"

FORTY = [
    f"{name} {initial}"
    for initial in "ABCDE"
    for name in ("Ada", "Ben", "Christopher", "Di", "Ed", "Flo", "Gus", "Wilhelmina")
]

PAUSE = "hold dispute;"
UNDO = PAUSE + "pass; correct;"
QUIT = PAUSE + "choose Quit; correct;"

REVEAL = "correct; wait 6;"  # leaves a Password turn half a second old
END_TURN = "pass; wait 1;"  # lands on the instant that Password's buzzer ends
DRY_UP = END_TURN * 2


def turn(words):
    """An Articulate turn, from `ready` to its tally accepted."""
    return "correct;" + "correct;" * words + "wait 32; correct;"


def round_of(words, turns=4):
    """An Articulate round, up to `round` or `over`."""
    each, extra = divmod(words, turns)
    return turn(each + extra) + turn(each) * (turns - 1)


TO_ROUND_3 = round_of(8) + "correct;" + round_of(10) + "correct;"
WIN = TO_ROUND_3 + round_of(12)


def press(button, held=0.03, then=0.03):
    """A press quicker than the script's own."""
    return f"down {button}; wait {held}; up {button}; wait {then};"


def keys(*numbers):
    """Presses keys by their number in reading order, from 0."""
    return "".join(f"key {number // 4 + 1} {number % 4 + 1};" for number in numbers)


def choose(box, label):
    """Steps to an item, as a player would, and chooses it."""
    return box.play(f"choose {label}")


def board(shown):
    """Password's tokens, as "A... .B.. .... ...."."""
    return " ".join("".join(token or "." for token in row["tokens"]) for row in shown["rows"])


def expect(shown, **wanted):
    __tracebackhide__ = True
    found = {key: board(shown) if key == "board" else shown[key] for key in wanted}
    assert found == wanted, f"{found} is not {wanted}"
